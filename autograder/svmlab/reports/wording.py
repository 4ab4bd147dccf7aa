"""Format the words and numbers that every report shares."""

import re
from collections.abc import Iterable, Sequence

from svmlab.model.result import CaseResult, CellFault, NotebookResult, QuestionResult

OUR_FAULT = (
    "The grader ran into a fault of its own. It is not your fault, and this mark is not final. "
    "The course staff can see the details and grade your work again."
)
_NOT_GRADED = "A fault in the grader, not in your work, kept this from being marked."

_LINE = 300
_MESSAGE = 1_000
_PASSAGE = 20_000
_MOST_MESSAGES = 12
MOST_FAULTS = 5
# Terminals obey control characters, databases refuse NUL, and UTF-8 has no lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _clip(text: str, limit: int) -> str:
    kept = _UNPRINTABLE.sub("?", text[:limit].replace("\r\n", "\n"))
    return kept if len(text) <= limit else f"{kept}... [cut short]"


def line(text: str) -> str:
    """Cut text to one short, printable line."""
    return _clip(" ".join(text.split(maxsplit=_LINE)), _LINE)


def message(text: str) -> str:
    return _clip(text.strip(), _MESSAGE)


def passage(text: str) -> str:
    """A student's code or written answer, cut only if it is far longer than any honest one."""
    return _clip(text.strip("\n"), _PASSAGE)


def capped(items: Sequence[str], most: int) -> list[str]:
    left_out = len(items) - most
    return [*items[:most], f"... and {left_out:,} more."] if left_out > 0 else list(items)


def listed(names: Sequence[str], most: int = 20) -> str:
    return ", ".join(capped(list(map(line, names)), most))


def messages(texts: Iterable[str]) -> list[str]:
    """Each distinct message once, in order."""
    return capped(list(dict.fromkeys(filter(None, map(message, texts)))), _MOST_MESSAGES)


def number(value: float, places: int = 2) -> str:
    """Format a number: 4 rather than 4.0, and 0.3 rather than 0.30000000000000004."""
    return f"{round(value, places):.12g}"


def count(amount: float, noun: str) -> str:
    return f"{round(amount, 2):,.12g} {noun}{'' if amount == 1 else 's'}"


def case_messages(cases: Iterable[CaseResult]) -> list[str]:
    """List the cases' messages, failures first. A broken test's own message is left out."""
    ordered = sorted(cases, key=lambda case: case.state == "correct")
    return messages(_NOT_GRADED if case.state == "not graded" else case.message for case in ordered)


def compared(cases: Iterable[CaseResult]) -> list[tuple[str, str]]:
    """List the student's value and the expected one for each comparison that failed."""
    failed = (case for case in cases if case.state == "incorrect" and case.expected)
    return list(dict.fromkeys((message(case.got), message(case.expected)) for case in failed))


def verdict(question: QuestionResult) -> str:
    """The question's state in words. It draws on the hidden cases."""
    partly = question.state == "incorrect" and question.score > 0
    return "Incorrect in part" if partly else question.state.capitalize()


def data_used(notebook: NotebookResult) -> str:
    data = f"data variant {notebook.variant}" if notebook.variant else "the class's shared data"
    email = f"the email {line(notebook.email)}" if notebook.email else "no email"
    return f"Marked from {line(notebook.file or '')}, with {email}, on {data}."


def fault_place(fault: CellFault) -> str:
    return f"Cell {fault.cell}, line {fault.line}" if fault.line else f"Cell {fault.cell}"
