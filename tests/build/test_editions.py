"""An edition has other data and another order of options, and keeps them after release."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from courses import REPO, Course, edit
from svmkit.lesson import BLOCK, EDITION_SEEDS, Materials, read_seeds, variant_for
from svmlab.build.options import draw_letters, reorder
from svmlab.build.outline import outline_of, read_cells
from svmlab.build.stamp import pool_hash
from svmlab.files import read_tree
from svmlab.model.assignment import load_notebook
from svmlab.model.bank import read_bank
from svmlab.model.course import Course as Source
from svmlab.model.letters import OPTION, reletter_code, reletter_prose
from svmlab.model.pools import NO_EDITION, read_pools

FOLDER = "source/practice/01_threshold"
EDITION, EMAIL = "2027 spring", "ada@example.edu"
TURNED = {"a": "b", "b": "c", "c": "d", "d": "a"}


def copy(course, root, *parts):
    for part in parts:
        shutil.copytree(course.root / part, root / part)
    return Course(root)


def with_few_variants(small, root):
    """A new course. An edition has as many variants as variants.json, so it is quick to vet."""
    course = copy(small, root, "source")
    (root / FOLDER / "variants.json").write_text(json.dumps(read_seeds(root / FOLDER)[:3]))
    (root / "source/practice/assignment.toml").write_text(f'edition = "{EDITION}"')
    return course


def built(course, name="practice/01_threshold"):
    return load_notebook(course.root / "staff/.built" / name)


def typed(course):
    """The solved notebook, with this email's numbers typed in."""
    seeds = built(course).seeds
    hard = Materials(course.root / FOLDER, seeds).expected(seeds[variant_for(EMAIL, seeds)]).hard
    numbers = f"threshold = {hard.threshold:.2f}\nmargin = {hard.margin:.2f}"
    return course.solved()[0].answering("threshold_by_hand", numbers).by(EMAIL)


@pytest.fixture(scope="module")
def spring(small, tmp_path_factory):
    return with_few_variants(small, tmp_path_factory.mktemp("spring")).built()


def test_last_editions_answers_lose_points_and_diagnoses_follow_options(small, spring, tmp_path):
    assert not set(built(spring).seeds) & set(built(small).seeds)
    wrong = read_bank(Source(spring.root), built(spring))["why_soft"].wrong[0]
    was = read_bank(Source(small.root), built(small))["why_soft"].wrong[0]
    students = {"new": typed(spring), "old": typed(small)}
    students["slip"] = typed(spring).answering("why_soft", wrong.code)
    graded = spring.grade(tmp_path, students)
    assert graded["new"].score == 20 and "other edition" not in graded["new"].flags
    assert {"threshold_by_hand", "why_soft"} <= graded["old"].lost
    assert "other edition" in graded["old"].flags
    chosen = options(small, "why_soft")[was.code[-2]]
    assert options(spring, "why_soft")[wrong.code[-2]] == chosen
    assert was.mistake in json.dumps(graded["slip"].record)
    assert f"{wrong.code[-2]}. {chosen[:20]}" in json.dumps(graded["slip"].record)


def options(course, name):
    question = next(q for q in built(course).questions if q.name == name)
    text = built(course).cells[question.first_cell].source
    return {found[1]: found[0].partition("** ")[2] for found in OPTION.finditer(text)}


def test_a_new_course_with_the_same_settings_has_the_same_release(small, spring, tmp_path):
    again = with_few_variants(small, tmp_path)
    again.run("build", "--jobs", 1)
    assert read_tree(again.root / "release") == read_tree(spring.root / "release")


def test_an_edition_that_is_built_is_not_parsed_again(spring):
    script = (
        "import pathlib, sys; from svmlab.build.prepare import Course, prepare\n"
        "print(prepare(Course(pathlib.Path.cwd()), 'practice').notebooks[0].letters != {})\n"
        "print({'nbformat', 'otter'} & sys.modules.keys())"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=spring.root, text=True)
    assert said.splitlines() == ["True", "set()"]


def test_a_correction_after_release_keeps_the_pool(spring, tmp_path):
    later = copy(spring, tmp_path / "course", "source")  # and no staff/
    edit(later.root / FOLDER / "reference.py", "hard_shift > 0.2,", "hard_shift > 99,")
    graded = later.grade(tmp_path, {"ada": typed(spring)})
    assert (graded["ada"].score, graded["ada"].flags) == (20, {})
    assert built(later.built()).seeds == built(spring).seeds


