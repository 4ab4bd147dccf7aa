"""Raise the flags that ask a person to look at a notebook. None changes a mark."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from svmkit.cells import STAMP
from svmkit.layout import Question
from svmkit.lesson import normalise_email
from svmkit.run.case_runner import CaseRunner, Outcome, passes
from svmkit.run.choice import Choice
from svmkit.run.notebook_run import Fault, NotebookRun
from svmkit.run.public import PublicResults
from svmkit.run.sections import mentions, only_checks
from svmkit.run.session import CONFINED, IS_PROXY
from svmkit.source import normalise
from svmlab.model.assignment import Assignment, Notebook
from svmlab.model.result import NotebookResult, Result
from svmlab.model.student_notebook import StudentNotebook
from svmlab.model.submission import Flag, Submission

MAX_LOOKALIKE_VARIANTS = 2  # numbers that fit more than this say nothing
# Bad syntax, and an answer that is still `...`. Stopped code and imports have flags of their own.
ORDINARY = re.compile(r"^(SyntaxError|This |ModuleNotFoundError)|[Ee]llipsis")


@dataclass
class Loss:
    """A question that missed full marks."""

    choice: Choice
    hidden: list[Outcome]


def check_origin(
    notebook: Notebook, theirs: StudentNotebook, marked: NotebookResult, submission: Submission
) -> Iterator[Flag]:
    """Flag a notebook that was handed out in another term, or holds another person's data."""
    stamps = filter(None, (STAMP.search(cell.source) for cell in theirs.cells))
    if any(s["name"] == notebook.name and not notebook.is_same_edition(s["data"]) for s in stamps):
        detail = f"{theirs.file}: it was handed out with other data or options than there are now."
        yield Flag("other edition", detail)
    emails = [normalise_email(student.email) for student in submission.students]
    if marked.email and all(emails) and marked.email not in emails:
        yield Flag("other email", f"{theirs.file}: its data was chosen by {marked.email}.")


def missing_email(assignment: Assignment, result: Result) -> Iterator[Flag]:
    """Flag work on the class data, where an email should have picked the student's own."""
    files = [
        marked.file
        for notebook, marked in zip(assignment.notebooks, result.notebooks, strict=True)
        if marked.file and len(notebook.seeds) > 1 and not marked.email and marked.attempted
    ]
    if files:
        names = ", ".join(dict.fromkeys(files))
        yield Flag("no email", f"{names}: no email is typed in, so the class data was used.")


def doubts(theirs: StudentNotebook, public: PublicResults) -> Iterator[Flag]:
    """Flag a written answer that may be out of place, and an email that changes half way."""
    for doubt in filter(None, (each.doubt for each in public.written)):
        yield Flag("misplaced answer", f"{theirs.file}: {doubt}")
    first, *rest = (normalise_email(choice.snapshot.email) for choice in public.choices)
    if others := set(rest) - {first, ""}:
        detail = f"{theirs.file}: it changes to the data of {min(others)} part of the way down."
        yield Flag("other email", detail)


