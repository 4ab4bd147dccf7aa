"""Giving an assignment's rows in the gradebook the shape that the assignment has now.

Rows are matched by question name, so what a person entered follows a question that moves.
"""

from collections.abc import Set
from typing import Any, NamedTuple

from nbgrader import api

from svmlab.assignment import Assignment


class Slot(NamedTuple):
    """Where the gradebook keeps a question."""

    notebook: str
    points: float
    kind: str  # nbgrader adds up "code" and "markdown" apart


def slots(assignment: Assignment, entered: Set[str]) -> dict[str, Slot]:
    """A question that has gone stays, worth nothing, while anyone has an entry for it."""
    current = {
        question.name: Slot(
            notebook.name, question.points, "markdown" if question.manual else "code"
        )
        for notebook in assignment.notebooks
        for question in notebook.questions
    }
    gone = Slot(assignment.notebooks[-1].name, 0, "markdown")
    return current | dict.fromkeys(sorted(entered - current.keys()), gone)


class Layout:
    """Changes rows in the session alone: the caller commits."""

    def __init__(self, db: Any, row: Any, wanted: dict[str, Slot]) -> None:
        self._db, self._wanted = db, wanted
        cells = {c.name: c for notebook in row.notebooks for c in notebook.grade_cells}
        boxes = {c.name: c for notebook in row.notebooks for c in notebook.solution_cells}
        self._names = {cell.id: cell.name for cell in (*cells.values(), *boxes.values())}
        self.before = {
            name: Slot(cell.notebook.name, cell.max_score, cell.cell_type)
            for name, cell in cells.items()
        }
        notebooks = {notebook.name: notebook for notebook in row.notebooks}
        self._notebooks = {
            name: notebooks.pop(name, None) or self._new(api.Notebook, name=name, assignment=row)
            for name in dict.fromkeys(slot.notebook for slot in wanted.values())
        }
        self._cells = {}
        for name, slot in wanted.items():
            cell = cells.pop(name, None) or self._new(api.GradeCell, name=name)
            box = boxes.pop(name, None) or self._new(api.SolutionCell, name=name)
            cell.notebook = box.notebook = self._notebooks[slot.notebook]
            cell.max_score, cell.cell_type = slot.points, slot.kind
            self._cells[name] = cell, box
        self._delete(cells, boxes, notebooks)

    def fit(self, submission: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The submission's notebooks and grades by name, made, moved and removed as needed."""
        old = {sheet.notebook.name: sheet for sheet in submission.notebooks}
        grades = {self._names[g.cell_id]: g for sheet in old.values() for g in sheet.grades}
        comments = {self._names[c.cell_id]: c for sheet in old.values() for c in sheet.comments}
        sheets = {
            name: old.pop(name, None)
            or self._new(api.SubmittedNotebook, notebook=notebook, assignment=submission)
            for name, notebook in self._notebooks.items()
        }
        fitted = {}
        for name, (cell, box) in self._cells.items():
            grade = grades.pop(name, None) or self._new(api.Grade, cell_id=cell.id)
            comment = comments.pop(name, None) or self._new(api.Comment, cell_id=box.id)
            sheet = sheets[self._wanted[name].notebook]
            for row in (grade, comment):
                if row.notebook_id != sheet.id:
                    row.notebook = sheet
            fitted[name] = grade
        self._delete(grades, comments, old)
        return sheets, fitted

    def _new(self, table: Any, **values: object) -> Any:
        row = table(id=api.new_uuid(), **values)
        self._db.add(row)
        return row

    def _delete(self, *leftovers: dict[str, Any]) -> None:
        for rows in leftovers:
            for row in rows.values():
                self._db.delete(row)
