"""Work never goes to the wrong person without a flag."""

import pytest

from intake.samples import (
    ONE,
    PRACTICE,
    SOLVED,
    TWO,
    answer,
    code,
    find,
    kinds,
    lay_out,
    notebook,
    saved,
    within,
    zipped,
)
from svmlab.intake.handin import collect
from svmlab.intake.tree import uploads_in
from svmlab.model.submission import Student, Submission

ANA, BEN = "ana@uni.example", "ben@uni.example"


@pytest.fixture(params=["folder", "zip"])
def graded(request, tmp_path):
    """Gives each student's hand-in, and the kinds of all their flags."""

    def read(files):
        files = {"top.zip": zipped(files)} if request.param == "zip" else within("top/", files)
        found = {}
        for one in find(tmp_path, *lay_out(tmp_path / "given", files).iterdir()):
            got = collect(one, PRACTICE, tmp_path / "scratch")
            found[one.students[0].id] = got, kinds(one) + kinds(got)
        return found

    return read


@pytest.mark.parametrize(
    "form",
    [
        "{who}_{name}",
        "{name}_{who}",
        "{who} - {name} (1)",
        "{who}-{number}",
        "{who}_{word}",
        "{number}_{who}",
    ],
)
def test_a_name_keeps_the_words_that_it_shares_with_a_notebook(graded, form):
    people = [
        "team_1",
        "team_2",
        "team_01",
        "team_02",
        "ana",
        "ana_01",
        "ana_sweep",
        "threshold_ben",
    ]
    files = {
        form.format(who=who, name=name, number=name[1], word=name[3:]) + ".ipynb": notebook(
            name, at
        )
        for at, who in enumerate(people)
        for name in (ONE, TWO)
    }
    found = {
        who: (answer(got), answer(got, TWO), flags) for who, (got, flags) in graded(files).items()
    }
    assert found == {who: (str(at), str(at), []) for at, who in enumerate(people)}


def test_a_year_in_everyones_names_is_not_a_canvas_id(graded):
    files = {
        f"{who}_2027_{n[1]}_hw.ipynb": notebook(n) for who in ("ana", "ben") for n in (ONE, TWO)
    }
    assert {who: flags for who, (_, flags) in graded(files).items()} == {
        "ana_2027": [],
        "ben_2027": [],
    }


def test_names_with_addresses_of_their_own_are_different_people(graded):
    found = graded({"ana.ipynb": notebook(ONE, email=ANA), "ben.ipynb": notebook(TWO, email=BEN)})
    assert {who: list(got.notebooks) for who, (got, _) in found.items()} == {
        "ana": [ONE],
        "ben": [TWO],
    }


@pytest.mark.parametrize(("email", "flags"), [("", ["other email"]), (ANA, [])])
def test_a_set_under_several_names_needs_one_address(tmp_path, email, flags):
    files = {"ana.ipynb": notebook(ONE, email=ANA), "ben.ipynb": notebook(TWO, email=email)}
    (one,) = find(tmp_path, lay_out(tmp_path / "top", files))
    assert kinds(one) == flags


def test_several_people_in_an_unknown_layout_are_flagged(graded):
    files = {
        f"section {section}/{email}/{name}.ipynb": notebook(name, email=email)
        for section, email in (("A", ANA), ("A", BEN), ("B", "cy@uni.example"))
        for name in (ONE, TWO)
    }
    found = graded(files)
    (detail,) = (flag.detail for flag in found["section A"][0].flags if flag.kind == "other email")
    assert ANA in detail and BEN in detail
    assert found["section B"][1] == []


@pytest.mark.parametrize(
    ("typed", "members", "flagged"),
    [
        (f'email = "{BEN}"', [ANA], True),
        (f"email='{BEN}' # mine", [""], True),
        (f'lesson = start("{BEN}")', [ANA, "cy@uni.example"], True),
        (f'email = "{BEN}"', [ANA, BEN.upper()], False),
        (f'email = " {ANA.title()}"', [""], False),
        (f'email = ""\n# email = "{BEN}"', [""], False),
    ],
)
def test_only_a_groups_members_may_use_different_addresses(tmp_path, typed, members, flagged):
    files = {
        "a.ipynb": notebook(ONE, email=ANA),
        "b.ipynb": saved([code(typed), code("best_c, widths = 1, 2")]),
        ".ipynb_checkpoints/a-checkpoint.ipynb": notebook(ONE, email="mistyped"),
    }
    students = [Student(str(at), email=email) for at, email in enumerate(members)]
    submission = Submission(students, uploads_in(lay_out(tmp_path / "pair", files)))
    assert kinds(collect(submission, PRACTICE, tmp_path)) == ["other email"] * flagged


def test_a_student_called_venv_has_a_row_and_an_environment_has_none(graded):
    environment = {"pyvenv.cfg": b"", "share/x.ipynb": notebook(value=2), "bin/python": b""}
    files = within("venv/", SOLVED) | within("ana/", SOLVED) | within("ana/venv/", environment)
    found = graded(files | {"env/pyvenv.cfg": b"", "env/bin/python": b""})
    assert {who: (answer(got), flags) for who, (got, flags) in found.items()} == {
        "ana": ("1", []),
        "venv": ("1", []),
    }
