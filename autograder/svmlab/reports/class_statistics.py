"""Compute the statistics of the class and of each question."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

import msgspec

from svmkit.verdicts import State
from svmlab.model.assignment import Assignment, Question
from svmlab.reports.rows import Row

# With fewer students than this, a correlation is mostly chance.
FEWEST_FOR_DISCRIMINATION = 10
BANDS = 10
Outcome = Literal["full", "part", "none", "blank"]


class QuestionStatistics(msgspec.Struct, frozen=True):
    question: Question
    difficulty: float | None  # the share of its points that the class lost
    discrimination: float | None
    outcomes: Counter[Outcome]  # numbers of students


class Misconception(msgspec.Struct, frozen=True):
    name: str
    students: list[Row]
    questions: list[str]


def question_statistics(assignment: Assignment, marked: Sequence[Row]) -> list[QuestionStatistics]:
    return [_figures(question, index, marked) for index, question in enumerate(assignment.graded)]


def _figures(question: Question, index: int, marked: Sequence[Row]) -> QuestionStatistics:
    # A notebook that never came says nothing of how hard its questions are.
    takers = [row for row in marked if row.states[index]]
    scores = [row.scores[index] for row in takers]
    on_offer = question.points * len(takers)
    return QuestionStatistics(
        question,
        difficulty=max(0.0, round(1 - sum(scores) / on_offer, 4)) if on_offer else None,
        discrimination=_discrimination(scores, [row.score or 0 for row in takers]),
        outcomes=Counter(_outcome(row.states[index], row.scores[index]) for row in takers),
    )


def _outcome(state: State | None, score: float) -> Outcome:
    if state == "correct":
        return "full"
    if state == "not attempted":
        return "blank"
    return "part" if score else "none"


def _discrimination(scores: list[float], totals: list[float]) -> float | None:
    """The corrected item-total correlation: a question against the sum of all the others."""
    # Rounded, or the last bits of a subtraction would pass for variance.
    rest = [round(total - score, 4) for total, score in zip(totals, scores, strict=True)]
    if len(scores) < FEWEST_FOR_DISCRIMINATION or len(set(scores)) == 1 or len(set(rest)) == 1:
        return None
    return statistics.correlation(scores, rest)


def misconceptions(marked: Sequence[Row]) -> list[Misconception]:
    """Find the students who show each misconception, and list the commonest first."""
    students: defaultdict[str, list[Row]] = defaultdict(list)
    questions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in marked:
        for name in {name for _, name in row.mistakes}:
            students[name].append(row)
        for question, name in row.mistakes:
            questions[name][question] += 1
    return [
        Misconception(name, students[name], [where for where, _ in questions[name].most_common()])
        for name in sorted(students, key=lambda name: (-len(students[name]), name))
    ]


def marked_scores(assignment: Assignment, rows: Sequence[Row]) -> tuple[str, list[float], float]:
    """The kind of score, the scores and their maximum. They are final once everyone has a total."""
    marked = [row for row in rows if row.marked]
    totals = [row.total for row in marked if row.total is not None]
    if totals and len(totals) == len(marked):
        return "Final marks", totals, marked[0].max_total
    return "Auto-graded points", [row.score or 0 for row in marked], assignment.max_score


def histogram(scores: Sequence[float], max_score: float) -> list[int]:
    """Count the students in each tenth of the scale. A band includes its lower edge."""
    bands = Counter(
        min(BANDS - 1, int(round(BANDS * score / (max_score or 1), 6))) for score in scores
    )
    return [bands[band] for band in range(BANDS)]
