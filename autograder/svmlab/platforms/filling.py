"""Fill one column of a gradebook with marks, whichever platform it is from."""

import html
import re
from collections import Counter
from pathlib import Path

import msgspec

from svmlab.errors import UsageError
from svmlab.platforms.blackboard import Blackboard
from svmlab.platforms.brightspace import Brightspace
from svmlab.platforms.canvas import Canvas
from svmlab.platforms.gradebook import COMMENT_START, Column, Grade, Gradebook, Person
from svmlab.platforms.moodle import Moodle
from svmlab.platforms.roster import Roster
from svmlab.platforms.table import Table, fold, read_number, shown, words
from svmlab.reports.wording import number

# Moodle is last, because a translated worksheet is known by its shape alone.
PLATFORMS = (Canvas, Blackboard, Brightspace, Moodle)
_WHAT = (
    "a gradebook as Canvas, Blackboard or Brightspace exports it, or the grading worksheet of a "
    "Moodle assignment"
)
_NEAR = 0.006  # gradebooks export two decimals


class Filled(msgspec.Struct):
    """What was done. Each line in a list starts with the person."""

    marks: list[tuple[Grade, Person]] = []
    unfinished: list[str] = []
    not_in_gradebook: list[str] = []
    not_in_grades: list[str] = []
    skipped: list[str] = []  # left as they were, and why
    to_check: list[str] = []  # filled in, but worth a look, and why


def open_gradebook(path: Path) -> Gradebook:
    table = Table(path, lambda row: any(each.is_header(row) for each in PLATFORMS), _WHAT)
    book = next(each for each in PLATFORMS if each.is_header(table.columns))(table)
    if not book.has_people():
        raise UsageError(f"No students were found in {path}. Give {_WHAT}.")
    return book


def choose_column(book: Gradebook, column: str | None, names: list[str]) -> Column:
    """Find the column that --column names, or else the one with one of the assignment's names."""
    columns, headings = book.columns(), book.table.columns
    if len(columns) == 1 and not columns[0].title:  # the file is for one assignment
        return columns[0]
    if any(each.id for each in columns) and not column:
        columns = [each for each in columns if each.id]
    wanted = [fold(name) for name in ([column] if column else names) if words(name)]
    found = (
        [each for each in columns if headings[each.index] in wanted]
        or [each for each in columns if each.title in wanted or each.id in wanted]
        or [c for c in columns if any(set(words(name)) <= set(words(c.title)) for name in wanted)]
    )
    if len(found) == 1:
        return found[0]
    fits = f"{'Several columns' if found else 'No column'} of {book.table.path}"
    choices = "".join(f"\n  {shown(book.table.header[each.index])}" for each in found or columns)
    create = f"Create it in {book.platform}, with marks shown as points, and export again."
    raise UsageError(
        f"{fits} could be “{column or names[0]}”. "
        + (f"Name one with --column:{choices}" if choices else create)
    )


def _worth(book: Gradebook, column: Column, max_total: float, scale: bool) -> float:
    """The points that the column is out of. They may differ from ours only with --scale."""
    where = f"“{shown(book.table.header[column.index])}” in {book.table.path}"
    points = read_number(column.points, f"The maximum of {where}") if column.points else None
    if scale and not (points and max_total):
        raise UsageError(f"--scale needs the points that {where} is worth, and finds none.")
    if points is None or abs(points - max_total) < _NEAR:
        return max_total
    if not scale:
        raise UsageError(
            f"{where} is worth {column.points} points, but the marks are out of "
            f"{number(max_total)}. Change the points in {book.platform} and export again, or "
            "give --scale to scale the marks."
        )
    return points


def fill(book: Gradebook, column: Column, grades: list[Grade], scale: bool) -> Filled:
    """Write each finished mark into its owner's cell. In doubt, a cell stays as it is."""
    done, people = Filled(), book.people()
    readings = Roster(book, people).match(grades)
    claims = Counter(index for found in readings for index in set().union(*found))
    for grade, found in zip(grades, readings, strict=True):
        if grade.total is None:
            done.unfinished.append(f"{grade}: {shown(grade.note)}")
        elif not found:
            done.not_in_gradebook.append(str(grade))
        elif len(found) > 1:
            names = " and ".join(str(people[min(members)]) for members in found)
            done.skipped.append(f"{grade}: fits several rows of the gradebook, {names}")
        else:
            for index in sorted(found[0]):
                if claims[index] > 1:
                    done.skipped.append(f"{grade}: another submission fits {people[index]} too")
                else:
                    _fill_cell(book, column, people[index], grade, scale, done)
    done.not_in_grades = [str(person) for index, person in enumerate(people) if index not in claims]
    return done


def _fill_cell(
    book: Gradebook, column: Column, person: Person, grade: Grade, scale: bool, done: Filled
) -> None:
    total, out_of = grade.total or 0, _worth(book, column, grade.max_total, scale)
    scaled = out_of != grade.max_total
    mark = round(total * out_of / grade.max_total, 2) if scaled else total
    text = number(mark, 5).replace(".", _decimal_mark(book, column))
    extra = f"{text} is more than full marks" if total > grade.max_total else ""
    refused = extra and not book.takes_extra_marks and f"{extra}, which {book.platform} ignores"
    if why := book.why_closed(person, column) or refused:
        done.skipped.append(f"{person}: {why}")
        return
    before = book.table.cell(person.row, column.index)
    doubts = [grade.note and f"{text}, {shown(grade.note)}", extra]
    if _differs(before, mark):
        doubts.append(f"{text} replaces {shown(before)}")
    done.to_check += [f"{person}: {doubt}" for doubt in doubts if doubt]
    book.table.put(person.row, column.index, text)
    line = f"{COMMENT_START}{number(total)} of {number(grade.max_total)}"
    line += f", which is {number(mark)} of {number(out_of)}." if scaled else "."
    book.write_comment(person, column, _as_html([line, *grade.comments]))
    done.marks.append((grade, person))


def _as_html(lines: list[str]) -> str:
    """Escape the lines. In ASCII they are right whichever encoding the file has."""
    escaped = html.escape("\n".join(lines)).replace("\n", "<br>")
    return escaped.encode("ascii", "xmlcharrefreplace").decode()


def _decimal_mark(book: Gradebook, column: Column) -> str:
    written = re.search("[.,]", column.points)
    return written[0] if written else "," if book.table.delimiter == ";" else "."


def _differs(before: str, mark: float) -> bool:
    """Whether the cell holds another mark. A status, such as Needs Grading, is none."""
    try:
        return abs(read_number(before, "") - mark) >= _NEAR
    except UsageError:
        return bool(before) and not fold(before).startswith(("needs ", "in progress"))
