"""Mark one submission. `grade`, `verify`, `build` and Gradescope all go through this."""

import math
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from svmkit.cells import Cell
from svmkit.lesson import normalise_email
from svmkit.run.case_runner import CaseRunner
from svmkit.run.notebook_run import own_code
from svmkit.run.public import explain_blanks, run_public
from svmkit.run.sections import find_sections
from svmkit.run.session import Session
from svmkit.run.written import Written, find_written
from svmlab.grading.answer_key import AnswerKey
from svmlab.grading.flags import Loss, check_origin, doubts, explain_losses, missing_email
from svmlab.grading.follow_through import FollowThrough
from svmlab.grading.question_result import question_result
from svmlab.grading.records import Earlier, notebook_fingerprint
from svmlab.grading.repair import repair
from svmlab.intake.handin import collect
from svmlab.model.assignment import Assignment, Notebook
from svmlab.model.result import (
    CellFault,
    NotebookResult,
    QuestionResult,
    Result,
    WrittenAnswer,
    unmarked,
)
from svmlab.model.settings import Settings
from svmlab.model.student_notebook import StudentNotebook
from svmlab.model.submission import Submission
from svmlab.sandbox import shortcuts
from svmlab.sandbox.fork_server import ForkServer, SpawnServer
from svmlab.sandbox.policy import ON_LINUX, Policy
from svmlab.sandbox.process import ConfinedProcess
from svmlab.sandbox.transcript import Start, Transcript

# For the runs of a notebook with an earlier cell corrected: all of them, and one cell.
REPAIR_SECONDS, REPAIR_CELL_SECONDS = 90, 5
NOTHING_EARLIER = Earlier()


class Marked(NamedTuple):
    result: NotebookResult
    errors: list[str]  # the tracebacks of any tests that broke


