"""Filling the scores of grades.csv into an instructor's own Canvas gradebook."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import msgspec

from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.outputs.spreadsheet import from_text
from svmlab.outputs.wording import number

_BOM = "\ufeff"
_LARGEST = 50_000_000
_ID_COLUMNS = ("id", "sis user id", "sis login id", "email")
_NAME_COLUMNS = ("student", "firstname", "lastname")
_ASSIGNMENT = re.compile(r"(?P<title>.*?) *\((?P<id>\d+)\)", re.DOTALL)
_EXEMPT = {"ex": "excused in Canvas", "n/a": "not open for grading in Canvas"}


class Filled(msgspec.Struct, frozen=True):
    """What was done. Each list item is a line to print, and starts with the person."""

    column: str
    filled: int
    not_in_gradebook: list[str]
    not_in_grades: list[str]
    skipped: list[str]  # left as they were, and why
    to_check: list[str]  # filled in, but worth a look, and why


class _Sheet:
    """A CSV file that can be written back as it was saved, whatever its encoding."""

    def __init__(self, path: Path, needs: set[str], what: str) -> None:
        if not path.is_file() or path.stat().st_size > _LARGEST:
            raise UsageError(f"{path} is not a file of under {_LARGEST // 10**6} MB. Give {what}.")
        self.path = path
        self._text = path.read_bytes().decode(errors="surrogateescape")
        for self.delimiter in ",;\t":
            lines = io.StringIO(self._text.removeprefix(_BOM), newline="")
            reader = csv.reader(lines, delimiter=self.delimiter, strict=True)
            self.rows: list[list[str]] = []
            self.columns: list[str] = []
            try:
                for row in reader:
                    if not self.columns and needs <= set(map(_key, row)):
                        self.header, self.columns = row, list(map(_key, row))
                        self._start = len(self.rows) + 1
                    self.rows.append(row)
            except csv.Error as error:
                if self.columns:
                    raise UsageError(f"{path}, line {reader.line_num}: {error}.") from None
            if self.columns:
                return
        raise UsageError(
            f"{path} has no header row with the columns {', '.join(sorted(needs))}. Give {what}; "
            "from Excel, save it as “CSV UTF-8”."
        )

    def body(self) -> list[list[str]]:
        """The rows below the header that hold something. Changes to them are written back."""
        rows = [row for row in self.rows[self._start :] if "".join(row).strip()]
        for row in rows:
            if "".join(row[len(self.header) :]).strip():
                raise UsageError(
                    f"{self.path}: the row of {_shown(row[0])} has more cells than the header. "
                    f"A cell that holds “{self.delimiter}” needs quotation marks round it."
                )
        return [row for row in rows if row != self.header]

    def cell(self, row: list[str], column: str | int) -> str:
        if isinstance(column, str):
            return self.cell(row, self.columns.index(column)) if column in self.columns else ""
        return from_text(row[column]).strip() if column < len(row) else ""

    def name(self, row: list[str]) -> str:
        return " ".join(self.cell(row, column) for column in _NAME_COLUMNS).strip()

    def saved(self) -> bytes:
        text = io.StringIO()
        text.write(_BOM * self._text.startswith(_BOM))
        ending = "\r\n" if "\r" in self._text else "\n"
        csv.writer(text, delimiter=self.delimiter, lineterminator=ending).writerows(self.rows)
        return text.getvalue().encode(errors="surrogateescape")


class _Grade(msgspec.Struct, frozen=True):
    id: str
    name: str
    email: str
    status: str
    score: float | None
    most: float

    def __str__(self) -> str:
        return _person(self.name, self.id)


def fill_gradebook(
    grades_csv: Path,
    gradebook_csv: Path,
    out: Path,
    column: str | None,
    assignment_name: str | None,
) -> Filled:
    """Write a copy of the gradebook to `out`, changed in one assignment's column alone."""
    grades = _read_grades(grades_csv)
    book = _Sheet(gradebook_csv, {"id", "section"}, "the file of Canvas's Grades > Export")
    if out.is_dir() or (out.exists() and any(map(out.samefile, (grades_csv, gradebook_csv)))):
        raise UsageError(f"{out} is a folder or one of the inputs. Name a new file to write.")
    rows = book.body()
    points = next((row for row in rows if "points possible" in map(_key, row)), [])
    target = _choose_column(book, points, column, assignment_name)
    heading = _shown(book.header[target])
    if possible := book.cell(points, target):
        worth = _number(possible, f"{gradebook_csv}: Points Possible of “{heading}”")
        if other := next((grade.most for grade in grades if abs(grade.most - worth) > 0.006), 0):
            raise UsageError(
                f"“{heading}” is worth {possible} points in {gradebook_csv}, but the scores are "
                f"out of {other:g}, and are never scaled. Choose another column, or change the "
                "points in Canvas and export again."
            )
    marks = re.findall(r"\d([.,])\d{1,2}(?: |$)", " ".join(points))
    decimal_mark = marks[0] if marks else "," if book.delimiter == ";" else "."

    people = [row for row in rows if any(book.cell(row, name) for name in _ID_COLUMNS)]
    claims = _Roll(book, people).match(grades)
    claimed = Counter(index for found in claims for index in found)
    unknown, skipped, to_check = [], [], []
    for grade, found in zip(grades, claims, strict=True):
        row = people[min(found)] if found else []
        before = book.cell(row, target)
        if not found:
            unknown.append(str(grade))
        elif len(found) > 1:
            names = " and ".join(_shown(book.name(people[index])) for index in sorted(found))
            skipped.append(f"{grade}: fits several rows of the gradebook, {names}")
        elif claimed[min(found)] > 1:
            skipped.append(f"{grade}: another row of {grades_csv.name} fits the same person")
        elif grade.score is None:
            skipped.append(f"{grade}: has no score ({_shown(grade.status)})")
        elif _key(before) in _EXEMPT:
            skipped.append(f"{grade}: {_EXEMPT[_key(before)]}")
        else:
            row += [""] * (target + 1 - len(row))
            row[target] = number(grade.score, 5).replace(".", decimal_mark)
            if grade.status not in ("graded", ""):
                to_check.append(f"{grade}: {row[target]}, with the status {_shown(grade.status)}")
            if grade.score > grade.most:
                to_check.append(f"{grade}: {row[target]} is more than full marks")
            if before and not _is_near(before, grade.score):
                to_check.append(f"{grade}: {row[target]} replaces {_shown(before)}")
    absent = [
        _person(book.name(row), book.cell(row, "id"))
        for index, row in enumerate(people)
        if index not in claimed
    ]
    write_whole(out, book.saved())
    filled = len(grades) - len(unknown) - len(skipped)
    return Filled(heading, filled, unknown, absent, skipped, to_check)


