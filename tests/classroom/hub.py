"""A hub in a temporary folder: a course, an exchange, and a home for each student."""

import csv
import html
import multiprocessing
import os
import re
import shutil
import sysconfig
from contextlib import contextmanager, redirect_stderr

import nbformat
from nbformat.v4 import new_markdown_cell, new_raw_cell
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp

from courses import REPO, Course

FIRST, SECOND = "01_threshold", "02_again"
MODEL_ANSWER = "One odd patient drags the hard threshold along."
RUBRIC = "Give two points for naming the outlier."


def make_course(root):
    """The first practice notebook with a written question, and a short second notebook."""
    source, original = root / "source/practice", REPO / "source/practice" / FIRST
    for name in (FIRST, SECOND):
        shutil.copytree(original, source / name)
    (root / "source/_shared").mkdir()
    shutil.copy(REPO / "nbgrader_config.py", root)
    master = nbformat.read(original.with_suffix(".ipynb"), 4)
    end = next(at for at, cell in enumerate(master.cells) if "# END QUESTION" in cell.source)
    short = nbformat.writes(nbformat.from_dict(master | {"cells": master.cells[: end + 1]}))
    short = short.replace(FIRST, SECOND).replace("closest_doses", "closest_again")
    (source / f"{SECOND}.ipynb").write_text(short, encoding="utf-8")
    master.cells += [
        new_raw_cell("# BEGIN QUESTION\nname: explain\npoints: 3\nmanual: true"),
        new_markdown_cell("### In your own words\n\nWhy did the soft margin do better?"),
        new_raw_cell("# BEGIN SOLUTION"),
        new_markdown_cell(MODEL_ANSWER),
        new_markdown_cell(RUBRIC),
        new_raw_cell("# END SOLUTION"),
        new_raw_cell("# END QUESTION"),
    ]
    nbformat.write(master, source / f"{FIRST}.ipynb")


def _nbgrader(arguments, folder, environment, log):
    os.chdir(folder)
    os.environ.update(environment)
    with log.open("w") as file, redirect_stderr(file):
        NbGraderApp.launch_instance(arguments)


class Hub:
    def __init__(self, root):
        self.root, self.course = root, Course(root / "course")
        self.course.root.mkdir(parents=True, exist_ok=True)
        (root / "etc").mkdir(exist_ok=True)
        settings = f"c.Exchange.root = {str(root / 'exchange')!r}"
        (root / "etc/nbgrader_config.py").write_text(settings)

    def copy(self, root):
        return Hub(shutil.copytree(self.root, root / "hub"))

    def home(self, user):
        (self.root / user).mkdir(exist_ok=True)
        return self.root / user

    def environment(self, user="ta"):
        return {
            "JUPYTER_CONFIG_DIR": str(self.root / "etc"),
            "JUPYTER_DATA_DIR": str(self.home(user) / ".jupyter"),
            "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
        }

    def run(self, command, student=None, status=0):
        """nbgrader's own command line runs in a fork, which saves seconds of imports each time."""
        program, *arguments = command.split()
        if program == "svmlab":
            return self.course.run(*arguments, status=status, env=self.environment())
        if student:  # they all share one login here
            arguments.append(f"--student={student}")
        folder, log = self.home(student) if student else self.course.root, self.root / "log"
        job = arguments, folder, self.environment(student or "ta"), log
        process = multiprocessing.get_context("fork").Process(target=_nbgrader, args=job)
        process.start()
        process.join()
        assert process.exitcode == status, log.read_text()
        return log.read_text()

    @contextmanager
    def gradebook(self):
        with Gradebook(f"sqlite:///{self.course.root / 'gradebook.db'}", "svm") as gradebook:
            yield gradebook
            gradebook.db.commit()

    def mark(self, student, question, points=None, comment=None, extra=None, notebook=FIRST):
        """What the formgrader does when a person types."""
        with self.gradebook() as gradebook:
            where = question, notebook, "practice", student
            grade = gradebook.find_grade(*where)
            grade.manual_score, grade.extra_credit = points, extra
            grade.needs_manual_grade = points is None and grade.auto_score is None
            gradebook.find_comment(*where).manual_comment = comment

    def export(self):
        self.run("nbgrader export --to marks.csv")
        with (self.course.root / "marks.csv").open(encoding="utf-8", newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def feedback(self, student):
        """The words of each page that the student gets for their last submission."""
        self.run("nbgrader fetch_feedback practice --course svm", student)
        latest = max(self.home(student).glob("practice/feedback/*"))
        return {path.stem: words(path.read_text(encoding="utf-8")) for path in latest.iterdir()}


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", page)).split())
