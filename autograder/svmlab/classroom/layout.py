"""Make an assignment's rows in the gradebook match its current notebooks and questions.

Rows are matched by question name, so what a person entered follows a question that moves.
"""

from typing import Any

from nbgrader import api

from svmlab.model.assignment import Assignment

Rows = dict[str, Any]  # by name


class Layout:
    """An assignment's notebook and cell rows. It changes the session, and the caller commits."""

    def __init__(self, db: Any, row: Any, assignment: Assignment, removed: list[str]) -> None:
        """The `removed` questions still have marks, so they stay, for 0 points."""
        self._db = db
        asked = [(q, notebook) for notebook in assignment.notebooks for q in notebook.questions]
        self.notebook_of = {question.name: notebook.name for question, notebook in asked}
        self.notebook_of |= dict.fromkeys(removed, assignment.notebooks[-1].name)
        # nbgrader adds up "code" and "markdown" apart.
        wanted = {q.name: (q.points, "markdown" if q.manual else "code") for q, _ in asked}
        wanted |= dict.fromkeys(removed, (0, "markdown"))
        cells = {c.name: c for notebook in row.notebooks for c in notebook.grade_cells}
        boxes = {c.name: c for notebook in row.notebooks for c in notebook.solution_cells}
        self._names = {cell.id: cell.name for cell in (*cells.values(), *boxes.values())}
        # The questions that have gone, or that now have other points or another kind.
        self.reshaped = {n for n, c in cells.items() if (c.max_score, c.cell_type) != wanted.get(n)}
        has_new = any(name not in cells for name in wanted)
        self.outdates_scores = has_new or any(cells[name].max_score for name in self.reshaped)
        notebooks = {notebook.name: notebook for notebook in row.notebooks}
        self._notebooks = {
            name: notebooks.pop(name, None) or self._new(api.Notebook, name=name, assignment=row)
            for name in dict.fromkeys(self.notebook_of.values())
        }
        self._cells = {}
        for name, (points, kind) in wanted.items():
            cell = cells.pop(name, None) or self._new(api.GradeCell, name=name)
            box = boxes.pop(name, None) or self._new(api.SolutionCell, name=name)
            cell.notebook = box.notebook = self._notebooks[self.notebook_of[name]]
            cell.max_score, cell.cell_type = points, kind
            self._cells[name] = cell, box
        self._delete(cells, boxes, notebooks)

    def fit(self, submission: Any) -> tuple[Rows, Rows, Rows]:
        """Add, move and remove a submission's rows. Return its notebooks, grades and comments."""
        old = {submitted.notebook.name: submitted for submitted in submission.notebooks}
        old_grades = {self._names[g.cell_id]: g for each in old.values() for g in each.grades}
        old_comments = {self._names[c.cell_id]: c for each in old.values() for c in each.comments}
        handed_in = {
            name: old.pop(name, None)
            or self._new(api.SubmittedNotebook, notebook=notebook, assignment=submission)
            for name, notebook in self._notebooks.items()
        }
        grades, comments = {}, {}
        for name, (cell, box) in self._cells.items():
            grades[name] = old_grades.pop(name, None) or self._new(api.Grade, cell_id=cell.id)
            comments[name] = old_comments.pop(name, None) or self._new(api.Comment, cell_id=box.id)
            submitted = handed_in[self.notebook_of[name]]
            for row in (grades[name], comments[name]):
                if row.notebook_id != submitted.id:
                    row.notebook = submitted
        self._delete(old_grades, old_comments, old)
        return handed_in, grades, comments

    def _new(self, table: Any, **values: object) -> Any:
        row = table(id=api.new_uuid(), **values)
        self._db.add(row)
        return row

    def _delete(self, *leftovers: Rows) -> None:
        for rows in leftovers:
            for row in rows.values():
                self._db.delete(row)
