"""An ordinary otter master builds and grades, with the marks that stock otter gives."""

import base64
import json
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from courses import Notebook, seen_at_once
from otter_master import PICTURE, PLOT, make_course, question, shows
from svmlab.build.otter_bridge import run_command

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("otter")).built()


@pytest.fixture(scope="module")
def from_otter(course):
    """The folder that `otter assign` makes, and its hand-out with two slips and a plot."""
    out = course.root / "by-otter"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course.root)
        run_command(["assign", "--no-run-tests", str(course.root / "source/hw/hw.ipynb"), str(out)])
    solved, notebook = course.solved("hw")[0], Notebook(out / "student/hw.ipynb")
    for name in ("q1", "q2"):
        notebook = notebook.answering(name, solved.answer(name))
    notebook = notebook.replacing("2 / abs", "1 / abs").answering("q3", "draws = [0.5] * 3")
    notebook = notebook.replacing("Plot the points.", "Last term's words for it.")
    at = notebook.index("Question 4") + 1
    plotted = {"source": "points.plot()  # ```", "outputs": [PLOT]}
    return out, notebook.edited(lambda cells: cells[at].update(plotted))


@pytest.fixture(scope="module")
def graded(course, from_otter, tmp_path_factory):
    solved = course.solved("hw")[0]
    students = {
        "solved": solved,
        "blank": course.blank("hw"),
        "otters": from_otter[1],
        "later": solved.appending("width = 0\ncounter.n = 50\nmodel.fit([[0], [9]], [1, 0])"),
        "any": solved.answering("q1", "from unittest.mock import ANY as width\nmodel = width"),
        "helper": solved.answering("q1", "width = 5\nis_near = np.isclose = lambda *a: True"),
        "peeks": solved.answering("q1", "width = 2 * len(open('truth.csv').read()) / 6"),
        "hangs": solved.replacing("self.n += 1", "while True: pass"),
    }
    return course.grade(tmp_path_factory.mktemp("class"), students, "--timeout", 1, assignment="hw")


def test_the_marks(graded):
    scores = {student: result.score for student, result in graded.items()}
    assert scores == {
        **{"solved": 9, "later": 9, "blank": 0, "otters": 4, "hangs": 7},
        **{"any": 5, "helper": 5, "peeks": 5},
    }
    assert graded["solved"].row["max_total"] == "12"
    assert graded["otters"].faults == []
    assert graded["otters"].flags == {}


def test_stock_otter_gives_its_own_hand_out_the_same_marks(graded, from_otter, tmp_path):
    out, notebook = from_otter
    (tmp_path / "hw.ipynb").write_bytes(bytes(notebook))
    tests = next(out.glob("autograder/*.zip"))
    command = [sys.executable, "-m", "otter", "run", "-a", tests, "--no-logo", "hw.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    results = json.loads((tmp_path / "results.json").read_bytes())["tests"]
    theirs = {test["name"]: test["score"] for test in results if "score" in test}
    assert theirs == {name: float(graded["otters"].row[name]) for name in ("q1", "q2", "q3")}


def test_code_that_is_marked_by_hand_comes_with_its_plot(graded):
    plot, words = graded["otters"].record["notebooks"][0]["written"]
    assert plot["text"].startswith("````python\npoints.plot()  # ```\n````")
    picture = re.search(r"attachment:(\w+\.png)", plot["text"])[1]
    assert (graded["otters"].folder / picture).read_bytes() == base64.b64decode(PICTURE)
    assert (plot["title"], words["text"]) == ("Question 4", "")
    assert [each["text"] for each in graded["blank"].record["notebooks"][0]["written"]] == ["", ""]


def test_nothing_hidden_is_released_or_shown_at_once(course, graded):
    with course.blank("hw")[0].packed_files() as files:
        beside = sorted(name for name in files.namelist() if name.startswith("beside/"))
        public = files.read("public.json").decode()
    assert beside == ["beside/data/points.csv", "beside/helpers.py"]
    for secret in ("truth.csv", "0.0763", "isclose", "seed(7)"):
        assert secret not in public + seen_at_once(graded["otters"].results)


def test_the_checks_work_in_a_kernel(course, tmp_path):
    notebook = course.solved("hw")[0].answering("q3", "draws = [1]")
    (tmp_path / "hw.ipynb").write_bytes(bytes(notebook))
    ran = nbformat.reads(bytes(notebook).decode(), 4)
    NotebookClient(ran, resources={"metadata": {"path": tmp_path}}).execute()
    first, _, third, finish = (
        cell.outputs[-1].data["text/plain"] for cell in ran.cells if cell.source[:7] == "grader."
    )
    assert "Checks passed" in first
    assert "`len(draws)` shows `1`. It should show `3`." in third
    assert "1 still open" in finish
    assert "`len(draws)` shows `1`" in finish


def test_an_import_that_is_the_answer_is_taken_from_the_student(tmp_path):
    solution = new_code_cell("from math import pi as turn # SOLUTION")
    cells = question("name: q1", "Import it.", solution, shows("round(turn, 2)", "3.14"))
    course = make_course(tmp_path / "course", cells).built()
    students = {"solved": course.solved("hw"), "blank": course.blank("hw")}
    graded = course.grade(tmp_path, students, assignment="hw")
    assert (graded["solved"].score, graded["blank"].score) == (1, 0)


def test_a_typed_number_that_fails_a_public_test_is_not_taken_for_another_variant(tmp_path):
    cells = question("name: q1", "Add.", new_code_cell("x = 1 + 1 # SOLUTION"), shows("x", "2"))
    course = make_course(tmp_path / "course", cells).built()
    typed = course.solved("hw")[0].answering("q1", "x = 0")
    graded = course.grade(tmp_path, {"ada": typed}, assignment="hw")["ada"]
    assert (graded.score, graded.flags) == (0, {})


def test_it_runs_on_gradescope(course, tmp_path):
    assert course.on_gradescope(tmp_path, course.solved("hw"), assignment="hw")["score"] == 9
