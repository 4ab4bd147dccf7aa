"""Write the notebook that the formgrader shows: each answer, with a box for its mark.

Every cell is Markdown, so opening one in JupyterLab and running it runs no student's code.
"""

import json
import re
from typing import Any

from svmkit.run.written import as_code
from svmlab.classroom.marks import StudentMarks, removed_questions
from svmlab.model.assignment import Assignment, Notebook, Question
from svmlab.model.result import NotebookResult, QuestionResult, Result
from svmlab.reports import wording

_PROSE = "white-space: pre-wrap; word-break: normal; font: inherit; margin: 0; border: 0"
_GONE = "This question is no longer in the assignment. Clear its mark, or press Resolve to keep it."


def formgrader_notebook(
    assignment: Assignment, notebook: Notebook, result: Result, theirs: StudentMarks
) -> str:
    """Return the notebook's JSON. Written answers come first, since a person must mark them."""
    marked = next(each for each in result.notebooks if each.name == notebook.name)
    cells = [_cell(f"# {notebook.title}\n\n{_text(_about(marked, result))}")]
    for question, answer in zip(notebook.written, marked.written, strict=True):
        cells += _written(notebook, question, answer.text)
    for graded in marked.questions:
        cells += _graded(graded)
    if notebook is assignment.notebooks[-1]:
        for name in removed_questions(assignment, [theirs]):
            cells += [_cell(f"### `{name}`"), _answer(name, 0, _GONE)]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _about(marked: NotebookResult, result: Result) -> str:
    # Not the student's email: the formgrader hides names until they are asked for.
    came = f"Marked from {marked.file}." if marked.file else "This notebook was not handed in."
    flags = list(map(str, result.general_flags + marked.flags))
    return "\n".join([came, *wording.messages(flags or result.problems)])


def _written(notebook: Notebook, question: Question, answer: str) -> list[dict[str, Any]]:
    asked = notebook.cells[question.first_cell : question.last_cell]
    shown = _text(answer) if answer else "*No answer was found in its place in the notebook.*"
    return [
        *(_cell(cell.source) for cell in asked if cell.kind == "markdown"),
        _answer(question.name, question.points, shown),
        _cell(f"#### Model answer and rubric (staff only)\n\n{question.rubric}"),
    ]


def _graded(question: QuestionResult) -> list[dict[str, Any]]:
    said = "\n".join([f"{wording.verdict(question)}.", *wording.case_messages(question.cases)])
    code = wording.passage(question.code)
    shown = f"{as_code(code)}\n\n{_text(said)}" if code else _text(said)
    return [_cell(f"### {question.title}"), _answer(question.name, question.max_score, shown)]


def _cell(source: str, **metadata: object) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def _answer(name: str, points: float, source: str) -> dict[str, Any]:
    roles = {"grade": True, "solution": True, "task": False, "locked": False}
    return _cell(
        source, nbgrader={"schema_version": 3, "grade_id": name, "points": points, **roles}
    )


def _text(text: str) -> str:
    """Escape a student's text. The formgrader passes HTML on, and MathJax skips only <pre>."""
    plain = re.sub(r"[^\w ,.]", lambda sign: f"&#{ord(sign[0])};", wording.passage(text))
    return f'<pre style="{_PROSE}">{plain}</pre>'
