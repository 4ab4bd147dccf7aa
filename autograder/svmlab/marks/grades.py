"""A grades folder: its results, what people entered, and the files made from both."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from svmlab import __version__
from svmlab.errors import UsageError
from svmlab.files import digest, write_whole
from svmlab.grading import records
from svmlab.marks import edited_grades, sharing
from svmlab.marks.by_hand import ByHand, Names
from svmlab.marks.entries import EARLIER_ANSWER, EVERYONE, PARTNER, Entry, answer_id
from svmlab.marks.final import FinalMark, final_mark
from svmlab.marks.locks import locked
from svmlab.marks.manifest import Manifest
from svmlab.marks.rubric import Rubric
from svmlab.marks.teams import Teams
from svmlab.model.result import Result
from svmlab.model.submission import Flag, Student
from svmlab.reports.class_report import report_html
from svmlab.reports.feedback import feedback_html
from svmlab.reports.grades_csv import grades_csv
from svmlab.reports.rows import (
    BY_HAND_FILE,
    FEEDBACK_FILE,
    GRADES_FILE,
    REPORT_FILE,
    Row,
    folder_name,
    row,
)
from svmlab.reports.wording import listed

# A typed row does not say which answer it is for. This file does: entry's id -> answer's id.
TYPED_FOR_FILE = ".typed_for.json"


class Grades:
    """A class's results, with by_hand.csv and nbgrader's gradebook applied."""

    def __init__(self, folder: Path, manifest: Manifest, gradebook: Sequence[Entry] = ()) -> None:
        self.folder, self.manifest, self.assignment = folder, manifest, manifest.assignment
        self.graded = records.index(folder, self.assignment.name)
        self._names = Names(each.student for each in self.graded.values())
        self.by_hand = ByHand(folder, self.assignment, self._names)
        self._from_gradebook = gradebook
        self._from_grades_file = edited_grades.typed_marks(folder, self._names, self._auto_points)
        self.submissions: list[str] = []  # one student for each piece of work that counts
        self._class_flags: dict[str, list[Flag]] | None = None
        self.read_entries()

    def read_entries(self) -> None:
        """Read by_hand.csv and the rubric again."""
        typed_for, self.rubric = self._typed_for(), Rubric(self.folder, self.assignment)

        @functools.cache
        def reasons(question: str, ticks: str) -> tuple[str, ...]:
            items = self.rubric.ticked(Entry("", question, rubric=ticks))
            return tuple(f"{round(item.points, 2):+g}: {item.text}" for item in items)

        self.entries = [
            replace(
                e, answer=e.answer or typed_for.get(e.id, ""), reasons=reasons(e.question, e.rubric)
            )
            for e in self.by_hand.read()
        ]
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in (*self.entries, *self._from_gradebook, *(self._from_grades_file or ())):
            self._entries[entry.student].append(entry)
        work = {student: each.work for student, each in self.graded.items()}
        self.teams = Teams(
            work, (e for e in self.entries if self.is_partner_row(e.question)), self._names
        )
        self.students = sorted(self.teams.author, key=str.casefold)  # their ids
        submissions = [each for each in self.students if self.teams.members(each)[0] == each]
        if submissions != self.submissions:  # partners have changed, so compare the class again
            self.submissions, self._class_flags = submissions, None

    def is_partner_row(self, question: str) -> bool:
        return question == PARTNER and question not in self.by_hand.max_points

    def __iter__(self) -> Iterator[FinalMark]:
        return map(self.mark, self.students)

    def class_flags(self, student: str) -> list[Flag]:
        """What the student's work shares with that of others who are not their partners."""
        if self._class_flags is None:
            results = ((each, self._recorded(each)) for each in self.submissions)
            self._class_flags = sharing.class_flags(self.assignment, results)
        return self._class_flags.get(self.teams.members(student)[0], [])

    def _result(self, student: str, recorded: Result | None = None) -> Result:
        """What the tests found in the work that counts for this student, with all its flags."""
        return replace(recorded or self._recorded(student), class_flags=self.class_flags(student))

    def _recorded(self, student: str) -> Result:
        path = self.work_folder(student) / records.RECORD_FILE
        if not (record := records.read(path)):
            raise UsageError(f"{path} is damaged or gone. Run `svmlab grade` again.")
        return record.result

    def work_folder(self, student: str) -> Path:
        return self.graded[self.teams.author[student]].folder

    def entries_for(self, student: str) -> list[Entry]:
        """The entries of the student's team, and those for everyone."""
        return [e for who in (*self.teams.members(student), EVERYONE) for e in self._entries[who]]

    def mark(self, student: str, result: Result | None = None) -> FinalMark:
        """The final mark of the student with this id. `result` saves reading it again."""
        result = self._result(student, result)
        waiting = []
        if not self.graded[self.teams.author[student]].is_current(self.assignment, result):
            waiting.append("graded with earlier tests: give `svmlab grade` this work again")
        if problem := self.teams.problems.get(student):
            waiting.append(f"{PARTNER}: {problem}")
        entries = self.entries_for(student)
        return final_mark(self.student(student), result, self.assignment.settings, entries, waiting)

    def student(self, student: str) -> Student:
        if student in self.graded:
            return self.graded[student].student
        return Student(student, email=student if "@" in student else "")  # a declared partner

    def feedback_html(self, mark: FinalMark) -> str:
        """Return the student's feedback.html, written again unless it shows this very mark."""
        path = self.folder / folder_name(mark.student.id) / FEEDBACK_FILE
        stamp = f"<!-- {digest([self._edition, repr(mark)])} -->\n"
        page = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
        if not page.endswith(stamp):
            folder = self.work_folder(mark.student.id)
            write_whole(path, page := feedback_html(mark, self.assignment, folder=folder) + stamp)
        return page

    @functools.cached_property
    def _edition(self) -> str:
        return digest([__version__, msgspec.json.encode(self.assignment)])

    @property
    def notices(self) -> list[str]:
        """Lines for staff about what the marks leave out."""
        said = []
        known = {*self.students, EVERYONE}
        if strangers := sorted({e.student or "(empty)" for e in self.entries} - known):
            said.append(
                f"{BY_HAND_FILE} has rows that count for nobody, because they fit no student "
                f"who was graded, or several: {listed(strangers)}. Use the ids of {GRADES_FILE}."
            )
        if kept := sorted(path.name for path in self.folder.glob(edited_grades.KEPT_FILES)):
            said.append(
                f"Someone edited {GRADES_FILE}, which svmlab writes. Their copy is kept as "
                f"{', '.join(kept)}, and any changed marks wait for a look in {BY_HAND_FILE}. "
                "Delete the copy when you have what you need from it."
            )
        read = {each.folder for each in self.graded.values()}
        if unread := sorted({path.parent for path in records.record_files(self.folder)} - read):
            said.append(
                f"{unread[0] / records.RECORD_FILE} is damaged, moved or of another assignment, "
                "so it is left out. Grade that work again, or delete its folder."
            )
        times = {each.has_time for each in self.graded.values()}
        if self.assignment.settings.late_percent_per_day and times == {False}:
            said.append(
                "The download does not say when the work came, so it counts as on time unless "
                f"{BY_HAND_FILE} has a row `late` for it."
            )
        return said

    def remember_answers(self, before: "Grades | None" = None) -> None:
        """Tie each newly typed row to its answer. Call it before and after grading.

        If the record has changed since `before`, a new row may be for either answer, so it waits.
        """
        typed_for, typed = self._typed_for(), {e for e in self.entries if not e.answer}
        for student, author in self.teams.author.items():
            if new := typed.intersection(self._entries[student]):
                result = self._result(student)
                regraded = before and before.graded.get(author) not in (None, self.graded[author])
                for entry in new:
                    if answer := answer_id(result, entry.question):
                        typed_for[entry.id] = EARLIER_ANSWER if regraded else answer
        if typed_for:
            write_whole(self.folder / TYPED_FOR_FILE, msgspec.json.encode(typed_for))
            self.read_entries()

    def apply_rubric(self) -> None:
        """Change every mark whose rubric items have changed."""
        self.by_hand.recalculate(self.rubric.brought_up_to_date)
        self.read_entries()

    def rescue_edits(self) -> None:
        """If someone edited grades.csv, keep their copy, and move its marks to by_hand.csv."""
        with locked(self.folder):
            typed = edited_grades.typed_marks(self.folder, self._names, self._auto_points)
            if typed:
                self.by_hand.change(typed)
            edited_grades.accept(self.folder, keep_copy=typed is not None)
        if typed or self._from_grades_file:
            self._from_grades_file = None
            self.read_entries()

    def update(self) -> list[Row]:
        """Bring grades.csv, the report and the feedback pages up to date. Return the rows."""
        with locked(self.folder, "reports"):
            self.by_hand.create()
            self.rescue_edits()
            self.read_entries()
            rows = []
            for mark in self:
                rows.append(row(mark, self.assignment))
                self.feedback_html(mark)
            edited_grades.write_grades(self.folder, grades_csv(self.assignment, rows))
            notes = [note for note in (self.manifest.note, *self.notices) if note]
            write_whole(self.folder / REPORT_FILE, report_html(self.assignment, rows, notes))
        return rows

    def _typed_for(self) -> dict[str, str]:
        path = self.folder / TYPED_FOR_FILE
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}

    def _auto_points(self, student: str) -> dict[str, float]:
        graded = self.graded.get(student)
        if not (record := graded and records.read(graded.folder / records.RECORD_FILE)):
            return {}
        points = {q.name.casefold(): q.score for q in record.result.questions}
        return points if record.result.score is None else {"score": record.result.score} | points
