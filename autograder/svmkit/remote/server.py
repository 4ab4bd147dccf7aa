"""Make the calls that a test asks for, beside the notebook's objects. Nothing here is trusted."""

import dataclasses
import io
import itertools
import numbers
import pickle
import random
from collections.abc import Callable, Mapping, Sequence, Set, ValuesView
from contextlib import redirect_stdout, suppress
from typing import Any

import numpy as np

from svmkit.remote.copies import SIMPLE, Copier, TooLarge
from svmkit.values import failing_line

# With some names after it, this is what an ordinary otter test reads: the notebook's own objects.
NAMESPACE = "objects of "
NAMES, CALL = 0, 1  # the numbers of two objects that every request can refer to
MAX_PRINTED = 100_000
_numbers = itertools.count()
# The first copy of each snapshot that a test used: later tests go on from the state that it has.
_in_use: dict[int, "Server"] = {}


def look_up(names: dict[str, Any], name: str) -> Any:
    """Return what a test reads under this name."""
    is_namespace = name.startswith(NAMESPACE)
    return Server(names, name.removeprefix(NAMESPACE).split()) if is_namespace else names.get(name)


class Server:
    def __init__(self, names: dict[str, Any], wanted: list[str]) -> None:
        # A checkpoint copies the global names that a function uses.
        self._holder, self._number = eval(f"lambda: [{', '.join(wanted)}]", names), next(_numbers)
        self._objects: dict[int, Any] = {}

    def __call__(self, request: bytes) -> list[Any]:
        try:
            return _in_use.setdefault(self._number, self)._answer(request)
        except Exception as error:  # in reading the request, or in copying the result
            return [None, self._describe((type(error), str(error)[:400], "")), "", None, False]

    def _answer(self, request: bytes) -> list[Any]:
        """Return the result, the error, what was printed, the changed arguments and if it drew."""
        objects = self._objects
        objects.update({NAMES: self._holder.__globals__, CALL: call})

        class Loader(pickle.Unpickler):
            def persistent_load(self, number: int) -> Any:
                return objects[number]

        function, args, options, chance = Loader(io.BytesIO(request)).load()
        if chance:
            random.setstate(chance[0])
            np.random.set_state(chance[1])
        state, printed = chance and pickle.dumps(chance_state()), io.StringIO()
        given = [*args, *options.values()]
        before = [_contents(each) for each in given[1:]]  # the first is the object that is used
        result = error = None
        try:
            with redirect_stdout(printed):
                result = function(*args, **options)
        except BaseException as raised:
            error = type(raised), str(raised)[:400], failing_line(raised)
        changed = {at: given[at] for at, old in enumerate(before, 1) if old != _contents(given[at])}
        same = [at for at, old in enumerate(before, 1) if old and given[at] is result]
        return [
            ["argument", same[0]] if same else self._describe(result),
            self._describe(error),
            printed.getvalue()[:MAX_PRINTED],
            self._describe(changed),
            bool(chance) and state != pickle.dumps(chance_state()),
        ]

    def _describe(self, value: Any) -> Any:
        try:
            return Copier(self._refer).describe(value)
        except TooLarge:
            return self._refer(value)

    def _refer(self, value: Any) -> list[Any]:
        if isinstance(value, type) and issubclass(value, BaseException):
            return ["error type", *(f"{each.__module__} {each.__name__}" for each in value.__mro__)]
        self._objects[id(value)] = value
        return ["object", id(value)]


def chance_state() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state()


def _contents(value: Any) -> bytes:
    """Return bytes that change when data that the test passed in is changed in place."""
    if type(value).__name__ in ("list", "dict", "set", "ndarray", "DataFrame", "Series"):
        with suppress(Exception):
            return pickle.dumps(value)
    return b""


def call(function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    return function(*args, **options)


def as_data(value: Any) -> Any:
    """Convert an object to the standard data that it stands for, if there is any."""
    conversions: list[tuple[Any, Callable[[Any], Any]]] = [
        (np.dtype, str),
        (str, str.__str__),
        (numbers.Integral, int),
        (tuple, tuple),
        (Mapping, dict),
        (Set, set),
        ((Sequence, ValuesView), list),
    ]
    for kind, convert in conversions:
        if isinstance(value, kind):
            return convert(value)
    if isinstance(value, type) or type(value) in SIMPLE:
        return value
    if dataclasses.is_dataclass(type(value)):
        return type(value).__qualname__, dataclasses.astuple(value)
    if hasattr(type(value), "__array__"):
        return np.asarray(value)
    return float(value) if hasattr(type(value), "__float__") else value
