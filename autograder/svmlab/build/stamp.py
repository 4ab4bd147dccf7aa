"""Hash a notebook's data, in a way that gives the same result on every machine."""

import json
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from svmkit.lesson import Materials
from svmkit.run import encoding
from svmkit.values import Frame, Model, Series, describe_error, freeze
from svmlab.build.masters import Master
from svmlab.errors import UsageError, authors_line
from svmlab.files import digest
from svmlab.model.assignment import SHORT_STAMP

Change = Callable[[Any], Any]  # to a float, or an array of floats

DECIMALS = 8  # the last bits of a computed float depend on the CPU


def data_stamp(master: Master) -> str:
    """Return the hash in a hand-out's stamp, which tells its edition from others."""
    rounded, exact = _pool_parts(master.folder, master.seeds[:1], _rounded, lambda floats: floats)
    if [rounded] != _pool_parts(master.folder, master.seeds[:1], _rounded):
        raise UsageError(
            f"{master.folder / 'lesson.py'}: `make_data` gives other data each time. "
            "Draw from `np.random.RandomState(seed)`."
        )
    start, edition = str(master.seeds), master.settings.edition
    if not edition and rounded == exact:
        return digest([start, *rounded])[:SHORT_STAMP]  # as in every earlier hand-out
    return digest([start, *rounded, edition])[: SHORT_STAMP + 4]


def pool_hash(folder: Path, seeds: list[int]) -> str:
    """Hash the data of every variant."""
    return digest([str(seeds), *_pool_parts(folder, seeds, _rounded)[0]])


def _pool_parts(folder: Path, seeds: list[int], *changes: Change) -> list[list[bytes]]:
    """Return the bytes to hash, once for each way of changing the floats."""
    try:
        materials = Materials(folder, seeds)
        pool = [freeze(vars(materials.data(seed))) for seed in seeds]
        return [[part for data in pool for part in _parts(data, change)] for change in changes]
    except Exception as error:
        said = (
            f"{folder}.ipynb: `make_data` in its lesson.py gave no dict. {describe_error(error)}."
        )
        raise UsageError(said + authors_line(traceback.format_exc())) from None


def _rounded(floats: Any) -> Any:
    near = np.round(floats, DECIMALS)
    return np.where(near == floats, floats, near + 0.0)  # noise near 0 has either sign


def _parts(data: Any, change: Change) -> list[bytes]:
    def in_arrays(value: Any) -> Any:
        match value:
            case np.ndarray() if value.dtype.kind == "f":
                return change(value)
            case list():
                return list(map(in_arrays, value))
            case dict():
                return {key: in_arrays(item) for key, item in value.items()}
            case Series() | Frame() | Model():
                return replace(value, **in_arrays(vars(value)))
        return value

    packed = encoding.pack(in_arrays(data), lambda invoke: 0)
    tree = json.loads(packed.tree, parse_float=lambda text: float(change(float(text))))
    return [msgspec.msgpack.encode(tree), packed.arrays]
