"""Read a class's marks from nbgrader's gradebook."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc
from sqlalchemy import select

from svmlab.model.assignment import Assignment


class Mark(NamedTuple):
    """What the gradebook has for one student and one question."""

    notebook: str  # its id
    written: bool
    auto: float | None
    manual: float | None
    extra: float | None
    score: float  # what nbgrader counts
    waiting: bool  # for a person
    comment: str | None

    @property
    def by_hand(self) -> bool:
        return self.manual is not None or bool(self.extra)

    @property
    def entered(self) -> bool:
        return self.by_hand or bool(self.comment)


class StudentMarks(NamedTuple):
    """What the gradebook has for one student and one assignment."""

    timestamp: datetime | None
    marks: dict[str, Mark]
    seconds_late: float  # after the extension
    extension: timedelta
    flagged: set[str]  # notebooks

    @property
    def graded(self) -> bool:
        return all(mark.written or mark.auto is not None for mark in self.marks.values())


def submitted_notebooks(assignment: str) -> Any:
    """Start a query with a row for each student and notebook. It selects the student's id."""
    return (
        select(api.SubmittedAssignment.student_id)
        .join(api.SubmittedAssignment.assignment)
        .join(api.SubmittedAssignment.notebooks)
        .where(api.Assignment.name == assignment)
    )


def read_marks(gradebook: Any, assignment: str) -> dict[str, StudentMarks]:
    grade, comment, cell = api.Grade, api.Comment, api.GradeCell
    submitted, submission = api.SubmittedNotebook, api.SubmittedAssignment
    handed_in = submitted_notebooks(assignment)

    def rows(query: Any, *columns: Any) -> Any:
        return gradebook.db.execute(query.add_columns(*columns))

    book: dict[str, StudentMarks] = {}
    times = submission.timestamp, api.Assignment.duedate, submission.extension
    about = handed_in.join(submitted.notebook), api.Notebook.name, submitted.flagged, *times
    for student, notebook, flagged, time, due, extension in rows(*about):
        extension = extension or timedelta()
        late = (time - due - extension).total_seconds() if time and due else 0
        theirs = book.setdefault(student, StudentMarks(time, {}, max(late, 0), extension, set()))
        if flagged:
            theirs.flagged.add(notebook)
    commented = (
        handed_in.join(submitted.comments).join(comment.cell).where(comment.manual_comment != "")
    )
    said = rows(commented, api.BaseCell.name, comment.manual_comment)
    comments = {(student, name): text for student, name, text in said}
    graded = handed_in.join(submitted.grades).join(cell, cell.id == grade.cell_id)
    points = grade.auto_score, grade.manual_score, grade.extra_credit, grade.score
    columns = submitted.id, cell.cell_type == "markdown", *points, grade.needs_manual_grade
    for student, name, *values in rows(graded, cell.name, *columns):
        book[student].marks[name] = Mark._make([*values, comments.get((student, name))])
    return book


def removed_questions(assignment: Assignment, students: Iterable[StudentMarks]) -> list[str]:
    """The questions that have left the assignment, but hold something that a person entered."""
    entered = {name for theirs in students for name, mark in theirs.marks.items() if mark.entered}
    return sorted(entered - {q.name for each in assignment.notebooks for q in each.questions})


def late_penalty(policy: Any, student: str, score: float, seconds_late: float) -> float | None:
    """Compute one notebook's late penalty, as `nbgrader autograde` does."""
    penalty = policy.late_submission_penalty(student, score, seconds_late) if seconds_late else None
    return None if penalty is None else min(max(float(penalty), 0), score)


def late_policy(parent: Any) -> Any:
    """The course's late-penalty plugin."""
    penalties = AssignLatePenalties(parent=parent)
    return penalties.plugin_class(parent=penalties)


def utc_time(text: str) -> datetime | None:
    """The time in a timestamp.txt, as the gradebook keeps it."""
    try:
        return parse_utc(text)  # type: ignore[no-any-return]
    except (ValueError, OverflowError):
        return None
