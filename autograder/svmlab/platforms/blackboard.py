"""Blackboard: its download of all submissions, and its gradebook."""

import re
from functools import cached_property
from itertools import takewhile

from svmlab.intake.tree import Entry, first_line
from svmlab.model.submission import Student
from svmlab.platforms.file_names import Download, Files, group_by_sender, in_attempts, iso_time
from svmlab.platforms.gradebook import Column, Gradebook, Person

# The word "attempt", and the "Name:" of a receipt, are in the language of whoever downloads.
_FILE_NAME = re.compile(
    r"(?P<who>[^/_]*_[^/]+?)_(?P<attempt>[^/_\d]+)_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|[_/](?P<file>.*))"
)
_RECEIPT_NAME = re.compile(r"[^:\uff1a]*. *(?P<name>.*) \((?P<id>[^()]+)\)")
# "Homework [Total Pts: 45 Score] |123". A calculated column has "up to" before its points.
_HEADING = re.compile(
    r"(?P<title>.*?) ?"
    r"(?:\[[^\[\]]*: ?(?P<calculated>[^\d\]]*)(?P<points>\d[\d.,]*) ?(?P<shown_as>[^\]]*)\])?"
    r" ?\|(?P<id>\d+)"
)
_NOT_POINTS = ("percentage", "letter", "text", "complete/incomplete")
_ABOUT_PEOPLE = 4  # columns
# These follow a column that is downloaded with its comments.
_AFTER = ("grading notes", "notes format", "feedback to learner", "feedback format")


def read_download(entries: list[Entry]) -> Download | None:
    people, rest = group_by_sender(_FILE_NAME, entries)
    # Where that word varies, it may be a part of people's names.
    if len({found["attempt"] for files in people for found, _ in files}) != 1:
        return None
    named = {files[0][0]["who"]: _on_receipt(files) for files in people}
    # The assignment's title starts every name, and a receipt shows where it ends.
    titles = (who.removesuffix(student.id) for who, student in named.items() if student)
    title = next(titles, None) or _shared_start(list(named))
    students = [student or Student(who.removeprefix(title)) for who, student in named.items()]
    sent = zip(students, people, strict=True)
    return [in_attempts(student, files, _iso) for student, files in sent], rest


def _iso(text: str) -> str:
    return iso_time(text, "%Y-%m-%d-%H-%M-%S")


def _on_receipt(files: Files) -> Student | None:
    for found, entry in files:
        named = found["file"] is None and _RECEIPT_NAME.fullmatch(first_line(entry))
        if named and found["who"].endswith("_" + named["id"]):
            return Student(named["id"], named["name"])
    return None


def _shared_start(names: list[str]) -> str:
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}_" for words in shared)


class Blackboard(Gradebook):
    """The gradebook, from Work Offline > Download.

    Its headings are in the teacher's language, so a column without its English heading is found by
    its place: last name, first name, user name and student id come first.
    """

    platform = "Blackboard"
    how_to_import = "Work Offline > Upload"

    @staticmethod
    def is_header(columns: list[str]) -> bool:
        # Under the wrong separator, a row is one or two long headings.
        return ("username" in columns or len(columns) > _ABOUT_PEOPLE) and any(
            map(_HEADING.fullmatch, columns)
        )

    def people(self) -> list[Person]:
        if "username" in self.table.columns:
            return self.people_from(("first name", "last name"), ("username", "student id"))
        return self.people_from((1, 0), (2, 3))

    def columns(self) -> list[Column]:
        return [
            Column(
                index,
                found["title"],
                found["id"],
                found["points"] or "",
                self._after(index).get("feedback to learner"),
            )
            for index, found in self._marked.items()
            if not found["calculated"] and found["shown_as"] not in _NOT_POINTS
        ]

    def kept(self, column: Column) -> list[int]:
        return [*range(min(self._marked)), column.index, *self._after(column.index).values()]

    def write_comment(self, person: Person, column: Column, html: str) -> None:
        super().write_comment(person, column, html)
        if column.comments and (index := self._after(column.index).get("feedback format")):
            self.table.put(person.row, index, "HTML")

    @cached_property
    def _marked(self) -> dict[int, re.Match[str]]:
        headings = enumerate(self.table.columns)
        return {index: found for index, text in headings if (found := _HEADING.fullmatch(text))}

    def _after(self, index: int) -> dict[str, int]:
        """The columns between this one and the next with marks, by their English headings."""
        columns = self.table.columns
        after = list(takewhile(lambda i: i not in self._marked, range(index + 1, len(columns))))
        if "username" not in columns and len(after) == len(_AFTER):
            return dict(zip(_AFTER, after, strict=True))
        return {columns[i]: i for i in after}
