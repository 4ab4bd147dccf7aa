import os
import unicodedata

import pytest

from intake.samples import (
    ONE,
    PRACTICE,
    SOLVED,
    TWO,
    answer,
    find,
    kinds,
    lay_out,
    notebook,
    tarred,
    within,
    zipped,
)
from svmlab.errors import UsageError
from svmlab.files import read_tree
from svmlab.intake.handin import collect
from svmlab.intake.tree import uploads_in

FIRST, SECOND = notebook(ONE), notebook(TWO)
CLASS = within("ana/", SOLVED) | within("007/hw/", SOLVED) | {"empty/": b""}


def counts(tmp_path, *paths):
    """Each student's id, with the number of the assignment's notebooks found for them."""
    return {
        student.id: len(collect(submission, PRACTICE, tmp_path / "scratch").notebooks)
        for submission in find(tmp_path, *paths)
        for student in submission.students
    }


LAYOUTS = {
    "a folder each": (CLASS | {"roster.csv": b""}, {"007": 2, "ana": 2, "empty": 0}),
    "wrapped": (within("week3/", CLASS), {"007": 2, "ana": 2, "empty": 0}),
    "a zip each": (
        {"ana.zip": zipped(SOLVED), "ben.tar.gz": tarred(SOLVED), "cy.zip": b""},
        {"ana": 2, "ben": 2, "cy": 0},
    ),
    "mixed": (
        within("ana/", SOLVED) | {"ben.zip": zipped(SOLVED), "cy.ipynb": FIRST},
        {"ana": 2, "ben": 2, "cy": 1},
    ),
    "a folder and a file": (within("ana/", SOLVED) | {"cy.ipynb": FIRST}, {"ana": 2, "cy": 1}),
    "folders with different notebooks": (
        {"ana/a.ipynb": FIRST, "ben/b.ipynb": SECOND},
        {"ana": 1, "ben": 1},
    ),
    "one set": (SOLVED | {"data/rows.csv": b"", "old/x.ipynb": FIRST}, {"top": 2}),
    "one set, renamed": ({"mine.ipynb": FIRST, "sweep fixed.ipynb": SECOND}, {"top": 2}),
    "one set and a spare": (SOLVED | {f"{ONE} (1).ipynb": notebook(value=2)}, {"top": 2}),
    "one set, one broken": ({f"{ONE}.ipynb": FIRST, f"{TWO}.ipynb": b""}, {"top": 1}),
    "one set in a folder": (within("practice/", SOLVED), {"top": 2}),
    "one set, zipped singly": (
        {f"{ONE}_2027_01_02T10_11_12_131415.zip": zipped({"a": FIRST}), f"{TWO}.ipynb": SECOND},
        {"top": 2},
    ),
    "copies": (
        {"ana.ipynb": FIRST, "ben.ipynb": FIRST, "ben.pdf": b"", "cy.pdf": b"", "di.ipynb": b""},
        {"ana": 1, "ben": 1, "cy": 0, "di": 0},
    ),
    "copies, one broken": ({"ana.ipynb": FIRST, "ben.ipynb": b"{"}, {"ana": 1, "ben": 0}),
    "signed sets": (
        within("ana_", SOLVED) | {"ben-1.ipynb": FIRST, "ben-2.ipynb": SECOND},
        {"ana": 2, "ben": 2},
    ),
    "two numbers in each name": (
        {"lab_3_2027_ana.ipynb": FIRST, "lab_3_2027_ben.ipynb": FIRST},
        {"lab_3_2027_ana": 1, "lab_3_2027_ben": 1},
    ),
    "numbers in a name": (SOLVED | {"plot_10_20_c.png": b""}, {"top": 2}),
    "our own output": (
        CLASS | {"out/grades.csv": b"", "out/report.html": b""},
        {"007": 2, "ana": 2, "empty": 0},
    ),
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("files", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(tmp_path, files, expected, packed):
    given = lay_out(
        tmp_path / "given", {"top.zip": zipped(files)} if packed else within("top/", files)
    )
    before = read_tree(given)
    assert counts(tmp_path, *given.iterdir()) == expected
    assert read_tree(given) == before


@pytest.mark.parametrize(
    "files",
    [
        {"ana/hw/a.ipynb": FIRST},
        {"ana/hw.ipynb": FIRST, "ana/hw (1).ipynb": notebook(value=2)},
        {"ana/hw.zip": zipped({"a.ipynb": FIRST})},
        {"ana.zip": zipped({"work/a.ipynb": FIRST})},
    ],
)
def test_a_class_of_one_keeps_the_students_name(tmp_path, files):
    assert counts(tmp_path, lay_out(tmp_path / "class", files)) == {"ana": 1}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (within("solutions/", SOLVED), {"solutions": 2}),
        ({"x/ana.ipynb": FIRST}, {"ana": 1}),
        (
            {"x/ana.ipynb": FIRST, "x/ben.ipynb": FIRST, "x/cy.md": b""},
            {"ana": 1, "ben": 1, "cy": 0},
        ),
        ({"ana/hw.ipynb": FIRST, "ben/hw.ipynb": SECOND}, {"ana": 1, "ben": 1}),
        ({"ana/svm.ipynb": FIRST, "ben/svm.ipynb": SECOND}, {"ana": 1, "ben": 1}),
        ({"x/ana.zip": zipped(SOLVED), "x/ben.zip": b"PK\3\4"}, {"ana": 2, "ben": 0}),
        ({"x/ana.zip": zipped({"part 1/a.ipynb": FIRST, "part 2/b.ipynb": SECOND})}, {"ana": 2}),
    ],
)
def test_files_named_one_by_one(tmp_path, files, expected):
    paths = [lay_out(tmp_path, files) / name for name in files]
    assert counts(tmp_path, *paths, paths[0]) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"hw.ipynb": FIRST, "hw (1).ipynb": FIRST}, {"hw": 1, "hw (1)": 1}),
        ({"ana.ipynb": FIRST, "ben.pdf": b"%PDF"}, {"ana": 1, "ben": 0}),
        ({"ana.ipynb": FIRST, "ben/": b""}, {"ana": 1, "ben": 0}),
    ],
)
def test_in_doubt_a_folder_is_a_class_and_a_zip_is_one_persons(tmp_path, files, expected):
    lay_out(tmp_path, within("class/", files) | {"cy.zip": zipped(files)})
    assert counts(tmp_path, tmp_path / "class") == expected
    assert counts(tmp_path, tmp_path / "cy.zip") == {"cy": 1}


