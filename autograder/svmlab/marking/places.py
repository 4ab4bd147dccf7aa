"""Find each question's place in a student's notebook, from what is left of the released cells."""

import re
from collections import defaultdict
from dataclasses import dataclass
from operator import itemgetter

from svmlab.assignment import STAMP, Notebook, Question
from svmlab.submission import Cell

ONLY_CHECKS = re.compile(r"""(?:\s*grader\.check\(["'][\w-]+["']\))+\s*""")
BINDING = re.compile(r"^(?:def +(\w+)|([\w, \t()]+?)=(?!=))", re.MULTILINE)


@dataclass(frozen=True)
class Place:
    """Indexes of the student's cells."""

    start: int  # where the previous question ends
    end: int  # the first cell that is known to come after this one
    work: str  # what the student wrote here


def find_places(notebook: Notebook, cells: list[Cell]) -> dict[str, Place]:
    landmarks = _align(notebook, cells)
    places, start = {}, 0
    for question in notebook.questions:
        end = next((at for at, ours in landmarks if ours > question.last_cell), len(cells))
        opening = max([start, *(at for at, ours in landmarks if ours <= question.first_cell)])
        places[question.name] = Place(start, end, _work(notebook, question, cells[opening:end]))
        start = end
    return places


def mentions(source: str, names: list[str]) -> bool:
    return any(re.search(rf"\b{name}\b", source) for name in names)


def gist(source: str) -> str:
    return "".join(source.split()).replace("'", '"')  # as a code formatter leaves it


def _align(notebook: Notebook, cells: list[Cell]) -> list[tuple[int, int]]:
    """Pairs of the student's index and ours: the weightiest run that is in order on both sides.

    So a stray copy of a cell, or a name that is used again, is outvoted by the rest.
    """
    by_text: dict[str, list[int]] = defaultdict(list)
    for ours, released in enumerate(notebook.cells):
        by_text[gist(released.source)].append(ours)
    by_id = {c.id: [ours] for ours, c in enumerate(notebook.cells) if c.kind == "markdown"}
    by_answer = {name: q.answer_cells[0] for q in notebook.graded for name in q.answers}
    # The weightiest run so far that ends at each released cell.
    runs: dict[int, tuple[int, list[tuple[int, int]]]] = {-1: (0, [])}
    for at, cell in enumerate(cells):
        if not (text := gist(cell.source)):
            continue
        weights = dict.fromkeys(by_id.get(cell.id) or by_text.get(text, []), 1)
        if cell.kind == "code":  # an answer says more than a text, which can be left anywhere
            weights |= {by_answer[name]: 2 for name in _bound(cell.source) if name in by_answer}
        for ours in sorted(weights, reverse=True):
            weight, run = max((runs[end] for end in runs if end < ours), key=itemgetter(0))
            if weight + weights[ours] > runs.get(ours, runs[-1])[0]:
                runs[ours] = weight + weights[ours], [*run, (at, ours)]
    return max(runs.values(), key=itemgetter(0))[1]


def _bound(source: str) -> list[str]:
    """The names that a cell seems to assign or define. It need not be valid Python."""
    targets = (function or names for function, names in BINDING.findall(source))
    return re.findall(r"\w+", " ".join(t for t in targets if "(" not in t.removeprefix("(")))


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
        text = "\n\n".join(c for c in code if gist(c) not in supplied and not STAMP.search(c))
    return text.strip()[:20_000]
