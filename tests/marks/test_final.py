"""The one sum."""

from datetime import datetime

import pytest

from marks.folders import ESSAY
from reports.made_up import ADA, HALF, TRACEBACK, WRONG, marked, result
from svmlab.marks.entries import Entry, answer_id
from svmlab.model.result import WrittenAnswer
from svmlab.model.settings import Settings, read_settings
from svmlab.model.submission import Flag

WORK = result(HALF, essay="Because.")
MARKED = (ESSAY, 2.0)
DUE = Settings(due=datetime.fromisoformat("2027-03-03T23:59-05:00"), late_percent_per_day=10)


def test_an_unmarked_answer_leaves_no_total_and_a_blank_one_needs_no_person():
    assert (marked(WORK).total, marked(WORK).waiting) == (None, [f"{ESSAY}: not marked yet"])
    assert (marked(WORK, MARKED).total, marked(WORK, MARKED).max_total) == (12, 15)
    assert marked(result(HALF)).total == 10
    assert (
        marked(result(HALF, first={"flags": [Flag("misplaced answer", "Cell 9.")]})).total is None
    )
    assert marked(result(grader_error=TRACEBACK), MARKED).total is None


@pytest.mark.parametrize(
    ("entries", "total"),
    [
        ([("q1", 3.5)], 13.5),
        ([("q2", 0.0)], 8),
        ([("q1", None, "Only a comment.")], 12),
        ([("adjustment", 5.0, "Bonus."), ("adjustment", -1.0)], 16),
        ([("adjustment", -50.0)], 0),
        ([MARKED, (ESSAY, 2.0, "The same mark.")], 12),
        ([(ESSAY, 1.0)], None),
        ([Entry("*", "q1", 3.0)], 13),
        ([Entry("*", "q2", 1.0)], 12),
        ([Entry("*", "adjustment", 1.0), Entry("partner", "adjustment", 2.0)], 13),
    ],
)
def test_what_people_enter(entries, total):
    mark = marked(WORK, MARKED, *entries)
    assert mark.total == total
    assert total in (None, 0, mark.result.score + mark.by_hand)


def test_a_question_may_have_the_name_of_a_keyword():
    work = result(first={"written": [WrittenAnswer("adjustment", "Adjust C", 3, "Lower it.")]})
    assert marked(work, ("adjustment", 2.0)).total == 14


def test_a_question_for_everyone():
    dropped = marked(WORK, Entry("*", ESSAY, drop=True), Entry("*", "q1", drop=True), ("q1", 4.0))
    assert (dropped.total, dropped.max_total) == (8, 8)
    assert marked(WORK, Entry("*", ESSAY, 3.0)).total == 13
    assert marked(WORK, Entry("*", ESSAY, 1.0)).total is None  # theirs may be worth more


@pytest.mark.parametrize(
    ("question", "other"),
    [(ESSAY, result(HALF, essay="No.")), ("q1", result(WRONG)), ("q1", result(HALF, code="w = 3"))],
)
def test_an_entry_waits_when_its_answer_or_automatic_mark_changes(question, other):
    entry = Entry(ADA.id, question, 1.0, "Of the first.", answer_id(WORK, question))
    assert marked(WORK, entry).comments == [f"{question}: Of the first."]
    assert (marked(other, entry).total, marked(other, entry).comments) == (None, [])
    again = marked(other, entry, (question, 2.0))
    assert (again.questions[question].points, again.comments) == (2, [])


def test_a_comment_alone_is_held_back_but_the_total_is_not():
    mark = marked(result(WRONG), Entry(ADA.id, "q1", None, "Nearly.", answer_id(WORK, "q1")))
    assert (mark.total, mark.comments, mark.questions["q1"].withheld) == (8, [], True)


@pytest.mark.parametrize(
    ("came", "entries", "days"),
    [
        ({"submitted_at": "2027-03-04 04:59:00.000000 UTC"}, [], 0),
        ({"submitted_at": "2027-03-04T04:59:01+00:00"}, [], 1),
        ({"submitted_at": "2027-03-03T23:30:00"}, [], 0),
        ({"submitted_at": "2027-03-06T00:10:00"}, [], 3),
        ({"submitted_at": "2027-03-06T00:10:00"}, [("extension", 2.0)], 1),
        ({"submitted_at": "2027-03-06T00:10:00"}, [("extension", 2.5)], 0),
        ({"submitted_at": "2027-03-06T00:10:00"}, [("late", 0.0)], 0),
        ({"submitted_at": "2027-03-06 00:10:00 +9900"}, [], 0),
        ({"submitted_at": "9999-12-31 23:59:59"}, [], 0),
        ({"late": True}, [("late", 2.0), Entry("*", "extension", 1.0)], 1),
        ({}, [("late", 20.0)], 20),
        ({}, [], 0),
    ],
)
def test_each_day_begun_costs_a_share_of_the_maximum(came, entries, days):
    mark = marked(result(**came), *entries, settings=DUE)
    assert (mark.days_late, mark.total) == (days, max(12 - 1.5 * days, 0))


def test_late_by_an_unknown_time_waits_only_if_lateness_costs():
    assert "how many days" in marked(result(late=True), settings=DUE).waiting[0]
    assert marked(result(late=True)).total == 12


def test_the_due_date_is_read_as_the_guide_writes_it(tmp_path):
    text = "due = 2027-03-03 23:59:00-05:00\nlate_percent_per_day = 10"
    (tmp_path / "assignment.toml").write_text(text)
    assert read_settings(tmp_path) == DUE


def test_a_settled_flag_stays_settled_until_there_is_another():
    flagged = result(intake_flags=[Flag("two attempts", "Two came.")])
    settled = Entry(ADA.id, "flags", None, "For staff.", answer_id(flagged, "flags"))
    assert (marked(flagged).status, marked(flagged).total) == ("needs_review", 12)
    assert (marked(flagged, settled).status, marked(flagged, settled).comments) == ("graded", [])
    assert marked(result(intake_flags=[Flag("stopped", "Slow.")]), settled).status == "needs_review"
