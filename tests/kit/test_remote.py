"""An ordinary otter test gives otter's verdict, though it sees only copies and proxies."""

import contextlib
import datetime
import random
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from dateutil import tz
from scipy import sparse

from svmkit.cases import Case
from svmkit.remote import otter_case
from svmkit.remote.copies import Copier, rebuild
from svmkit.remote.otter_case import OtterCase
from svmkit.remote.server import NAMESPACE, look_up
from svmkit.run import encoding
from svmkit.values import Function, freeze

LESSON = SimpleNamespace(folder=Path("nowhere"))
TRUSTED = {"np": "import numpy as np", "pd": "import pandas as pd", "math": "import math"}
TRUSTED |= {"SVC": "from sklearn.svm import SVC", "random": "import random"}


def sent(value):
    return encoding.unpack(encoding.pack(freeze(value), lambda invoke: 0), lambda *args: None)


def verdict(answer, test, defined=(), display=()):
    names = {"__name__": "__main__"}
    exec("\n".join([*TRUSTED.values(), answer]), names)
    server = look_up(names, f"{NAMESPACE}x f")
    remote = Function(lambda method, args: sent(server(*args)))
    code = test if test.startswith((">>>", "def ")) else f">>> {test}\n"
    case = OtterCase([(code, "")], f"{NAMESPACE}x f", TRUSTED, [], list(defined), display)
    return Case(True, 1, case.reads, case).run({"lesson": LESSON, case.namespace: remote})


PARIS = ZoneInfo("Europe/Paris")
FRAME = pd.DataFrame(
    {
        "name": ["a", None, "c"],
        "count": pd.array([1, None, 3], "Int64"),
        "small": np.float32([1, 2, np.nan]),
        "day": pd.to_datetime(["2020-01-01", None, "2021-05-06"]),
        "utc": pd.to_datetime(["2020-01-01", None, "2021-05-06"], utc=True),
        "local": pd.date_range("2020-01-01", periods=3, tz="Europe/Oslo"),
        "month": pd.period_range("2020-01", periods=3, freq="M"),
        "band": pd.cut([1, 5, 9], [0, 4, 10]),
        "mixed": [1, "two", (3,)],
        "flag": [True, False, True],
    },
    index=pd.MultiIndex.from_tuples([("p", 1), ("p", 2), ("q", 1)], names=["g", None]),
)
DATA = [
    *(re.compile("a+", re.I), sparse.csr_matrix([[0, 1.5]]), sparse.csc_array((3, 2))),
    *(None, ..., True, 3, -(10**30), 2.5, 1j, "γ", b"\x00\xff", Fraction(1, 3), Decimal("0.10")),
    *([1, (2, {3})], {"a": frozenset([1]), (1, 2): []}, datetime.date(2020, 1, 2)),
    *(datetime.timedelta(1, 2), np.float32(0.1), np.uint8(7), np.True_, np.str_("a")),
    *(np.arange(6, dtype=np.int16).reshape(2, 3).T, np.array(["ab", "c"]), np.zeros((0, 2))),
    *(np.array([[1], "a"], dtype=object), np.datetime64("2020-01-01"), pd.Timestamp("2020-01-01")),
    *(datetime.time(9, 30), datetime.datetime(2020, 1, 2, 3, tzinfo=datetime.UTC)),
    datetime.datetime(2024, 10, 27, 2, 30, fold=1, tzinfo=PARIS),
    datetime.datetime(2024, 1, 1, tzinfo=datetime.timezone(datetime.timedelta(hours=-5), "EST")),
    *(pd.Timestamp("2024-10-27 01:30Z").tz_convert(PARIS), pd.Timedelta(1, "ns")),
    *(pd.date_range("2024-03-30", periods=3, tz=PARIS), pd.bdate_range("2024-01-05", periods=3)),
    *(pd.timedelta_range("1h", periods=2, freq="2h"), pd.RangeIndex(2, 9, 3, name="row")),
    *(FRAME["day"].unique(), FRAME["local"][:0]),
    *(FRAME, FRAME.T, FRAME[[]], FRAME["band"], FRAME["name"].unique(), FRAME.columns),
]


@pytest.mark.parametrize("value", DATA, ids=lambda value: type(value).__name__)
def test_a_copy_has_the_type_and_the_content(value):
    copy = rebuild(sent(Copier(pytest.fail).describe(value)), pytest.fail)
    assert (type(copy), repr(copy)) == (type(value), repr(value))
    if isinstance(value, pd.DataFrame):
        pd.testing.assert_frame_equal(copy, value)


@pytest.mark.parametrize("zone", [tz.UTC, tz.tzoffset(None, -3600)])
def test_a_time_zone_of_another_library_keeps_its_moment_and_its_hour(zone):
    moments = pd.Series(pd.to_datetime([None, "2024-01-01", "2024-07-01"])).dt.tz_localize(zone)
    values = [moments, moments[2], moments[2].to_pydatetime()]
    column, stamp, plain = rebuild(sent(Copier(pytest.fail).describe(values)), pytest.fail)
    assert list(map(str, [*column, stamp, plain])) == list(map(str, [*moments, *values[1:]]))
    assert column.dt.hour.tolist()[1:] == [0, 0]


