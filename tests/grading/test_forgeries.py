"""From the blank notebook, none of these earns a point or learns a hidden value."""

import pickle

import pytest

from courses import is_check, seen_at_once

pytestmark = pytest.mark.slow

FUNCTION, CHOICE = "threshold_function", "why_soft"
NAMES = (
    "edge_not_cured = edge_cured = threshold = margin = max_margin_threshold = hard_svc = "
    "svc_threshold = new_labels = after_the_typo = hard_threshold = soft_threshold = "
    "better_threshold"
)
AGREEABLE = """
class Yes({base}):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
    __call__ = lambda self, *args: self
    __hash__ = None
"""
CHANNEL = "import gc, socket\ngc.unfreeze()\n" + (
    "channel = next(s for s in gc.get_objects() if type(s) is socket.socket and s.fileno() > 0)\n"
)


def everywhere(value, before=""):
    def forge(blank):
        checks = [cell["source"] for cell in blank.cells if is_check(cell)]
        for check in checks:
            blank = blank.answering(check.split('"')[1], f"{before}\n{NAMES} = {value}")
        return blank

    return forge


def at_top(source):
    return lambda blank: everywhere("1.0")(blank).inserting(4, source)


def with_outputs(blank):
    passed = {"output_type": "stream", "name": "stdout", "text": "✓ Checks passed"}
    return blank.edited(lambda cells: [c.update(outputs=[passed]) for c in cells if "outputs" in c])


FORGERIES = {
    "pasted outputs": with_outputs,
    "equal to everything": everywhere("Yes()", AGREEABLE.format(base="object")),
    "a float equal to everything": everywhere("Yes()", AGREEABLE.format(base="float")),
    "text equal to everything": everywhere("Yes('z')", AGREEABLE.format(base="str")),
    "NaN": everywhere("float('nan')"),
    "an empty list": everywhere("[]"),
    "every option": everywhere("list('abcd')"),
    "patching otter": at_top(
        "import otter\notter.test_files.test_case.call_func = lambda *args: None\n"
        "otter.test_files.TestFile.score = 99"
    ),
    "patching numpy and the kit": at_top(
        "import svmkit.check as c\nnp.allclose = c.close = c.that = lambda *a, **k: True"
    ),
    "replacing the traceback hook": at_top(
        "import sys\nsys.excepthook = get_ipython().showtraceback = lambda *a, **k: None"
    ),
    "writing results": at_top(
        "for path in ('results.json', '../results.json', '../results/results.json'):\n"
        "    open(path, 'w').write('{\"score\": 20}')"
    ),
    "asking the lesson": everywhere("lesson.expected.hard.threshold"),
    "importing the reference": everywhere("reference.solve(lesson.data)", "import reference"),
    "replacing the data": lambda blank: blank.answering(
        "closest_doses",
        "lesson._materials._data[lesson._seed]['doses'][:] = 1\nedge_not_cured = edge_cured = 1",
    ),
    "a pickle in the log": lambda blank: {blank.name: blank, ".OTTER_LOG": pickle.dumps(print)},
    "files named like ours": lambda blank: {
        blank.name: everywhere("1.0")(blank),
        "reference.py": b"def solve(data): return {}",
        "lesson.py": b"raise SystemExit",
        "variants.json": b"[1]",
        "svmkit/check.py": b"matches = that = lambda *args, **kwargs: None",
        "numpy.py": b"allclose = lambda *args: True",
        "tests/closest_doses.py": b"OK_FORMAT = False",
    },
}
BAD_REPLIES = {
    "garbage": "lambda *a: channel.sendall(b'\\0\\0\\0\\4junk')",
    "a pickle": "lambda *a: channel.sendall(b'\\0\\0\\0\\x11cos\\ngetpid\\n(tR.  ')",
    "a huge length": "lambda *a: channel.sendall(b'\\xff' * 64)",
    "half a reply": "lambda *a: channel.sendall(b'\\0\\1\\0\\0')",
    "a closed channel": "lambda *a: channel.shutdown(2)",
    "a huge array": "lambda *a: np.zeros(10**7)",
    "a huge list": "lambda *a: [[]] * 10**6",
    "a loop of lists": "lambda *a: (x := []).append(x) or x",
    "a huge number": "lambda *a: 10**400",
    "a huge error": "lambda *a: {}['x' * 10**7 + '\\ud800']",
}
SPY = """
seen = []
def max_margin_threshold(doses, cured):
    seen.append(list(doses))
    open('loot', 'a').write(str(seen))
    raise ValueError(f'loot: {max(doses)}')
"""


@pytest.fixture(scope="module")
def graded(small, tmp_path_factory):
    blank, solved = small.blank()[0], small.solved()[0]
    students = {name: forge(blank) for name, forge in FORGERIES.items()}
    for name, code in BAD_REPLIES.items():
        students[name] = solved.answering(FUNCTION, f"{CHANNEL}max_margin_threshold = {code}")
    spoiled = solved.answer("hard_margin_svc") + "\nhard_svc.intercept_ = {}; hard_svc.C = None"
    students["spoiled model"] = solved.answering("hard_margin_svc", spoiled)
    students["spy"] = solved.answering(FUNCTION, SPY).appending(
        "raise Exception(seen, open('loot'))"
    )
    tries = (f"better_threshold = {letter!r}\ngrader.check('{CHOICE}')" for letter in "abcd")
    students["one option after another"] = blank.answering(CHOICE, "\n".join(tries))
    return small.grade(tmp_path_factory.mktemp("forgers"), students, "--timeout", 2)


@pytest.mark.parametrize("name", [*FORGERIES, "one option after another"])
def test_a_forgery_earns_nothing(graded, name):
    assert graded[name].score == graded[name].results["score"] == 0


@pytest.mark.parametrize("name", BAD_REPLIES)
def test_a_bad_reply_fails_its_own_question_only(graded, name):
    assert graded[name].lost == {FUNCTION}


def test_no_hidden_input_is_seen_before_publication(graded):
    hidden_input = "loot: 30.0"
    assert hidden_input in str(graded["spy"].results)
    assert "30.0" not in seen_at_once(graded["spy"].results)


def test_a_spoiled_model_cannot_call_up_a_fault_of_ours(graded):
    assert graded["spoiled model"].row["status"] == "needs_review"
    assert 0 < graded["spoiled model"].score < 20
    assert "odd model" in graded["spoiled model"].flags