def _read_grades(path: Path) -> list[_Grade]:
    sheet = _Sheet(path, {"student", "score", "max_score"}, "the grades.csv of `svmlab grade`")
    grades = []
    for row in sheet.body():
        id_, name, email, status, score, most = (
            sheet.cell(row, column)
            for column in ("student", "name", "email", "status", "score", "max_score")
        )
        where = f"{path}: the score of {_person(name, id_)}"
        scored = score and _key(status) != "grader_error"
        points = _number(score, where) if scored else None
        out_of = _number(most, f"{path}: the max_score of {_person(name, id_)}")
        grades.append(_Grade(id_, name, email, _key(status), points, out_of))
    if not grades:
        raise UsageError(f"{path} has no rows below its header.")
    return grades


def _choose_column(book: _Sheet, points: list[str], column: str | None, name: str | None) -> int:
    """Canvas heads an assignment's column “Title (id)”. A column added by hand has no id."""
    open_columns = {
        index: heading
        for index, heading in enumerate(book.columns)
        if heading not in (*_NAME_COLUMNS, *_ID_COLUMNS, "section")
        and not book.cell(points, index).startswith("(")  # "(read only)", in any language
    }
    listed = {i: m for i, heading in open_columns.items() if (m := _ASSIGNMENT.fullmatch(heading))}
    wanted = _key(column or name or "")
    found = (
        [index for index, heading in open_columns.items() if column and heading == wanted]
        or [index for index, parts in listed.items() if wanted in parts.groups()]
        or [i for i, parts in listed.items() if set(_words(wanted)) <= set(_words(parts["title"]))]
    )
    if len(found) == 1:
        return found[0]
    fits = f"{'Several columns' if found else 'No column'} of {book.path}"
    choices = "".join(f"\n  {_shown(book.header[index])}" for index in found or listed)
    raise UsageError(
        f"{fits} could be “{column or name or 'the assignment'}”. "
        + (f"Name one with --column:{choices}" if choices else "Create it in Canvas, and export.")
    )


