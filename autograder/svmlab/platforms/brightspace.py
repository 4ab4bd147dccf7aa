"""Brightspace: its download of all submissions, its gradebook and its feedback upload."""

import re
from datetime import datetime

from svmlab.intake.tree import Entry
from svmlab.model.submission import Student, Submission
from svmlab.platforms.file_names import Download, Files, group_by_sender, in_attempts
from svmlab.platforms.gradebook import Column, Grade, Gradebook, Person
from svmlab.platforms.table import words
from svmlab.reports.rows import FEEDBACK_FILE

# Each time that someone hands in has a folder of this name, or it is before the files' own names.
_FILE_NAME = re.compile(
    r"(?P<start>(?P<who>\d+)-\d+ - (?P<name>[^/]+?) - "
    r"(?P<time>(?:(?! - )[^/])*?\b20\d\d\b[^/]+?)(?:/| - ))(?P<file>.*)"
)
_INDEX = "index.html"
_TIME = re.compile(r"(?P<date>.*) (?P<hour>\d\d?)(?: ?h ?| )?(?P<minute>\d\d) ?(?:([ap]) ?m)?")
# How the months start in English, Dutch, French, German, Portuguese and Spanish.
_MONTHS = (
    "jan|ene feb|fev mar|maa|mrt apr|avr|abr may|mei|mai jun|juin jul|juil aug|aou|ago sep|set "
    "oct|okt|out nov dec|dez|dic"
)
_NAMES = ("first name", "last name")
_IDS = ("orgdefinedid", "username", "email")
_LAST = "end-of-line indicator"
_HEADING = re.compile(
    r"(?P<title>.*) points grade(?: <numeric maxpoints: ?(?P<points>[\d.,]+).*>)?"
)


def read_download(entries: list[Entry]) -> Download | None:
    people, rest = group_by_sender(_FILE_NAME, entries)
    rest = [entry for entry in rest if entry.name != _INDEX]
    return ([_submission(files) for files in people], rest) if people else None


def _submission(files: Files) -> Submission:
    latest = max((found for found, _ in files), key=lambda found: _iso(found["time"]))
    return in_attempts(Student(latest["who"], latest["name"]), files, _iso, latest["start"])


def _iso(text: str) -> str:
    """Turn "Oct 10, 2025 122 PM" into ISO form. Empty for a language that is not known here."""
    if not (time := _TIME.fullmatch(" ".join(words(text)))):
        return ""
    hour, half = int(time["hour"]), time[4]
    if half:
        hour = hour % 12 + 12 * (half == "p")
    date = time["date"]
    months = [n for n, name in enumerate(_MONTHS.split(), 1) if re.search(rf"\b(?:{name})", date)]
    try:
        (month,), (day, year) = months, sorted(map(int, re.findall(r"\d{1,4}", date)))
        return datetime(year, month, day, hour, int(time["minute"])).isoformat()
    except ValueError:
        return ""


class Brightspace(Gradebook):
    """The gradebook, from Grades > Enter Grades > Export."""

    platform = "Brightspace"
    how_to_import = "Grades > Enter Grades > Import, which publishes the marks at once"
    how_to_upload = "Add Feedback Files, on the assignment's page"

    @staticmethod
    def is_header(columns: list[str]) -> bool:
        return _LAST in columns and not {"orgdefinedid", "username"}.isdisjoint(columns)

    def people(self) -> list[Person]:
        people = self.people_from(_NAMES, _IDS)
        for person in people:
            person.ids[:] = [id_.removeprefix("#") for id_ in person.ids]
        return [person for person in people if any(person.ids)]

    def columns(self) -> list[Column]:
        return [
            Column(index, found["title"], points=found["points"] or "")
            for index, heading in enumerate(self.table.columns)
            if (found := _HEADING.fullmatch(heading))
        ]

    def kept(self, column: Column) -> list[int]:
        headings = self.table.columns
        about = [i for i, heading in enumerate(headings) if heading in (*_IDS, *_NAMES)]
        return [*about, column.index, headings.index(_LAST)]

    def has_name_alone(self, grade: Grade) -> bool:
        found = _FILE_NAME.fullmatch(grade.download_name)
        return found is not None and found["who"] == grade.student.id

    def feedback_files(self, grade: Grade, person: Person) -> dict[str, bytes]:
        if not self.has_name_alone(grade):
            return {}
        return {grade.download_name + FEEDBACK_FILE: grade.page()}
