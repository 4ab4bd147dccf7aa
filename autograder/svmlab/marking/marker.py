"""The one path from a submission to its result, for `grade`, `verify`, `build` and Gradescope."""

import math
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from svmlab.run import warm  # noqa: F401  # before anything imports numpy

# isort: split
from msgspec.structs import replace

from svmkit.lesson import tidy_email
from svmlab.assignment import Assignment, Notebook
from svmlab.intake.handin import collect
from svmlab.marking.flags import Loss, explain_losses
from svmlab.marking.key import Key
from svmlab.marking.places import Place, find_places
from svmlab.marking.questions import Examiner
from svmlab.marking.walk import Walk, own_code
from svmlab.result import (
    CaseResult,
    CellFault,
    NotebookResult,
    QuestionResult,
    Result,
    WrittenAnswer,
    unmarked,
)
from svmlab.run.nursery import Nursery, PortableNursery
from svmlab.run.session import Session
from svmlab.run.walls import ON_LINUX, Wall
from svmlab.settings import Settings
from svmlab.submission import Flag, StudentNotebook, Submission


class Marker:
    """Make it before reading any test or submission: notebooks inherit memory from this moment."""

    def __init__(self, wall: Wall) -> None:
        self._nursery = Nursery(wall) if ON_LINUX else PortableNursery(wall)
        self._wall = wall
        self._keys: dict[tuple[str, tuple[int, ...]], Key] = {}

    def key(self, notebook: Notebook) -> Key:
        which = (notebook.fingerprint, tuple(notebook.seeds))
        if which not in self._keys:
            self._keys[which] = Key(notebook)
        return self._keys[which]

    def mark(
        self,
        assignment: Assignment,
        submission: Submission,
        seconds: float = math.inf,
        on_progress: Callable[[Result], None] = lambda result: None,
    ) -> Result:
        """Never raises: a fault of ours becomes the result's `grader_error`."""
        deadline = time.monotonic() + seconds
        result = unmarked(assignment, submission)
        errors: list[str] = []
        try:
            with tempfile.TemporaryDirectory(dir=self._wall.root) as scratch:
                hand_in = collect(submission, assignment, Path(scratch))
                flags = list(dict.fromkeys(submission.flags + hand_in.flags))
                result = replace(result, problems=hand_in.problems, intake_flags=flags)
                waiting = len(hand_in.notebooks)
                for at, notebook in enumerate(assignment.notebooks):
                    if theirs := hand_in.notebooks.get(notebook.name):
                        on_progress(result)
                        waiting -= 1
                        # Each notebook still to come keeps half of an even share of the time.
                        kept = waiting and waiting * seconds / (2 * len(hand_in.notebooks))
                        until = deadline if math.isinf(deadline) else deadline - kept
                        marked = self.mark_notebook(notebook, theirs, assignment.settings, until)
                        result.notebooks[at] = marked[0]
                        errors += marked[1]
                        result.notebooks[at].flags.extend(_other_email(marked[0], submission))
        except Exception:
            errors.append(traceback.format_exc())
        return replace(result, grader_error="\n".join(errors))

    def mark_notebook(
        self,
        notebook: Notebook,
        theirs: StudentNotebook,
        settings: Settings,
        deadline: float = math.inf,
        explain: bool = True,
    ) -> tuple[NotebookResult, list[str]]:
        """The result, and the tracebacks of any tests that broke."""
        key, places = self.key(notebook), find_places(notebook, theirs.cells)
        files = {name: Path(path).read_bytes() for name, path in theirs.companions.items()}
        code = "\n".join(own_code(notebook, theirs.cells))
        session = Session(self._nursery, files | key.student_files, code, settings, deadline)
        examiner = Examiner(key, session, strict=not explain)
        with closing(session):
            walk = Walk(notebook, places, session)
            walk.run(theirs.cells)
            # All that a student sees at once is settled before any hidden input reaches their code.
            chosen = [(question, *examiner.choose(question, walk)) for question in notebook.graded]
            questions, losses = [], []
            for question, sighting, public in chosen:
                place = places[question.name]
                hidden = examiner.run(question, sighting, hidden=True)
                cases = [_blame_fault(case, place, walk.faults) for case in public + hidden]
                name, title = question.name, question.title
                questions.append(QuestionResult(name, title, question.points, cases, place.work))
                if explain and questions[-1].state != "correct":
                    losses.append(Loss(question, sighting, hidden))
            flags = list(explain_losses(notebook, theirs, walk, examiner, losses)) if losses else []
        written = [
            WrittenAnswer(
                question.name, question.title, question.points, places[question.name].work
            )
            for question in notebook.written
        ]
        first = chosen[0][1]
        email, variant = tidy_email(first.email), examiner.variant(first)
        if others := {tidy_email(sighting.email) for _, sighting, _ in chosen} - {email, ""}:
            detail = f"{theirs.file}: it changes to the data of {min(others)} part of the way down."
            flags.append(Flag("other email", detail))
        result = NotebookResult(notebook.name, notebook.title, questions, written, theirs.file)
        result = replace(result, email=email, variant=variant, faults=walk.faults, flags=flags)
        return result, examiner.errors


def _blame_fault(case: CaseResult, place: Place, faults: list[CellFault]) -> CaseResult:
    """An answer whose code failed was attempted, though it has no value."""
    fault = next((fault for fault in faults if place.start < fault.cell <= place.end), None)
    if case.state != "not attempted" or not fault:
        return case
    message = f"There is no answer to mark, because cell {fault.cell} failed. {fault.message}"
    return replace(case, state="incorrect", message=message)


def _other_email(marked: NotebookResult, submission: Submission) -> list[Flag]:
    theirs = [tidy_email(student.email) for student in submission.students]
    if not marked.email or not all(theirs) or marked.email in theirs:
        return []
    return [Flag("other email", f"{marked.file}: its data was chosen by {marked.email}.")]
