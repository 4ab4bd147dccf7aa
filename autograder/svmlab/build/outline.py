"""Read a master: which cells belong to which question."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
import yaml

from svmlab.build.otter_bridge import split_fenced
from svmlab.errors import UsageError
from svmlab.model.course import place

BOUNDARY = re.compile(r"#\s+(begin|end)\s+(question|prompt|solution|tests)\b", re.IGNORECASE)
HEADING = re.compile(r"^#+ +(.+)$", re.MULTILINE)
BOLD_START = re.compile(r"\A\*\*(.{1,60}?)[.:]?\*\*")
QUESTION_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
SET_UP_CALL = re.compile(r"^grader, start = setup\(", re.MULTILINE)
NUMBER = "number in the master"  # a key of each cell's metadata


class MasterFault(UsageError):
    """A fault at one cell. The build can leave out that cell's question, and look for more."""

    def __init__(self, path: Path, cell: Any, message: str, question: str = "") -> None:
        self.number = cell["metadata"].get(NUMBER, 0)
        super().__init__(f"{place(path, self.number, question)}: {message}")


@dataclass
class Block:
    """A question of the master. Its lists hold indexes of cells."""

    name: str
    manual: bool
    points: Any
    span: tuple[int, int]  # from its first boundary to just after its last
    title: str = ""
    cells: list[int] = field(default_factory=list)
    prompt: list[int] = field(default_factory=list)
    solution: list[int] = field(default_factory=list)
    tests: list[int] = field(default_factory=list)


@dataclass
class Outline:
    path: Path
    cells: list[Any]
    title: str
    set_up: int
    blocks: list[Block]

    def problem(self, block: Block, message: str, at: int | None = None) -> MasterFault:
        """Make the fault of a question: at this cell, or else at its first."""
        cell = self.cells[block.span[0] if at is None else at]
        return MasterFault(self.path, cell, message, block.name)


def read_cells(path: Path) -> list[Any]:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UsageError(f"{path} is not a readable notebook: {error}") from None
    if not language.lower().startswith("python"):
        raise UsageError(f"{path} is a notebook in {language}. Only Python is supported.")
    cells = []
    for number, cell in enumerate(notebook.cells, start=1):
        try:
            parts = split_fenced([cell]) if "```otter" in cell.source else [cell]
        except Exception:
            raise UsageError(f"{place(path, number)}: a ```otter block has no end.") from None
        for part in parts:
            part.metadata[NUMBER] = number
        cells += parts
    return cells


def boundary_of(cell: Any) -> tuple[str, ...]:
    """Return ("begin", "tests") and the like for a cell that is meant to begin or end a block."""
    if not (found := BOUNDARY.match(cell.source)):
        return ()
    edge, kind = found[1].lower(), found[2].lower()
    # Code has markers of the same form, among its other lines.
    is_meant = cell.cell_type == "raw" or kind == "question" or found[0] == cell.source.strip()
    return (edge, kind) if is_meant else ()


def outline_of(path: Path, cells: list[Any]) -> Outline:
    set_ups = [at for at, cell in enumerate(cells) if SET_UP_CALL.search(cell.source)]
    if len(set_ups) != 1:
        raise UsageError(f'{path} needs one cell with `grader, start = setup("{path.stem}")`.')
    outline = Outline(path, cells, _heading(cells) or path.stem, set_ups[0], [])
    inside: list[str] = []
    for at, cell in enumerate(cells):
        if boundary := boundary_of(cell):
            edge, kind = boundary
            if cell.cell_type != "raw":
                said = f"`{cell.source.splitlines()[0]}` is in a {cell.cell_type} cell."
                raise MasterFault(path, cell, f"{said} Change the cell's type to Raw.")
            if boundary == ("begin", "question") and not inside:
                outline.blocks.append(_open_block(path, at, cell))
            elif not inside:
                said = f"`# {edge.upper()} {kind.upper()}` is outside any question."
                raise MasterFault(path, cell, f"{said} Add a `# BEGIN QUESTION` cell above.")
            elif kind != inside[-1] if edge == "end" else kind == "question" or len(inside) > 1:
                unopened = edge == "end" and kind not in inside
                wanted = f"BEGIN {kind}" if unopened else f"END {inside[-1]}"
                said = f"no `# {wanted.upper()}` before cell {cell.metadata.get(NUMBER)}."
                raise outline.problem(outline.blocks[-1], f"{said} Add it, as a raw cell.", at - 1)
            inside = [*inside, kind] if edge == "begin" else inside[:-1]
            outline.blocks[-1].span = outline.blocks[-1].span[0], at + 1
        elif inside:
            block = outline.blocks[-1]
            block.cells.append(at)
            if inside[-1] != "question":
                getattr(block, inside[-1]).append(at)
    if inside:
        raise outline.problem(outline.blocks[-1], f"no `# END {inside[-1].upper()}`.")
    for block in outline.blocks:
        own = [cells[at] for at in block.cells]
        block.title = _heading(own) or _heading(own[:1], BOLD_START) or block.name
    return outline


def _open_block(path: Path, at: int, cell: Any) -> Block:
    try:
        config = yaml.safe_load(cell.source)
        name = config["name"]
    except (yaml.YAMLError, TypeError, KeyError):
        said = "write its `name` and other settings as YAML, with a space after each colon."
        raise MasterFault(path, cell, said) from None
    if not QUESTION_NAME.fullmatch(str(name)):
        raise MasterFault(path, cell, "use letters, digits and _ in its name.", name)
    if isinstance(config.get("points"), str):
        raise MasterFault(path, cell, "write its `points` in digits, such as 2 or 0.5.", name)
    return Block(name, bool(config.get("manual")), config.get("points"), (at, at))


def _heading(cells: list[Any], pattern: re.Pattern[str] = HEADING) -> str:
    found = (pattern.search(cell.source) for cell in cells if cell.cell_type == "markdown")
    return next((heading[1].replace("`", "").strip() for heading in found if heading), "")
