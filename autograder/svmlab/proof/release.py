"""Build and prove assignments, with every fault reported at once. Then release them."""

from collections.abc import Iterator
from pathlib import Path

from svmlab.build.prepare import prepare
from svmlab.build.publish import publish
from svmlab.errors import Faults, UsageError
from svmlab.grading.workers import Workers
from svmlab.model.assignment import Assignment, Notebook, load_notebook
from svmlab.model.course import Course
from svmlab.model.settings import read_settings
from svmlab.proof.solution import solution_faults
from svmlab.proof.unmarked import unmarked_lines
from svmlab.proof.vet import choose_edition, refuse_unvetted_data
from svmlab.reports.wording import count


def proved(course: Course, target: str, workers: Workers) -> Assignment:
    """Build the target, check its solutions, and choose the data of a new edition."""
    try:
        assignment = prepare(course, target)
    except Faults as found:
        notebooks = list(map(load_notebook, found.built))
        settings = read_settings(course.source(course.split(target)[0]))
        more = solution_faults(course, notebooks, settings, workers)
        raise Faults(found.faults + more, found.built) from None
    # This comes first, or a fault in a solution would refuse every seed.
    if faults := solution_faults(course, assignment.notebooks, assignment.settings, workers):
        raise Faults(faults, [Path(notebook.folder) for notebook in assignment.notebooks])
    chosen = choose_edition(course, assignment, workers)
    return proved(course, target, workers) if chosen else assignment


def release(course: Course, names: list[str], workers: Workers) -> Iterator[str]:
    """Write release/ and staff/, unless anything has a fault. Yield what to tell the user."""
    assignments, faults = [], []
    for name in names:
        try:
            assignments.append(assignment := proved(course, name, workers))
            faults += _unmarked(course, assignment.notebooks, ordinary=False)
            refuse_unvetted_data(course, assignment, workers)
        except Faults as found:
            notebooks = list(map(load_notebook, found.built))
            faults += found.faults + _unmarked(course, notebooks, ordinary=False)
        except UsageError as fault:
            faults.append(str(fault))
    if faults:
        raise Faults(faults)
    for assignment in assignments:
        # otter's authors leave lines unmarked on purpose, so these do not stop the build.
        notes = _unmarked(course, assignment.notebooks, ordinary=True)
        publish(course, assignment)
        yield from (f"Note: {note}" for note in notes)
        name, size = assignment.name, count(len(assignment.notebooks), "notebook")
        yield (
            f"{name}: {size}, {assignment.max_score:g} points. "
            f"Hand out release/{name}; upload staff/{name}/autograder.zip."
        )


def _unmarked(course: Course, notebooks: list[Notebook], ordinary: bool) -> list[str]:
    chosen = (notebook for notebook in notebooks if notebook.is_ordinary == ordinary)
    return [line for notebook in chosen for line in unmarked_lines(course, notebook)]
