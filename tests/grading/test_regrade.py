"""A regrade runs only the notebooks that it must, and gives what a fresh grading gives."""

import json
import os
import shutil
import sys

import pytest

from courses import REPO, Course, write_files
from otter_master import PLOT, make_course

pytestmark = pytest.mark.slow

FIRST, SECOND = "01_threshold", "03_kernel_dot_product"
# Each run of a notebook that ends with this has another fault, so a kept result can be told.
WITNESS = "import time\nraise ValueError(time.time_ns())"


@pytest.fixture(scope="module")
def two_notebooks(small, tmp_path_factory):
    root = shutil.copytree(small.root, tmp_path_factory.mktemp("two") / "course")
    shutil.copytree(REPO / "source/practice" / SECOND, root / "source/practice" / SECOND)
    shutil.copy(REPO / f"source/practice/{SECOND}.ipynb", root / "source/practice")
    return Course(root).built()


def faults(student):
    return [notebook["faults"] for notebook in student.record["notebooks"]]


def which_ran(before, student):
    return [then != now for then, now in zip(before, faults(student), strict=True)]


BY_POSITION = """
def max_margin_threshold(doses, cured):
    return (doses[cured == 0][-1] + doses[cured == 1][0]) / 2
"""
OTHER_ADVICE = '\\"a\\": (\\"', '\\"a\\": (\\"corrected: '
OTHER_INPUT = "(trial.doses, trial.cured)", "(trial.doses[::-1], trial.cured[::-1])"


@pytest.mark.parametrize(("correction", "runs"), [(OTHER_ADVICE, False), (OTHER_INPUT, True)])
def test_a_corrected_test_runs_its_notebook_only_for_a_new_input(
    two_notebooks, tmp_path, correction, runs
):
    course = Course(shutil.copytree(two_notebooks.root, tmp_path / "course"))
    first, second = course.solved()
    slips = first.answering("why_soft", "better_threshold = 'a'")
    slips = slips.answering("threshold_function", BY_POSITION)
    students = {
        "witness": [first.appending(WITNESS), second.appending(WITNESS)],
        "ada": [slips, second.appending("input()")],
    }
    graded = course.grade(tmp_path, students)
    before, said = faults(graded["witness"]), graded["ada"].record["notebooks"][0]["questions"]

    master = course.root / f"source/practice/{FIRST}.ipynb"
    master.write_text(master.read_text().replace(*correction))
    regraded = course.grade(tmp_path, {})
    assert which_ran(before, regraded["witness"]) == [runs, False]
    assert regraded["ada"].record["notebooks"][0]["questions"] != said
    assert "input()" in regraded["ada"].record["problems"][0]

    fresh = course.grade(tmp_path / "fresh", students)["ada"]
    assert (regraded["ada"].record, regraded["ada"].row) == (fresh.record, fresh.row)


def test_what_else_makes_a_notebook_run_again(two_notebooks, tmp_path):
    first, second = (each.appending(WITNESS) for each in two_notebooks.solved())
    files = {first.name: first, second.name: second, "helper.py": b"a = 1"}
    before = faults(two_notebooks.grade(tmp_path, {"ada": files})["ada"])

    def regrade(changed, *options):
        nonlocal before
        write_files(tmp_path / "class/ada", changed)
        student = two_notebooks.grade(tmp_path, {}, *options)["ada"]
        ran, before = which_ran(before, student), faults(student)
        return ran

    assert regrade([second.appending("pass")]) == [False, True]
    assert regrade({"helper.py": b"a = 2"}) == [True, True]
    assert regrade([], "--timeout", 15) == [True, True]

    path = tmp_path / "out/ada/record.json"
    record = json.loads(path.read_bytes())
    for notebook in record["result"]["notebooks"]:  # as earlier versions wrote it
        del notebook["fingerprint"], notebook["notices"]
    path.write_text(json.dumps(record))
    for replies in path.parent.glob(".*.replies"):
        replies.unlink()
    assert regrade([], "--timeout", 15) == [False, False]
    assert regrade([second], "--timeout", 15) == [True, True]


def test_a_crash_is_tried_again(two_notebooks, tmp_path):
    first, second = (each.appending(WITNESS) for each in two_notebooks.solved())
    work = [first.appending("import os; os._exit(1)"), second]
    before = faults(two_notebooks.grade(tmp_path, {"ada": work})["ada"])
    assert which_ran(before, two_notebooks.grade(tmp_path, {})["ada"]) == [True, False]


def test_an_installed_library_makes_all_notebooks_run_again(two_notebooks, tmp_path):
    # The user's own site-packages, which a virtual environment reads only if it is on the path.
    packages = tmp_path / "base/lib/python{}.{}/site-packages".format(*sys.version_info)
    packages.mkdir(parents=True)
    path = os.pathsep.join([os.environ["PYTHONPATH"], str(packages)])
    env = {"PYTHONUSERBASE": str(tmp_path / "base"), "PYTHONPATH": path}
    work = [each.appending("import extra") for each in two_notebooks.solved()]
    assert len(two_notebooks.grade(tmp_path, {"ada": work}, env=env)["ada"].faults) == 2
    write_files(packages, {"extra.py": b"", "extra-1.0.dist-info/METADATA": b"Name: extra"})
    assert two_notebooks.grade(tmp_path, {}, env=env)["ada"].faults == []


def test_a_kept_answer_has_its_plot_once(tmp_path):
    course = make_course(tmp_path / "course").built()
    solved = course.solved("hw")[0]
    plotted, at = {"source": "points.plot()", "outputs": [PLOT]}, solved.index("Question 4") + 1
    work = solved.edited(lambda cells: cells[at].update(plotted)).appending(WITNESS)
    before = course.grade(tmp_path, {"ada": work}, assignment="hw")["ada"].record["notebooks"]
    assert before[0]["written"][0]["text"].count("attachment:") == 1
    (course.root / "source/hw/assignment.toml").write_text('hidden_tests = "hidden"')
    regraded = course.grade(tmp_path, {}, assignment="hw")["ada"]
    assert {test["visibility"] for test in regraded.results["tests"] if "score" in test} == {
        "hidden"
    }
    assert regraded.record["notebooks"] == before
