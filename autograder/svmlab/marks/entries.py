"""What a person entered, and the id of the answer that it was given for."""

import msgspec

from svmlab.files import digest
from svmlab.model.result import Result

EVERYONE = "*"  # in place of a student

# In place of a question, unless a question has that name:
ADJUSTMENT = "adjustment"  # points added to the total, or taken off it
EXTENSION = "extension"  # days allowed after the due date
LATE = "late"  # days after the due date, where the platform does not say, or is wrong
LATE_PENALTY = "late_penalty"  # points, in place of the penalty that the settings give
PARTNER = "partner"  # the comment names the student whose work counts for both
FLAGS = "flags"  # a person has looked at the flags; the comment is for staff
KEYWORDS = (ADJUSTMENT, EXTENSION, LATE, LATE_PENALTY, PARTNER, FLAGS)
# From nbgrader alone: days after its own due date. A row `late` overrides it.
AFTER_DUE = "days after the due date"

# In place of an answer's id. No answer has these, so the entry waits for a look.
EARLIER_ANSWER = "earlier"
FROM_GRADES_FILE = "grades.csv"


class Entry(msgspec.Struct, frozen=True):
    """A row of by_hand.csv, or the same from nbgrader's gradebook."""

    student: str
    question: str
    points: float | None = None
    comment: str = ""
    answer: str = ""  # the id of the answer that it was given for; empty for the present one
    rubric: str = ""  # the rubric items that were ticked, each with its points
    by: str = ""
    time: str = ""
    extra_credit: float = 0
    drop: bool = False  # the question no longer counts
    problem: str = ""  # why the row cannot be used
    reasons: tuple[str, ...] = ()  # the ticked items, in words
    source: str = "by_hand.csv"

    @property
    def id(self) -> str:
        """The same for equal entries, however a spreadsheet has spelled them."""
        said = self.student, self.question, self.points, self.comment.split(), self.drop
        return digest([repr(said), self.by, self.time])


def answer_id(result: Result, question: str) -> str:
    """Identify what a marker sees of a question, the flags, or a late hand-in. Otherwise empty."""
    for answer in result.written:
        if answer.name == question:
            return _id(answer.text, f"{answer.max_score:g}")
    for tested in result.questions:
        if tested.name == question:
            return _id(tested.code, f"{tested.score:g}/{tested.max_score:g}")
    if question == FLAGS:
        return _id(*(f"{flag.kind} {flag.detail}" for flag in result.flags), *result.problems)
    if question == LATE:
        work = [q.code for q in result.questions] + [answer.text for answer in result.written]
        return _id(result.submitted_at, str(result.late), *filter(None, work))
    return ""


def _id(*parts: str) -> str:
    return f"a{digest(parts)[:11]}"  # the letter keeps a spreadsheet from reading a number
