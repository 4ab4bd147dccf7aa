"""Read and change by_hand.csv, keeping whatever else people have put in it."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.marks import entries as keys
from svmlab.marks.entries import EVERYONE, Entry
from svmlab.marks.locks import locked
from svmlab.model.assignment import Assignment
from svmlab.model.submission import Student
from svmlab.platforms.table import Table, fold, read_number, shown, unpadded
from svmlab.reports.rows import BY_HAND_FILE
from svmlab.reports.spreadsheet import as_text
from svmlab.reports.wording import number

TYPED_COLUMNS = ["student", "question", "points", "comment"]
# `answer` comes first, where the rest of a comment with an unquoted comma lands and is noticed.
COLUMNS = [*TYPED_COLUMNS, "answer", "rubric", "by", "time"]
HISTORY_FILE = "by_hand_history.csv"  # each row that svmlab has added or replaced
DROP = "drop"

_ANSWER_ID = re.compile(rf"|a[0-9a-f]{{11}}|{keys.EARLIER_ANSWER}|{keys.FROM_GRADES_FILE}")
_Cells = tuple[str, ...]
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


class Names:
    """Finds the student that a typed name means: by id, or else by email or by name."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._ids: set[str] = set()
        self._others: defaultdict[str, set[str]] = defaultdict(set)
        for student in students:
            self._ids.add(student.id)
            for name in filter(None, (student.id, student.email, student.name)):
                self._others[unpadded(fold(name))].add(student.id)

    def find(self, typed: str) -> str:
        """The student's id, or the text as it is if it fits nobody, or several."""
        found = () if typed in self._ids else self._others.get(unpadded(fold(typed)), ())
        return next(iter(found)) if len(found) == 1 else typed


