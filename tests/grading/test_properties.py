"""Seeded, so that a failure can be repeated. All the examples are graded in one batch."""

import copy
import json
import random

import pytest

from courses import code_cell, is_check, is_text, seen_at_once

pytestmark = pytest.mark.slow

EXTRAS = (
    "%%time\nprint('γ ≤ ξ')",
    "!pip install seaborn",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "input()",
    "display(1)",
    "undefined_name",
    "def broken(:",
    "import os; os._exit(1)",
    "",
)


def kinds(cells, kind):
    return [at for at, cell in enumerate(cells) if kind(cell)]


def delete_some(cells, dice):
    doomed = kinds(cells, dice.choice([is_check, is_text]))
    for at in sorted(dice.sample(doomed, dice.randint(0, len(doomed))), reverse=True):
        del cells[at]


def copy_one(cells, dice):
    for at in dice.sample(kinds(cells, lambda cell: is_check(cell) or is_text(cell)) or [-1], 1):
        cells.insert(dice.randint(0, len(cells)), copy.deepcopy(cells[at]))


def split_text(cells, dice):
    for at in kinds(cells, is_text)[::-3]:
        head, _, tail = cells[at]["source"].partition("\n\n")
        cells[at : at + 1] = [cells[at] | {"source": head}, cells[at] | {"source": tail, "id": "x"}]


def add_a_cell(cells, dice):
    cells.insert(dice.randint(0, len(cells)), code_cell(dice.choice(EXTRAS)))


def comment_everywhere(cells, dice):
    for cell in cells:
        cell["source"] += dice.choice(["", "\n", "\n# my note"])


def forget_metadata(cells, dice):
    for cell in cells:
        cell["metadata"] = {}
        cell.pop("id", None)


def windows_line_ends(cells, dice):
    for cell in cells:
        cell["source"] = cell["source"].replace("\r", "").replace("\n", "\r\n")


EDITS = (
    delete_some,
    copy_one,
    split_text,
    add_a_cell,
    comment_everywhere,
    forget_metadata,
    windows_line_ends,
)


def harmlessly_edited(notebook, answers, dice):
    def edit(cells):
        if dice.random() < 0.5:  # every answer's name is used again, after the closing cell
            cells.append(
                code_cell(f"{' = '.join(answers)} = {dice.choice(['None', '[]', 'print'])}")
            )
        for _ in range(dice.randint(2, 8)):
            dice.choice(EDITS)(cells, dice)

    return notebook.edited(edit)


def test_harmless_edits_never_change_the_mark(practice, tmp_path):
    solved, students = practice.solved(), {}
    specs = sorted(practice.root.glob("staff/.built/practice/*/notebook.json"))
    questions = [json.loads(spec.read_bytes())["questions"] for spec in specs]
    answers = [[name for question in each for name in question["answers"]] for each in questions]
    for seed in range(20):
        dice = random.Random(seed)
        students[f"seed{seed}"] = {
            f"{dice.random()}.ipynb": harmlessly_edited(notebook, names, dice).by(
                f"s{seed % 3}@x.edu"
            )
            for notebook, names in zip(solved, answers, strict=True)
        }
    graded = practice.grade(tmp_path, students)
    assert {name: student.lost for name, student in graded.items() if student.score != 100} == {}


def damaged(notebook, dice):
    data = bytearray(bytes(notebook))
    if dice.random() < 0.5:
        for _ in range(dice.choice([1, 5, 200])):
            at = dice.randint(0, len(data))
            data[at : at + dice.choice([1, 1, 50, len(data)])] = dice.randbytes(dice.randint(0, 3))
        return data
    odd = [None, 0, "", "\0", "\ud800", "\r\x0c", [], [[]], {}, {"a": 1}, ["(" * 500], "x" * 10**5]
    saved = copy.deepcopy(notebook.json)
    for _ in range(dice.choice([1, 3, 20])):
        part = dice.choice([saved, *saved_cells(saved)])
        part[dice.choice(list(part))] = dice.choice(odd)
    return json.dumps(saved).encode()


def saved_cells(saved):
    cells = saved["cells"]
    return [cell for cell in cells if isinstance(cell, dict)] if isinstance(cells, list) else []


def test_any_bytes_give_a_valid_result(small, tmp_path):
    dice, solved = random.Random(0), small.solved()[0]
    files = [damaged(solved, dice) for _ in range(120)]
    files += [
        start + dice.randbytes(300) for start in (b"", b"{", b"PK\3\4", b"\x1f\x8b", b"\xff\xfe")
    ]
    graded = small.grade(tmp_path, {f"s{at}": {"hw.ipynb": data} for at, data in enumerate(files)})
    assert len(graded) == len(files)
    for student in graded.values():
        assert student.record["grader_error"] == ""
        assert 0 <= student.results["score"] == student.score <= 20
        assert student.row["status"] != "not_gradable" or "hw.ipynb" in seen_at_once(
            student.results
        )
