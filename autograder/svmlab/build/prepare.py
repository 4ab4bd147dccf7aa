"""Bring masters' built folders up to date, and prove each before anything relies on it."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from svmlab.assignment import RELEASED_FILE, SOLVED_FILE, Assignment, Notebook, load_notebook
from svmlab.build.inputs import read_inputs
from svmlab.build.pins import read_pins
from svmlab.course import Course
from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.marking.trials import built_cells, try_cells
from svmlab.settings import FILE_NAME, Settings, read_settings
from svmlab.workers import Workers

if TYPE_CHECKING:
    from svmlab.marking.marker import Marker

PROVED_FILE = "proved"


def prepare(course: Course, target: str, workers: Workers | None) -> Assignment:
    """`target` is an assignment, or one notebook of it. Without workers, nothing is proved."""
    masters = course.masters(target)
    name = masters[0].parent.name
    settings = read_settings(course.source(name))
    notebooks = [_built(course, master, settings) for master in masters]
    assignment = Assignment(name, settings, notebooks)
    if masters == course.masters(name):
        _check_whole(assignment, course.source(name))
    if workers:
        unproved = [(n, settings) for n in notebooks if not Path(n.folder, PROVED_FILE).exists()]
        faults = []
        for (notebook, _), fault in workers.each(_first_fault, unproved):
            if fault:
                faults.append(f"{course.source(name) / notebook.name}.ipynb, {fault}")
            else:
                write_whole(Path(notebook.folder, PROVED_FILE), b"")
        if faults:
            raise UsageError("\n".join(sorted(faults)))
    return assignment


def _built(course: Course, master: Path, settings: Settings) -> Notebook:
    inputs = read_inputs(master, settings, read_pins(course).requirements)
    folder = course.built(master.parent.name, master.stem)
    try:
        if (notebook := load_notebook(folder)).fingerprint == inputs.fingerprint:
            return notebook
    except (FileNotFoundError, msgspec.DecodeError):
        pass  # never built, or by another version
    from svmlab.build.distil import distil  # slow to import

    distil(master, inputs, settings, folder)
    return load_notebook(folder)


def _check_whole(assignment: Assignment, source: Path) -> None:
    owners = [
        (q.name, notebook.name) for notebook in assignment.notebooks for q in notebook.questions
    ]
    for name, count in Counter(name for name, _ in owners).items():
        if count > 1:
            where = " and ".join(notebook for question, notebook in owners if question == name)
            raise UsageError(f"{source}: question {name} is in {where}. Names must differ.")
    if assignment.settings.points not in (None, round(assignment.max_score, 5)):
        raise UsageError(
            f"{source / FILE_NAME} says points = {assignment.settings.points:g}, "
            f"but the questions add up to {assignment.max_score:g}."
        )


def _first_fault(marker: "Marker", job: tuple[Notebook, Settings]) -> str:
    notebook, settings = job
    for file, what, wanted in (
        (SOLVED_FILE, "the solution", "correct"),
        (RELEASED_FILE, "the blank notebook", "not attempted"),
    ):
        result, errors = try_cells(marker, notebook, built_cells(notebook, file), settings)
        for fault in result.faults:
            near = [
                q for q in notebook.questions if q.first_cell < fault.cell
            ] or notebook.questions
            return f"question {near[-1].name}: in {what}, `{fault.code}` fails. {fault.message}"
        for question in result.questions:
            for case in question.cases:
                if case.state == "not graded":
                    return f"question {question.name}: on {what}, a test breaks.\n{errors[0]}"
                if case.state != wanted:
                    earns = f"earns {question.score:g} of {question.max_score:g} points"
                    said = f"a test says {case.state!r}, not {wanted!r}. {case.message}"
                    return f"question {question.name}: {what} {earns}; {said}"
    return ""
