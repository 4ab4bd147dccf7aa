"""Resuming, regrading, our own faults, and what is left on disk."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from courses import SVMLAB, edit, read_grades, seen_at_once, write_files
from svmkit.lesson import Materials, read_seeds, variant_for
from svmlab.files import read_tree

pytestmark = pytest.mark.slow

MASTER = "source/practice/01_threshold.ipynb"


def graded_at(out):
    return {path.parent.name: path.stat().st_mtime_ns for path in out.glob("*/record.json")}


def test_only_what_changed_is_graded_again(editable, tmp_path):
    solved = editable.solved()[0]
    students = {"a": solved, "b": solved.answering("why_soft", "better_threshold = 'a'")}
    assert editable.grade(tmp_path, students)["b"].score == 19
    before, handed_in = graded_at(tmp_path / "out"), read_tree(tmp_path / "class")
    editable.grade(tmp_path, {})
    assert graded_at(tmp_path / "out") == before
    assert read_tree(tmp_path / "class") == handed_in

    assert editable.grade(tmp_path, {"b": solved})["b"].score == 20
    assert graded_at(tmp_path / "out")["a"] == before["a"]

    edit(editable.root / MASTER, 'better_threshold = \\"b\\"', 'better_threshold = \\"e\\"')
    edit(
        editable.root / MASTER,
        'better_threshold), \\"b\\", {',
        'better_threshold), \\"e\\", {\\"b\\": (\\"x\\", \\"y\\"),',
    )
    edit(editable.root / MASTER, '\\", better_threshold)', '\\", better_threshold, \\"abcde\\")')
    assert {student.score for student in editable.grade(tmp_path, {}).values()} == {19}


def test_the_folder_grows_and_neither_a_due_date_nor_an_old_download_regrades(editable, tmp_path):
    solved, out = editable.solved()[0], tmp_path / "out"
    editable.grade(tmp_path, {"a": editable.blank(), "b": solved})
    for student in "ac":
        write_files(tmp_path / "by email" / student, solved)
    editable.run("grade", "practice", tmp_path / "by email", "--out", out)
    before = graded_at(out)
    settings = "due = 2027-03-03 23:59:00\nlate_percent_per_day = 10"
    (editable.root / "source/practice/assignment.toml").write_text(settings)
    (out / "by_hand.csv").write_text("student,question,points,comment\nc,late,1,\n")
    graded = editable.grade(tmp_path, {})
    assert {name: each.row["total"] for name, each in graded.items()} == {
        "a": "20",
        "b": "20",
        "c": "18",
    }
    assert graded_at(out) == before
    assert f"later work of theirs is in {out}: a." in editable.said


def test_a_killed_batch_carries_on(small, tmp_path):
    slow = small.solved()[0].appending("sum(range(10**7))")
    for number in range(8):
        write_files(tmp_path / f"class/{number}", slow)
    out = tmp_path / "out"
    command = [*SVMLAB, "grade", "practice", tmp_path / "class", "--out", out, "--jobs", "1"]
    batch = subprocess.Popen(command, cwd=small.root, env=os.environ | {"TMPDIR": str(tmp_path)})
    while len(graded_at(out)) < 2:
        assert batch.poll() is None
        time.sleep(0.01)
    family = psutil.Process(batch.pid).children(recursive=True)
    batch.kill()
    batch.wait()
    psutil.wait_procs(family, timeout=10)
    done = graded_at(out)
    assert len(done) < 8
    for path in out.glob("*/*.json"):
        json.loads(path.read_bytes())
    (out / "0/.feedback.html.1.partial").write_text("<ht")
    assert [student.score for student in small.grade(tmp_path, {}).values()] == [20] * 8
    assert done.items() <= graded_at(out).items()
    assert not list(out.rglob("*.partial"))


def test_a_batch_whose_worker_dies_goes_on(small, tmp_path):
    solved = small.solved()[0]
    write_files(tmp_path / "class/a", solved.appending("open('here', 'w')\nsum(range(10**8))"))
    for student in "bcd":
        write_files(tmp_path / "class" / student, solved)
    out = tmp_path / "out"
    command = [*SVMLAB, "grade", "practice", tmp_path / "class", "--out", out, "--jobs", "1"]
    batch = subprocess.Popen(command, cwd=small.root, env=os.environ | {"TMPDIR": str(tmp_path)})
    while not list(tmp_path.glob("svmlab-*/*/*/here")):
        assert batch.poll() is None
        time.sleep(0.01)
    family = psutil.Process(batch.pid).children(recursive=True)
    max(family, key=lambda process: len(process.parents())).parent().parent().kill()
    assert batch.wait() == 0
    assert [student.score for student in read_grades(out).values()] == [20] * 4


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="mounts a small disk")
def test_a_full_disk_leaves_no_half_file(small, tmp_path):
    for number in range(12):
        write_files(tmp_path / f"class/{number}", small.solved())
    (tmp_path / "disk").mkdir()
    script = f'mount -t tmpfs -o size=600k none {tmp_path}/disk && "$@"; status=$?; '
    script += f"cp -a {tmp_path}/disk {tmp_path}/out; exit $status"
    prefix = ["unshare", "--mount", "sh", "-c", script, "sh"]
    arguments = ["grade", "practice", tmp_path / "class", "--out", tmp_path / "disk"]
    assert "No space left" in small.run(*arguments, status=1, prefix=prefix)
    done, left = graded_at(tmp_path / "out"), read_tree(tmp_path / "out")
    assert 0 < len(done) < 12
    assert [student.score for student in small.grade(tmp_path, {}).values()] == [20] * 12
    assert done.items() <= graded_at(tmp_path / "out").items()
    assert left.items() <= read_tree(tmp_path / "out").items()


def test_a_broken_test_is_our_fault_and_no_zero(editable, tmp_path):
    edit(
        editable.root / MASTER,
        '\\"d\\": (\\"same training predictions',
        '\\"z\\": (\\"same training predictions',
    )
    solved = editable.solved()[0]
    students = {"lucky": solved, "unlucky": solved.answering("why_soft", "better_threshold = 'd'")}
    graded = editable.grade(tmp_path, students)
    assert graded["lucky"].score == 20
    assert (graded["unlucky"].row["status"], graded["unlucky"].row["score"]) == ("grader_error", "")
    assert "unlucky" in editable.said
    assert "KeyError" not in seen_at_once(graded["unlucky"].results)


def test_grades_are_never_written_among_the_submissions(small, tmp_path):
    write_files(tmp_path / "a", small.solved())
    assert "inside" in small.run("grade", "practice", tmp_path, "--out", tmp_path / "out", status=1)


def typed_answers(course, email):
    """The solved notebook with this email's numbers typed in, as a neighbour would copy them."""
    folder = course.root / "source/practice/01_threshold"
    seeds = read_seeds(folder)
    hard = Materials(folder, seeds).expected(seeds[variant_for(email, seeds)]).hard
    return (
        course.solved()[0]
        .answering("closest_doses", "edge_not_cured, edge_cured = {}, {}".format(*hard.support))
        .answering(
            "threshold_by_hand", f"threshold = {hard.threshold:.2f}\nmargin = {hard.margin:.2f}"
        )
    )


