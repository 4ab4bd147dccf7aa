"""Sum a student's final mark from the tests' result and what people entered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from svmlab.marks import entries as keys
from svmlab.marks.entries import EVERYONE, Entry, answer_id
from svmlab.marks.lateness import days_after_due, days_charged
from svmlab.model.result import Result, Status
from svmlab.model.settings import Settings
from svmlab.model.submission import Flag, Student

NOT_MARKED = "not marked yet"


class QuestionMark(msgspec.Struct, frozen=True):
    name: str
    max_points: float
    auto: float | None  # what the tests gave; None for a written answer
    points: float | None  # None while it waits for a person
    comment: str = ""  # empty while it waits for a look
    reasons: tuple[str, ...] = ()  # the rubric items that were ticked
    entered: bool = False  # whether a person gave the points
    dropped: bool = False  # it counts neither in the total nor in the maximum
    waiting: str = ""  # why there are no points
    withheld: bool = False  # all that was entered is for an earlier answer

    @property
    def so_far(self) -> float:
        return (self.auto or 0) if self.points is None else self.points


class FinalMark(msgspec.Struct, frozen=True):
    """A student's whole mark. Every report, page and export shows this one."""

    student: Student
    result: Result  # a partner's, if that is the work that counts
    questions: dict[str, QuestionMark]
    adjustment: float
    days_late: int  # after any extension
    late_penalty: float
    notes: list[str]  # comments on the work as a whole
    flags: list[Flag]  # those that nobody has settled
    status: Status
    waiting: list[str]  # for staff: why the marking is unfinished

    @property
    def counted(self) -> list[QuestionMark]:
        return [question for question in self.questions.values() if not question.dropped]

    @property
    def max_total(self) -> float:
        return round(sum(question.max_points for question in self.counted), 5)

    @property
    def by_hand(self) -> float:
        """What people have added to the tests' score, or taken from it, so far."""
        points = sum(question.so_far for question in self.counted)
        return round(points + self.adjustment - (self.result.score or 0), 5)

    @property
    def so_far(self) -> float:
        """The total without whatever still waits."""
        return max(round((self.result.score or 0) + self.by_hand - self.late_penalty, 5), 0)

    @property
    def total(self) -> float | None:
        """The mark for the gradebook, or None while `waiting` gives a reason."""
        return None if self.waiting else self.so_far

    @property
    def comments(self) -> list[str]:
        """What staff wrote for the student, as plain text. None of it waits for a look."""
        said = {q.name: " ".join([*q.reasons, q.comment]).strip() for q in self.questions.values()}
        return [f"{name}: {text}" for name, text in said.items() if text] + self.notes


def final_mark(
    student: Student,
    result: Result,
    settings: Settings,
    entries: Sequence[Entry] = (),
    waiting: Sequence[str] = (),
) -> FinalMark:
    """`entries` are the student's, their partners' and everyone's. `waiting` adds reasons."""
    keywords = {*keys.KEYWORDS, keys.AFTER_DUE}.difference(
        *(each.question_names for each in result.notebooks)
    )
    own = _Entries(result, (entry for entry in entries if entry.question not in keywords))
    general = _Entries(result, (entry for entry in entries if entry.question in keywords))
    settled = bool(general.current(keys.FLAGS))
    flags = [] if settled else list(dict.fromkeys(result.flags))
    status: Status = "graded" if result.status == "needs_review" and settled else result.status
    questions = _question_marks(result, own, flags)
    reasons = [*waiting, *(f"{q.name}: {q.waiting}" for q in questions.values() if q.waiting)]
    reasons += [f"{name}: {fault}" for name in keys.KEYWORDS if (fault := general.fault(name))]
    if result.grader_error:
        reasons = ["the grader failed on this submission: run `svmlab grade` again"]
    # Partners share everything but an adjustment.
    said = [e for e in general.current(keys.ADJUSTMENT) if e.student in (student.id, EVERYONE)]
    adjustment = round(sum(entry.points or 0 for entry in said), 5)
    said += [
        e for name in (keys.EXTENSION, keys.LATE, keys.LATE_PENALTY) for e in general.current(name)
    ]
    notes = list(dict.fromkeys(entry.comment for entry in said if entry.comment))
    mark = FinalMark(student, result, questions, adjustment, 0, 0, notes, flags, status, reasons)
    return _with_lateness(mark, settings, general)