def test_changed_data_is_vetted_again_or_refused(spring, tmp_path):
    course = copy(spring, tmp_path, "source", "release")
    lesson, before = tmp_path / FOLDER / "lesson.py", read_pools(tmp_path / FOLDER)
    last, text = built(spring).seeds[-1], lesson.read_text(encoding="utf-8")
    changed = "\n_made = make_data\ndef make_data(seed): return _made(seed) | "
    outlier = '{"all_doses": _made(seed)["all_doses"] * (1 + 20 * (seed == %d))}'
    lesson.write_text(text + changed + outlier % last, encoding="utf-8")
    said = course.run("build", status=1)
    assert "2 sound variants from 3" in said and "svmlab vet --anew practice/01_threshold" in said
    assert read_tree(tmp_path / "release") == read_tree(spring.root / "release")
    assert read_pools(tmp_path / FOLDER) == before
    lesson.write_text(text + changed + '{"spare": 1}', encoding="utf-8")
    assert "vetted again" in course.run("build")
    assert built(course).seeds == built(spring).seeds
    assert read_pools(tmp_path / FOLDER) != before


@pytest.mark.parametrize(
    "pool", sorted(REPO.glob("source/*/*/variants.json")), ids=lambda p: p.parent.name
)
def test_our_own_data_is_what_was_vetted(pool):
    folder = pool.parent
    assert read_pools(folder)[NO_EDITION].data == pool_hash(folder, read_seeds(folder))


def test_students_who_share_a_variant_are_parted_in_the_next_edition():
    first, second = (range(EDITION_SEEDS + n * BLOCK, 2 * 10**9)[:33] for n in (1, 2))
    emails = [f"s{number}@example.edu" for number in range(3200)]
    together = [email for email in emails if variant_for(email, first) == 1]
    assert max(Counter(variant_for(email, second) for email in together).values()) < 12


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('x = "a"  # it\'s "a"', 'x = "b"  # it\'s "a"'),
        ("x, y = ' (D) ', ['b.']", "x, y = ' (A) ', ['c.']"),
        ('x = "c. A bad cab"', 'x = "d. A bad cab"'),
        ('x = "a and c"', 'x = "b and d"'),
        (
            'dict.fromkeys("ad", ("bad add", "`b` is"))',
            'dict.fromkeys("ba", ("bad add", "`b` is"))',
        ),
        ('check.choice("b", b, "abcd") == "b"', 'check.choice("b", b, "abcd") == "c"'),
    ],
)
def test_only_the_strings_that_are_letters_change(old, new):
    assert reletter_code(old, TURNED, keep="abcd") == new


def test_prose_that_names_an_option_follows_it():
    said = "Options (a) and d use `b`, a bias. See **c.** and the option available."
    want = "Options (b) and a use `b`, a bias. See **d.** and the option available."
    assert reletter_prose(said, TURNED) == want


def question(name, text, test):
    return [
        *(new_raw_cell(f"# BEGIN QUESTION\nname: {name}"), new_markdown_cell(text)),
        *(new_raw_cell("# BEGIN SOLUTION"), new_code_cell('x = "a"  # SOLUTION')),
        *(new_raw_cell("# END SOLUTION"), new_raw_cell("# BEGIN TESTS"), new_code_cell(test)),
        *(new_raw_cell("# END TESTS"), new_raw_cell("# END QUESTION")),
    ]


@pytest.mark.parametrize("edition", ["one", "two", "three"])
def test_none_of_the_above_and_the_parts_of_an_exercise_stay(edition):
    text = "- **a.** Low,\n  and wide.\n- **b.** High.\n- **c.** None of the above."
    cells = [
        new_code_cell('grader, start = setup("x")'),
        *question("pick", text, 'check.choice("x", x, "abc")'),
        new_markdown_cell("So option a was right."),
        *question("parts", text, 'check.number("x", x)'),
    ]
    outline = outline_of(Path("x.ipynb"), cells)
    reorder(outline, cells, draw_letters(outline, edition))
    assert [cells[at].source for at in (2, 4, 7, 10, 12, 14)] == [
        "- **a.** High.\n- **b.** Low,\n  and wide.\n- **c.** None of the above.",
        'x = "b"  # SOLUTION',
        'check.choice("x", x, "abc")',
        "So option b was right.",
        text,
        'x = "a"  # SOLUTION',
    ]


@pytest.mark.parametrize("master", sorted(REPO.glob("source/*/*.ipynb")), ids=lambda p: p.stem)
def test_every_list_of_options_in_our_masters_moves(master):
    outline = outline_of(master, read_cells(master))
    listed = {
        b.name for b in outline.blocks for at in b.cells if "- **a.**" in outline.cells[at].source
    }
    letters = draw_letters(outline, EDITION)
    assert letters.keys() == listed
    assert all(sum(old == new[old] for old in new) <= 1 for new in letters.values())
