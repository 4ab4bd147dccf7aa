"""Record a batch in an nbgrader course: the gradebook first, then autograded/."""

import logging
import os
import shutil
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from nbgrader.api import Gradebook
from nbgrader.apps.baseapp import NbGrader
from sqlalchemy.exc import DatabaseError

from svmlab.classroom.feedback import Pages
from svmlab.classroom.final import CourseMarks
from svmlab.classroom.formgrader import formgrader_notebook
from svmlab.classroom.gradebook import enter, renew_boxes
from svmlab.classroom.marks import StudentMarks, late_policy, read_marks, removed_questions
from svmlab.classroom.submitted import FOLDER
from svmlab.classroom.work import SECRET_FILE, TIMESTAMP_FILE, WORK_FILE, Work, load_work
from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.marks.entries import Entry
from svmlab.model.assignment import Assignment
from svmlab.model.course import Course, template
from svmlab.reports.wording import count, listed

_UNRECORDED = "The marks are saved, but not yet in nbgrader's gradebook."


def open_course(course: Course, assignment: str) -> Any:
    """nbgrader, set up as its own commands would be in this course."""
    # To make a gradebook it runs `alembic`, which is not on PATH unless the environment is active.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    app = NbGrader(log_level=logging.ERROR)
    app.initialize([], root=str(course.root))
    pages = f"{Pages.__module__}.{Pages.__name__}"
    if app.config.GenerateFeedback.get("exporter_class") != pages:
        raise UsageError(
            f"{_UNRECORDED} nbgrader_config.py lacks svmlab's settings, without which feedback "
            f"would show the rubric. Copy them from {template('nbgrader_config.py')}."
        )
    theirs = Path(
        app.coursedir.format_path(app.coursedir.submitted_directory, "STUDENT", assignment)
    )
    if theirs.resolve() != (course.root / FOLDER / "STUDENT" / assignment).resolve():
        raise UsageError(
            f"{_UNRECORDED} nbgrader is set to collect into {theirs}, not into this course's "
            f"{FOLDER}/. Correct c.CourseDirectory in nbgrader_config.py."
        )
    return app


def is_usual_gradebook(app: Any) -> bool:
    """Whether the gradebook is the file that `snapshot.course_state` watches."""
    return bool(app.coursedir.db_url == f"sqlite:///{Path(app.coursedir.root, 'gradebook.db')}")


def read_course(root: Path, assignment: str) -> tuple[list[Entry], bool]:
    """Return the gradebook's entries, and `is_usual_gradebook`."""
    app = open_course(Course(root), assignment)
    try:
        with Gradebook(app.coursedir.db_url, app.coursedir.course_id) as gradebook:
            return CourseMarks(app, gradebook, assignment).entries, is_usual_gradebook(app)
    except DatabaseError as error:
        raise UsageError(f"{app.coursedir.db_url}: {error.orig}.") from None


def record(app: Any, assignment: Assignment, works: Mapping[str, Work]) -> str:
    course = app.coursedir

    def folder(student: str, step: str = course.autograded_directory) -> Path:
        return Path(course.format_path(step, student, assignment.name))

    earlier = {student: load_work(folder(student)) for student in works}
    changed = {
        student: names
        for student, before in earlier.items()
        if before
        if (names := {name for name, _ in before.answers.items() ^ works[student].answers.items()})
    }
    for student in changed:  # so that nobody opens an old answer with the new answer's boxes
        for path in folder(student).glob("*.ipynb"):
            path.unlink()
    try:
        with Gradebook(course.db_url, course.course_id) as gradebook:
            renew_boxes(gradebook, assignment.name, changed)
            old_comments = enter(gradebook, assignment, works, earlier, late_policy(app))
            book = read_marks(gradebook, assignment.name)
    except DatabaseError as error:
        raise UsageError(f"{_UNRECORDED} {course.db_url}: {error.orig}.") from None
    graded = {student: theirs for student, theirs in book.items() if theirs.graded}
    ungraded = sorted((book.keys() | works.keys()) - graded.keys())
    for student in ungraded:  # the formgrader then says "needs autograding", and shows no score
        for step in (course.autograded_directory, course.feedback_directory):
            if folder(student, step).exists():
                shutil.rmtree(folder(student, step))
    for student in works.keys() & graded.keys():
        work = msgspec.structs.replace(works[student], old_comments=old_comments[student])
        _write(folder(student), assignment, work, graded[student])
    return _summary(assignment, graded, ungraded)


def _write(folder: Path, assignment: Assignment, work: Work, theirs: StudentMarks) -> None:
    files: dict[str, bytes | str] = {
        f"{notebook.name}.ipynb": formgrader_notebook(assignment, notebook, work.result, theirs)
        for notebook in assignment.notebooks
    }
    files[TIMESTAMP_FILE] = work.result.submitted_at if theirs.timestamp else ""
    if work.secret:
        files[SECRET_FILE] = work.secret
    files[WORK_FILE] = msgspec.json.encode(work)
    for name, content in files.items():
        write_whole(folder / name, content)
    for path in (*folder.glob("*.ipynb"), folder / SECRET_FILE):
        if path.name not in files:
            path.unlink(missing_ok=True)


def _summary(
    assignment: Assignment, graded: Mapping[str, StudentMarks], ungraded: list[str]
) -> str:
    marks = (mark for theirs in graded.values() for mark in theirs.marks.values())
    waiting = count(sum(mark.waiting for mark in marks), "answer")
    students = count(len(graded), "student")
    lines = [f"nbgrader's gradebook: {students} with marks, {waiting} to mark in the formgrader."]
    if gone := removed_questions(assignment, graded.values()):
        lines.append(
            f"No longer in the assignment: {', '.join(gone)}. What people entered there waits "
            "in the formgrader: clear it, or press Resolve to let it count."
        )
    if ungraded:
        names = listed(ungraded, 5)
        lines.append(
            f"No score there until `svmlab grade {assignment.name} {FOLDER}` gives one: {names}"
        )
    return "\n".join(lines)