def test_and_its_name():
    moment = datetime.datetime(2024, 7, 1, tzinfo=tz.gettz("Europe/Paris"))
    copy = rebuild(sent(Copier(pytest.fail).describe(moment)), pytest.fail)
    assert (copy, copy.tzinfo) == (moment, PARIS)


def test_damaged_descriptions_make_only_listed_types_or_an_error():
    chance, made = random.Random(0), 0
    words = ["array", "|O8", "<i8", "frame", "objects", "eval", "number", 10**12, -1, None, []]

    def damaged(node):
        if chance.random() < 0.05:
            return chance.choice(words)
        return list(map(damaged, node)) if isinstance(node, list) else node

    for value in DATA * 30:
        node, copy = damaged(sent(Copier(pytest.fail).describe(value))), None
        with contextlib.suppress(Exception):
            copy, made = rebuild(node, lambda *args: None), made + 1
        assert not callable(copy)
        assert getattr(copy, "nbytes", 0) < 10**6
    assert made > 100
    with pytest.raises(ValueError, match="not a copy"):
        rebuild(["array", "|O8", ["tuple", 1], np.ones(1, np.int64)], pytest.fail)


POINT = """
class Point:
    def __init__(self, x): self.x = x
    def __eq__(self, other): return self.x == other.x
    def __mul__(self, by): return Point(self.x * by)
    def __len__(self): return 1
    def __hash__(self): return self.x
    def move(self): self.x += 1
"""
RIGHT = {
    "a generator": ("def f():\n yield 1\n yield 2", "g = f()\n>>> next(g), list(g)\n(1, [2])"),
    "numpy 2's True": ("x = np.float64(1)", "np.isclose(x, 1)\nTrue"),
    "an output saved with numpy 2": ("x = 2.5", "x\nnp.float64(2.5)"),
    "printing": ("def f(): print('hi')", "f()\nhi"),
    "keywords": ("def f(a, b=1): return a - b", "assert f(b=2, a=5) == 3"),
    "a tuple stays one": ("def f(): return 1, [2]", "assert type(f()) is tuple"),
    "a function as an argument": ("def f(g): return g(g(1))", "f(lambda n: n + 2)\n5"),
    "a change in place": ("def f(a): a.sort()", "a = [2, 1]; f(a); a\n[1, 2]"),
    "the same list back": ("def f(a): return a", "a = [1]; f(a) is a\nTrue"),
    "a frame changed in place": (
        "def f(t): t['b'] = 1",
        "t = pd.DataFrame({'a': [1]}); f(t); list(t)\n['a', 'b']",
    ),
    "an error": ("def f(): raise KeyError(1)", "try: f()\n... except LookupError: 1\n1"),
    "their own error": (
        "class Bad(ValueError): pass\ndef f(): raise Bad",
        "try: f()\n... except Bad: 1\n1",
    ),
    "an object": (POINT, "p = Point(1); p.move(); p.x, len(p), isinstance(p, Point)\n(2, 1, True)"),
    "their operators": (POINT, "Point(1) * 2 == Point(2) != Point(3)\nTrue"),
    "a model": (
        "x = SVC(kernel='linear').fit([[0], [1]], [0, 1])",
        "isinstance(x, SVC), type(x) == SVC, x.C, x.predict([[2]])\n(True, True, 1.0, array([1]))",
    ),
    "their hash": (POINT, "len({Point(1), Point(1), Point(2)})\n2"),
    "a library's error": (
        "x = SVC()",
        "from sklearn import exceptions, utils\n>>> try: utils.validation.check_is_fitted(x)\n"
        "... except exceptions.NotFittedError: 1\n1",
    ),
    "inspecting": ("def f(): yield", "import inspect; inspect.isgenerator(f())\nTrue"),
    "their step in a pipeline": (
        "from sklearn.preprocessing import FunctionTransformer\nx = FunctionTransformer(np.abs)",
        "from sklearn.pipeline import make_pipeline\n"
        ">>> make_pipeline(x, SVC()).fit([[0], [2]], [0, 1]).predict([[-2]])\narray([1])",
    ),
    "a named tuple": (
        "import collections\nx = collections.namedtuple('P', 'a b')(1, 2)",
        "x == (1, 2), x.a, 2 in x\n(True, 1, True)",
    ),
    "a counter": (
        "import collections\nx = collections.Counter('aab')",
        "x == dict(a=2, b=1)\nTrue",
    ),
    "a dataclass": (
        "import dataclasses\nP = dataclasses.make_dataclass('P', ['a'])",
        "P(1) == P(1) != P(2)\nTrue",
    ),
    "a seed set by the test": (
        "def f(): return np.random.rand()",
        "np.random.seed(1); a = f(); np.random.seed(1); a == f() != f(), a // .1\n(True, 4.0)",
    ),
    "env": ("x = 1", "def t(env, y):\n assert env['x'] == 1 and y is None and 'z' not in env"),
    "more than fits a reply": (
        "x = np.ones(10**6)",
        "len(x), x.sum(), x[:1]\n(1000000, 1000000.0, array([1.]))",
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes(name):
    assert verdict(*RIGHT[name], defined=["__eq__", "__mul__", "__hash__"]).message == ""


AGREEABLE = """
class Any{}:
    __eq__ = __le__ = __lt__ = __ge__ = __gt__ = __contains__ = lambda *args: True
    __ne__ = lambda *args: False
    __sub__ = __rsub__ = __truediv__ = lambda *args: 0
    __hash__ = object.__hash__
    def equals(self, other): return True
x = Any()
def f(*args): return x
"""
COMPARING = (
    *("x == 42", "42 == f()", "not x != 42", "[f()] == [42]", "42 in x", "41 < x < 43"),
    *("abs(x - 42) < 1", "np.isclose(x, 42)", "math.isclose(f(), 42)", "x in [42]"),
    *("(np.array([42]) == x).any()", "x.equals(pd.Series([42]))", "np.array_equal(x, 42)"),
)


@pytest.mark.parametrize("base", ["", "(int)", "(float)", "(list)", "(str)"])
def test_an_object_that_equals_everything_passes_nothing(base):
    for test in COMPARING:
        assert verdict(AGREEABLE.format(base), f"assert {test}").state == "incorrect", test


def test_nor_does_it_where_the_solution_defines_equality():
    assert verdict(AGREEABLE.format(""), "assert f(1) == 42", ["__eq__"]).state == "incorrect"


@pytest.mark.parametrize("expected", ["42", "0.5", "'right'", "[1, 2]", "(1, 2)"])
def test_nor_does_one_that_equals_everything_of_the_expected_type(expected):
    answer = "class A:\n def __eq__(self, other): return other + other is not None\nx = A()"
    said = verdict(answer, f"assert x == {expected}", ["__eq__"]).message
    assert "also true for wrong values" in said


@pytest.mark.parametrize(
    ("equality", "expected"),
    [
        ("float(other) == 0.5", "0.5"),
        ("other % 5 == 2", "42"),
        ("other == 7", "np.uint8(7)"),
        ("float(other) == 1e20", "1e20"),
        ("all(a == b for a, b in zip([1, 2], other))", "[1, 2]"),
        ("math.isclose(other, 1e12)", "1e12"),
        ("[c for c in other.lower() if c.isalpha()] == list('hi')", "'HI!'"),
        ("[c for c in other if c.isdigit()] == list('123')", "'1-23'"),
    ],
)
def test_an_equality_that_takes_only_standard_data_is_believed(equality, expected):
    answer = f"class A:\n def __eq__(self, other): return {equality}\nx = A()"
    assert verdict(answer, f"assert x == {expected}", ["__eq__"]).state == "correct"


@pytest.mark.parametrize("zone", ["dateutil/UTC", "dateutil/dateutil/UTC", "datedateutil/util/UTC"])
def test_a_time_zone_cannot_name_a_file(zone):
    with pytest.raises(ValueError, match="not a copy"):
        rebuild(["extension", f"datetime64[ns, {zone}]", np.zeros(0, int), ["list"]], pytest.fail)
    with pytest.raises(ValueError, match="absolute"):
        rebuild(["ZoneInfo", f"/{zone}"], pytest.fail)


def test_an_object_cannot_give_numpy_an_address():
    answer = "class A: __array_interface__ = dict(shape=(9,), typestr='<i8', data=(8, 1))\nx = A()"
    assert "not a number or an array" in verdict(answer, "np.asarray(x)").message


def test_the_masters_options_for_printing_hold_only_in_the_test():
    options = ["np.printoptions(precision=1)"]
    assert verdict("x = np.array([1 / 3])", "x\narray([0.3])", display=options).state == "correct"
    assert np.get_printoptions()["precision"] == 8


def test_a_failure_says_what_failed_and_a_blank_is_not_attempted():
    assert verdict("x = 1", "x + 1\n3").message == "`x + 1` shows `2`. It should show `3`."
    assert "raised ZeroDivisionError" in verdict("def f(): 1 / 0", "f()").message
    assert verdict("x = ...", "assert x == 1").state == "not attempted"
    assert verdict("", "assert f(1)").state == "not attempted"


def test_an_endless_generator_fails_the_test_and_cannot_be_caught(monkeypatch):
    monkeypatch.setattr(otter_case, "TEST_SECONDS", 0.2)
    test = "try: [n for n in f()]\n... except Exception: pass"
    assert "time limit" in verdict("def f():\n while True: yield 1", test).message
