"""Moodle: its download of all submissions, its grading worksheet and its feedback upload."""

import re
from functools import cached_property

from svmlab.errors import UsageError
from svmlab.intake.tree import Entry, as_submission
from svmlab.model.submission import Student, Submission
from svmlab.platforms.file_names import Download, Files, group_by_sender
from svmlab.platforms.gradebook import Column, Grade, Gradebook, Person
from svmlab.platforms.table import Table, words
from svmlab.reports.rows import FEEDBACK_FILE

_FILE_NAME = re.compile(
    r"(?P<who>(?P<name>[^/]+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?/?(?P<file>.*)"
)
_IDENTIFIER = re.compile(r"(?P<word>\w\D*)(?<!\d)(?P<id>\d+)")  # "Participant 12"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_TIME = re.compile(r"-|[^<]{0,40}\d{4}[^<]{0,30}\d[:.h ]+\d\d\D{0,12}")
_FEWEST_COLUMNS = 6


def read_download(entries: list[Entry]) -> Download | None:
    people, rest = group_by_sender(_FILE_NAME, entries)
    return ([_submission(files) for files in people], rest) if people else None


def _submission(files: Files) -> Submission:
    found = files[0][0]
    student = Student(found["id"] or found["name"], found["name"])
    return as_submission([student], [entry for _, entry in files])


class Moodle(Gradebook):
    """The offline grading worksheet.

    Its headings are in the teacher's language, but their order is fixed: identifier, full name,
    other facts about the person, status, [group], [marker], grade, maximum grade, ..., the time of
    the grade, [feedback comments]. So a column without its English heading is found by its place.
    """

    platform = "Moodle"
    how_to_import = "Upload grading worksheet, on the assignment's page"
    how_to_upload = "Upload multiple feedback files in a zip"
    takes_extra_marks = False

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._id = self._find("identifier", 0)
        found = ((row, _IDENTIFIER.fullmatch(table.cell(row, self._id))) for row in table.body())
        self._rows = [(row, identifier) for row, identifier in found if identifier]

    @staticmethod
    def is_header(columns: list[str]) -> bool:
        # Any full row may be a translated header, unless it was split at the wrong separator.
        translated = sum(map(bool, columns)) >= _FEWEST_COLUMNS and ";" not in "".join(columns)
        return translated or {"identifier", "grade"} <= set(columns)

    def has_people(self) -> bool:
        """A table with other headings is a worksheet only if it has Moodle's columns of times."""
        return bool(self._rows) and ("identifier" in self.table.columns or bool(self._times()))

    def people(self) -> list[Person]:
        name, grade = self._find("full name", 1), self._grade.index
        facts = [index for index in range(grade) if index not in (self._id, name)]
        groups = [self._find("group", grade - back) for back in (1, 2)]
        cells = self.table.cells
        return [
            Person(
                row,
                self.table.cell(row, name),
                [found["id"], *cells(row, facts)],
                cells(row, set(groups) - {name}),
            )
            for row, found in self._rows
        ]

    def columns(self) -> list[Column]:
        return [self._grade]

    def kept(self, column: Column) -> list[int]:
        return list(range(len(self.table.header)))

    def name_in_download(self, grade: Grade) -> str:
        """With blind marking, everyone is called "Participant"."""
        hidden = "".join(words(self._rows[0][1]["word"]))
        return "" if "".join(words(grade.student.name)) == hidden else grade.student.name

    def why_closed(self, person: Person, column: Column) -> str:
        locked = self.table.cell(person.row, "grade can be changed") == "No"
        return "the grade is locked in Moodle" if locked else ""

    def feedback_files(self, grade: Grade, person: Person) -> dict[str, bytes]:
        name = f"Participant_{person.ids[0]}_assignsubmission_file_/{FEEDBACK_FILE}"
        return {name: grade.page()}

    @cached_property
    def _grade(self) -> Column:
        numeric = (i for i in range(2, len(self.table.columns)) if self._all(i, _NUMBER))
        same_for_all = (index for index in numeric if len(self._values(index)) == 1)
        most = self._find("maximum grade", max(same_for_all, default=-1))
        if most < 0:
            raise UsageError(
                f"{self.table.path} has no Maximum Grade. In Moodle, set the assignment's grade "
                "type to Point, and download the grading worksheet again."
            )
        points = self.table.cell(self._rows[0][0], most)
        return Column(self._find("grade", most - 1), "", points=points, comments=self._comments())

    def _comments(self) -> int | None:
        columns = self.table.columns
        if "feedback comments" in columns:
            return columns.index("feedback comments")
        if "identifier" in columns:
            return None
        after = self._times()[-1] + 1
        return after if self.table.cell(columns, after) else None

    def _times(self) -> list[int]:
        return [index for index in range(len(self.table.columns)) if self._all(index, _TIME)]

    def _find(self, heading: str, otherwise: int) -> int:
        return self.table.columns.index(heading) if heading in self.table.columns else otherwise

    def _values(self, index: int) -> set[str]:
        return {self.table.cell(row, index) for row, _ in self._rows}

    def _all(self, index: int, pattern: re.Pattern[str]) -> bool:
        return all(map(pattern.fullmatch, self._values(index)))
