"""One build reports every fault of a master, each at its own cell."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import otter_master
from courses import Notebook, edit

pytestmark = pytest.mark.slow


def reported(said):
    return [line.partition(".ipynb, ")[2] for line in said.splitlines()]


def test_faults_of_every_stage_come_together_and_in_order(editable):
    path = editable.root / "source/practice/01_threshold.ipynb"
    master = Notebook(path)
    end = master.index("def max_margin_threshold") + 1
    master = master.edited(
        lambda cells: cells[master.index("name: outlier")].update(
            source="# BEGIN QUESTION\nname:outlier"
        )
    )
    master = master.replacing('better_threshold = "b"', 'better_threshold = "a"')
    master = master.replacing("def is_a_letter(after_the_typo):", "def is_a_letter(after_the_typo)")
    master = master.replacing("new_labels = hard_svc.predict(", "new_labels = hard_svc.guess(")
    master = master.edited(lambda cells: cells.pop(end))
    path.write_bytes(bytes(master))

    def cell(text):
        return f"cell {master.index(text) + 1}"

    wanted = [
        (f"{cell('def max_margin_threshold')}, question threshold_function", "`# END SOLUTION`"),
        (f"{cell('hard_svc.guess')}, question new_patients", "AttributeError"),
        (f"{cell('(after_the_typo)')}, question moving_a_patient", "not valid Python"),
        (cell("name:outlier"), "a space after each colon"),
        (f"{cell('def soft_margin_resists')}, question why_soft", "earns 0 of 1"),
    ]
    faults = [line.split(": ", 1) for line in reported(editable.run("build", status=1))]
    assert [where for where, _ in faults] == [where for where, _ in wanted]
    for (_, said), (_, reason) in zip(faults, wanted, strict=True):
        assert reason in said


def test_an_ordinary_master_is_told_what_is_not_supported(tmp_path):
    cells = otter_master.cells()
    for old, new in (("len(draws)", "eval(draws)"), ("isinstance(model, SVC)", "width > 0")):
        at = next(at for at, cell in enumerate(cells) if cell.source == old)
        cells[at] = new_code_cell(new)
    first, second = reported(otter_master.make_course(tmp_path, cells).run("build", status=1))
    assert "run the master and save it" in first
    assert "a test uses `eval(`" in second
    assert not (tmp_path / "release").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("01_new/reference.py", "svc.coef_", "svc.coefs_", "reference.py, line 13"),
        ("01_new/reference.py", "Any]:", "Any]", "reference.py, line 10"),
        ("01_new/lesson.py", "np.repeat", "np.repaet", "lesson.py, line 11"),
        ("01_new/lesson.py", "RandomState(seed)", "RandomState()", "other data each time"),
        ("01_new/lesson.py", '"y": y}', '"y": y}, y', "`make_data` in its lesson.py gave no dict"),
        ("01_new/reference.py", "    svc =", "    open('a.csv')\n    svc =", "with_name"),
        ("01_new/bank.yml", "  right:", "  right:\n    mine: width = {1: 2}[1]", "under `|`"),
        ("01_new.ipynb", '"is_the_whole_street(lesson, width)', '"def b(): 1', "one function"),
        (
            "01_new.ipynb",
            "right = lesson.expected.width",
            'return check.number(\\"width\\", width) < lesson.expected.width + 1; right = 0',
            "returns True or False",
        ),
        ("01_new.ipynb", 'points: 2"', 'points: 3"', "add up to 2"),
        ("01_new.ipynb", "hidden: true", "hiden: true", "cell 11, question width_01_new: a TEST"),
        ("01_new.ipynb", "right = lesson.expected.width", "right = len(X)", "as a parameter"),
        (
            "01_new.ipynb",
            'check.number(\\"width\\", width)\\n',
            "width.round()\\n",
            "read it first",
        ),
    ],
)
def test_a_first_time_authors_fault_is_explained(editable, file, old, new, reason):
    editable.run("new", "mine/01_new")
    edit(editable.root / "source/mine" / file, old, new)
    assert reason in editable.run("build", "mine", status=1)


def test_a_rubric_or_a_scratch_cell_outside_the_solution_is_not_released(editable):
    path = editable.root / "source/practice/01_threshold.ipynb"
    master = Notebook(path)
    value = "np.reshape(np.array(new_doses), (-1, 1))"
    solution = f"rows = {value}  # SOLUTION\nnew_labels = hard_svc.predict(rows)  # SOLUTION"
    at = master.index("new_labels = hard_svc.predict(")
    master = master.edited(lambda cells: cells[at].update(source=solution))
    *written, end = otter_master.question(
        "name: essay\nmanual: true", "Why?", new_markdown_cell("Because.")
    )
    written += [new_markdown_cell("**Rubric**\n- 1: says so."), end, new_code_cell(value)]
    path.write_bytes(bytes(master.edited(lambda cells: cells.extend(written))))
    scratch, rubric = reported(editable.run("build", status=1))
    assert "would be released elsewhere" in scratch
    assert rubric.startswith(f"cell {len(master.cells) + 6}, question essay: its rubric would be")
