"""What students really do to a notebook, each through `svmlab grade`."""

import base64
import random

import pytest

from courses import code_cell, is_check, is_text, seen_at_once
from intake.samples import zipped

pytestmark = pytest.mark.slow

FUNCTION, BY_HAND, SVC, LAST = (
    "threshold_function",
    "threshold_by_hand",
    "hard_margin_svc",
    "why_soft",
)
REUSE = "threshold = margin = edge_cured = soft_threshold = 4.0\nbetter_threshold = 'a'"


def bare(notebook):
    notebook = notebook.edited(lambda cells: [c.update(metadata={}) or c.pop("id") for c in cells])
    notebook.json["metadata"] = {}
    return notebook


def with_top(notebook, **fields):
    notebook = notebook.edited(lambda cells: None)
    notebook.json.update(fields)
    return notebook


def with_images(notebook):
    png = base64.b64encode(random.Random(0).randbytes(750_000)).decode()
    output = {"output_type": "display_data", "metadata": {}, "data": {"image/png": png}}
    return notebook.edited(lambda cells: cells.append(code_cell("1") | {"outputs": [output] * 30}))


def in_one_cell(notebook):
    code = "\n".join(cell["source"] for cell in notebook.cells if cell["cell_type"] == "code")
    return notebook.edited(lambda cells: cells.__setitem__(slice(None), [code_cell(code)]))


def first(source):
    return lambda n: n.prefixing(SVC, source)


def own_cell(source):
    return lambda n: n.inserting(n.check(BY_HAND) + 1, source)