def test_the_typed_email_alone_picks_the_data(small, tmp_path):
    ada = typed_answers(small, "ada@example.edu")
    students = {"ada": ada.by(" Ada@Example.edu"), "copier": ada.by("bob@example.edu")}
    graded = small.grade(tmp_path, students)
    assert (graded["ada"].score, graded["ada"].flags) == (20, {})
    assert "closest_doses" in graded["copier"].lost
    variant = graded["ada"].record["notebooks"][0]["variant"]
    assert f"data set {variant}" in graded["copier"].flags["other variant"]


@pytest.mark.parametrize(("partner", "flagged"), [("ada@example.edu", False), ("c@x.edu", True)])
def test_an_email_that_is_not_a_submitters_is_flagged_not_punished(
    small, tmp_path, partner, flagged
):
    users = [{"id": 1, "name": "B", "email": "b@x.edu"}, {"id": 2, "name": "A", "email": partner}]
    notebook = typed_answers(small, "ada@example.edu").by("ada@example.edu")
    results = small.on_gradescope(tmp_path, notebook, users)
    assert results["score"] == 20
    assert ("other email" in json.dumps(results)) == flagged


def test_variants_can_be_turned_off(editable, tmp_path):
    handed_out_before = typed_answers(editable, "ada@example.edu").by("ada@example.edu")
    (editable.root / "source/practice/assignment.toml").write_text("variants = false")
    class_numbers = typed_answers(editable.built(), "").by("ada@example.edu")
    graded = editable.grade(tmp_path, {"new": class_numbers, "old": handed_out_before})
    assert (graded["new"].score, graded["new"].flags) == (20, {})
    assert "other edition" in graded["old"].flags


def test_hidden_results_follow_the_setting(editable, tmp_path):
    (editable.root / "source/practice/assignment.toml").write_text(
        'hidden_tests = "after_due_date"'
    )
    results = editable.built().on_gradescope(tmp_path, editable.solved())
    assert {test["visibility"] for test in results["tests"] if "score" in test} == {
        "after_due_date"
    }
    assert "20 points" in seen_at_once(results)


def test_changing_the_email_part_of_the_way_down_is_flagged(small, tmp_path):
    solved = small.solved()[0].by("ada@example.edu")
    switched = solved.inserting(solved.check("why_soft"), "lesson = start('bob@example.edu')")
    assert "bob@example.edu" in small.grade(tmp_path, {"ada": switched})["ada"].flags["other email"]
