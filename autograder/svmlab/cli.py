"""The command line: the options, and one short function for each command.

Each function imports what it needs, so that `--help` is instant.
"""

import argparse
import codecs
import locale
import logging
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from svmlab import __version__, log
from svmlab.errors import UsageError
from svmlab.model.course import Course, create_course

if TYPE_CHECKING:
    from svmlab.grading.workers import Workers
    from svmlab.model.assignment import Assignment
    from svmlab.sandbox.policy import Need

logger = logging.getLogger(__name__)


def _positive(kind: type) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) <= 86_400:
            raise argparse.ArgumentTypeError(f"{text} is not between 0 and 86400")
        return value  # type: ignore[no-any-return]

    return number


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="svmlab", description="Release and grade Jupyter assignments on SVMs."
    )
    verbose = "log each step, and the traceback of an error: for a report of a fault"
    top.add_argument("--version", action="version", version=f"svmlab {__version__}")
    top.add_argument("--verbose", action="store_true", help=verbose)
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, runs_notebooks: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--verbose", action="store_true", default=argparse.SUPPRESS, help=verbose)
        if runs_notebooks:
            said = "notebooks to run at once (default: one for each core)"
            sub.add_argument("--jobs", type=_positive(int), metavar="N", help=said)
        return sub

    demo = command("demo", "grade a made-up class, and say where the report is")
    demo.add_argument("--out", type=Path, default=Path("demo"), metavar="DIR", help="default: demo")

    init = command("init", "make a course directory of your own", runs_notebooks=False)
    init.add_argument("folder", type=Path, metavar="DIR")

    new = command("new", "make a small master that builds, to edit", runs_notebooks=False)
    new.add_argument("target", metavar="ASSIGNMENT/NOTEBOOK")

    build = command("build", "make release/ and staff/ from source/")
    build.add_argument("targets", nargs="*", metavar="ASSIGNMENT", help="default: all")

    for name, summary in (
        ("verify", "prove the tests on the bank of right and wrong answers"),
        ("mutate", "prove the tests on mechanical changes to the solutions"),
        ("vet", "choose or check each notebook's pool of variants"),
    ):
        proof = command(name, summary)
        said = "or ASSIGNMENT/NOTEBOOK (default: all)"
        proof.add_argument("targets", nargs="*", metavar="ASSIGNMENT", help=said)
    proof.add_argument("--anew", action="store_true", help="replace the pool: not after release")

    grade = command("grade", "grade submissions, or a platform's download")
    grade.add_argument("assignment", metavar="ASSIGNMENT")
    grade.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    grade.add_argument("--out", type=Path, metavar="DIR", help="default: grades/ASSIGNMENT")
    said = "CPU time for one cell (default: the assignment's cell_seconds)"
    grade.add_argument("--timeout", type=_positive(float), metavar="SECONDS", help=said)
    said = "run the notebooks with all your rights: only for ones that you trust"
    grade.add_argument("--unconfined", action="store_true", help=said)

    said = "mark written answers, settle flags and answer appeals, in your browser"
    review = command("review", said, runs_notebooks=False)
    review.add_argument("grades", type=Path, metavar="GRADES", help="the folder that grade wrote")
    said = "default: any free one"
    review.add_argument("--port", type=_port, default=0, metavar="N", help=said)
    said = "open no page: take in what people entered in a copy of GRADES"
    review.add_argument("--merge", type=Path, metavar="COPY", help=said)
    said = "open no page: apply by_hand.csv to grades.csv, the report and the feedback"
    review.add_argument("--update", action="store_true", help=said)

    said = "write the final marks into a copy of a platform's gradebook, and pack the feedback"
    export = command("export", said, runs_notebooks=False)
    export.add_argument("grades", type=Path, metavar="GRADES", help="the folder that grade wrote")
    said = "as your platform exports it"
    export.add_argument("gradebook", type=Path, metavar="GRADEBOOK", help=said)
    said = "scale the marks to the points of the gradebook's column"
    export.add_argument("--scale", action="store_true", help=said)
    export.add_argument("--column", metavar="NAME", help="the assignment's column in the gradebook")
    export.add_argument("--out", type=Path, metavar="FILE", help="default: GRADEBOOK-filled.csv")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    options = parser().parse_args(argv)
    if codecs.lookup(locale.getpreferredencoding(False)).name != "utf-8":
        # As on Windows. otter writes its test files in this encoding, and they hold γ and ×.
        again = [sys.executable, "-m", "svmlab", *(argv or sys.argv[1:])]
        return subprocess.call(again, env=os.environ | {"PYTHONUTF8": "1"})
    log.configure(options.verbose)
    if options.verbose:
        logger.debug("%s", log.versions())
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # a name may be any bytes
    try:
        return int(globals()[options.command](options))
    except (UsageError, OSError) as error:
        logger.debug("the command failed", exc_info=True)
        print(f"svmlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("svmlab: interrupted. The same command carries on from here.", file=sys.stderr)
        return 130


@contextmanager
def _workers(options: Namespace, need: "Need", secrets: Sequence[Path] = ()) -> Iterator["Workers"]:
    from svmlab.grading.workers import Workers, available_cores
    from svmlab.sandbox.policy import sandbox_policy

    with (
        sandbox_policy(secrets, need) as policy,
        closing(Workers(policy, options.jobs or available_cores())) as workers,
    ):
        yield workers


def init(options: Namespace) -> int:
    create_course(options.folder)
    print(f"Made {options.folder}. Keep it private: source/ holds the solutions.")
    print("Next, change to it and run `svmlab build`.")
    return 0


def new(options: Namespace) -> int:
    from svmlab.build.new_master import create_master

    master = create_master(Course(Path.cwd()), options.target)
    print(f"Made {master}, and the folder of the same name beside it.")
    print(f"Edit them, then run `svmlab verify {options.target}` and `svmlab build`.")
    return 0


def build(options: Namespace) -> int:
    from svmlab.proof.release import release

    course = Course(Path.cwd())
    names = [course.split(name)[0] for name in options.targets]
    with _workers(options, "try") as workers:
        print(*release(course, names or course.assignments(), workers), sep="\n")
    return 0


def _prove(
    options: Namespace, proof: Callable[[Course, "Assignment", "Workers"], tuple[str, bool]]
) -> int:
    from msgspec.structs import replace

    from svmlab.build.prepare import prepare
    from svmlab.proof.release import proved

    course, all_sound = Course(Path.cwd()), True
    with _workers(options, "try") as workers:
        for target in options.targets or course.assignments():
            # Before a pool is chosen, the solution need not suit the first seed.
            vets = options.command == "vet"
            assignment = prepare(course, target) if vets else proved(course, target, workers)
            for each in (each for each in assignment.notebooks if each.is_ordinary):
                print(f"{each.name} is an ordinary otter master. `build` proves its solution.")
            if own := [each for each in assignment.notebooks if not each.is_ordinary]:
                findings, sound = proof(course, replace(assignment, notebooks=own), workers)
                print(findings, flush=True)
                all_sound &= sound
    return 0 if all_sound else 1


def verify(options: Namespace) -> int:
    from svmlab.proof.verify import verify

    return _prove(options, verify)


def mutate(options: Namespace) -> int:
    from svmlab.proof.mutate import mutate

    return _prove(options, mutate)


def vet(options: Namespace) -> int:
    from svmlab.proof.vet import choose_edition, vet

    def each_notebook(
        course: Course, assignment: "Assignment", workers: "Workers"
    ) -> tuple[str, bool]:
        if not options.anew:
            choose_edition(course, assignment, workers)
        settings, notebooks = assignment.settings, assignment.notebooks
        found = [vet(course, notebook, settings, workers, options.anew) for notebook in notebooks]
        return "\n".join(text for text, _ in found), all(sound for _, sound in found)

    return _prove(options, each_notebook)


def grade(options: Namespace) -> int:
    from svmlab.classroom.collected import is_collected, record_marks
    from svmlab.grading import batch
    from svmlab.intake.discover import find_submissions
    from svmlab.marks.growing import adding_records
    from svmlab.marks.manifest import check_out_folder
    from svmlab.proof.release import proved
    from svmlab.reports.summary import changed_work

    course = Course(Path.cwd())
    name = course.split(options.assignment)[0]
    out = options.out or Path("grades", name)
    check_out_folder(out, name, options.paths)
    for_nbgrader = is_collected(course, name, options.paths)
    secrets = [course.source(), course.staff(), out, *options.paths]
    source = repr(sorted(str(path.resolve()) for path in options.paths))
    with (
        _workers(options, "no" if options.unconfined else "must", secrets) as workers,
        tempfile.TemporaryDirectory(prefix="svmlab-") as scratch,
    ):
        assignment = proved(course, name, workers)
        if options.timeout:
            assignment = assignment.with_cell_limit(options.timeout)
        submissions = find_submissions(options.paths, assignment, Path(scratch))
        with adding_records(out, assignment):
            changes = batch.grade(assignment, submissions, out.resolve(), workers, source)
    said = changed_work(changes.replaced, changes.kept, out)
    try:
        if for_nbgrader:
            said.append(record_marks(course, assignment, submissions, out))
    finally:
        _update(out, *said)
    return 0


def _update(folder: Path, *last_lines: str) -> None:
    """Bring a grades folder's files up to date, and sum them up."""
    from svmlab.marks.folder import open_grades
    from svmlab.reports.summary import closing_summary

    grades = open_grades(folder)
    summary = closing_summary(grades.assignment, grades.update(), grades.folder)
    print(summary, *grades.notices, *last_lines, sep="\n")


def demo(options: Namespace) -> int:
    from svmlab.build.publish import publish
    from svmlab.grading import batch
    from svmlab.intake.discover import find_submissions
    from svmlab.marks.growing import adding_records
    from svmlab.marks.manifest import check_out_folder
    from svmlab.proof import demo
    from svmlab.proof.release import proved

    course, handed_in = Course(Path.cwd()), options.out / "submissions"
    if not (handed_in / "solved").is_dir():  # an earlier demo's folder may be used again
        check_out_folder(options.out, "the demo", [])
        (handed_in / "solved").mkdir(parents=True)
    if not course.source("practice").is_dir():
        course = Course((options.out / "course").resolve())
        if not course.root.exists():
            create_course(course.root)
    with _workers(options, "try") as workers, tempfile.TemporaryDirectory() as scratch:
        print("Building the practice assignment.", flush=True)
        assignment = proved(course, "practice", workers)
        publish(course, assignment)
        print(demo.NOTE, flush=True)
        demo.make_class(course, assignment, handed_in)
        submissions = find_submissions([handed_in], assignment, Path(scratch))
        limited = assignment.with_cell_limit(demo.CELL_SECONDS)
        with adding_records(options.out, assignment, note=demo.NOTE):
            batch.grade(limited, submissions, options.out.resolve(), workers)
    _update(options.out)
    return 0


def review(options: Namespace) -> int:
    if options.merge:
        from svmlab.marks.folder import open_grades
        from svmlab.marks.merge import merge

        print(merge(open_grades(options.grades), options.merge))
    elif not options.update:
        from svmlab.review.app import serve

        serve(options.grades, options.port)
    _update(options.grades)
    return 0


def export(options: Namespace) -> int:
    from svmlab.platforms.export import export

    print(export(options.grades, options.gradebook, options.out, options.column, options.scale))
    return 0
