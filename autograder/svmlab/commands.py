"""What each command does, given its options. Each returns its exit status."""

import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from svmlab.assignment import Assignment
from svmlab.build.prepare import prepare
from svmlab.build.publish import publish
from svmlab.course import Course, create_course
from svmlab.errors import UsageError
from svmlab.run.walls import Need, raised_wall
from svmlab.workers import Workers, available_cores


@contextmanager
def _workers(options: Namespace, need: Need, secrets: Sequence[Path] = ()) -> Iterator[Workers]:
    with (
        raised_wall(secrets, need) as wall,
        closing(Workers(wall, options.jobs or available_cores())) as workers,
    ):
        yield workers


def init(options: Namespace) -> int:
    create_course(options.folder)
    print(f"Made {options.folder}. Keep it private: source/ holds the solutions.")
    print("Next, change to it and run `svmlab build`.")
    return 0


def build(options: Namespace) -> int:
    course = Course(Path.cwd())
    names = [course.masters(name)[0].parent.name for name in options.targets]
    with _workers(options, "try") as workers:
        assignments = [prepare(course, name, workers) for name in names or course.assignments()]
    for assignment in assignments:
        publish(course, assignment)
        print(
            f"{assignment.name}: {len(assignment.notebooks)} notebooks, {assignment.max_score:g} "
            f"points. Hand out release/{assignment.name}; upload "
            f"staff/{assignment.name}/autograder.zip."
        )
    return 0


def _prove(
    options: Namespace, proof: Callable[[Course, Assignment, Workers], tuple[str, bool]]
) -> int:
    course, all_sound = Course(Path.cwd()), True
    with _workers(options, "try") as workers:
        for target in options.targets or course.assignments():
            # Before a pool is chosen, the solution need not suit the first seed.
            assignment = prepare(course, target, None if options.command == "vet" else workers)
            findings, sound = proof(course, assignment, workers)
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
    from svmlab.proof.vet import vet

    def each_notebook(course: Course, assignment: Assignment, workers: Workers) -> tuple[str, bool]:
        settings, notebooks = assignment.settings, assignment.notebooks
        found = [vet(course, notebook, settings, workers, options.anew) for notebook in notebooks]
        return "\n".join(text for text, _ in found), all(sound for _, sound in found)

    return _prove(options, each_notebook)


def grade(options: Namespace) -> int:
    from svmlab import batch
    from svmlab.classroom.collected import is_collected, record_marks
    from svmlab.intake.discover import find_submissions
    from svmlab.outputs.summary import closing_summary

    course = Course(Path.cwd())
    name = course.masters(options.assignment)[0].parent.name
    out = options.out or Path("grades", name)
    for path in options.paths:
        if out.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{out} is inside {path}, which is never changed. Give another --out.")
    for_nbgrader = is_collected(course, name, options.paths)
    secrets = [course.source(), course.staff(), out, *options.paths]
    with (
        _workers(options, "no" if options.unconfined else "must", secrets) as workers,
        tempfile.TemporaryDirectory(prefix="svmlab-") as scratch,
    ):
        assignment = prepare(course, name, workers)
        if options.timeout:
            assignment = assignment.with_cell_limit(options.timeout)
        submissions = find_submissions(options.paths, assignment, Path(scratch))
        rows = batch.grade(assignment, submissions, out.resolve(), workers)
    print(closing_summary(assignment, rows, out))
    if for_nbgrader:
        print(record_marks(course, assignment, submissions, out))
    return 0


def demo(options: Namespace) -> int:
    from svmlab import batch, demo
    from svmlab.intake.discover import find_submissions
    from svmlab.outputs.summary import closing_summary

    course, handed_in = Course(Path.cwd()), options.out / "submissions"
    if not course.source("practice").is_dir():
        course = Course((options.out / "course").resolve())
        if not course.root.exists():
            create_course(course.root)
    with _workers(options, "try") as workers, tempfile.TemporaryDirectory() as scratch:
        print("Building the practice assignment.", flush=True)
        assignment = prepare(course, "practice", workers)
        publish(course, assignment)
        print(demo.NOTE, flush=True)
        demo.make_class(course, assignment, handed_in)
        submissions = find_submissions([handed_in], assignment, Path(scratch))
        limited = assignment.with_cell_limit(demo.CELL_SECONDS)
        rows = batch.grade(limited, submissions, options.out.resolve(), workers, demo.NOTE)
    print(closing_summary(assignment, rows, options.out))
    return 0


def export(options: Namespace) -> int:
    from svmlab.outputs.canvas.fill import fill_gradebook
    from svmlab.outputs.rows import GRADES_FILE

    grades = options.grades / GRADES_FILE if options.grades.is_dir() else options.grades
    out = options.out or options.gradebook.with_stem(f"{options.gradebook.stem}-filled")
    done = fill_gradebook(
        grades, options.gradebook, out, options.column, grades.resolve().parent.name
    )
    print(f'Filled {done.filled} scores into "{done.column}". Import {out} into Canvas.')
    for heading, lines in (
        ("Graded, but not found in the gradebook", done.not_in_gradebook),
        ("In the gradebook, with no submission", done.not_in_grades),
        ("Left as they were", done.skipped),
        ("Filled, but worth a look", done.to_check),
    ):
        if lines:
            print(f"{heading}:", *lines, sep="\n  ")
    return 0
