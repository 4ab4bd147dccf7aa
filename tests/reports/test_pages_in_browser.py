import pytest

from reports.made_up import (
    ASSIGNMENT,
    HALF,
    HOSTILE,
    TRACEBACK,
    WRONG,
    hidden,
    marked,
    result,
    rows_of,
)
from svmlab.files import write_whole
from svmlab.model.result import CellFault
from svmlab.model.submission import Flag, Student
from svmlab.reports.class_report import report_html
from svmlab.reports.feedback import feedback_html

pytestmark = pytest.mark.browser
PHONE = {"width": 360, "height": 700}
INTRUDER = Student(HOSTILE, HOSTILE + "W" * 200)
HOSTILE_RESULT = result(
    [hidden("incorrect", f"`{HOSTILE}` {HOSTILE}", HOSTILE)],
    code=f"</pre>{HOSTILE}" * 9,
    essay=HOSTILE,
    problems=[HOSTILE],
    intake_flags=[Flag("stopped", HOSTILE)],
    first={"faults": [CellFault(1, 1, HOSTILE, HOSTILE)] * 2, "email": HOSTILE, "file": HOSTILE},
)


@pytest.fixture
def show(chromium, tmp_path):
    """Opens a page. The test fails if it logs an error or asks for anything but a page."""
    page, trouble = chromium, []
    page.set_viewport_size(PHONE)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message))
    page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))

    def open_page(markup):
        write_whole(tmp_path / "page.html", markup)
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        scrolls = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert page.locator("pre, .table").evaluate_all(scrolls) == 0
        return page

    yield open_page
    page.close()
    assert trouble == []


def column(page, number):
    return page.locator(f"#students td:nth-child({number})").all_text_contents()


def test_a_students_text_stays_text_in_feedback(show):
    mark = marked(HOSTILE_RESULT, ("why_01_street", 1, HOSTILE), student=INTRUDER)
    page = show(feedback_html(mark, ASSIGNMENT, "01_street"))
    assert page.locator("img, script").count() == 0
    assert page.locator(".said code").text_content() == HOSTILE
    assert page.locator("blockquote p").text_content() == HOSTILE


def test_names_stay_text_in_the_report_and_link_to_their_feedback(show, tmp_path):
    students = [INTRUDER, Student("José Núñez"), Student("javascript:alert(1)#%41")]
    rows = rows_of(*[HOSTILE_RESULT] * 3, students=students)
    page = show(report_html(ASSIGNMENT, rows, notes=[HOSTILE]))
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert column(page, 1) == [student.id for student in students]
    for index, row in enumerate(rows):
        feedback = feedback_html(marked(result(), student=row.student), ASSIGNMENT)
        write_whole(tmp_path / row.folder / "feedback.html", feedback)
        page.locator("#students a").nth(index).click()
        assert page.locator("bdi").last.text_content() == row.student.id
        page.go_back()


def test_a_thousand_students_can_be_sorted_and_searched(show):
    results = [result(HALF), result(grader_error=TRACEBACK), result(), result(WRONG)] * 250
    page = show(report_html(ASSIGNMENT, rows_of(*results)))
    for order in (["8", "10", "12", ""], ["12", "10", "8", ""]):
        page.locator("#students button", has_text="Score").click()
        assert column(page, 4) == [score for score in order for _ in range(250)]
    page.locator("#students button", has_text="Student").click()
    assert column(page, 1) == [f"s{index}" for index in range(1000)]
    page.locator("#students input").fill("S99")
    assert column(page, 1) == ["s99", *(f"s99{digit}" for digit in range(10))]
