"""Write marks into nbgrader's gradebook, but never a column that a person fills in."""

from collections.abc import Mapping, Set
from typing import Any

from nbgrader import api
from sqlalchemy import update
from sqlalchemy.orm import selectinload

from svmlab.classroom import marks
from svmlab.classroom.layout import Layout, Rows
from svmlab.classroom.work import Work
from svmlab.model.assignment import Assignment
from svmlab.model.result import NotebookResult, Result


def renew_boxes(gradebook: Any, assignment: str, changed: Mapping[str, Set[str]]) -> None:
    """Give new ids to the mark and the comment of each changed answer, by student.

    A formgrader page that is still open on the old answer can then no longer save to them.
    """
    is_changed = api.SubmittedAssignment.student_id.in_(changed)
    theirs = marks.submitted_notebooks(assignment).where(is_changed)
    for table in (api.Grade, api.Comment):
        boxes = theirs.join(table).join(table.cell).add_columns(table.id, api.BaseCell.name)
        for student, box, name in gradebook.db.execute(boxes).all():
            if name in changed[student]:
                gradebook.db.execute(update(table).filter_by(id=box).values(id=api.new_uuid()))
    gradebook.db.commit()


def enter(
    gradebook: Any,
    assignment: Assignment,
    works: Mapping[str, Work],
    earlier: Mapping[str, Work | None],
    late_policy: Any,
) -> dict[str, dict[str, str]]:
    """Write a class's marks in one transaction, so that the formgrader never sees half.

    Return each student's `Work.old_comments`.
    """
    row, db = gradebook.update_or_create_assignment(assignment.name), gradebook.db
    removed = marks.removed_questions(assignment, marks.read_marks(gradebook, row.name).values())
    old_comments = {}
    submissions = _submissions(db, row)
    with db.no_autoflush:
        known = {student.id for student in gradebook.students}
        db.add_all(api.Student(id=student) for student in works.keys() - known)
        for student in works.keys() - submissions.keys():
            if not works[student].result.grader_error:
                submissions[student] = api.SubmittedAssignment(assignment=row, student_id=student)
                db.add(submissions[student])
        layout = Layout(db, row, assignment, removed)
        for student, submission in submissions.items():
            handed_in, grades, comments = layout.fit(submission)
            for name in layout.reshaped & grades.keys():
                if _by_hand(grades[name]):  # keep the mark, and have the formgrader offer Resolve
                    grades[name].needs_manual_grade = True
            work = works.get(student)
            if work and not work.result.grader_error:
                old_comments[student] = _mark(submission, grades, comments, work, earlier[student])
                for notebook in work.result.notebooks:
                    submitted = handed_in[notebook.name]
                    _flag(submitted, notebook, work.result, earlier[student])
                    own = [g for q, g in grades.items() if layout.notebook_of[q] == notebook.name]
                    submitted.late_submission_penalty = _penalty(submission, own, late_policy)
            elif work or layout.outdates_scores:
                for grade in grades.values():
                    grade.auto_score = None
    db.commit()
    return old_comments


def _submissions(db: Any, row: Any) -> Rows:
    submitted, handed_in = api.SubmittedNotebook, selectinload(api.SubmittedAssignment.notebooks)
    whole = handed_in.selectinload(submitted.grades), handed_in.selectinload(submitted.comments)
    found = db.query(api.SubmittedAssignment).filter_by(assignment_id=row.id).options(*whole)
    return {submission.student_id: submission for submission in found}


def _mark(
    submission: Any, grades: Rows, comments: Rows, work: Work, earlier: Work | None
) -> dict[str, str]:
    """Enter the automatic marks. Return the comments that were written for other answers."""
    old_comments = {}
    time = marks.utc_time(work.result.submitted_at)
    resubmitted, submission.timestamp = submission.timestamp != time, time
    scores: dict[str, float | None] = {q.name: q.score for q in work.result.questions}
    for notebook in work.result.notebooks:
        scores |= {answer.name: None if notebook.file else 0 for answer in notebook.written}
    answers, old_answers = work.answers, earlier.answers if earlier else {}
    for name, grade in grades.items():
        score = scores.get(name, 0)
        rewritten = old_answers.get(name) != answers.get(name) if earlier else resubmitted
        changed = rewritten or grade.auto_score not in (None, score)
        if comment := comments[name].manual_comment:
            still_old = earlier and earlier.old_comments.get(name) == comment
            if changed or (still_old and grade.needs_manual_grade):
                old_comments[name] = comment
        grade.auto_score = score
        if not _by_hand(grade):
            grade.needs_manual_grade = score is None or name in old_comments
        elif changed:
            grade.needs_manual_grade = True
    return old_comments


def _by_hand(grade: Any) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)


def _flag(submitted: Any, notebook: NotebookResult, result: Result, earlier: Work | None) -> None:
    """Flag the notebook for a new reason only: a flag that a person cleared stays cleared."""
    general = notebook is result.notebooks[0] and any(
        flag.kind != "missing notebook" for flag in result.general_flags
    )
    old = earlier and (earlier.result.flags, earlier.result.problems)
    if (general or notebook.flags or not notebook.file) and old != (result.flags, result.problems):
        submitted.flagged = True


def _penalty(submission: Any, grades: list[Any], late_policy: Any) -> float | None:
    score: float = sum(
        ((grade.auto_score or 0) if grade.manual_score is None else grade.manual_score)
        + (grade.extra_credit or 0)
        for grade in grades
    )
    # nbgrader raises an error for an extension with no due date.
    late = submission.total_seconds_late if submission.assignment.duedate else 0
    return marks.late_penalty(late_policy, submission.student_id, score, late)