def test_students_folders_named_one_by_one(tmp_path):
    files = within("ana/svm/", SOLVED) | within("ben/svm/", SOLVED) | {"cy/mine.ipynb": FIRST}
    folders = lay_out(tmp_path / "class", files).iterdir()
    assert counts(tmp_path, *folders) == {"ana": 2, "ben": 2, "cy": 1}


def test_nobody_is_merged_and_the_order_is_fixed(tmp_path):
    one = lay_out(tmp_path / "one", within("ana/", SOLVED) | within("ana~2/", SOLVED))
    two = lay_out(tmp_path / "two", within("Ana/", SOLVED) | within("ben/", SOLVED))
    found = find(tmp_path, one, two)
    assert [s.students[0].id for s in found] == ["ana", "Ana~3", "ana~2", "ben"]
    assert [kinds(s) for s in found] == [["two attempts"], ["two attempts"], [], []]
    assert find(tmp_path, two, one) == found


def test_accents_are_composed_even_from_a_zip_that_does_not_say_it_is_utf8(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Zoë")
    placeholder = "Z" * len(decomposed.encode())
    content = zipped(within(f"{placeholder}/", SOLVED) | within("ben/", SOLVED))
    content = content.replace(placeholder.encode(), decomposed.encode())
    lay_out(tmp_path, {"class.zip": content} | within(f"class/{decomposed}/", SOLVED))
    assert counts(tmp_path, tmp_path / "class.zip") == {"ben": 2, "Zoë": 2}
    assert counts(tmp_path, tmp_path / "class") == {"Zoë": 2}


def test_links_and_pipes_are_never_opened(tmp_path):
    folder = lay_out(tmp_path / "class", within("ana/", SOLVED) | {"ben/": b""})
    (folder / "ben/copy.ipynb").symlink_to(folder / f"ana/{ONE}.ipynb")
    (folder / "ben/all").symlink_to(folder / "ana")
    os.mkfifo(folder / "ben/pipe.ipynb")
    (folder / "cy").symlink_to(folder / "ana")
    assert uploads_in(folder / "ben") == []
    assert counts(tmp_path, folder) == {"ana": 2, "ben": 0, "cy": 0}
    assert [set(kinds(s)) for s in find(tmp_path, folder)[1:]] == [{"unreadable file"}] * 2
    with pytest.raises(UsageError, match="not a file or a folder"):
        find(tmp_path, folder / "ben/pipe.ipynb")


def test_nothing_to_grade_is_the_users_to_fix(tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        find(tmp_path, tmp_path / "nowhere")
    with pytest.raises(UsageError, match="no submission"):
        find(tmp_path, lay_out(tmp_path / "class", {".DS_Store": b"", "README.md": b""}))


@pytest.mark.parametrize("given", ["", "ana", "ana/practice"])
def test_nbgrader_gives_this_assignment_alone(tmp_path, given):
    time = "2027-01-02 10:00:00.123456 UTC"
    stamp = {"timestamp.txt": time.encode()}
    files = within("ana/practice/", SOLVED | stamp)
    for student in ("ana", "ben"):
        files |= within(f"{student}/kernel/", {"k.ipynb": notebook(value=2)} | stamp)
    (found,) = find(tmp_path, lay_out(tmp_path / "submitted", files) / given)
    assert (found.students[0].id, found.submitted_at) == ("ana", time)
    assert [upload.name for upload in found.uploads] == list(SOLVED)
    assert answer(collect(found, PRACTICE, tmp_path)) == "1"
