"""What regrading does to the gradebook, with made-up results."""

import dataclasses
import shutil
from datetime import datetime

import pytest
from msgspec.structs import replace

from classroom.hub import Hub, words
from courses import REPO
from reports.made_up import ASSIGNMENT, HALF, TRACEBACK, WRONG, result
from svmlab.classroom.feedback import pages
from svmlab.classroom.final import CourseMarks
from svmlab.classroom.marks import read_marks
from svmlab.classroom.recording import open_course, record
from svmlab.classroom.work import Work
from svmlab.errors import UsageError
from svmlab.model.course import Course
from svmlab.model.result import unmarked
from svmlab.model.submission import Flag, Student, Submission

pytestmark = pytest.mark.slow
STREET, KERNEL, ESSAY = "01_street", "02_kernel", "why_01_street"
TIME = "2027-03-01 12:00:00.250000 UTC"


class Book(Hub):
    def record(self, assignment=ASSIGNMENT, **results):
        files = {notebook.name: f"{notebook.name}.ipynb" for notebook in assignment.notebooks}
        works = {name: Work(r, assignment.settings, files, "a1") for name, r in results.items()}
        return record(open_course(Course(self.course.root), "practice"), assignment, works)

    def entry(self, student="ada"):
        with self.gradebook() as gradebook:
            return read_marks(gradebook, "practice")[student]

    def folder(self, student="ada"):
        return self.course.root / "autograded" / student / "practice"

    def page(self, notebook):
        with self.gradebook() as gradebook:
            app = open_course(Course(self.course.root), "practice")
            return words(pages(CourseMarks(app, gradebook, "practice"), "ada")[notebook])

    def resolve(self, question, notebook):
        with self.gradebook() as gradebook:
            gradebook.find_grade(question, notebook, "practice", "ada").needs_manual_grade = False


def work(*cases, essay="Because.", **more):
    made = result(*cases, essay=essay, **{"submitted_at": TIME} | more)
    second = replace(made.notebooks[1], written=blank(ASSIGNMENT).notebooks[1].written)
    return replace(made, notebooks=[made.notebooks[0], second])


def blank(assignment):
    return unmarked(assignment, Submission([Student("ada")], [], submitted_at=TIME))


def rearranged(**layout):
    questions = {q.name: q for notebook in ASSIGNMENT.notebooks for q in notebook.questions}
    notebooks = [
        replace(ASSIGNMENT.notebooks[0], name=name, questions=[questions.get(q, q) for q in own])
        for name, own in layout.items()
    ]
    return replace(ASSIGNMENT, notebooks=notebooks)


@pytest.fixture(scope="module")
def marked_book(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("book"))
    shutil.copy(REPO / "nbgrader_config.py", book.course.root)
    book.record(ada=work(HALF), bo=work())
    book.mark("ada", ESSAY, 2, "Good.", extra=0.5, notebook=STREET)
    book.mark("ada", "q1", 3, "Close.", notebook=STREET)
    return book


@pytest.fixture
def book(marked_book, tmp_path, monkeypatch):
    book = Book(marked_book.copy(tmp_path).root)
    monkeypatch.chdir(book.course.root)
    for name, value in book.environment().items():
        monkeypatch.setenv(name, value)
    return book


def entered(entry):
    return {name: (m.manual, m.extra, m.comment) for name, m in entry.marks.items() if m.entered}


def to_look_at(entry):
    return {name for name, mark in entry.marks.items() if mark.entered and mark.waiting}


ENTERED = {ESSAY: (2, 0.5, "Good."), "q1": (3, None, "Close.")}


@pytest.mark.parametrize(
    ("again", "auto", "doubted"),
    [
        (work(HALF), 2, set()),
        (work(HALF, submitted_at="2027-03-02 09:00:00 UTC"), 2, set()),
        (work(WRONG), 0, {"q1"}),
        (work(HALF, essay="Second thoughts."), 2, {ESSAY}),
        (work(missing=[STREET], essay="", code=""), 0, {ESSAY, "q1"}),
    ],
)
def test_entries_stand_and_are_questioned_only_if_their_ground_moved(book, again, auto, doubted):
    for _ in range(2):
        book.record(ada=again)
        assert entered(book.entry()) == ENTERED
        assert to_look_at(book.entry()) == doubted
        assert book.entry().marks["q1"].auto == auto


