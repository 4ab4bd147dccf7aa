"""Turn a question's verdicts into its result, with the values as text for feedback."""

from typing import Any

import numpy as np

from svmkit.run.case_runner import Outcome
from svmkit.run.choice import Choice
from svmkit.values import Frame, Function, Model, Opaque, Series
from svmlab.model.assignment import Notebook
from svmlab.model.letters import OPTION
from svmlab.model.result import CaseResult, QuestionResult

MOST_ITEMS = 12
LONGEST = 400


def question_result(
    notebook: Notebook, choice: Choice, hidden: list[Outcome], code: str, impossible: frozenset[str]
) -> QuestionResult:
    """Make the result. The mistakes in `impossible` cannot be in this code, so none is named."""
    question = choice.question
    own = notebook.cells[question.first_cell : question.last_cell]
    options = dict(OPTION.findall("\n".join(cell.source for cell in own)))

    def shown(value: Any) -> str:
        letter = value.strip(" .()").casefold() if isinstance(value, str) else ""
        return (f"{letter}. {options[letter]}" if letter in options else _as_text(value))[:LONGEST]

    cases, said = [], {"": ""}
    for case, verdict in choice.public + hidden:
        mistake = "" if verdict.mistake in impossible else verdict.mistake
        # Each misconception is explained once, in the words of the first test that found it.
        message = said.setdefault(mistake, verdict.message) or verdict.message
        compared = map(shown, (case.hidden and verdict.compared) or ())
        cases.append(
            CaseResult(case.hidden, case.points, verdict.state, message, mistake, *compared)
        )
    answers = {
        name: get() for name, get in choice.snapshot.values.items() if name in question.answers
    }
    values = {name: text for name, value in answers.items() if (text := shown(value))}
    return QuestionResult(question.name, question.title, question.points, cases, code, values)


def _as_text(value: Any) -> str:
    match value:
        case None | Function():
            return ""
        case float() | np.floating():
            return f"{value:.6g}"
        case np.ndarray() if not value.ndim:
            return _as_text(value.item())
        case list() | tuple() | np.ndarray():
            rest = [f"... {len(value)} in all"] if len(value) > MOST_ITEMS else []
            return f"[{', '.join([*map(_as_text, value[:MOST_ITEMS]), *rest])}]"[:LONGEST]
        case dict():
            pairs = list(value.items())[:MOST_ITEMS]
            return ", ".join(f"{key}: {_as_text(item)}" for key, item in pairs)[:LONGEST]
        case Series():
            return _as_text(value.values)
        case Frame():
            return _as_text(value.columns)
        case Model():
            return f"a {value.kind} model"
        case Opaque():
            return value.description
    return str(value)
