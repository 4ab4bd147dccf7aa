"""Each large file is collected by a process of its own, which may use 300 MB and 20 CPU seconds."""

import gzip
import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from intake.samples import ONE, SOLVED, answer, cells, code, find, hand_in, lay_out, saved, zipped
from svmlab.intake import limits
from svmlab.intake.limits import MB

CAPPED = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from intake.samples import hand_in
handin = hand_in(pathlib.Path(sys.argv[1]), {})
print(json.dumps([list(handin.notebooks), handin.problems[0]]))
"""


def filled(cell, filler, size=99 * MB):
    """A solved notebook with one more cell, in which HERE stands for a great deal."""
    return saved([*cells(), cell]).replace(b'"HERE"', filler * (size // len(filler)) + b"0")


def long_string(cell, start=b""):
    return saved([*cells(), cell]).replace(b"HERE", start + b"A" * (99 * MB))


def claiming_gigabytes():
    content = bytearray(zipped({"a.ipynb": bytes(MB)}))
    size_at = content.index(b"PK\1\2") + 24
    content[size_at : size_at + 4] = (4_000 * MB).to_bytes(4, "little")
    return content


def vast_index():
    whole = zipped({"a": b""}, zipfile.ZIP_STORED)
    start, end = whole.index(b"PK\1\2"), whole.index(b"PK\5\6")
    index = whole[start:end] * 1_000_000
    tail = whole[end : end + 12] + len(index).to_bytes(4, "little") + whole[end + 16 :]
    return whole[:start] + index + tail


def tar_bomb(kind):
    header = tarfile.TarInfo("a.ipynb")
    header.type, header.size = kind, 2_000 * MB
    return gzip.compress(header.tobuf(tarfile.GNU_FORMAT)) + gzip.compress(bytes(MB)) * 2_000


READ = f"{ONE} is read"
LARGE = {
    "pictures": (lambda: long_string(code("", outputs=["HERE"])), READ),
    "tiny outputs and NaN": (
        lambda: filled(code("", outputs=[1e999, "HERE"]), b"[],", 30 * MB),
        READ,
    ),
    "a long id": (lambda: long_string(code("", id="HERE"), "😀".encode()), READ),
    "past the size": (lambda: filled(code("", outputs=["HERE"]), b"0,", 101 * MB), "is 100 MB"),
    "tiny cells": (lambda: filled("HERE", b"{},"), "limit is 5,000"),
    "tiny lines": (lambda: filled(code(["HERE"]), b'"",'), "limit is 2 MB"),
    "a long cell": (lambda: long_string(code("HERE"), "😀".encode()), "limit is 2 MB"),
    "zip bomb": (claiming_gigabytes, "limit is 1,000 MB"),
    "zip index": (vast_index, "too many files"),
    "tar bomb": (lambda: tar_bomb(tarfile.REGTYPE), "limit is 1,000 MB"),
    "tar name": (lambda: tar_bomb(tarfile.GNUTYPE_LONGNAME), "too many files"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap that is enforced")
@pytest.mark.parametrize(("make", "expected"), LARGE.values(), ids=LARGE)
def test_a_large_file_is_read_or_refused_in_little_memory(tmp_path, make, expected):
    file = lay_out(tmp_path / "student", {"hw.ipynb": make()}) / "hw.ipynb"
    run = subprocess.run(
        [sys.executable, "-c", CAPPED, tmp_path],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    file.unlink()
    assert run.returncode == 0, run.stderr
    notebooks, problem = json.loads(run.stdout)
    assert expected in (READ if notebooks == [ONE] else problem)


def test_archives_nest_as_deep_as_the_limit_and_no_deeper(tmp_path):
    files = SOLVED
    for _ in range(limits.ARCHIVE_DEPTH):
        files = {"a.zip": zipped(files)}
    assert answer(hand_in(tmp_path / "at", files)) == "1"
    assert "nested too deeply" in hand_in(tmp_path / "past", {"a.zip": zipped(files)}).problems[0]


@pytest.mark.parametrize(("folder", "refused"), [("data", True), ("env/site-packages", False)])
def test_too_many_files_are_refused_but_litter_does_not_count(tmp_path, folder, refused):
    many = {f"{folder}/{number}": b"" for number in range(limits.FILES)}
    problems = hand_in(tmp_path, {"a.zip": zipped(SOLVED | many)}).problems
    assert any("limit is 5,000" in problem for problem in problems) == refused


@pytest.mark.parametrize("name", ["a/" * 30_000 + "x.ipynb", "a_" * 30_000 + ".ipynb"], ids="ab")
def test_an_endless_path_is_refused(tmp_path, name):
    files = {"a.zip": zipped({name: b""})}
    assert "holds a path of more than" in hand_in(tmp_path, files).problems[0]
    assert [one.students[0].id for one in find(tmp_path, tmp_path / "student/a.zip")] == ["a"]


def test_notebooks_past_the_limit_are_named(tmp_path):
    files = {f"{number:03}.ipynb": saved(cells()) for number in range(limits.NOTEBOOKS + 1)}
    assert hand_in(tmp_path, files).problems[0].startswith("100.ipynb was not read")


def test_one_students_bomb_does_not_stop_a_download(tmp_path):
    files = {"ana_1_10_hw.zip": bytes(claiming_gigabytes()), "ben_2_11_hw.zip": zipped(SOLVED)}
    found = find(tmp_path, lay_out(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert [(one.students[0].id, len(one.uploads)) for one in found] == [("1", 1), ("2", 1)]


def test_intake_imports_no_heavy_library():
    script = "import sys, svmlab.intake.discover, svmlab.intake.handin; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "pandas", "nbformat"}.isdisjoint(modules)