def explain_losses(
    notebook: Notebook,
    theirs: StudentNotebook,
    run: NotebookRun,
    runner: CaseRunner,
    losses: list[Loss],
) -> Iterator[Flag]:
    """Yield a flag for each cause of lost points that may not be the student's fault."""
    where = f"{theirs.file}:"
    said = [fault.message for fault in run.faults]
    said += [each.verdict.message for loss in losses for each in loss.choice.public + loss.hidden]
    last = max(run.sections[loss.choice.question.name].end for loss in losses)
    causes = [message.replace(CONFINED, "") for message in said if CONFINED in message]
    causes += [message for message in said if IS_PROXY in message]
    causes += [text for text, at in run.imitated.items() if at < last] + run.session.imitated
    causes += _not_shown_at_home(run, losses, last)
    if causes:
        yield Flag("sandbox", f"{where} {causes[0].strip()}")
    if run.session.stops:
        yield Flag("stopped", f"{where} some code {run.session.stops[0]}.")
    if runner.model_errors:
        lines = runner.model_errors[0].splitlines()
        yield Flag("odd model", f"{where} {lines[0]} {lines[-1][:200]}")
    missing = (re.search(r"(?:ModuleNotFound|Import)Error: .*", message) for message in said)
    if found := next(filter(None, missing), None):
        yield Flag("missing library", f"{where} {found[0]}")
    broken = [fault for fault in run.faults if fault.message.startswith("SyntaxError")]
    version = tuple(int(part) for part in re.findall(r"\d{1,3}", theirs.python)[:2])
    if broken and (not version or version > sys.version_info[:2]):
        yield Flag(
            "newer Python",
            f"{where} cell {broken[0].cell} is not valid in the grader's Python "
            f"{sys.version.split()[0]}. The student's is {theirs.python[:20] or 'not recorded'}.",
        )
    quiet = runner.aside()
    for question, snapshot, _, doubt in (loss.choice for loss in losses):
        others = (other for other in run.snapshots(question) if other.content != snapshot.content)
        if doubt or any(passes(quiet.run(question, other, hidden=False)) for other in others):
            detail = f"{where} {question.name} is answered more than once; one was marked."
            yield Flag("two attempts", detail)
    if fitting := _other_variants(run, quiet, losses):
        detail = f"{where} typed numbers are wrong for its own data, and right for {fitting}."
        yield Flag("other variant", detail)


def _not_shown_at_home(run: NotebookRun, losses: list[Loss], last: int) -> Iterator[str]:
    """Name what fails here, though the saved outputs do not show that it failed for the student.

    That covers the differences that nobody has foreseen, such as another version of a library.
    """
    has_outputs = any(cell.count for cell in run.cells)
    released = {normalise(cell.source) for cell in run.layout.cells}  # they fail on blank answers
    names_missing = False  # after an ordinary error, a NameError is only its result
    for fault in (fault for fault in run.faults if fault.cell <= last):
        cell, is_name = run.cells[fault.cell - 1], fault.message.startswith("NameError")
        if cell.saved == "error" or (is_name and (names_missing or _never_set(run, fault))):
            names_missing = True
        elif cell.count:
            yield f"cell {fault.cell} was saved without an error, but here: {fault.message}"
        elif has_outputs or normalise(cell.source) in released or ORDINARY.search(fault.message):
            names_missing = True
        else:
            yield f"no saved output shows if cell {fault.cell} worked, and here: {fault.message}"
    if names_missing and run.faults[0].message.startswith("NameError"):
        return  # the checks passed with the cells run in another order
    for choice in (loss.choice for loss in losses if not passes(loss.choice.public)):
        checks = (c for c in run.cells if choice.question.name in only_checks(c.source))
        if any(cell.saved == "passed check" for cell in checks):
            yield f"the check of {choice.question.name} was saved as passed, but fails here."


def _never_set(run: NotebookRun, fault: Fault) -> bool:
    """Whether no code above a NameError has the name: it is misspelt, or cells are out of order."""
    above = [cell.source for cell in run.cells[: fault.cell - 1] if cell.kind == "code"]
    above += run.cells[fault.cell - 1].source.split("\n")[: fault.line - 1]
    return not mentions("\n".join(above), re.findall(r"name '(\w+)'", fault.message)[:1])


def _other_variants(run: NotebookRun, runner: CaseRunner, losses: list[Loss]) -> str:
    """Name the variants that the typed numbers are right for. Code always uses its own data."""

    def is_typed(question: Question) -> bool:
        typed = rf"\b({'|'.join(question.answers)})\b[\w, ]*= *(np\.array)?[-\[({{ ]*\.?\d"
        return bool(re.search(typed, run.sections[question.name].work))

    typed = [
        loss.choice for loss in losses if is_typed(loss.choice.question) and not passes(loss.hidden)
    ]
    gains = [
        sum(passes(runner.run(each.question, each.snapshot, True, variant)) for each in typed)
        for variant in range(len(runner.materials.seeds))
    ]
    most = max(gains)
    best = [variant for variant, gain in enumerate(gains) if gain == most]
    if not most or len(best) > MAX_LOOKALIKE_VARIANTS:
        return ""
    return " or ".join(f"data set {variant}" if variant else "the class data" for variant in best)
