"""Check that each notebook's solution earns full marks, and that its blank copy earns none."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from svmkit.cases import PLAIN_FAILURE
from svmkit.run.session import CONFINED
from svmkit.verdicts import State
from svmlab.errors import authors_line
from svmlab.files import write_whole
from svmlab.grading.workers import Workers
from svmlab.model.assignment import RELEASED_FILE, REPORTED, SOLVED_FILE, Notebook
from svmlab.model.course import Course, place
from svmlab.model.result import CaseResult
from svmlab.model.settings import Settings
from svmlab.proof.cells import built_cells, mark_cells

if TYPE_CHECKING:
    from svmlab.grading.marker import Marker

PROVED_FILE = "proved"
READ_FIRST = (
    "A test gets a copy of each answer, or nothing if it is blank. So read it first: "
    '`check.number("x", x)`, `f = check.function("f", f)` or `m = check.model("m", m, "SVC")`. '
    "A function shows that it is blank only when the test calls it."
)
# Advice, by a sign in the error.
FOR_CODE = {
    "ModuleNotFound": "Install the library, and pin it in the course's environment.yml.",
    "FileNotFound": "Check the name. A data file lies beside the master, and is named in quotes.",
}
FOR_MODULES = {"FileNotFound": 'Open a data file as `Path(__file__).with_name("its name")`.'}
FOR_TESTS = {
    "NameError": (
        "A test sees only `check`, `np` and its parameters. Add a notebook's name as a parameter, "
        "or put the import inside the test."
    ),
    r"'\w+' object|NoneType|ellipsis": READ_FIRST,
    "SimpleNamespace": "`lesson.data` comes from `make_data`, and `lesson.expected` from `solve`.",
}
OUTSIDE = (
    "If this passes in otter: here a test runs outside the notebook, and both sides get copies of "
    "each other's data. docs/authoring.md lists what that rules out, and what to write instead."
)

Fault = tuple[int, str, str]  # the master's cell, the question, and what is wrong


def solution_faults(
    course: Course, notebooks: list[Notebook], settings: Settings, workers: Workers
) -> list[str]:
    """List the faults, one for a cell. A notebook that had none is not run again."""
    unproved = [n for n in notebooks if not Path(n.folder, PROVED_FILE).exists()]
    faults: dict[str, str] = {}
    for (notebook, _), found in workers.each(_faults, [(n, settings) for n in unproved]):
        for cell, question, said in found:
            where = place(f"{course.source(notebook.master)}.ipynb", cell, question)
            faults.setdefault(where, f"{where}: {said.strip()}")
        if not found:
            write_whole(Path(notebook.folder, PROVED_FILE), b"")
    return list(faults.values())


def _faults(marker: "Marker", job: tuple[Notebook, Settings]) -> list[Fault]:
    notebook, settings = job
    solved = list(_in_run(marker, notebook, settings, SOLVED_FILE, "the solution", "correct"))
    if notebook.is_ordinary:  # otter asks nothing of a blank notebook
        return solved
    blank = _in_run(
        marker, notebook, settings, RELEASED_FILE, "the blank notebook", "not attempted"
    )
    known = {name for _, name, _ in solved}
    return solved + [fault for fault in blank if fault[1] not in known]


def _in_run(
    marker: "Marker", notebook: Notebook, settings: Settings, file: str, what: str, wanted: State
) -> Iterator[Fault]:
    result, errors = mark_cells(marker, notebook, built_cells(notebook, file), settings)
    failed: set[str] = set()  # the questions whose tests would only repeat a fault in the code
    for fault in result.faults:
        near = [q for q in notebook.questions if q.first_cell < fault.cell]
        name = near[-1].name if near and fault.cell <= near[-1].last_cell + 1 else ""
        follows = bool(failed) and fault.message.startswith("NameError")
        later = (q.name for q in notebook.questions if q.first_cell >= fault.cell)
        failed |= {name, *(() if name else later)}
        if (cell := notebook.origins[fault.cell - 1]) != REPORTED and not follows:
            said = fault.message.replace(CONFINED, "").rstrip(". ")
            yield cell, name, f"in {what}, `{fault.code}` fails. {_with_advice(said, FOR_CODE)}"
    for question in (question for question in result.questions if question.name not in failed):
        tests = marker.key(notebook).cases[question.name]
        numbers = itertools.chain(notebook.test_origins[question.name], itertools.repeat(0))
        # The results have the public cases first. A master may have them in any order.
        in_order = sorted(zip(tests, numbers, strict=False), key=lambda pair: pair[0].hidden)
        public = [case for case in question.cases if not case.hidden]
        hidden = question.cases[len(public) :]
        cases = public[: len(tests) - len(hidden)] + hidden  # less the remarks on precision
        for (test, cell), case in zip(in_order, cases, strict=False):
            if case.state == "not graded":
                own = (e for e in errors if f"of {question.name}>" in e)
                trace = max(
                    own, key=lambda e: f"in {test.function.__name__}\n" in e, default=errors[0]
                )
                said = trace.strip().splitlines()[-1].rstrip(".")
                own_line = authors_line(trace)
                said = _with_advice(said, FOR_MODULES if own_line else FOR_TESTS) + own_line
                yield cell, question.name, f"on {what}, a test breaks. {said}"
            elif case.state != wanted:
                earns = f"earns {question.score:g} of {question.max_score:g} points"
                said = f"a test says {case.state!r}, not {wanted!r}. {case.message}"
                advice = _advice(notebook, case, wanted)
                yield cell, question.name, f"{what} {earns}; {said} {advice}"


def _with_advice(error: str, advice: dict[str, str]) -> str:
    return " ".join([f"{error}.", *(advice[sign] for sign in advice if re.search(sign, error))])


def _advice(notebook: Notebook, case: CaseResult, wanted: State) -> str:
    if case.message.endswith("It should show nothing."):
        return "A test's saved output is what it expects, so run the master and save it."
    if notebook.is_ordinary:
        return OUTSIDE
    if case.expected:
        return f"It has {case.got}, and the test expects {case.expected}."
    return READ_FIRST if wanted == "not attempted" or case.message == PLAIN_FAILURE else ""
