"""What the review page reads and changes: a grades folder that others may change too."""

import functools
import getpass
import time
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from svmlab.files import digest, write_whole
from svmlab.marks.entries import Entry
from svmlab.marks.final import FinalMark
from svmlab.marks.folder import open_grades
from svmlab.marks.grades import TYPED_FOR_FILE
from svmlab.marks.locks import locked
from svmlab.marks.rubric import RUBRIC_FILE, Item
from svmlab.reports.rows import BY_HAND_FILE, MANIFEST_FILE
from svmlab.review.evidence import Task, tasks

OPEN_ANSWERS_FILE = ".open_answers.json"
OPEN_SECONDS = 300  # for this long, "next unmarked" passes over an answer that another has open

_Places = dict[str, tuple[str, str, float]]  # by browser tab: question, student, since when


class Marking:
    """The class's final marks, kept in memory and in step with the files."""

    def __init__(self, folder: Path) -> None:
        self._open(folder)

    def _open(self, folder: Path) -> None:
        self.grades = open_grades(folder)
        self.folder = self.grades.folder
        self.grades.rescue_edits()
        self._marks: dict[str, tuple[list[Entry], FinalMark]] = {}
        self._records_state = self._state_of_records()
        self._entries_state: object = None

    def _state_of_records(self) -> object:
        course = self.grades.manifest.nbgrader_course
        return self._state(MANIFEST_FILE, *([f"{course}/gradebook.db"] if course else []))

    def _state(self, *names: str) -> object:
        stats = [path.stat() for name in names if (path := self.folder / name).exists()]
        return [(stat.st_mtime_ns, stat.st_size, stat.st_ino) for stat in stats]

    def refresh(self) -> None:
        """Read again whatever has changed on disk."""
        if self._records_state != self._state_of_records():
            self._open(self.folder)
        state = self._state(BY_HAND_FILE, RUBRIC_FILE, TYPED_FOR_FILE)
        if state == self._entries_state:
            return
        self.grades.read_entries()
        self._entries_state = state
        # Addresses and the order of marking use these keys, which give no name away.
        self.by_key = dict(sorted((key_of(student), student) for student in self.grades.students))
        self.submissions = sorted(self.grades.submissions, key=key_of)

    def mark(self, student: str) -> FinalMark:
        entries, known = self.grades.entries_for(student), self._marks.get(student)
        flags = self.grades.class_flags(student)  # other people's partners change these
        if not known or known[0] != entries or known[1].result.class_flags != flags:
            self._marks[student] = known = entries, self.grades.mark(student)
        return known[1]

    def entries(self, student: str, question: str) -> list[Entry]:
        team = self.grades.teams.members(student)
        return [
            e
            for e in self.grades.entries_for(student)
            if e.question == question and e.student in team
        ]

    def progress(self, question: str) -> tuple[int, int]:
        """How many submissions have a mark for the question, and how many there are."""
        marks = [m for s in self.submissions if (m := self.mark(s).questions.get(question))]
        return sum(not mark.waiting for mark in marks), len(marks)

    def queue(self) -> dict[str, list[Task]]:
        found = {student: list(tasks(self.mark(student))) for student in self.submissions}
        return {student: theirs for student, theirs in found.items() if theirs}

    def save(
        self, entry: Entry | None, ticks: Collection[str], replaces: Collection[str]
    ) -> Entry | None:
        """Add the entry in place of the rows that the marker saw. Other people's new rows stay."""
        with locked(self.folder):
            self.refresh()
            if entry:
                if ticks:
                    self.grades.rubric.save(entry.question)
                entry = self.grades.rubric.with_ticks(entry, ticks)
                entry = msgspec.structs.replace(entry, by=getpass.getuser(), time=now())
            self.grades.by_hand.change([entry] if entry else [], lambda old: old.id in replaces)
        self.refresh()
        return entry

    def change_rubric(self, question: str, items: Iterable[Item]) -> None:
        with locked(self.folder):
            self.refresh()
            self.grades.rubric.save(question, items)
            self.grades.apply_rubric()
        self.refresh()

    def next_unmarked(self, question: str, after: str | None, tab: str) -> str | None:
        """The next student whose answer waits, and that no other marker has open."""
        at = self.submissions.index(after) + 1 if after in self.submissions else 0
        with locked(self.folder):
            taken = {
                s for other, (q, s, _) in self._places().items() if q == question and other != tab
            }
            for student in self.submissions[at:] + self.submissions[:at]:
                mark = self.mark(student).questions.get(question)
                if mark and (mark.waiting or mark.withheld) and student not in {after, *taken}:
                    self.note_open(question, student, tab)
                    return student
        return None

    def note_open(self, question: str, student: str, tab: str) -> None:
        """Tell the other markers which answer this tab shows."""
        with locked(self.folder):
            places = self._places() | {tab: (question, student, time.time())}
            write_whole(self.folder / OPEN_ANSWERS_FILE, msgspec.json.encode(places))

    def _places(self) -> _Places:
        path = self.folder / OPEN_ANSWERS_FILE
        places = msgspec.json.decode(path.read_bytes(), type=_Places) if path.exists() else {}
        return {
            tab: place for tab, place in places.items() if place[2] > time.time() - OPEN_SECONDS
        }


@functools.cache
def key_of(student: str) -> str:
    return digest([student])[:12]


def now() -> str:
    """The time, in a form that a spreadsheet leaves alone."""
    return datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
