"""From a grades folder to the files that a platform takes."""

import io
import json
import zipfile

import nbformat
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from marks.folders import ESSAY, HEADER
from platforms.gradebooks import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from reports.made_up import ASSIGNMENT, HALF, HOSTILE, result
from svmlab.errors import UsageError
from svmlab.grading import records
from svmlab.marks.growing import adding_records
from svmlab.model.submission import Student
from svmlab.platforms.export import export

CODE = f"w = 2\n\n{HOSTILE}\n\n![x](https://example.com/x.png) $ `a` \\begin{{x}} @@0@@"
PEOPLE = [Student("101", "Ana Núñez"), Student("102", "Ben Okafor"), Student("103", "Chen Wei")]
BY_HAND = f"{HEADER}101,{ESSAY},2.5,Say <why>.\n102,{ESSAY},3,\n"


@pytest.fixture
def run(tmp_path):
    """Exports a class in which Ana has 12.5 of 15, Ben has 13, and Chen's essay is not marked."""

    def exported(book, names=("", "", ""), by_hand=BY_HAND, given="", out=None):
        folder = tmp_path / "grades"
        tests = records.tests_fingerprint(ASSIGNMENT)
        with adding_records(folder, ASSIGNMENT):
            for student, name in zip(PEOPLE, names, strict=True):
                made = result(HALF, code=CODE, essay="Because.", download_name=name)
                record = records.Record(student.id, replace(made, students=[student]), tests=tests)
                records.save(folder, ASSIGNMENT, record)
        (folder / "by_hand.csv").write_text(by_hand, encoding="utf-8")
        (tmp_path / "book.csv").write_text(book.replace("100", "15"), encoding="utf-8")
        return export(folder / given, tmp_path / "book.csv", out and tmp_path / out, None)

    return exported


def feedback(tmp_path):
    with zipfile.ZipFile(tmp_path / "book-filled-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("book", [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE], ids=range(4))
def test_the_whole_mark_is_exported_and_the_folder_agrees(run, tmp_path, book):
    said = run(book, given="grades.csv")
    ana, ben, chen = (tmp_path / "book-filled.csv").read_text().replace('"', "").splitlines()[-3:]
    assert "12.5" in ana.split(",") and "13" in ben.split(",") and "10" not in chen.split(",")
    assert f"unfinished:\n  Chen Wei (103): {ESSAY}: not marked yet" in said
    assert "Say &lt;why&gt;." in (tmp_path / "grades/101/feedback.html").read_text()


def test_moodle_gets_comments_and_the_pages_of_finished_students(run, tmp_path):
    run(MOODLE)
    comment = f"Your mark: 12.5 of 15.<br>{ESSAY}: Say &lt;why&gt;.\n"
    assert comment in (tmp_path / "book-filled.csv").read_text()
    pages = feedback(tmp_path)
    assert [name.split("_")[1] for name in pages] == ["101", "102"]
    assert [b"Ana N" in page for page in pages.values()] == [True, False]


def test_an_earlier_exports_feedback_does_not_stay(run, tmp_path):
    run(MOODLE)
    run(MOODLE, by_hand=HEADER)
    assert feedback(tmp_path) == {}


def test_canvas_gets_a_file_of_the_kind_that_each_student_sent(run, tmp_path):
    names = ["ana_101_1_a.ipynb", "ben_LATE_102_2_hw.zip", "chen_103_3_a.ipynb"]
    run(CANVAS, names)
    files = feedback(tmp_path)
    assert list(files) == names[:2]
    assert b"Ben Okafor" in zipfile.ZipFile(io.BytesIO(files[names[1]])).read("feedback.html")
    notebook = json.loads(files[names[0]])
    nbformat.validate(notebook)
    (source,) = (cell["source"] for cell in notebook["cells"])
    assert [token.type for token in MarkdownIt().parse(source)] == ["html_block"]
    assert "12.5" in source and "&lt;script&gt;" in source
    assert not [sign for sign in ("<script", "<img", "<style", "$", "`", "\\") if sign in source]


@pytest.mark.parametrize(
    ("book", "name"),
    [(CANVAS, "ana_101_1_a.ipynb"), (BRIGHTSPACE, "101-5 - Ana Núñez - Oct 1, 2027 122 PM/")],
    ids=["Canvas", "Brightspace"],
)
def test_a_partners_feedback_is_not_sent_to_the_one_who_uploaded(run, tmp_path, book, name):
    by_hand = f"{HEADER}101,{ESSAY},3,\n102,partner,,101\n"
    said = run(book, [name, "", ""], by_hand)
    (page,) = feedback(tmp_path).values()
    assert b"Ana N" in page and b"Okafor" not in page
    assert "Filled 2 marks" in said and "Okafor" in said.partition("Not in a zip")[2]


@pytest.mark.parametrize("out", ["book.csv", "grades/by_hand.csv", "link.csv", "grades"])
def test_an_input_is_never_overwritten(run, tmp_path, out):
    (tmp_path / "link.csv").symlink_to("book.csv")
    with pytest.raises(UsageError, match="one of the inputs"):
        run(CANVAS, out=out)
    assert (tmp_path / "book.csv").read_text() == CANVAS.replace("100", "15")
    assert (tmp_path / "grades/by_hand.csv").read_text() == BY_HAND