def test_a_fault_of_ours_is_no_score_and_loses_nothing(book):
    book.run("nbgrader generate_feedback practice")
    broken = work(WRONG, grader_error=TRACEBACK)
    assert "gives one: ada, new" in book.record(ada=broken, new=broken)
    assert {mark.auto for mark in book.entry().marks.values()} == {None}
    assert not list(book.course.root.glob("*/ada/practice"))
    (book.course.root / "submitted/new/practice").mkdir(parents=True)
    marks = book.export()
    assert [marks[name]["score"] for name in ("ada", "new", "bo")] == ["", "", "12.0"]
    book.record(ada=work(HALF))
    assert entered(book.entry()) == ENTERED
    assert book.export()["ada"]["score"] == "13.5"


def test_entries_follow_a_question_that_moves(book):
    moved = rearranged(renamed=["q2", "why_02_kernel"], other=["q3", "q1", ESSAY])
    book.record(moved, ada=blank(moved))
    assert entered(book.entry()) == ENTERED
    assert {path.stem for path in book.folder().glob("*.ipynb")} == {"renamed", "other"}
    with book.gradebook() as gradebook:
        assert gradebook.find_grade("q1", "other", "practice", "ada").manual_score == 3
        assert gradebook.find_comment(ESSAY, "other", "practice", "ada").comment == "Good."
        notebooks = gradebook.find_assignment("practice").notebooks
        assert {notebook.name: notebook.max_score for notebook in notebooks} == {
            "renamed": 7,
            "other": 11,
        }
        assert gradebook.find_submission("practice", "bo").score == 12


def test_entries_outlive_their_question(book):
    fewer = rearranged(only=["q1", "q3"])
    assert f"No longer in the assignment: {ESSAY}." in book.record(fewer, ada=blank(fewer))
    assert entered(book.entry()) == ENTERED
    assert book.entry().marks.keys() == {"q1", "q3", ESSAY}
    assert ESSAY in to_look_at(book.entry())
    assert ESSAY in (book.folder() / "only.ipynb").read_text()
    assert "Good." not in book.page("only")
    for question in (ESSAY, "q1"):
        book.resolve(question, "only")
    assert "You keep 2.5 points for it. Good." in book.page("only")
    marks = book.export()
    assert [marks["ada"]["score"], marks["ada"]["max_score"]] == ["5.5", "8.0"]
    assert marks["bo"]["status"] == "not_graded"
    book.record(ada=work(HALF), bo=work())
    assert entered(book.entry()) == ENTERED
    for question in (ESSAY, "q1"):
        book.resolve(question, STREET)
    assert [book.export()[name]["score"] for name in ("ada", "bo")] == ["13.5", "12.0"]


def test_a_mark_is_questioned_when_the_points_change(book):
    first, second = ASSIGNMENT.notebooks
    first = replace(
        first, questions=[*first.graded, dataclasses.replace(first.written[0], points=1)]
    )
    again = work(HALF)
    again.notebooks[0].written[0] = replace(again.written[0], max_score=1)
    book.record(replace(ASSIGNMENT, notebooks=[first, second]), ada=again)
    assert entered(book.entry()) == ENTERED
    assert to_look_at(book.entry()) == {ESSAY}
    assert book.export()["ada"]["max_score"] == "16.0"


def test_a_flag_that_a_person_cleared_stays_cleared(book):
    flagged = work(first={"flags": [Flag("stopped", "Cell 3 ran too long.")]})
    book.record(bo=flagged)
    assert book.entry("bo").flagged == {STREET}
    assert "Cell 3 ran too long." in (book.folder("bo") / f"{STREET}.ipynb").read_text()
    with book.gradebook() as gradebook:
        gradebook.find_submission_notebook(STREET, "practice", "bo").flagged = False
    book.record(bo=flagged)
    assert not book.entry("bo").flagged


def test_due_dates_and_extensions_count(book):
    (book.root / "etc/nbgrader_config.py").write_text(
        "c.LateSubmissionPlugin.penalty_method = 'zero'"
    )
    book.run("nbgrader db assignment add practice --duedate=2027-03-01T11:00Z")
    with book.gradebook() as gradebook:
        gradebook.grant_extension("practice", "bo", hours=2)
    book.record(ada=work(HALF), bo=work())
    assert [book.export()[name]["score"] for name in ("ada", "bo")] == ["0.0", "12.0"]
    assert "Handed in late: -13.5" in book.page(KERNEL)
    book.mark("ada", ESSAY, 3, extra=1, notebook=STREET)  # no need to grade again
    assert book.export()["ada"]["score"] == "0.0"


