"""What each command does, given its options. Each returns its exit status."""

import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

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
    from svmlab.intake.discover import find_submissions
    from svmlab.outputs.summary import closing_summary

    course = Course(Path.cwd())
    name = course.masters(options.assignment)[0].parent.name
    out = options.out or Path("grades", name)
    for path in options.paths:
        if out.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{out} is inside {path}, which is never changed. Give another --out.")
    secrets = [course.source(), course.staff(), out, *options.paths]
    with (
        _workers(options, "no" if options.unconfined else "must", secrets) as workers,
        tempfile.TemporaryDirectory(prefix="svmlab-") as scratch,
    ):
        assignment = prepare(course, name, workers)
        if options.timeout:
            settings = replace(assignment.settings, cell_seconds=options.timeout)
            assignment = replace(assignment, settings=settings)
        submissions = find_submissions(options.paths, assignment, Path(scratch))
        rows = batch.grade(assignment, submissions, out.resolve(), workers)
    print(closing_summary(assignment, rows, out))
    return 0