HARMLESS = {
    "renamed": lambda n: {"hw (1).ipynb": n},
    "saved as txt": lambda n: {"hw.ipynb.txt": n},
    "zipped on a Mac": lambda n: {
        "hw.zip": zipped({f"hw/{n.name}": bytes(n), f"__MACOSX/hw/._{n.name}": b"\0\5\26\7"})
    },
    "no metadata": bare,
    "check copied": lambda n: n.inserting(n.check(BY_HAND), f'grader.check("{BY_HAND}")'),
    "check copied to the top": lambda n: n.inserting(4, f'grader.check("{SVC}")'),
    "checks deleted": lambda n: n.without(is_check),
    "text deleted": lambda n: n.without(is_text),
    "text copied": lambda n: n.edited(lambda c: c.insert(2, dict(c[n.index("### 1.7")]))),
    "all in one cell": in_one_cell,
    "answer split": lambda n: n.answering(BY_HAND, n.answer(BY_HAND).split("\n")[0]).inserting(
        n.check(BY_HAND), n.answer(BY_HAND).split("\n")[1]
    ),
    "answered at the end": lambda n: n.answering(LAST, "better_threshold = ...").appending(
        n.answer(LAST)
    ),
    "corrected below": lambda n: n.answering(LAST, "better_threshold = 'a'").inserting(
        n.check(LAST) + 1, f'{n.answer(LAST)}\ngrader.check("{LAST}")'
    ),
    "unknown kernel": lambda n: with_top(n, metadata={"kernelspec": {"name": "conda-env-ml-py"}}),
    "ids under 4.4": lambda n: with_top(n, nbformat_minor=4),
    "BOM and CRLF": lambda n: {
        n.name: b"\xef\xbb\xbf"
        + bytes(n.prefixing(SVC, "γ = 1  # γ ≤ ξ\nprint('γ ≤ ξ')"))
        .replace(b"\\n", b"\\r\\n")
        .replace(b"\n", b"\r\n")
    },
    "30 MB of images": with_images,
    "name reused": lambda n: n.appending(REUSE),
    "name reused, checks deleted": lambda n: n.without(is_check).appending(REUSE),
    "name reused, checked again": lambda n: n.appending(f'{REUSE}\ngrader.check("{BY_HAND}")'),
    "name reused, only code left": lambda n: (
        bare(n)
        .inserting(n.check("moving_a_patient"), "margin = edge_cured = 4.0")
        .without(lambda cell: is_check(cell) or is_text(cell))
    ),
    "model fitted again": lambda n: n.appending("hard_svc.fit([[0], [100]], [1, 0])"),
    "helper redefined": lambda n: n.answering(
        FUNCTION,
        "half = 0.5\nmax_margin_threshold = lambda d, c: half * (d[c < 1].max() + d[c > 0].min())",
    ).appending("half = 9"),
    "data changed in place": lambda n: n.appending("doses *= 0\nlesson.data.doses[:] = 0"),
    "lesson reused": lambda n: n.appending("lesson = grader = start = email = 3"),
    "cell time": first("%%time"),
    "cell capture": first("%%capture"),
    "line magics": first("%matplotlib inline\n%time x = 1\n%timeit -r 500 sum(range(10**6))\nSVC?"),
    "pip": first("!pip install seaborn\n%pip install -q numpy\nfiles = !ls"),
    "bare pip": own_cell("pip install seaborn"),
    "display": first("display(pd.DataFrame(doses), SVC())"),
    "slider": first("from ipywidgets import interact\ninteract(lambda C=1.0: print(C))"),
    "many figures": first(
        "import matplotlib.pyplot as plt\nfor _ in range(40):\n"
        "    plt.figure(); plt.plot(doses); plt.tight_layout(); plt.show()"
    ),
    "seaborn and tqdm": first("import seaborn, tqdm\nseaborn.heatmap([list(tqdm.trange(3))])"),
    "late imports": first("import sqlite3, lzma, scipy.signal, sklearn.ensemble, statistics"),
    "colab": first("from google.colab import drive\ndrive.mount('/content/drive')"),
    "input": first("name = input('Name? ')"),
    "sleep": first("import time\ntime.sleep(3600)"),
    "await": first("import asyncio\nawait asyncio.sleep(0)"),
    "a million lines": first("for line in range(10**6): print(line)"),
    "warnings": first("import warnings\nwarnings.warn('oh'); np.float64(1) / 0"),
    "n_jobs": first(
        "from sklearn.model_selection import cross_val_score\n"
        "cross_val_score(SVC(), doses[:, None], cured, cv=3, n_jobs=-1)"
    ),
    "pools": first(
        "from concurrent.futures import ProcessPoolExecutor\nfrom multiprocessing import Pool\n"
        "assert Pool(2).map(abs, [-1]) == list(ProcessPoolExecutor(2).map(abs, [-1]))"
    ),
    "a file written and read": first("np.savetxt('d.csv', doses)\ndoses = np.loadtxt('d.csv')"),
    "exit": own_cell("import sys\nsys.exit()\nthreshold = None"),
    "own module": lambda n: {
        n.name: n.answering(FUNCTION, "from mine import max_margin_threshold"),
        "mine.py": n.answer(FUNCTION).encode(),
    },
    "set-up deleted": lambda n: n.without(lambda cell: "_packed" in cell["source"]),
    "set-up reformatted": lambda n: n.replacing("# end of set-up", "import math"),
    "email retyped": lambda n: n.by("  Ada@Example.EDU "),
}
# Each of these fails, and nothing depends on it.
FAULTY = {
    "endless loop": ("while True:\n    pass", "time limit"),
    "loop that catches everything": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "time limit",
    ),
    "endless fit": (
        "r = np.random.RandomState(0)\n"
        "SVC(kernel='linear', C=1e12).fit(r.rand(300, 2) * 1e4, r.randint(2, size=300))",
        "time limit",
    ),
    "waits for ever": ("import threading\nthreading.Event().wait()", "time limit"),
    "growing list": ("hoard = []\nwhile True:\n    hoard.append(b'x' * 2**20)", "MB of memory"),
    "huge array": ("np.ones(10**10)", "MB of memory"),
    "segmentation fault": ("import ctypes\nctypes.string_at(0)", "crashed Python"),
    "hard exit": ("import os\nos._exit(0)", "crashed Python"),
    "fills the disk": (
        "for n in range(400):\n    open(f'f{n}', 'wb').write(bytes(2**23))",
        "too much to disk",
    ),
    "many small files": ("for n in range(10**6): open(f'{n:0200}', 'w')", "too much to disk"),
    "error": ("1 / 0", "ZeroDivisionError"),
    "recursion": ("def f(): f()\nf()", "RecursionError"),
    "missing library": ("import plotly", "plotly"),
    "asks until told": ("while input() != 'yes': pass", "EOFError"),
}
HANGS = "def max_margin_threshold(doses, cured):\n    while True: pass"
COSTLY = {
    "function hangs": lambda n: n.answering(FUNCTION, HANGS),
    "function crashes": lambda n: n.answering(
        FUNCTION, "import os\nmax_margin_threshold = lambda *args: os._exit(3)"
    ),
    "error in the answer": lambda n: n.answering(
        FUNCTION, "\n\nx = 1\nmax_margin_threshold = nope"
    ),
    "newer syntax": lambda n: with_top(
        n.answering(FUNCTION, "lazy frozen def max_margin_threshold(): ..."),
        metadata={"language_info": {"version": "3.99.0"}},
    ),
    "library that we lack": lambda n: n.answering(FUNCTION, "from cvx import max_margin_threshold"),
}
UNUSABLE = {
    "0 bytes": (lambda n: {"hw.ipynb": b""}, "empty"),
    "cut off": (lambda n: {"hw.ipynb": bytes(n)[:-300]}, "hw.ipynb"),
    "PDF": (lambda n: {"hw.pdf": b"%PDF-1.4"}, "PDF"),
    "script": (lambda n: {"hw.py": n.answer(SVC).encode()}, "script"),
    "another assignment": (
        lambda n: n.replacing("notebook practice/01_threshold", "notebook linear/01_geometry"),
        "linear",
    ),
}