def _question_marks(result: Result, own: "_Entries", flags: list[Flag]) -> dict[str, QuestionMark]:
    marks = {q.name: own.question(q.name, q.max_score, q.score) for q in result.questions}
    for notebook in result.notebooks:
        unsure = any(flag.kind == "misplaced answer" and flag in flags for flag in notebook.flags)
        for answer in notebook.written:
            blank = not (answer.text or unsure)
            marks[answer.name] = own.question(answer.name, answer.max_score, None, blank)
    removed = sorted(own.names - marks.keys())
    return marks | {name: own.question(name, 0, None, blank=True) for name in removed}


def _with_lateness(mark: FinalMark, settings: Settings, own: "_Entries") -> FinalMark:
    late, penalty = own.points(keys.LATE), own.points(keys.LATE_PENALTY)
    if late is None:
        late = own.points(keys.AFTER_DUE) or days_after_due(mark.result, settings.due)
    if late is None and penalty is None and settings.late_percent_per_day:
        reason = f"{keys.LATE}: the platform says that it came late, but not by how many days"
        return msgspec.structs.replace(mark, waiting=[*mark.waiting, reason])
    extension = max((entry.points or 0 for entry in own.current(keys.EXTENSION)), default=0)
    days = days_charged(late or 0, extension)
    if penalty is None:
        penalty = days and days * settings.late_percent_per_day / 100 * mark.max_total
    penalty = penalty and round(min(penalty, mark.so_far), 5)
    return msgspec.structs.replace(mark, days_late=days, late_penalty=penalty)


class _Entries:
    """Entries that bear on one student, by question or keyword."""

    def __init__(self, result: Result, entries: Iterable[Entry]) -> None:
        self._current: defaultdict[str, list[Entry]] = defaultdict(list)
        self._others: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in dict.fromkeys(entries):  # a repeated row counts once
            stale = entry.answer and entry.answer != answer_id(result, entry.question)
            (self._others if stale or entry.problem else self._current)[entry.question].append(
                entry
            )
        self.names = {*self._current, *self._others}

    def current(self, name: str) -> list[Entry]:
        """The usable entries that were given for the answer as it is now."""
        return self._current[name]

    def points(self, name: str) -> float | None:
        return next((e.points for e in self.current(name) if e.points is not None), None)

    def fault(self, name: str) -> str:
        """Say why a person must look at the entries for this question, if one must."""
        others = self._others[name]
        if problem := next((entry.problem for entry in others if entry.problem), ""):
            return problem
        theirs = (e for e in self.current(name) if e.student != EVERYONE)
        given = {e.points: e.source for e in theirs if e.points is not None}
        if len(given) > 1 and name not in (keys.ADJUSTMENT, keys.EXTENSION):
            marks = " and ".join(f"{points:g} in {source}" for points, source in given.items())
            return f"the entries disagree: {marks}"
        if any(entry.answer == keys.FROM_GRADES_FILE for entry in others):
            return "a mark was typed into grades.csv, and waits for a look"
        if (
            not given
            and name != keys.FLAGS
            and any(e.points is not None or e.extra_credit for e in others)
        ):
            return "the work or its automatic mark has changed since it was marked"
        return ""

    def question(
        self, name: str, most: float, auto: float | None, blank: bool = False
    ) -> QuestionMark:
        unmarked = 0 if blank else auto
        if name not in self.names:
            return QuestionMark(name, most, auto, unmarked, waiting=NOT_MARKED * (unmarked is None))
        current = self.current(name)
        comment = "\n\n".join(dict.fromkeys(entry.comment for entry in current if entry.comment))
        if any(entry.drop for entry in current):
            return QuestionMark(name, most, auto, 0, comment, dropped=True)
        if fault := self.fault(name):
            return QuestionMark(name, most, auto, None, waiting=fault)
        marks = [entry for entry in current if entry.points is not None]
        theirs = next((entry for entry in marks if entry.student != EVERYONE), None)
        points = theirs.points if theirs else unmarked
        # A mark for everyone lowers nobody's, so an unmarked answer waits unless it is the most.
        least = max((e.points or 0 for e in marks if e.student == EVERYONE), default=None)
        if least is not None and (points is not None or least >= most):
            points = max(points or 0, least)
        withheld = bool(self._others[name]) and all(e.student == EVERYONE for e in current)
        if points is None:
            return QuestionMark(
                name, most, auto, None, comment, waiting=NOT_MARKED, withheld=withheld
            )
        points = round(points + sum(entry.extra_credit for entry in current), 5)
        reasons, entered = theirs.reasons if theirs else (), bool(theirs) or points != unmarked
        return QuestionMark(name, most, auto, points, comment, reasons, entered, withheld=withheld)
