"""Rebuild the masters that have changed, and check the assignment as a whole."""

import logging
from collections.abc import Iterator
from pathlib import Path

import msgspec

from svmlab.build.inputs import read_inputs
from svmlab.build.masters import Master, list_masters
from svmlab.errors import Faults, UsageError
from svmlab.model.assignment import Assignment, Notebook, load_notebook
from svmlab.model.course import Course
from svmlab.model.pins import read_pins
from svmlab.model.settings import FILE_NAME, read_settings

logger = logging.getLogger(__name__)


def prepare(course: Course, target: str) -> Assignment:
    """Build an assignment, or one notebook of it. The result has not been proved yet."""
    name, wanted = course.split(target)
    settings = read_settings(course.source(name))
    masters = list_masters(course, name, settings)
    chosen = [master for master in masters if wanted in ("", master.name, master.path.stem)]
    if not chosen:
        names = ", ".join(master.name for master in masters)
        raise UsageError(f"{name} has no notebook {wanted!r}. Try {names}.")
    notebooks, faults, rest = [], list[str](), list[Path]()
    for master in chosen:
        try:
            notebooks.append(_built(course, master))
        except Faults as found:
            faults, rest = faults + found.faults, rest + found.built
        except UsageError as fault:
            faults.append(str(fault))
    assignment = Assignment(name, settings, notebooks)
    if chosen == masters:
        faults += [] if faults else _wrong_total(assignment, course.source(name))
        faults += _repeated_names(masters)
    if faults:
        raise Faults(faults, rest + [Path(notebook.folder) for notebook in notebooks])
    return assignment


def _built(course: Course, master: Master) -> Notebook:
    inputs = read_inputs(master, read_pins(course).requirements)
    folder = course.built(master.assignment, master.name)
    try:
        if (notebook := load_notebook(folder)).fingerprint == inputs.fingerprint:
            return notebook
    except (FileNotFoundError, msgspec.DecodeError):
        pass  # never built, or by another version
    from svmlab.build.compile import compile_master  # slow to import

    logger.debug("building %s", master)
    compile_master(master, inputs, folder)
    return load_notebook(folder)


def _repeated_names(masters: list[Master]) -> Iterator[str]:
    owners: dict[str, Master] = {}
    for master in masters:
        for name in filter(None, master.questions.values()):
            if (first := owners.setdefault(name, master)) is not master:
                yield f"{master}: question {name} is in {first.name} too. Names must differ."


def _wrong_total(assignment: Assignment, source: Path) -> Iterator[str]:
    if assignment.settings.points not in (None, round(assignment.max_score, 5)):
        yield (
            f"{source / FILE_NAME} says points = {assignment.settings.points:g}, "
            f"but the questions add up to {assignment.max_score:g}."
        )
