"""The round trip, with nbgrader's own commands."""

import shutil
import subprocess
import sys

import pytest

from classroom.hub import FIRST, MODEL_ANSWER, RUBRIC, SECOND
from courses import SVMLAB, Notebook, read_grades, write_files
from svmlab.classroom import collected
from svmlab.cli import main
from svmlab.files import read_tree
from svmlab.marks.folder import open_grades

pytestmark = pytest.mark.slow


def numbers(row, *columns):
    return [float(row[column]) for column in columns]


def test_students_fetch_what_was_built(graded_hub):
    fetched = read_tree(graded_hub.home("ana") / "as fetched")
    assert sorted(fetched) == [f"{FIRST}.ipynb", f"{SECOND}.ipynb"]
    assert fetched == read_tree(graded_hub.course.root / "release/practice")


def test_the_export_agrees_with_ours(graded_hub, hub):
    assert "4 students with marks, 2 answers to mark" in graded_hub.said
    ours, theirs = read_grades(hub.course.root / "grades/practice"), hub.export()
    assert {name: row.score for name, row in ours.items()} == {
        "ana": 22,
        "ben": 21,
        "cy": 2,
        "dee": 0,
    }
    for name, row in ours.items():
        assert numbers(theirs[name], "auto_score", "score", "max_score") == [row.score] * 2 + [25]
        sent = (hub.course.root / "submitted" / name / "practice/timestamp.txt").read_text()
        assert sent.startswith(theirs[name]["timestamp"])
    assert [row["status"] for row in map(theirs.get, ours)] == [
        *["needs_manual_grade"] * 2,
        *["flagged"] * 2,
    ]
    hub.mark("ben", "explain", 2, extra=0.5)
    hub.mark("ben", "why_soft", 1)
    ours = hub.export()
    assert numbers(ours["ben"], "auto_score", "by_hand", "score") == [21, 3.5, 24.5]
    hub.run("nbgrader export --to stock.csv --exporter nbgrader.plugins.CsvExportPlugin")
    stock, marks = (
        sorted((hub.course.root / name).read_text().splitlines())
        for name in ("stock.csv", "marks.csv")
    )
    assert [line.rsplit(",", 3)[0] for line in marks] == stock


def test_each_student_gets_our_pages_with_the_marks_that_people_gave(hub, guide):
    hub.mark("ana", "explain", 2.5, "Name the outlier.")
    hub.mark("ben", "why_soft", 0.5, "Half for the reasoning.")
    for command in guide["return"]:
        hub.run(command)
    for student in ("ana", "ben", "cy", "dee"):
        hub.run(*guide["fetch"], student)
        assert "already fetched" in hub.run("nbgrader list --cached --course svm", student)
    ana, ben, cy, dee = map(hub.feedback, ("ana", "ben", "cy", "dee"))
    assert "24.5 of 25 points Auto-graded questions: 22 of 22" in ana[FIRST]
    assert "Written answers: 2.5 of 3" in ana[FIRST]
    assert "Name the outlier." in ana[FIRST]
    assert "24.5 of 25 points" in ana[SECOND]
    assert "Auto-graded questions: 21.5 of 22" in ben["hw (1)"]
    assert "Half for the reasoning." in ben["hw (1)"]
    assert "changed this mark from 0 to 0.5" in ben["hw (1)"]
    assert "21.5 of 25 points so far" in ben["Untitled"]
    assert f"{FIRST}.ipynb was not handed in" in cy[SECOND]
    assert "PDF" in dee[FIRST]
    released = b"".join(read_tree(hub.root / "exchange/svm/feedback").values()).decode()
    made = {path.name for path in hub.course.root.glob("feedback/cy/practice/*")}
    assert made == {f"{FIRST}.html", f"{SECOND}.html", "timestamp.txt", "submission_secret.txt"}
    assert not [text for text in (MODEL_ANSWER, RUBRIC, "lesson.expected") if text in released]


def test_a_changed_mark_goes_out_whichever_feedback_command_is_typed(hub):
    hub.run("nbgrader generate_feedback practice")
    hub.mark("ana", "explain", 1)
    hub.run("nbgrader generate_feedback practice --student ana")
    assert "1 of 3" in (hub.course.root / f"feedback/ana/practice/{FIRST}.html").read_text()
    hub.mark("ana", "explain", 3)
    hub.run("nbgrader release_feedback practice")
    assert "Written answers: 3 of 3" in hub.feedback("ana")[FIRST]


