"""Fit a master to its assignment: omit and renumber questions, move options, add the preamble."""

import copy
import re
from collections.abc import Callable
from typing import Any

from nbformat.v4 import new_markdown_cell

from svmkit.source import bound_names
from svmlab.build.dataflow import split
from svmlab.build.masters import Master
from svmlab.build.options import reorder
from svmlab.build.outline import Block, Outline, outline_of
from svmlab.errors import UsageError
from svmlab.model.assignment import Letters
from svmlab.model.solution import free_names

NUMBER = r"\d+\.\d+(?![\d%]|\.\d)"
HEADING_NUMBER = re.compile(rf"^(#+ +)({NUMBER})", re.MULTILINE)
# "question 2.3", "questions 2.3 and 2.6", and "in 2.3" unless that goes on as a quantity does.
REFERENCE = re.compile(
    rf"\b[Qq]uestions? {NUMBER}(?:(?:, | and | or | to ){NUMBER})*"
    rf"|\b(?:[Ii]n|[Ff]rom) {NUMBER}(?! ?(?:to|mg|s|seconds|times)\b)"
)
STATED_POINTS = re.compile(r"\*\*[\d.]+ points?(?:, and [\d.]+ [\w ]+)?(?:[,;] (?=about)|(?=\.))")


def compose(
    outline: Outline, master: Master, letters: Letters
) -> tuple[Outline, Callable[[str], str]]:
    """Return the assignment's version of the master, and a function that renumbers other text."""
    omitted = [block for block in outline.blocks if not master.questions.get(block.name, True)]
    kept = [block for block in outline.blocks if block not in omitted]
    cells, numbers = copy.deepcopy(outline.cells), {}
    reorder(outline, cells, letters)
    if master.number or omitted:
        for place, block in enumerate(filter(_number, kept), start=1):
            numbers[_number(block)] = f"{master.number or _number(block).partition('.')[0]}.{place}"

    def renumber(text: str) -> str:
        def numbered(found: re.Match[str]) -> str:
            return re.sub(NUMBER, lambda old: numbers.get(old[0], old[0]), found[0])

        return REFERENCE.sub(numbered, HEADING_NUMBER.sub(numbered, text))

    for block in kept:
        header, name = cells[block.span[0]], master.questions.get(block.name, block.name)
        header.source = re.sub(rf"(\bname: *){block.name}\b", rf"\g<1>{name}", header.source)
    for block in omitted:
        _omit(outline, cells, block, kept)
    cells = [
        cell
        for cell, old in zip(cells, outline.cells, strict=True)
        if cell.source or not old.source
    ]
    for cell in cells:
        cell.source = renumber(cell.source)
    titled, preamble = cells[0].cell_type == "markdown", master.settings.preamble
    if titled and master.number:
        cells[0].source = re.sub(r"\A# +\d+\. ", f"# {master.number}. ", cells[0].source)
    if titled and omitted:
        cells[0].source = STATED_POINTS.sub(lambda old: _points(kept, old[0]), cells[0].source)
    if preamble and titled and cells[0].source.startswith("# "):
        title, _, rest = cells[0].source.partition("\n")
        cells[0].source = f"{title}\n\n{preamble.strip()}\n\n{rest.strip()}".strip()
    elif preamble:
        cells.insert(0, new_markdown_cell(preamble.strip()))
    return outline_of(outline.path, cells), renumber


def _number(block: Block) -> str:
    found = re.match(NUMBER, block.title)
    return found[0] if found else ""


def _points(blocks: list[Block], old: str) -> str:
    automatic = sum(block.points or 0 for block in blocks if not block.manual)
    written = [block.points for block in blocks if block.manual]
    answers = "a written answer" if len(written) == 1 else "written answers"
    more = f", and {sum(written):g} more for {answers}" if written else ""
    return f"**{automatic:g} points{more}{('; ' if more else ', ') * old.endswith(' ')}"


def _omit(outline: Outline, cells: list[Any], block: Block, kept: list[Block]) -> None:
    """Empty the question's cells, and the figures and paragraphs that are about its answers."""
    code = (outline.cells[at] for at in block.solution if outline.cells[at].cell_type == "code")
    made = set().union(*(bound_names(cell.source) for cell in code))
    tests = "".join(outline.cells[at].source for at in block.tests)
    answers = made & set(re.findall(r"\w+", " ".join(re.findall(r"def \w+\((.*)\)", tests))))
    owners = {at: each for each in outline.blocks for at in range(*each.span)}
    after_figure = False
    for at in range(*block.span):
        cells[at].source = ""
    for at in range(block.span[1], len(cells)):
        cell, owner = cells[at], owners.get(at)
        if cell.cell_type == "markdown":
            paragraphs = cell.source.split("\n\n")
            about = [
                each
                for each in paragraphs
                if _is_about(each, block, set() if owner else answers & made)
            ]
            needs = bool(about)
            if after_figure and not owner and not cell.source.startswith("#"):
                about.append(paragraphs[0])  # it says what the figure shows
            cell.source = "\n\n".join(each for each in paragraphs if each not in about)
            after_figure = False
        else:
            statements = split(cell.source) if not owner or at in owner.solution else []
            needs = bool(made & free_names(statements))
            after_figure = needs and not owner
            cell.source = "" if after_figure else cell.source
            bound = {name for statement in statements for name in statement.binds}
            made = made | bound if after_figure else made - bound
        if needs and owner in kept:
            assert owner
            raise UsageError(
                f"{outline.path}: {block.name} cannot be omitted, because {owner.name} needs it. "
                "Keep it, or omit both."
            )


def _is_about(paragraph: str, block: Block, names: set[str]) -> bool:
    referred = re.findall(NUMBER, " ".join(REFERENCE.findall(paragraph)))
    return _number(block) in referred or not names.isdisjoint(re.findall(r"`(\w+)`", paragraph))