class _Roll:
    """Finds people in the gradebook. A name backs up a match, and never makes one alone."""

    def __init__(self, book: _Sheet, people: list[list[str]]) -> None:
        self._names = [_words(book.name(row)) for row in people]
        # An id is filed as written, and as Excel would have saved it.
        self._rows: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for index, row in enumerate(people):
            for column in _ID_COLUMNS:
                if key := _key(book.cell(row, column)):
                    self._rows[column, key].add(index)
                    self._rows[column, _unpadded(key)].add(index)

    def match(self, grades: list[_Grade]) -> list[set[int]]:
        """The rows that each grade could belong to."""
        # `grade` tells apart two submissions of one id by ~2.
        ids = [re.sub(r"~\d+$", "", _key(grade.id)) for grade in grades]
        hits = Counter(c for id_ in ids if id_.isdigit() for c in _ID_COLUMNS if self._in(c, id_))
        return [self._match(grade, id_, hits) for grade, id_ in zip(grades, ids, strict=True)]

    def _match(self, grade: _Grade, id_: str, hits: Counter[str]) -> set[int]:
        # One person's SIS number can be another's Canvas number. So a number counts in the column
        # where most of the class's numbers are found, or where the name agrees too.
        by_id = set()
        for column in _ID_COLUMNS:
            usual = hits[column] == max(hits.values(), default=0)
            trusted = not id_.isdigit() or (usual and (hits[column] > 2 or not grade.name))
            by_id |= {i for i in self._in(column, id_) if trusted or self._is_named(i, grade)}
        email = _key(grade.email)
        by_email = self._in("sis login id", email) | self._in("email", email)
        if not by_id | by_email:
            logins = self._in("sis login id", email.partition("@")[0])
            return {index for index in logins if self._is_named(index, grade)}
        if by_id and by_email:
            return by_id & by_email or by_id | by_email
        found = by_id | by_email
        return {index for index in found if self._is_named(index, grade)} or found

    def _in(self, column: str, key: str) -> set[int]:
        return self._rows.get((column, key)) or self._rows.get((column, _unpadded(key)), set())

    def _is_named(self, index: int, grade: _Grade) -> bool:
        """Whether two of the row's names, or its only one, occur: Canvas writes “ruizana”."""
        letters, names = "".join(_words(grade.name)), self._names[index]
        return bool(names) and sum(name in letters for name in names) >= min(2, len(names))


def _key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(text: str) -> list[str]:
    """Lower-case words without accents. A letter that was not saved as UTF-8 splits its word."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def _unpadded(key: str) -> str:
    whole = re.fullmatch(r"(\d+)(?:[.,]0+)?", key)
    return f"#{whole[1].lstrip('0')}" if whole else key


def _number(text: str, what: str) -> float:
    if not re.fullmatch(r"\+?\d*[.,]?\d+([eE][+-]?\d\d?)?", text):
        raise UsageError(f"{what} is “{_shown(text)}”, which is not a plain number such as 87.5.")
    return float(text.replace(",", "."))


def _is_near(text: str, score: float) -> bool:
    try:
        return abs(_number(text, "") - score) < 0.006  # Canvas exports two decimals
    except UsageError:
        return False


def _person(name: str, id_: str) -> str:
    return _shown(f"{name} ({id_})" if name else id_)


def _shown(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())
