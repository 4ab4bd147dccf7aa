"""Make a notebook's cells with answers of our own, and mark them as a student's."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from svmkit.cells import Cell
from svmlab.model.assignment import SOLVED_FILE, Notebook
from svmlab.model.result import NotebookResult
from svmlab.model.settings import Settings
from svmlab.model.student_notebook import StudentNotebook

if TYPE_CHECKING:
    from svmlab.grading.marker import Marker


def cells_in(path: Path) -> list[Cell]:
    cells = json.loads(path.read_bytes())["cells"]
    return [Cell(cell["cell_type"], "".join(cell["source"]), cell.get("id", "")) for cell in cells]


def built_cells(notebook: Notebook, file: str = SOLVED_FILE) -> list[Cell]:
    return cells_in(Path(notebook.folder, file))


def with_answers(notebook: Notebook, answers: Mapping[str, str]) -> list[Cell]:
    """The solved notebook, with this code in place of these questions' solutions."""
    cells = built_cells(notebook)
    for question in notebook.questions:
        if question.name in answers:
            for at in question.answer_cells:
                code = answers[question.name] if at == question.answer_cells[0] else ""
                cells[at] = Cell(cells[at].kind, code, cells[at].id)
    return cells


def mark_cells(
    marker: "Marker", notebook: Notebook, cells: list[Cell], settings: Settings
) -> tuple[NotebookResult, list[str]]:
    theirs = StudentNotebook(f"{notebook.name}.ipynb", cells)
    marked = marker.mark_notebook(notebook, theirs, settings, explain=False)
    return marked.result, marked.errors
