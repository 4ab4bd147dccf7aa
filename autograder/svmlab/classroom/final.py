"""Turn nbgrader's gradebook into entries, and give each student's final mark from them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from svmlab.classroom.marks import late_penalty, late_policy, read_marks
from svmlab.classroom.work import Work, load_work
from svmlab.marks.entries import (
    AFTER_DUE,
    EARLIER_ANSWER,
    EXTENSION,
    LATE_PENALTY,
    Entry,
    answer_id,
)
from svmlab.marks.final import FinalMark, final_mark
from svmlab.marks.grades import Grades
from svmlab.marks.manifest import load_manifest
from svmlab.model.assignment import Assignment
from svmlab.reports.feedback import feedback_html

SOURCE = "nbgrader's gradebook"
DAY = timedelta(days=1)


class CourseMarks:
    """One assignment of an nbgrader course. Students are named as nbgrader names them."""

    def __init__(self, app: Any, gradebook: Any, assignment: str) -> None:
        course, self._policy = app.coursedir, late_policy(app)
        self._root, self._assignment = Path(course.root), assignment
        self.book = read_marks(gradebook, assignment)
        self.entries: list[Entry] = []
        self._folders: dict[str, Path] = {}
        self._grades_folder = Path("grades", assignment)
        for student, theirs in self.book.items():
            folder = Path(course.format_path(course.autograded_directory, student, assignment))
            if theirs.graded and (work := load_work(folder)):
                self._folders[student] = folder
                self.entries += self._entries(student, work)
                self._grades_folder = Path(work.grades or self._grades_folder)

    @cached_property
    def grades(self) -> Grades | None:
        """The grades folder, which adds by_hand.csv, the questions' text and the pictures."""
        manifest = load_manifest(folder := self._root / self._grades_folder)
        return Grades(folder, manifest, self.entries) if manifest else None

    def work(self, student: str) -> Work | None:
        return load_work(self._folders[student]) if student in self._folders else None

    def mark(self, student: str) -> FinalMark | None:
        """The final mark, or None if no graded work counts for this student."""
        work, grades = self.work(student), self.grades
        ours = work.result.students[0].id if work else student
        if grades and (author := grades.teams.author.get(ours)) and (work or author != ours):
            return grades.mark(ours, work.result if work and author == ours else None)
        if not work:
            return None
        entries = list(self._entries(student, work))
        return final_mark(work.result.students[0], work.result, work.settings, entries)

    def feedback_html(self, work: Work, mark: FinalMark, notebook: str | None = None) -> str:
        if self.grades and mark.student.id in self.grades.teams.author:
            folder = self.grades.work_folder(mark.student.id)
            return feedback_html(mark, self.grades.assignment, notebook, folder)
        return feedback_html(mark, Assignment(self._assignment, work.settings, []), notebook)

    def _entries(self, student: str, work: Work) -> Iterator[Entry]:
        theirs, ours = self.book[student], work.result.students[0].id
        scores: defaultdict[str, float] = defaultdict(float)
        for name, mark in theirs.marks.items():
            scores[mark.notebook] += mark.score
            if mark.entered:
                # An unmarked answer waits too, and a comment on it is for the answer as it is.
                is_old = mark.by_hand or mark.comment == work.old_comments.get(name)
                answer = EARLIER_ANSWER if mark.waiting and is_old else answer_id(work.result, name)
                comment, extra = mark.comment or "", mark.extra or 0
                yield Entry(
                    ours, name, mark.manual, comment, answer, extra_credit=extra, source=SOURCE
                )
        late, settings = theirs.seconds_late, work.settings
        if extension := theirs.extension / DAY:
            yield Entry(ours, EXTENSION, extension, source=SOURCE)
        if late and settings.late_percent_per_day and not settings.due:
            yield Entry(ours, AFTER_DUE, late / DAY.total_seconds() + extension, source=SOURCE)
        # The late penalty on the marks as they are now: the gradebook's own may be from before.
        each = [late_penalty(self._policy, student, score, late) for score in scores.values()]
        if any(penalty is not None for penalty in each):
            yield Entry(ours, LATE_PENALTY, sum(filter(None, each)), source=SOURCE)
