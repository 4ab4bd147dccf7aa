"""Put the options of multiple-choice questions in an edition's order."""

import re
from string import ascii_lowercase
from typing import Any

from svmlab.build.outline import Block, Outline
from svmlab.files import digest
from svmlab.model.assignment import Letters
from svmlab.model.letters import OPTION, reletter_code, reletter_prose

STAYS = re.compile(r"\b(?:All|Both|Neither|None) of (?:the above|them|these)\b")


def draw_letters(outline: Outline, edition: str) -> Letters:
    """Give each option another letter, which depends only on the question's name and edition."""
    letters = {}
    for block in outline.blocks if edition else ():
        options = _options(outline.cells, block)
        moving = [letter for letter, text in options.items() if not STAYS.search(text)]
        order = sorted(moving, key=lambda letter: digest([edition, block.name, letter]))
        if len(moving) > 1:
            moved = zip(order, order[1:] + order[:1], strict=True)
            letters[block.name] = {letter: letter for letter in options} | dict(moved)
    return letters


def reorder(outline: Outline, cells: list[Any], letters: Letters) -> None:
    """Change the cells. Prose is taken to be about the last options above it."""
    blocks = [block for block in outline.blocks if block.name in letters]
    ends = [*(block.span[0] for block in blocks), len(cells)][1:]
    for block, end in zip(blocks, ends, strict=True):
        new = letters[block.name]
        for at in range(block.span[0], end):
            cell = cells[at]
            if at in block.cells or (
                cell.cell_type == "markdown" and not OPTION.search(cell.source)
            ):
                cell.source = reletter_prose(cell.source, new)
            if at in block.cells and cell.cell_type == "code":
                # A test's list of all the letters is shown to students, so it stays in order.
                cell.source = reletter_code(cell.source, new, "".join(new) * (at in block.tests))
        _sort(cells, block)


def _options(cells: list[Any], block: Block) -> dict[str, str]:
    """Return the options by letter, if the question is a choice from one list of them."""
    found = _listed(cells, block)
    is_choice = any("check.choice" in cells[at].source for at in block.tests)
    is_one_list = [each[1] for each in found] == list(ascii_lowercase[: len(found)])
    return {each[1]: each[0] for each in found} if is_choice and is_one_list else {}


def _text(cells: list[Any], block: Block) -> list[int]:
    shown = (at for at in block.cells if at not in block.solution + block.tests)
    return [at for at in shown if cells[at].cell_type == "markdown"]


def _listed(cells: list[Any], block: Block) -> list[re.Match[str]]:
    return [each for at in _text(cells, block) for each in OPTION.finditer(cells[at].source)]


def _sort(cells: list[Any], block: Block) -> None:
    in_order = iter(sorted(_listed(cells, block), key=lambda each: each[1]))
    for at in _text(cells, block):
        cells[at].source = OPTION.sub(lambda _: next(in_order)[0], cells[at].source)
