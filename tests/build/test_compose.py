"""An assignment made by reference, a new master, and the files that travel with one."""

import re
import shutil

import pytest

from courses import REPO, Course, Notebook, write_files
from new_master import make_course

pytestmark = pytest.mark.slow

HOMEWORK = """
notebooks = ["practice/04_rbf_gamma", "practice/02_c_sweep", "kernel/01_kernels"]
omit = ["name_the_ends", "narrow_win", "new_trial", "why_lower_is_better"]
preamble = "Due on 3 March. Work *alone*."
"""


def text_of(notebook):
    return "\n".join(cell["source"] for cell in notebook.cells if "_packed" not in cell["source"])


def with_homework(root, settings):
    shutil.copytree(REPO / "source", root / "source")
    write_files(root / "source/homework", {"assignment.toml": settings.encode()})
    return Course(root)


def test_numbers_references_and_points_follow(tmp_path):
    course = with_homework(tmp_path / "course", HOMEWORK)
    course.run("build", "homework")
    graded = course.grade(tmp_path, {"a": course.solved("homework")}, assignment="homework")["a"]
    assert (graded.lost, graded.faults) == (set(), [])
    assert {"three_kernels", "three_kernels_3"} <= graded.row.keys()
    assert not {"narrow_win", "new_trial"} & graded.row.keys()
    blank = course.blank("homework")
    assert [each.name for each in blank] == [
        "01_rbf_gamma.ipynb",
        "02_c_sweep.ipynb",
        "03_kernels.ipynb",
    ]
    for number, (notebook, marked) in enumerate(
        zip(blank, graded.record["notebooks"], strict=True), 1
    ):
        text, count = text_of(notebook), len(marked["questions"]) + len(marked["written"])
        assert re.match(rf"# {number}\. .*\n\nDue on 3 March. Work \*alone\*.\n\n", text)
        numbers = re.findall(r"(?m)^#+ (\d+\.\d+) ", text)
        assert numbers == [f"{number}.{at}" for at in range(1, count + 1)]
        assert set(re.findall(r"[Qq]uestions? (\d\.\d+)", text)) <= set(numbers)
        assert f"**{sum(q['max_score'] for q in marked['questions']):g} points" in text
    assert "written answer" not in blank[1].cells[0]["source"]
    assert "wide_accuracy" not in text_of(blank[1])


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (
            'notebooks = ["practice/04_rbf_gamma"]\nomit = ["rbf_function"]',
            "because weighted_vote needs",
        ),
        (
            'notebooks = ["practice/02_c_sweep"]\nomit = ["new_trial"]',
            "because why_lower_is_better",
        ),
        ('notebooks = ["practice/02_c_sweep"]\nomit = ["narow_win"]', "narrow_win"),
        ('notebooks = ["practice/02_sweep"]', "practice/02_c_sweep"),
        ('notebooks = ["practice/02_c_sweep", "practice/02_c_sweep.ipynb"]', "twice"),
    ],
)
def test_an_impossible_choice_is_refused_by_name(tmp_path, settings, said):
    assert said in with_homework(tmp_path, settings).run("build", "homework", status=1)


def test_the_bank_follows(editable):
    settings = (
        b'notebooks = ["practice/01_threshold"]\nomit = ["outlier", "why_soft"]\nvariants = false'
    )
    write_files(editable.root / "source/homework", {"assignment.toml": settings})
    said = editable.run("verify", "homework")
    assert "closest_doses" in said
    assert "outlier" not in said


def test_a_new_master_verifies_and_takes_a_data_file(editable, tmp_path):
    editable.run("new", "mine/first")
    editable.run("new", "mine/second")
    assert "exists already" in editable.run("new", "mine/first", status=1)
    source = editable.root / "source/mine"
    files = {"shift.csv": b"1,1\n", "answers.csv": b"2\n", "first/lesson.py.orig": b"width = 1"}
    master = Notebook(source / "first.ipynb")
    master = master.replacing(
        "lesson.data.X,", "lesson.data.X + np.loadtxt('shift.csv', delimiter=','),"
    )
    write_files(source, files | {"first.ipynb": master})
    editable.run("verify", "mine")
    editable.run("build", "mine")
    packed = editable.blank("mine")[0].packed_files().namelist()
    own = {name for name in packed if "svmkit/" not in name}
    assert own == {"beside/shift.csv", "lesson.py", "public.json", "variants.json"}
    assert (
        editable.grade(tmp_path, {"a": editable.solved("mine")}, assignment="mine")["a"].score == 4
    )


@pytest.mark.parametrize(
    "line", ["import os, answers", "from answers import KEY", "import reference"]
)
def test_a_staff_only_module_is_not_released(tmp_path, line):
    course = make_course(tmp_path)
    (tmp_path / "source/_shared/answers.py").write_text('"""The answers. Staff only."""\nKEY = 1')
    with (tmp_path / "source/practice/mine/lesson.py").open("a") as lesson:
        lesson.write(line)
    assert "for staff only" in course.run("build", status=1)


def test_a_line_whose_marker_was_forgotten_is_not_released(tmp_path):
    course, path = make_course(tmp_path), tmp_path / "source/practice/mine.ipynb"
    line = "fit = SVC(kernel='linear').fit(X, y)"
    master = Notebook(path).replacing("SVC(kernel='linear').fit(X, y)", "fit")
    path.write_bytes(bytes(master.replacing("width = 2", f"{line}\nwidth = 2")))
    assert f"question street: `{line}` would be released" in course.run("build", status=1)
    assert not (tmp_path / "release").exists()
    path.write_bytes(bytes(master.replacing("width = 2", f"{line}  # GIVEN\nwidth = 2")))
    assert line in text_of(course.built().blank()[0])
