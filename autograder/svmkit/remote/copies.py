"""Copy standard data with its exact types, by way of the plain lists that `run.encoding` sends.

`rebuild` reads untrusted data. It makes only the types that are listed here.
"""

import datetime
import math
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

MAX_DEPTH = 12
MAX_TEXT, MAX_ARRAYS = 1_500_000, 6 * 2**20  # bytes; a reply has a little more room
ITEM_BYTES = 30
COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
DAY, TIME = ("year", "month", "day"), ("hour", "minute", "second", "microsecond")
# Each is made again by calling its type with these parts.
SIMPLE: dict[type, Callable[[Any], tuple[Any, ...]]] = {
    complex: attrgetter("real", "imag"),
    Fraction: attrgetter("numerator", "denominator"),
    Decimal: lambda number: (str(number),),
    datetime.date: attrgetter(*DAY),
    datetime.time: attrgetter(*TIME, "tzinfo"),
    datetime.timezone: lambda zone: zone.__getinitargs__(),
    ZoneInfo: lambda zone: (zone.key,),  # it reads no file but the system's own zones
    datetime.timedelta: attrgetter("days", "seconds", "microseconds"),
}
SIMPLE_BY_NAME = {kind.__name__: kind for kind in SIMPLE}
NUMPY_TYPE = re.compile(r"[<>|][biufcmMSU]\d{0,4}(\[\w+\])?")
# With no time zone as text: pandas would take "dateutil/..." for the path of a file.
PANDAS_TYPE = re.compile(
    r"U?Int\d+|Float\d+|boolean|str|string|object|(interval|period)\[[\w ,-]+\]"
)
FREQUENCY = re.compile(r"-?\d{0,4}[A-Za-z]+(-\w+)?")
SPARSE_TYPE = re.compile(r"(csr|csc|coo)_(matrix|array)")
MAX_SPARSE_CELLS = 10**8  # a test may make it dense


class TooLarge(Exception):
    pass


class Copier:
    """Describes one value. `refer` describes an object that has to stay where it is."""

    def __init__(self, refer: Callable[[Any], list[Any]]) -> None:
        self._refer, self._text, self._arrays = refer, 0, 0

    def describe(self, value: Any, depth: int = 0) -> Any:
        def parts(tag: str, *items: Any) -> list[Any]:
            return [tag, *(self.describe(item, depth + 1) for item in items)]

        kind, pandas = type(value), sys.modules.get("pandas")
        self._text += ITEM_BYTES + (len(value.encode()) if kind is str else 0)
        if self._text > MAX_TEXT:
            raise TooLarge
        if value is None or kind in (bool, float, str) or (kind is int and abs(value) < 2**63):
            return value
        if depth > MAX_DEPTH:
            return self._refer(value)
        if value is ...:
            return ["..."]
        if kind is int:
            return parts("int", hex(value))
        if kind is bytes:
            return parts("bytes", value.hex())
        if kind in COLLECTIONS.values():
            return parts(kind.__name__, *value)
        if kind is dict:
            return parts("dict", *value, *value.values())
        if kind in SIMPLE:
            return parts(kind.__name__, *SIMPLE[kind](value))
        if kind is datetime.datetime:
            return parts("datetime", value.date(), value.time(), _zone(value), value.fold)
        if kind is re.Pattern:
            return parts("pattern", value.pattern, value.flags)
        if kind.__module__.startswith("scipy") and SPARSE_TYPE.fullmatch(kind.__name__):
            if math.prod(value.shape) > MAX_SPARSE_CELLS:
                raise TooLarge
            listed = value.tocoo()
            return parts("sparse", kind.__name__, value.shape, listed.data, listed.row, listed.col)
        if isinstance(value, np.generic) and value.dtype.kind in "biuf":
            return parts("number", value.dtype.str, value.item())
        if kind is np.ndarray and value.dtype == object:
            return parts("objects", value.shape, *value.flat)
        if (kind is np.ndarray or isinstance(value, np.generic)) and value.dtype.kind != "V":
            return [*parts("array", value.dtype.str, value.shape), self._words(value)]
        if pandas and kind.__module__.startswith("pandas") and (found := _of_pandas(value, pandas)):
            return parts(*found)
        return self._refer(value)

    def _words(self, array: Any) -> np.ndarray:
        self._arrays += array.nbytes
        if self._arrays > MAX_ARRAYS:
            raise TooLarge
        return np.frombuffer(array.tobytes() + bytes(-array.nbytes % 8), np.int64)


def _zone(moment: Any) -> datetime.tzinfo | None:
    """Return a moment's time zone as the standard library's, if it is pytz's or dateutil's."""
    zone = moment.tzinfo
    if zone is None or type(zone) in SIMPLE:
        return zone  # type: ignore[no-any-return]
    name = getattr(zone, "zone", None) or getattr(zone, "_filename", "").rpartition("zoneinfo/")[2]
    with suppress(KeyError, ValueError, OSError):
        if moment.astimezone(named := ZoneInfo(name)).utcoffset() == moment.utcoffset():
            return named
    return datetime.timezone(moment.utcoffset())


