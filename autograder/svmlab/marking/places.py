"""Find each question's place in a student's notebook, from what is left of the released cells."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from svmlab.assignment import Notebook, Question
from svmlab.submission import Cell

ONLY_CHECKS = re.compile(r"""(?:\s*grader\.check\(["'][\w-]+["']\))+\s*""")


@dataclass(frozen=True)
class Place:
    """Indexes of the student's cells."""

    start: int  # where the previous question ends
    end: int  # the values that count are those before this cell, unless a check says otherwise
    fence: int  # the first cell that is known to come after the question
    work: str  # what the student wrote here


def find_places(notebook: Notebook, cells: list[Cell]) -> dict[str, Place]:
    landmarks = _align(notebook, cells)
    places, start = {}, 0
    for number, question in enumerate(notebook.questions):
        later = (at for at, released in landmarks.items() if released > question.last_cell)
        end = fence = next(later, len(cells))
        if landmarks.get(fence) != question.last_cell + 1:
            end = _next_answer(question, notebook.questions[number + 1 :], cells, start, fence)
        opening = [at for at, released in landmarks.items() if released <= question.first_cell]
        own = range(max([start, *opening]), end)
        work = _work(notebook, question, [cells[at] for at in own])
        places[question.name] = Place(start, end, fence, work)
        start = end
    return places


def mentions(source: str, names: list[str]) -> bool:
    return any(re.search(rf"\b{name}\b", source) for name in names)


def _align(notebook: Notebook, cells: list[Cell]) -> dict[int, int]:
    """Student's index -> released index, in order, for the cells that are recognisably ours."""
    released = [gist(cell.source) for cell in notebook.cells]
    text_by_id = {c.id: gist(c.source) for c in notebook.cells if c.kind == "markdown"}
    theirs = [text_by_id.get(cell.id) or gist(cell.source) or None for cell in cells]
    blocks = SequenceMatcher(None, theirs, released, autojunk=False).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def gist(source: str) -> str:
    return "".join(source.split()).replace("'", '"')  # as a code formatter leaves it


def _next_answer(
    question: Question, later: list[Question], cells: list[Cell], start: int, fence: int
) -> int:
    """With the text after a question deleted, it ends where the next answer begins."""
    later_names = [name for other in later for name in other.answers]
    answered = question.manual
    for at in range(start, fence):
        if cells[at].kind == "code":
            if _binds(cells[at].source, question.answers):
                answered = True
            elif answered and _binds(cells[at].source, later_names):
                return at
    return fence


def _binds(source: str, names: list[str]) -> bool:
    lines = source.splitlines()
    targets = (line.partition("(" if line.startswith("def ") else "=") for line in lines)
    return mentions(" ".join(left for left, sign, _ in targets if sign and "(" not in left), names)


def _work(notebook: Notebook, question: Question, cells: list[Cell]) -> str:
    if question.manual:
        given = {gist(line) for cell in notebook.cells for line in cell.source.splitlines()}
        lines = (line for cell in cells for line in cell.source.splitlines())
        text = "\n".join(line for line in lines if not line.strip() or gist(line) not in given)
    else:
        supplied = {
            gist(cell.source)
            for at, cell in enumerate(notebook.cells)
            if at not in question.answer_cells
        }
        code = (cell.source.strip() for cell in cells if cell.kind == "code")
        text = "\n\n".join(source for source in code if gist(source) not in supplied)
    return text.strip()[:20_000]
