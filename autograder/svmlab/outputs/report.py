"""report.html: one page that tells the instructor what to re-teach, and who needs a person."""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from svmlab.assignment import Assignment
from svmlab.outputs import class_figures
from svmlab.outputs.pages import render
from svmlab.outputs.rows import FEEDBACK_FILE, Row
from svmlab.result import Status

# The most urgent first.
STATUS_WORDS: dict[Status, str] = {
    "grader_error": "Grader error",
    "not_gradable": "Not gradable",
    "needs_review": "Needs review",
    "graded": "Graded",
}


def report_html(assignment: Assignment, rows: Sequence[Row], note: str = "") -> str:
    marked = [row for row in rows if row.marked]
    scores = class_figures.marked_scores(rows)
    figures = class_figures.question_figures(assignment, marked)
    urgency = list(STATUS_WORDS)
    ends = itertools.accumulate((len(book.graded) for book in assignment.notebooks), initial=0)
    spans = list(itertools.pairwise(ends))
    return render(
        "report.html",
        assignment=assignment,
        note=note,
        rows=rows,
        marked=len(marked),
        statuses=Counter(row.status for row in rows),
        status_words=STATUS_WORDS,
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bands=class_figures.histogram(scores, assignment.max_score),
        figures=figures,
        spans=spans,
        fewest=class_figures.FEWEST_FOR_DISCRIMINATION,
        misconceptions=class_figures.misconceptions(marked),
        attention=sorted(
            (row for row in rows if row.status != "graded"),
            key=lambda row: urgency.index(row.status),
        ),
        link=lambda row: f"{quote(row.folder, safe='')}/{FEEDBACK_FILE}",
        subtotals=lambda row: [sum(row.scores[start:end]) for start, end in spans],
    )
