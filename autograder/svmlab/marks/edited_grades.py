"""Rescue marks that someone typed into grades.csv, which svmlab writes again."""

import itertools
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.marks.by_hand import Names, read_signed_number
from svmlab.marks.entries import FROM_GRADES_FILE, Entry
from svmlab.marks.locks import locked
from svmlab.platforms.table import Table
from svmlab.reports.rows import GRADES_FILE

AS_WRITTEN_FILE = ".grades.csv"
BEING_WRITTEN_FILE = ".grades.new.csv"
KEPT_FILES = "grades-edited-*.csv"
_NOT_MARKS = ("student", "name", "email", "status", "max_score", "max_total", "flags")
_SUMS = ("score", "by_hand", "total")
_ROUNDING = 0.006  # a spreadsheet may save two decimals


def typed_marks(
    folder: Path, names: Names, expected: Callable[[str], dict[str, float]]
) -> list[Entry] | None:
    """List the numbers that were changed or added, or return None if the file is as written.

    `expected` gives a student's cells where an earlier svmlab kept no copy of what it wrote.
    """
    path, copy = folder / GRADES_FILE, folder / AS_WRITTEN_FILE
    with locked(folder):
        ours = [each.read_bytes() for each in (copy, folder / BEING_WRITTEN_FILE) if each.exists()]
        if not path.exists() or path.read_bytes() in ours:
            return None
    try:
        now, before = _numbers(path, names), _numbers(copy, names) if copy.exists() else None
    except UsageError:
        return []
    entries = []
    for student, cells in now.items():
        old = expected(student) if before is None else before.get(student, {})
        changed = [name for name in cells if abs(cells[name] - old.get(name, math.inf)) > _ROUNDING]
        marks = [name for name in changed if name not in _SUMS]
        for name in marks or changed:
            entries.append(Entry(student, name, cells[name], answer=FROM_GRADES_FILE))
    return entries if entries or copy.exists() else None


def accept(folder: Path, keep_copy: bool) -> None:
    """Note that grades.csv holds nothing more to rescue."""
    if (path := folder / GRADES_FILE).exists():
        if keep_copy:
            names = (folder / KEPT_FILES.replace("*", str(count)) for count in itertools.count(1))
            write_whole(next(name for name in names if not name.exists()), path.read_bytes())
        write_whole(folder / AS_WRITTEN_FILE, path.read_bytes())


def write_grades(folder: Path, content: bytes) -> None:
    """Write grades.csv and its copy, so that stopping half-way does not look like an edit."""
    with locked(folder):
        write_whole(folder / BEING_WRITTEN_FILE, content)
        write_whole(folder / GRADES_FILE, content)
        (folder / BEING_WRITTEN_FILE).replace(folder / AS_WRITTEN_FILE)


def _numbers(path: Path, names: Names) -> dict[str, dict[str, float]]:
    """Each student's cells that hold a number, by column."""
    table = Table(path, {"student"}, GRADES_FILE)
    columns = [(at, name) for at, name in enumerate(table.columns) if name not in _NOT_MARKS]
    numbers: dict[str, dict[str, float]] = {}
    for row in table.body():
        cells = numbers[names.find(table.cell(row, "student"))] = {}
        for at, name in columns:
            with suppress(UsageError):
                cells[name] = read_signed_number(table.cell(row, at), "")
    return numbers