class Marker:
    """Runs a submission's notebooks in the sandbox, and tests their answers.

    Make it before reading any test or submission: notebooks inherit memory from this moment.
    """

    def __init__(self, policy: Policy) -> None:
        shortcuts.install()
        self._server = ForkServer(policy) if ON_LINUX else SpawnServer(policy)
        self._policy = policy
        self._keys: dict[tuple[str, tuple[int, ...]], AnswerKey] = {}

    def key(self, notebook: Notebook) -> AnswerKey:
        which = (notebook.fingerprint, tuple(notebook.seeds))
        if which not in self._keys:
            self._keys[which] = AnswerKey(notebook)
        return self._keys[which]

    def mark(
        self,
        assignment: Assignment,
        submission: Submission,
        seconds: float = math.inf,
        on_progress: Callable[[Result], None] = lambda result: None,
        on_notebook: Callable[[str, StudentNotebook], None] = lambda name, notebook: None,
        earlier: Earlier = NOTHING_EARLIER,
    ) -> Result:
        """Mark a submission. It never raises: a fault of ours becomes `grader_error`.

        A notebook is not marked again if one of the `earlier` results still holds for it.
        """
        deadline, settings = time.monotonic() + seconds, assignment.settings
        result = unmarked(assignment, submission)
        errors: list[str] = []
        try:
            with tempfile.TemporaryDirectory(dir=self._policy.root) as scratch:
                hand_in = collect(submission, assignment, Path(scratch))
                flags = list(dict.fromkeys(submission.flags + hand_in.flags))
                result = replace(result, problems=list(hand_in.problems), intake_flags=flags)
                waiting = len(hand_in.notebooks)
                for at, notebook in enumerate(assignment.notebooks):
                    if not (theirs := hand_in.notebooks.get(notebook.name)):
                        continue
                    on_progress(result)
                    on_notebook(notebook.name, theirs)
                    waiting -= 1
                    fingerprint = notebook_fingerprint(
                        notebook, submission, theirs, earlier.conditions
                    )
                    if marked := earlier.result(fingerprint):
                        marked = replace(marked, written=_read_written(notebook, theirs))
                    else:
                        # Each notebook still to come keeps half of an even share of the time.
                        kept = waiting and waiting * seconds / (2 * len(hand_in.notebooks))
                        until = deadline if math.isinf(deadline) else deadline - kept
                        replies = earlier.transcript(notebook.name)
                        marked, broken = self.mark_notebook(
                            notebook, theirs, settings, until, transcript=replies
                        )
                        marked.flags.extend(check_origin(notebook, theirs, marked, submission))
                        marked = replace(marked, fingerprint="" if broken else fingerprint)
                        errors += broken
                    result.notebooks[at] = marked
                    result.problems.extend(f"{theirs.file}: {text}" for text in marked.notices)
                result.intake_flags.extend(missing_email(assignment, result))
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
        transcript: Transcript | None = None,
    ) -> Marked:
        """Mark one notebook. Without `explain` it raises no flags, and no test may stumble."""
        code = "\n".join(own_code(notebook.layout, theirs.cells))
        start = partial(ConfinedProcess, self._server, code, settings.memory_mb)

        def once(start: Start) -> Marked:
            strict = not explain
            return self._mark_once(notebook, theirs, settings, deadline, start, explain, strict)

        marked = transcript.run(once, start) if transcript else once(start)
        now = time.monotonic()
        until = min(now + REPAIR_SECONDS, now + (deadline - now) / 4)
        limits = replace(settings, cell_seconds=min(settings.cell_seconds, REPAIR_CELL_SECONDS))

        def remark(sources: Sequence[str], last: str) -> list[QuestionResult]:
            count = [question.name for question in notebook.questions].index(last) + 1
            end = find_sections(notebook.layout, theirs.cells)[last].reach
            pairs = zip(theirs.cells[:end], sources, strict=False)
            cells = [
                Cell(cell.kind, code or cell.source, cell.id, cell.count) for cell, code in pairs
            ]
            part = replace(notebook, questions=notebook.questions[:count])
            corrected = replace(theirs, cells=cells)
            return self._mark_once(part, corrected, limits, until, start).result.questions

        sources = [cell.source if cell.kind == "code" else "" for cell in theirs.cells]
        questions = repair(self.key(notebook).solution, sources, marked.result.questions, remark)
        return marked._replace(result=replace(marked.result, questions=questions))

    def _mark_once(
        self,
        notebook: Notebook,
        theirs: StudentNotebook,
        settings: Settings,
        deadline: float,
        start: Start,
        explain: bool = False,
        strict: bool = False,
    ) -> Marked:
        key, layout = self.key(notebook), notebook.layout
        files = {name: Path(path).read_bytes() for name, path in theirs.attachments.items()}
        code = "\n".join(own_code(layout, theirs.cells))
        session = Session(start, files | key.student_files, code, settings.cell_seconds, deadline)
        runner = CaseRunner(key, key.cases, session, strict)
        with closing(session):
            # All that a student sees at once is settled before any hidden input reaches their code.
            public = run_public(layout, theirs.cells, runner)
            run, questions, losses = public.run, [], []
            follow_through = FollowThrough(
                key.solution, runner, "\n".join(each.work for each in run.sections.values())
            )
            for choice in public.choices:
                question, work = choice.question, run.sections[choice.question.name].work
                hidden = follow_through.mark(choice, work)
                explained = explain_blanks(run, question, hidden)
                questions.append(
                    question_result(notebook, choice, explained, work, follow_through.impossible)
                )
                if explain and questions[-1].state != "correct":
                    losses.append(Loss(choice, hidden))
            flags = list(explain_losses(notebook, theirs, run, runner, losses)) if losses else []
        first = public.choices[0].snapshot
        result = NotebookResult(
            notebook.name,
            notebook.title,
            questions,
            _as_answers(public.written),
            theirs.file,
            normalise_email(first.email),
            runner.variant(first),
            [CellFault(*fault) for fault in run.faults],
            [*flags, *doubts(theirs, public)],
            public.notices,
        )
        return Marked(result, runner.errors)


def _read_written(notebook: Notebook, theirs: StudentNotebook) -> list[WrittenAnswer]:
    """Read the written answers again: `copies` has added pictures to those in a record."""
    sections = find_sections(notebook.layout, theirs.cells)
    return _as_answers(find_written(notebook.layout, theirs.cells, sections))


def _as_answers(written: list[Written]) -> list[WrittenAnswer]:
    return [WrittenAnswer(q.name, q.title, q.points, text) for q, text, _ in written]