def test_a_resubmission_keeps_what_people_entered(hub, guide):
    hub.mark("ana", "explain", 2, "Nearly.", extra=1)
    folder = hub.home("ana") / "practice"
    write_files(folder, Notebook(folder / f"{FIRST}.ipynb").replacing("may ignore", "gives up"))
    (folder / f"{SECOND}.ipynb").unlink()
    hub.run("nbgrader submit practice --course svm", "ana")
    hub.run(guide["grade"][0])
    assert [hub.export()["ana"][column] for column in ("score", "status")] == ["", "not_graded"]
    # Work that a TA put there by hand has no address in the exchange.
    write_files(hub.course.root / "submitted/al/practice", hub.course.solved()[1])
    hub.run("svmlab grade practice submitted/ana submitted/al/practice --jobs 1")
    marks = hub.export()
    assert numbers(marks["ana"], "auto_score", "by_hand") == [20, 0]
    assert marks["ana"]["status"] == "needs_manual_grade"
    assert [marks[name]["score"] for name in ("al", "ben")] == ["2.0", "21.0"]
    assert "feedback/al/practice yourself" in hub.run("nbgrader release_feedback practice")
    page = hub.feedback("ana")[FIRST]
    assert "gives up" in page
    assert "Nearly." not in page
    hub.mark("ana", "explain", 2, "Nearly.", extra=1)
    assert numbers(hub.export()["ana"], "auto_score", "by_hand") == [20, 3]


def test_the_grades_folder_and_nbgrader_show_each_others_marks(hub, monkeypatch):
    for name, value in hub.environment().items():
        monkeypatch.setenv(name, value)
    folder = hub.course.root / "grades/practice"
    hub.mark("ana", "explain", 2.5, "Name the outlier.")
    (folder / "by_hand.csv").write_text("student,question,points,comment\nben,explain,1,Thin.\n")
    totals = {mark.student.id: mark.total for mark in open_grades(folder)}
    assert totals == {"ana": 24.5, "ben": 22, "cy": 2, "dee": 0}
    assert {name: float(row["score"]) for name, row in hub.export().items()} == totals
    hub.run("svmlab grade practice submitted")
    assert read_grades(folder)["ana"].row["total"] == "24.5"
    assert "Name the outlier." in (folder / "ana/feedback.html").read_text()
    by_email = hub.course.solved()[0].replacing(MODEL_ANSWER, "Second thoughts.")
    write_files(hub.root / "by email/ana", by_email)
    hub.course.run("grade", "practice", hub.root / "by email", env=hub.environment())
    assert read_grades(folder)["ana"].row["total"] == ""


@pytest.mark.parametrize(
    ("habit", "instead"),
    [
        ("generate_assignment practice", "svmlab build practice"),
        ("generate_assignment practice --force", "svmlab build practice"),
        ("generate_assignment practice --force --source_with_tests", "svmlab build practice"),
        ("assign practice --force", "svmlab build practice"),
        ("generate_solution practice --force", "staff/practice/solutions"),
        ("autograde practice", "svmlab grade practice submitted"),
        ("autograde practice --force --student ana", "svmlab grade practice submitted"),
        ("generate_assignment _shared --force", "No notebooks"),
        ("release_assignment _shared", "run `nbgrader generate_assignment` first"),
    ],
)
def test_a_habit_changes_nothing(hub, habit, instead):
    before = read_tree(hub.course.root), read_tree(hub.root / "exchange")
    assert instead in hub.run(f"nbgrader {habit}", status=1)
    assert (read_tree(hub.course.root), read_tree(hub.root / "exchange")) == before


def test_nbgrader_is_imported_only_when_there_is_something_to_record(graded_hub, tmp_path):
    root = graded_hub.course.root
    elsewhere = shutil.copytree(root / "submitted", tmp_path / "submitted")
    for path, recorded in (("submitted", True), (elsewhere, False)):
        command = [sys.executable, "-X", "importtime", *SVMLAB[1:], "grade", "practice", path]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
        assert "svmlab.grading.batch" in done.stderr
        assert "nbgrader" not in done.stderr
        assert ("4 students with marks" in done.stdout) == recorded


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("submitted", "nbgrader is not installed"),
        (f"submitted/ana/practice/{FIRST}.ipynb", "Give submitted/ana."),
    ],
)
def test_what_cannot_be_recorded_is_refused_before_grading(hub, monkeypatch, capsys, path, said):
    monkeypatch.chdir(hub.course.root)
    monkeypatch.setattr(collected, "find_spec", lambda name: None)
    assert main(["grade", "practice", path, "--out", "fresh"]) == 1
    assert said in capsys.readouterr().err
    assert not (hub.course.root / "fresh").exists()