@pytest.mark.parametrize("due", [None, datetime.fromisoformat("2027-02-27T11:00Z")])
def test_the_rate_for_each_day_goes_with_nbgraders_due_date_and_extensions(book, due):
    book.run("nbgrader db assignment add practice --duedate=2027-02-27T11:00Z")
    settings = replace(ASSIGNMENT.settings, due=due, late_percent_per_day=10)
    book.record(replace(ASSIGNMENT, settings=settings), bo=work())
    penalties = [book.export()["bo"]["late_submission_penalty"]]
    for days in (1, 3):
        with book.gradebook() as gradebook:
            gradebook.grant_extension("practice", "bo", days=days)
        penalties.append(book.export()["bo"]["late_submission_penalty"])
    assert penalties == ["5.4", "3.6", "0.0"]


def test_an_extension_without_a_due_date_changes_nothing(book):
    with book.gradebook() as gradebook:
        gradebook.grant_extension("practice", "bo", hours=2)
    book.record(bo=work())
    assert book.export()["bo"]["score"] == "12.0"


def test_what_waits_for_a_look_is_not_released(book):
    book.record(ada=work(WRONG, essay="Second thoughts."))
    page = book.page(STREET)
    assert "8 of 18 points so far This is not your final mark" in page
    assert not [said for said in ("Good.", "Close.", "changed this mark") if said in page]
    for question in (ESSAY, "q1"):
        book.resolve(question, STREET)
    page = book.page(STREET)
    assert "13.5 of 18 points Auto" in page
    assert "changed this mark from 0 to 3. Course staff: Close." in page


@pytest.mark.parametrize("question", [ESSAY, "q1"])
def test_a_comment_without_a_mark_stays_with_its_answer(book, question):
    book.mark("ada", question, None, "Of the first try.", notebook=STREET)
    assert "Of the first try." in book.page(STREET)
    for _ in range(2):
        book.record(ada=work(HALF, essay="Second thoughts.", code="w = 3"))
        assert "Of the first try." not in book.page(STREET)
        assert question in to_look_at(book.entry())
    book.mark("ada", question, None, "Of the second.", notebook=STREET)
    assert "Of the second." in book.page(STREET)


def test_a_page_that_is_open_on_an_old_answer_cannot_mark_the_new_one(book):
    def boxes():
        with book.gradebook() as gradebook:
            finders = gradebook.find_grade, gradebook.find_comment
            where = STREET, "practice", "ada"
            return {name: {find(name, *where).id for find in finders} for name in (ESSAY, "q1")}

    before = boxes()
    book.record(ada=work(HALF, essay="Second thoughts."))
    assert (boxes()[ESSAY] & before[ESSAY], boxes()["q1"]) == (set(), before["q1"])


def test_a_long_comment_on_a_missing_notebook_reaches_the_student(book):
    book.record(ada=work(HALF, missing=[KERNEL]))
    comment = "Send it by Friday. " * 100 + "Good luck."
    book.mark("ada", "q3", None, comment, notebook=KERNEL)
    assert comment in book.page(KERNEL)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2027-03-01 13:00:00.250000 CET", datetime(2027, 3, 1, 12, 0, 0, 250000)),
        ("", None),
        ("last week", None),
    ],
)
def test_timestamps_are_kept_in_utc(book, text, time):
    book.record(ada=work(submitted_at=text))
    assert book.entry().timestamp == time


def test_names_stay_text_in_the_export(book):
    with book.gradebook() as gradebook:
        gradebook.add_student("007", last_name="Núñez, Jr.", first_name="=1+1")
    row = book.export()["007"]
    assert [row["last_name"], row["first_name"]] == ["Núñez, Jr.", "'=1+1"]
    assert [row["score"], row["status"]] == ["0.0", "not_submitted"]


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("nbgrader_config.py", "", "lacks svmlab's settings"),
        ("../etc/nbgrader_config.py", "c.CourseDirectory.submitted_directory = 'in'", "collect"),
        ("gradebook.db", "no database" * 20, "not a database"),
    ],
)
def test_a_course_that_is_set_up_wrongly_is_named(book, file, content, said):
    (book.course.root / file).write_text(content)
    with pytest.raises(UsageError, match=said):
        book.record(ada=work())
