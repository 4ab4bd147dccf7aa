"""Give a test copies of a notebook's data, and proxies for its other objects.

An operator would hand the expected value to the student's object, and believe the answer. So it is
applied here, to the data that the object stands for, unless the solution defines that operator too.
"""

import io
import operator
import pickle
import random
import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import numpy as np

from svmkit.remote import server
from svmkit.remote.copies import rebuild
from svmkit.run.session import IS_PROXY
from svmkit.values import Function, Opaque

try:
    from cloudpickle import Pickler
except ImportError:  # an older joblib has its own copy
    from joblib.externals.cloudpickle import Pickler

MAX_RECEIVED = 256 * 2**20  # bytes, for one test
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or")
EXAMINING = (type, callable, vars, list, tuple)
LIBRARIES = ("inspect", "copy", "sklearn")
# Not every special name: numpy would take `__array_interface__` for an address in this process.
SPECIAL_ATTRIBUTES = ("__name__", "__doc__", "__dict__", "__sklearn_clone__", "__sklearn_tags__")


class Stop(BaseException):
    """Ends a test whatever errors it catches. Its cause is raised outside the test."""


class Connection:
    """One test's way to the notebook. `defined` has the methods that the solution defines."""

    def __init__(self, remote: Function, defined: Collection[str], shares_chance: bool) -> None:
        self._remote, self.defined, self._shares_chance = remote, defined, shares_chance
        self._known: dict[Any, Any] = {}
        self._chance, self._received = b"", 0
        self.names = Proxy(self, server.NAMES)
        self.waiting = False
        self.failing_line = ""

    def ask(self, function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
        """Call a function in the notebook's process, as if it were called here."""
        given = [*args, *options.values()]
        request = self._pickled((function, args, options, self._new_chance()))
        self.waiting = True
        try:
            reply = self._remote.invoke("__call__", (request,))
        except Exception as cause:
            raise Stop from cause
        finally:
            self.waiting = False
        if isinstance(reply, Opaque):
            raise ValueError(f"your code gave {reply.description}")
        self._received += _size(reply)
        if self._received > MAX_RECEIVED:
            raise Stop from AssertionError("Your code gave far more data than the task asks for.")
        result, error, printed, changed, drew = (
            rebuild(part, partial(self._resolve, given)) for part in reply
        )
        print(str(printed), end="")
        for at, value in changed.items() if type(changed) is dict else ():
            _change_in_place(given[at], value)
        if drew:  # so that seeding again shows as a change
            random.random()
            self._chance = pickle.dumps(server.chance_state())
        match error:
            case None:
                return result
            case type() as kind, str(message), str(line):
                self.failing_line = line
                raised: Exception = kind.__new__(kind)  # type: ignore[call-overload]
                raised.args = (message,)  # its own `__init__` is not run, and may want more
                raise raised
        raise ValueError("not a copy")

    def _new_chance(self) -> Any:
        """Return the generators' state, if the test has seeded or used them since it was sent."""
        state = server.chance_state() if self._shares_chance else None
        before, self._chance = self._chance, pickle.dumps(state)
        return state if before != self._chance else None

    def _pickled(self, request: Any) -> bytes:
        class Sender(Pickler):  # type: ignore[misc]
            def persistent_id(self, item: Any) -> int | None:
                if item is call_from_test:  # in a function that the test passes in
                    return server.CALL
                return vars(item)["_Proxy__number"] if type(item) is Proxy else None

        Sender(buffer := io.BytesIO()).dump(request)
        return buffer.getvalue()

    def _resolve(self, given: list[Any], tag: str, items: list[Any]) -> Any:
        match tag, *items:
            case "argument", int(at):
                return given[at]
            case "object", int(number):
                return self._known.setdefault(number, Proxy(self, number))
            case "error type", str(own), *_:
                return self._known.setdefault(own, _error_type(items))
        raise ValueError("not a copy")


class Proxy:
    """Stands for an object that stays in the notebook's process."""

    __array_priority__ = 100  # so that `array == proxy` is ours to decide, too

    def __init__(self, connection: Connection, number: int) -> None:
        vars(self).update(_Proxy__connection=connection, _Proxy__number=number)

    def __getattr__(self, name: str) -> Any:
        special = name.startswith("__") and name not in SPECIAL_ATTRIBUTES
        if (special or name == "equals") and name not in _connection(self).defined:
            raise AttributeError(f"your object has no `{name}` that a test can use")
        return ask(getattr, self, name)

    def __contains__(self, item: Any) -> bool:
        if "__contains__" in _connection(self).defined:
            return bool(ask(operator.contains, self, item))
        data = _data(self)
        return item in (iter(self) if data is self else data)

    def __iter__(self) -> Any:
        remote = ask(iter, self)
        while True:
            try:
                yield ask(next, remote)
            except StopIteration:
                return

    def __hash__(self) -> int:
        if "__hash__" in _connection(self).defined:
            return int(ask(hash, self))
        return id(self) if (data := _data(self)) is self else hash(data)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        if (data := _data(self)) is self:
            raise TypeError(
                f"your answer is not a number or an array, or is far too large. {IS_PROXY}"
            )
        return np.asarray(data, dtype)


def ask(function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """Call a function here, or in the notebook's process if an argument is a proxy."""
    proxy = next((each for each in args if type(each) is Proxy), None)
    call = partial(_connection(proxy).ask, function) if proxy is not None else function
    return call(*args, **options)


def _connection(proxy: Proxy) -> Connection:
    return vars(proxy)["_Proxy__connection"]  # type: ignore[no-any-return]


def _data(value: Any) -> Any:
    if type(value) is not Proxy:
        return value
    return value if type(data := ask(server.as_data, value)) is Proxy else data


def _operator(name: str, reflected: bool = False) -> Callable[[Proxy, Any], Any]:
    apply = getattr(operator, f"__{name}__")
    # One comparison gives the others, as with `functools.total_ordering`.
    kin = COMPARISONS[:2] if name in COMPARISONS[:2] else COMPARISONS[2:]
    methods = {f"__{each}__" for each in (kin if name in COMPARISONS else (name, f"r{name}"))}

    def method(self: Proxy, other: Any) -> Any:
        pair = (other, self) if reflected else (self, other)
        if not methods.isdisjoint(_connection(self).defined):
            if not _equals_too_much(self, other):
                return ask(apply, *pair)
            if name in COMPARISONS[:2]:
                raise TypeError(f"your `==` is also true for wrong values. {IS_PROXY}")
        left, right = map(_data, pair)
        if Proxy not in (type(left), type(right)):
            return apply(left, right)
        if name in COMPARISONS[:2]:
            same = self is other or (isinstance(other, type) and ask(operator.is_, *pair) is True)
            return same == (name == "eq")
        if name in ARITHMETIC and type(other) is Proxy:
            return ask(apply, *pair)
        raise TypeError(f"`{name}` needs standard data, such as a number. {IS_PROXY}")

    return method


def _equals_too_much(proxy: Proxy, expected: Any) -> bool:
    """Whether an object says that it equals anything, or any value of the expected type."""

    def equals(value: Any) -> bool:
        try:
            return bool(ask(operator.eq, proxy, value))
        except Exception:  # an `__eq__` that expects its own class
            return False

    # Two wrong values, since a right `__eq__` may have a tolerance, or ignore some characters.
    wrong: list[Any] = []
    expected = expected.item() if isinstance(expected, np.generic) else expected  # or it overflows
    if isinstance(expected, (int, float)):
        wrong = [expected + 1, expected * -3 - 1009]
    elif type(expected) in (str, list, tuple):
        wrong = [type(expected)("x1") + expected, type(expected)("2y")]
    return equals(object()) or (bool(wrong) and all(map(equals, wrong)))


def _forwarding(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **options: ask(function, *args, **options)


for _name in (*COMPARISONS, *ARITHMETIC):
    setattr(Proxy, f"__{_name}__", _operator(_name))
for _name in ARITHMETIC:
    setattr(Proxy, f"__r{_name}__", _operator(_name, reflected=True))
for _function in (
    *(
        setattr,
        delattr,
        len,
        next,
        bool,
        str,
        repr,
        format,
        int,
        float,
        abs,
        round,
        dir,
        server.call,
    ),
    *(operator.getitem, operator.setitem, operator.delitem, operator.neg, operator.index),
):
    setattr(Proxy, f"__{_function.__name__}__", _forwarding(_function))


def call_from_test(function: Any, /, *args: Any, **options: Any) -> Any:
    """Make a test's call. One that examines an object is made where the object is."""
    if type(function) is Proxy or type(args[0]) is not Proxy:
        return function(*args, **options)
    library = str(getattr(function, "__module__", "")).partition(".")[0]
    # With no second argument, there is no expected value to give away.
    examines = len(args) == 1 and not options and (function in EXAMINING or library in LIBRARIES)
    is_remote = examines or function in (isinstance, issubclass)
    return ask(function, *args) if is_remote else function(*args, **options)


def _error_type(ancestors: list[Any]) -> type[Exception]:
    """Find an error's class among those that are loaded here, or make one with its name."""
    for at, ancestor in enumerate(ancestors):
        module, _, name = ancestor.partition(" ")
        found = vars(sys.modules[module]).get(name) if module in sys.modules else None
        if isinstance(found, type) and issubclass(found, Exception) and module != "__main__":
            return type(ancestors[0].partition(" ")[2], (found,), {}) if at else found
    return RuntimeError


def _change_in_place(ours: Any, theirs: Any) -> None:
    if type(ours) is not type(theirs):
        return
    if isinstance(ours, (dict, set)):
        ours.clear()
        ours.update(theirs)
    elif isinstance(ours, list):
        ours[:] = theirs
    elif isinstance(ours, np.ndarray):
        ours[...] = theirs
    elif hasattr(type(ours), "_update_inplace"):  # what pandas's own `inplace=True` calls
        ours._update_inplace(theirs)


def _size(node: Any) -> int:
    if isinstance(node, list):
        return 60 + sum(map(_size, node))
    return int(node.nbytes) if isinstance(node, np.ndarray) else 30 + len(str(node))