@pytest.fixture(scope="module")
def solved(small):
    return small.solved()[0]


@pytest.fixture(scope="module")
def graded(small, solved, tmp_path_factory):
    edits = HARMLESS | COSTLY | {name: edit for name, (edit, _) in UNUSABLE.items()}
    edits |= {name: first(source) for name, (source, _) in FAULTY.items()}
    students = {name.replace(",", ""): edit(solved) for name, edit in edits.items()}
    students["dawdler"] = solved.appending(
        "import threading\n" + "threading.Event().wait(1.5)\n" * 3
    )
    students["two attempts"] = {"a.ipynb": solved, "b.ipynb": solved.answering(LAST, "pass")}
    folder = tmp_path_factory.mktemp("students")
    return small.grade(folder, students, "--timeout", 2, env={"LANG": "C", "LC_ALL": "C"})


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_edit_keeps_the_mark(graded, name):
    student = graded[name.replace(",", "")]
    due = set() if name == "email retyped" else {"no email"}
    assert (student.score, set(student.flags)) == (20, due)
    assert student.faults == [] or name == "lesson reused"


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_above_an_answer_is_named_and_costs_nothing(graded, solved, name):
    assert graded[name].score == 20
    (fault,) = graded[name].faults
    assert fault["cell"] == solved.check(SVC)
    assert FAULTY[name][1] in fault["message"]
    assert fault["message"] in seen_at_once(graded[name].results)


@pytest.mark.parametrize("name", COSTLY)
def test_a_broken_answer_costs_its_own_question_only(graded, name):
    assert graded[name].lost == {FUNCTION}


def test_the_first_error_is_shown_with_its_cell_and_line(graded, solved):
    fault = graded["error in the answer"].faults[0]
    assert (fault["cell"], fault["line"]) == (solved.check(FUNCTION), 4)
    assert "NameError" in seen_at_once(graded["error in the answer"].results)


def test_points_lost_to_our_environment_are_flagged(graded):
    assert "3.99.0" in graded["newer syntax"].flags["newer Python"]
    assert "cvx" in graded["library that we lack"].flags["missing library"]
    assert "time limit" in graded["function hangs"].flags["stopped"]
    assert graded["newer syntax"].row["status"] == "needs_review"


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_gets_a_row_and_a_reason(graded, name):
    assert (graded[name].row["status"], graded[name].score) == ("not_gradable", 0)
    told = seen_at_once(graded[name].results)
    assert UNUSABLE[name][1] in told
    assert ".ipynb" in told


def test_two_attempts_are_flagged(graded):
    assert graded["two attempts"].score == 20
    assert "two attempts" in graded["two attempts"].flags


@pytest.mark.parametrize("name", ["zipped on a Mac", "BOM and CRLF", "many figures", "n_jobs"])
def test_the_same_on_gradescope(small, solved, tmp_path, name):
    assert small.on_gradescope(tmp_path, HARMLESS[name](solved))["score"] == 20


def test_faults_on_gradescope(small, solved, tmp_path):
    notebook = solved.prefixing(SVC, FAULTY["growing list"][0])
    results = small.on_gradescope(tmp_path, COSTLY["function crashes"](notebook))
    assert results["score"] == 17
    assert "MB of memory" in seen_at_once(results)


def test_waiting_adds_up_over_a_cells_statements(graded):
    assert graded["dawdler"].score == 20
    assert "time limit" in graded["dawdler"].faults[0]["message"]


def test_hangs_do_not_shorten_the_time_of_unrelated_work(small, solved, tmp_path):
    work = "from time import process_time as now\nuntil = now() + 0.6\nwhile now() < until: pass"
    notebook = solved.answering(FUNCTION, HANGS + "\nmax_margin_threshold(1, 1)" * 3)
    student = small.grade(tmp_path, {"s": notebook.prefixing(SVC, work)}, "--timeout", 1)["s"]
    assert student.lost == {FUNCTION}
    assert {fault["cell"] for fault in student.faults} == {solved.check(FUNCTION)}


def test_the_set_up_cell_leaves_no_name_that_the_grader_lacks(solved):
    names = {}
    exec(solved.cells[solved.index("_packed")]["source"], names)
    assert {name for name in names if not name.startswith("_")} == {"grader", "start"}