def _of_pandas(value: Any, pd: Any) -> tuple[Any, ...]:
    def values(column: Any) -> Any:
        return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array

    if value is pd.NA or value is pd.NaT:
        return ("missing", value is pd.NA)
    match value:
        case pd.DataFrame():
            return ("frame", value.index, value.columns, *(values(c) for _, c in value.items()))
        case pd.Series():
            return ("series", value.index, values(value), value.name)
        case pd.RangeIndex():
            return ("range index", value.start, value.stop, value.step, value.name)
        case pd.DatetimeIndex() | pd.TimedeltaIndex() if (
            FREQUENCY.fullmatch(value.freqstr or "") and value.freq == value.freqstr
        ):
            return ("regular index", type(value)(value, freq=None), value.freqstr)
        case pd.Index():
            levels = (values(value.get_level_values(at)) for at in range(value.nlevels))
            return ("index", list(value.names), *levels)
        case pd.arrays.DatetimeArray():
            first = [*value.dropna()[:1], pd.Timestamp(0, tz=value.tz)][0]
            return ("moments", value.to_numpy(f"datetime64[{value.unit}]"), _zone(first))
        case pd.Categorical():
            return ("categorical", value.codes, value.categories, value.ordered)
        case pd.api.extensions.ExtensionArray():
            codes, distinct = value.factorize()
            dtype = str(value.dtype) if PANDAS_TYPE.fullmatch(str(value.dtype)) else "object"
            return ("extension", dtype, codes.astype(np.int32), list(distinct))
        case pd.Timestamp():
            return ("moments", value.to_datetime64(), _zone(value))
        case pd.Timedelta():
            return ("Timedelta", value.to_timedelta64())
        case pd.Period():
            return ("Period", str(value), value.freqstr)
        case pd.Interval():
            return ("Interval", value.left, value.right, value.closed)
    return ()


def rebuild(node: Any, resolve: Callable[[str, list[Any]], Any]) -> Any:
    """Make the value that was described. `resolve` makes what `refer` described."""
    if not isinstance(node, list):
        if not isinstance(node, (type(None), int, float, str, np.ndarray)):
            raise ValueError("not a copy")
        return node
    tag, *items = (node[0], *(rebuild(item, resolve) for item in node[1:]))
    match tag, *items:
        case ["..."]:
            return ...
        case "int", str(digits):
            return int(digits, 16)
        case "bytes", str(digits):
            return bytes.fromhex(digits)
        case "datetime", day, time, zone, fold:
            return datetime.datetime.combine(day, time, zone).replace(fold=fold)
        case "pattern", str() | bytes() as text, int(flags):
            return re.compile(text, flags)
        case "sparse", str(kind), tuple(shape), data, rows, columns if SPARSE_TYPE.fullmatch(kind):
            from scipy import sparse

            listed = sparse.coo_array((data, (rows, columns)), _bounded(shape, MAX_SPARSE_CELLS))
            return getattr(sparse, kind)(listed)
        case "dict", *_:
            return dict(zip(items[: len(items) // 2], items[len(items) // 2 :], strict=True))
        case "number", str(dtype), int() | float() as number if dtype[1:2] in "biuf":
            return _dtype(dtype).type(number)
        case "objects", tuple(shape), *objects:
            return np.fromiter(objects, object, len(objects)).reshape(_bounded(shape))
        case "array", str(dtype), tuple(shape), np.ndarray() as words if words.dtype == np.int64:
            flat = np.frombuffer(words.tobytes(), _dtype(dtype), math.prod(_bounded(shape)))
            return flat.reshape(shape).copy()[()]
        case (("object" | "error type" | "argument"), *_):
            return resolve(tag, items)
    if tag in COLLECTIONS:
        return COLLECTIONS[tag](items)
    return SIMPLE_BY_NAME[tag](*items) if tag in SIMPLE_BY_NAME else _to_pandas(tag, items)


def _to_pandas(tag: str, items: list[Any]) -> Any:
    import pandas as pd

    def column(values: Any) -> Any:
        return pd.Series(values, dtype=values.dtype)

    match tag, *items:
        case "missing", is_na:
            return pd.NA if is_na else pd.NaT
        case "frame", pd.Index() as index, pd.Index() as names, *columns:
            frame = pd.DataFrame(dict(enumerate(map(column, columns))), range(len(index)))
            return frame.set_axis(index).set_axis(names, axis=1)
        case "series", pd.Index() as index, values, name:
            return pd.Series(values, index, column(values).dtype, name)
        case "range index", int(start), int(stop), int(step), name:
            _bounded((len(numbers := range(start, stop, step)),))
            return pd.RangeIndex(numbers, name=name)
        case "regular index", pd.Index() as index, str(freq) if FREQUENCY.fullmatch(freq):
            return type(index)(index, freq=freq)
        case "moments", np.ndarray() | np.datetime64() as utc, datetime.tzinfo() | None as zone:
            moments = pd.array(utc) if utc.ndim else pd.Timestamp(utc)
            return moments.tz_localize("UTC").tz_convert(zone)
        case "index", [name], values:
            return pd.Index(values, column(values).dtype, name=name, tupleize_cols=False)
        case "index", list(names), *levels:
            return pd.MultiIndex.from_arrays(levels, names=names)
        case "categorical", codes, pd.Index() as categories, bool(ordered):
            return pd.Categorical.from_codes(codes, categories, ordered)
        case "extension", str(dtype), codes, list(distinct) if PANDAS_TYPE.fullmatch(dtype):
            return pd.array(distinct, dtype).take(codes, allow_fill=True)
        case ("Timedelta", np.timedelta64()) | ("Period", str(), str()) | ("Interval", _, _, _):
            return getattr(pd, tag)(*items)
    raise ValueError("not a copy")


def _dtype(text: str) -> np.dtype[Any]:
    if not NUMPY_TYPE.fullmatch(text):  # an array of objects would be read as addresses
        raise ValueError("not a copy")
    return np.dtype(text)


def _bounded(shape: tuple[Any, ...], most: int = MAX_ARRAYS) -> tuple[int, ...]:
    """Refuse a huge shape, which an empty array can claim in a few bytes."""
    whole = all(type(size) is int and size >= 0 for size in shape)
    if not whole or math.prod(max(size, 1) for size in shape) > most:
        raise ValueError("not a copy")
    return shape
