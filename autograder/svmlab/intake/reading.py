"""Read a notebook's cells from untrusted bytes.

Every field is first taken as `Raw`, a view of the file's bytes, and measured before it is decoded.
Outputs are only searched. So reading costs about the size of the file, whatever it holds.
"""

import codecs
import itertools
import re
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Raw

from svmkit.cells import Cell
from svmkit.notes import LOOKS
from svmlab.intake import limits
from svmlab.intake.archives import too_large
from svmlab.intake.formats import UPLOAD_THE_NOTEBOOK, describe, first_bytes
from svmlab.intake.limits import Unusable, megabytes
from svmlab.model.student_notebook import StudentNotebook

_HEAD = 1 << 16
_NULL = Raw(b"null")
_SAVE_AGAIN = "Open your notebook, save it, and upload it again."
_SHORTEN = "Remove what the questions do not need, and upload it again."
# Colab keeps a picture pasted into a text cell inside the cell's source.
_PASTED_PICTURE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=]{1000,}")
_ERROR_OUTPUT = re.compile(rb'"output_type": *"error"')
_PASSED_CHECK = re.compile(LOOKS["correct"][0].partition(" ")[2].encode())
# Python writes these, so Jupyter opens them, but they are not JSON: NaN and Infinity outside a
# string, and half of a surrogate pair. Each pattern runs up to the next one.
_NOT_JSON = [
    (re.compile(rb'(?:[^"NI]++|"(?:[^"\\]++|\\.)*+")*+(NaN|Infinity)'), b"0"),
    (
        re.compile(
            rb"(?:[^\\]++|\\[^u]|\\u(?![dD][89a-fA-F])|\\u[dD][89abAB]..\\u[dD][c-fC-F])*+\\u(....)"
        ),
        b"fffd",
    ),
]


class _File(msgspec.Struct):
    cells: Raw
    metadata: Raw = _NULL


class _Cell(msgspec.Struct):
    cell_type: Raw = _NULL
    source: Raw = _NULL
    id: Raw = _NULL
    execution_count: Raw = _NULL
    outputs: Raw = _NULL


class _Language(msgspec.Struct):
    version: Raw = _NULL


class _Metadata(msgspec.Struct):
    language_info: _Language


def head_of(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(_HEAD)


def read_notebook(name: str, path: str) -> StudentNotebook:
    """Read a notebook file, or raise `Unusable` with what the file is instead."""
    head = head_of(path)
    if not first_bytes(head).startswith(b"{"):
        raise Unusable(describe(name, head))
    size = Path(path).stat().st_size
    if size > limits.NOTEBOOK_BYTES:
        raise Unusable(too_large(size, limits.NOTEBOOK_BYTES))
    data = bytearray(size)
    with Path(path).open("rb") as file:
        file.readinto(data)
    if data.startswith(codecs.BOM_UTF8):
        data[:3] = b"   "
    try:
        saved = _decode(data)
        return StudentNotebook(name, _cells(saved.cells), _python(saved.metadata), path=path)
    except msgspec.ValidationError:
        raise Unusable(f"is JSON, but not a notebook. {UPLOAD_THE_NOTEBOOK}") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        fault = "is cut off before its end" if "truncated" in str(error) else "is damaged"
        raise Unusable(f"{fault}, so it cannot be read. {_SAVE_AGAIN}") from None


def _decode(data: bytearray) -> _File:
    try:
        return msgspec.json.decode(data, type=_File)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError:
        _repair(data)
        return msgspec.json.decode(data, type=_File)


def _repair(data: bytearray) -> None:
    """Overwrite what is not JSON, in place."""
    for pattern, filler in _NOT_JSON:
        position = 0
        for _ in range(limits.REPAIRS):
            if not (found := pattern.match(data, position)):
                break
            start, position = found.span(1)
            data[start:position] = filler.ljust(position - start)


def _cells(raw: Raw) -> list[Cell]:
    count = itertools.count(1)

    # msgspec checks a list's length only when it has built the whole list.
    class Counted(_Cell):
        def __post_init__(self) -> None:
            if next(count) > limits.CELLS:
                raise Unusable(f"has too many cells: the limit is {limits.CELLS:,}. {_SHORTEN}")

    cells = []
    room = limits.SOURCE_BYTES
    for cell in msgspec.json.decode(raw, type=list[Counted]):
        kind = _word(cell.cell_type)
        source = memoryview(cell.source)
        if kind == "markdown" and _PASTED_PICTURE.search(source):
            source = memoryview(_PASTED_PICTURE.sub(b"", source))
        room -= len(source)
        if room < 0:
            limit = megabytes(limits.SOURCE_BYTES)
            raise Unusable(f"has too much text in its cells: the limit is {limit}. {_SHORTEN}")
        kind = kind if kind in ("code", "markdown") else "raw"
        run = _count(cell.execution_count), _shown(cell.outputs)
        cells.append(Cell(kind, _text(source), _word(cell.id), *run))
    return cells


def _text(source: memoryview) -> str:
    saved: str | list[str] | None = msgspec.json.decode(
        str(source, "utf-8", "replace"), type=str | list[str] | None
    )
    text = saved if isinstance(saved, str) else "".join(saved or [])
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _count(raw: Raw) -> int:
    return int(bytes(raw)) if len(raw) < 10 and bytes(raw).isdigit() else 0


def _shown(outputs: Raw) -> Literal["", "error", "passed check"]:
    if _ERROR_OUTPUT.search(memoryview(outputs)):
        return "error"
    return "passed check" if _PASSED_CHECK.search(memoryview(outputs)) else ""


def _word(raw: Raw) -> str:
    """A short string, or nothing if the value is anything else."""
    if len(raw) > 200 or not bytes(raw).startswith(b'"'):
        return ""
    return msgspec.json.decode(str(raw, "utf-8", "replace"), type=str)


def _python(metadata: Raw) -> str:
    try:
        return _word(msgspec.json.decode(metadata, type=_Metadata).language_info.version)
    except (msgspec.DecodeError, UnicodeError):
        return ""