class ByHand:
    """One folder's by_hand.csv."""

    def __init__(self, folder: Path, assignment: Assignment, names: Names) -> None:
        self.path, self._names = folder / BY_HAND_FILE, names
        self.max_points = {q.name: q.points for n in assignment.notebooks for q in n.questions}
        self._questions = {_key(name): name for name in (*keys.KEYWORDS, *self.max_points)}
        self._parsed: defaultdict[_Cells, dict[_Cells, Entry]] = defaultdict(dict)

    def create(self) -> None:
        with locked(self.path.parent):
            _create(self.path, TYPED_COLUMNS)

    def read(self) -> list[Entry]:
        if not _has_content(self.path):
            return []
        entries = [entry for _, entry in self._rows(_table(self.path))]
        # A question that has left the assignment can be dropped too, to set its rows aside.
        known = {*self.max_points, *(entry.question for entry in entries if not entry.drop)}
        problem = f"{BY_HAND_FILE}: There is no such question to drop."
        return [
            replace(e, problem=problem) if e.drop and e.question not in known else e
            for e in entries
        ]

    def replaced(self) -> list[Entry]:
        if not _has_content(path := self.path.with_name(HISTORY_FILE)):
            return []
        table = _table(path)
        return [entry for row, entry in self._rows(table) if table.cell(row, "event") == "replaced"]

    def change(
        self, add: Sequence[Entry], remove: Callable[[Entry], bool] = lambda entry: False
    ) -> None:
        """Add rows, and move those that `remove` picks to the history."""
        with self._editing() as table:
            gone = {id(row): row for row, entry in self._rows(table) if remove(entry)}
            self._log(
                "replaced", (map(as_text, table.cells(row, COLUMNS)) for row in gone.values())
            )
            self._log("added", (_cells(entry).values() for entry in add))
            table.rows[:] = [row for row in table.rows if id(row) not in gone]
            table.rows += [[_cells(entry).get(name, "") for name in table.columns] for entry in add]

    def recalculate(self, new: Callable[[Entry], Entry]) -> None:
        """Change each row's points and rubric items where it stands."""
        with self._editing() as table:
            for row, entry in list(self._rows(table)):
                if (changed := new(entry)) != entry:
                    for name in ("points", "rubric"):
                        table.put(row, table.columns.index(name), _cells(changed)[name])

    def note_replaced(self, entries: Iterable[Entry]) -> None:
        self._log("replaced", (_cells(entry).values() for entry in entries))

    @contextmanager
    def _editing(self) -> Iterator[Table]:
        with locked(self.path.parent):
            self.create()
            table = _table(self.path)
            missing = [name for name in COLUMNS if name not in table.columns]
            table.header += missing
            table.columns += missing
            yield table
            write_whole(self.path, table.saved())

    def _log(self, event: str, rows: Iterable[Iterable[str]]) -> None:
        if logged := [[*cells, event] for cells in rows]:
            _create(path := self.path.with_name(HISTORY_FILE), [*COLUMNS, "event"])
            with path.open("a", encoding="utf-8", errors="replace", newline="") as file:
                csv.writer(file).writerows(logged)

    def _rows(self, table: Table) -> Iterator[tuple[list[str], Entry]]:
        parsed = self._parsed[tuple(table.columns)]  # most rows were there at the last reading
        for row in table.body():
            if not (entry := parsed.get(key := tuple(row))):
                parsed[key] = entry = self._entry(*table.cells(row, COLUMNS))
            if entry.question != "question":  # the header of a file that was pasted below
                yield row, entry

    def _entry(self, *cells: str) -> Entry:
        if _NOT_UTF8.search("".join(cells)):
            raise UsageError(
                f"{self.path}: the row of {shown(cells[0])} is not in UTF-8, so its accents "
                "would be lost. In Excel, save the file as “CSV UTF-8”."
            )
        student, question, typed, comment, answer, rubric, by, time = cells
        question = self._questions.get(_key(question), question)
        comment = comment.replace("\r\n", "\n")
        points, drop, problem = None, fold(typed) == DROP, ""
        try:
            if not _ANSWER_ID.fullmatch(answer):
                raise UsageError(
                    "The column `answer` is svmlab's, so leave it empty. A comment that holds a "
                    "comma needs quotation marks round it."
                )
            if answer == keys.FROM_GRADES_FILE and question not in self.max_points:
                raise UsageError(
                    f"{typed} was typed into this column of grades.csv. Enter it for a question, "
                    "or as an adjustment, and remove this row."
                )
            if drop and student != EVERYONE:
                raise UsageError(f"A question is dropped for the student {EVERYONE} only.")
            if not drop:
                points = self.read_points(question, typed)
        except UsageError as error:
            problem = f"{BY_HAND_FILE}: {error}"
        student = self._names.find(student)
        return Entry(student, question, points, comment, answer, rubric, by, time, 0, drop, problem)

    def read_points(self, question: str, typed: str) -> float | None:
        """Read the number that a person typed for a question or a keyword."""
        if question not in (*self.max_points, *keys.KEYWORDS):
            raise UsageError(f"No question is called “{shown(question)}”.")
        if not typed:
            if question in (keys.EXTENSION, keys.LATE) and question not in self.max_points:
                raise UsageError("Give the number of days in the column `points`.")
            return None
        read = read_signed_number if question == keys.ADJUSTMENT else read_number
        points = round(read(fold(typed), "The entry"), 5)
        if points > self.max_points.get(question, points):
            raise UsageError(
                f"{typed} is more than the question's {self.max_points[question]:g} points. "
                f"For extra credit, add a row whose question is {keys.ADJUSTMENT}."
            )
        return points


def read_signed_number(text: str, what: str) -> float:
    negative = text.startswith(("-", "−", "–"))
    return read_number(text[negative:].strip(), what) * (-1 if negative else 1)


def _key(question: str) -> str:
    return fold(question).replace(" ", "_")


def _cells(entry: Entry) -> dict[str, str]:
    points = DROP if entry.drop else "" if entry.points is None else number(entry.points, 5)
    return {name: points if name == "points" else as_text(getattr(entry, name)) for name in COLUMNS}


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > len("\ufeff\r\n".encode())


def _create(path: Path, columns: list[str]) -> None:
    if not _has_content(path):
        write_whole(path, f"{','.join(columns)}\r\n".encode("utf-8-sig"))


def _table(path: Path) -> Table:
    table = Table(path, set(TYPED_COLUMNS[:3]), "a table of student, question, points and comment")
    if "comment" not in table.columns and set(table.columns) - {"", *COLUMNS}:
        raise UsageError(
            f"{path} has no column `comment`. Add one, or rename the one that you use."
        )
    return table
