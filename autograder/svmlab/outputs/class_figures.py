"""What the marks of a class say about the class and about each question."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec

from svmlab.assignment import Assignment, Question
from svmlab.outputs.rows import Row

# With fewer students than this, a correlation is mostly chance.
FEWEST_FOR_DISCRIMINATION = 10
BANDS = 10


class QuestionFigures(msgspec.Struct, frozen=True):
    question: Question
    difficulty: float  # the share of its points that the class lost
    discrimination: float | None
    # Numbers of students.
    full: int
    part: int
    none: int
    blank: int


class Misconception(msgspec.Struct, frozen=True):
    name: str
    students: int
    questions: list[str]


def question_figures(assignment: Assignment, marked: Sequence[Row]) -> list[QuestionFigures]:
    if not marked:
        return []
    totals = [sum(row.scores) for row in marked]
    figures = []
    for index, question in enumerate(assignment.graded):
        scores = [row.scores[index] for row in marked]
        states = Counter(row.states[index] for row in marked)
        full, blank = states["correct"], states["not attempted"]
        part = sum(
            score > 0 and row.states[index] != "correct"
            for score, row in zip(scores, marked, strict=True)
        )
        lost = 1 - statistics.fmean(scores) / question.points if question.points else 0
        figures.append(
            QuestionFigures(
                question,
                difficulty=max(0.0, round(lost, 4)),
                discrimination=_discrimination(scores, totals),
                full=full,
                part=part,
                none=len(marked) - full - part - blank,
                blank=blank,
            )
        )
    return figures


def _discrimination(scores: list[float], totals: list[float]) -> float | None:
    """The corrected item-total correlation: a question against the sum of all the others."""
    # Rounded, or the last bits of a subtraction would pass for variance.
    rest = [round(total - score, 5) for total, score in zip(totals, scores, strict=True)]
    if len(scores) < FEWEST_FOR_DISCRIMINATION or len(set(scores)) == 1 or len(set(rest)) == 1:
        return None
    return statistics.correlation(scores, rest)


def misconceptions(marked: Sequence[Row]) -> list[Misconception]:
    """The commonest first. A student who shows one in several questions counts once."""
    students: Counter[str] = Counter()
    questions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in marked:
        students.update({name for _, name in row.mistakes})
        for question, name in row.mistakes:
            questions[name][question] += 1
    return [
        Misconception(name, students[name], [where for where, _ in questions[name].most_common()])
        for name in sorted(students, key=lambda name: (-students[name], name))
    ]


def marked_scores(rows: Sequence[Row]) -> list[float]:
    return [row.score for row in rows if row.marked and row.score is not None]


def histogram(scores: Sequence[float], max_score: float) -> list[int]:
    """Students in each tenth of the scale. A band holds its lower edge, and the last both."""
    bands = Counter(
        min(BANDS - 1, int(round(BANDS * score / (max_score or 1), 6))) for score in scores
    )
    return [bands[band] for band in range(BANDS)]
