"""Saved replies stand in for a process only while it would be asked the very same."""

import contextlib

import numpy as np
import pytest

from svmkit.run.protocol import Reply, Stopped
from svmlab.sandbox import transcript
from svmlab.sandbox.transcript import Transcript


class Counter:
    """Replies with the number of its run, so that a saved reply can be told."""

    seconds_used = 0.0

    def __init__(self, run):
        self.run = run

    def ask(self, request, seconds, deadline):
        if request[1] == "hang":
            raise Stopped("ran past the time limit")
        return Reply(line=self.run)

    def end(self):
        return 0


@pytest.fixture
def asking(tmp_path):
    """Send requests, and return the runs that their replies came from."""
    runs = iter(range(1, 100))

    def ask(*requests, conditions="the same", caught=Stopped):
        def work(start):
            process, lines = start(), []
            for request in requests:
                with contextlib.suppress(caught):
                    lines.append(process.ask((0, *request), 1, 1).line)
            process.end()
            return lines

        return Transcript(tmp_path / "replies", conditions).run(work, lambda: Counter(next(runs)))

    return ask


A, B, C = (("invoke", (np.arange(size),)) for size in (1, 2, 3))


def test_the_same_requests_or_their_start_are_replayed(asking):
    assert (asking(A, B), asking(A, B), asking(A), asking(A, B)) == ([1, 1], [1, 1], [1], [1, 1])


def test_equal_arguments_need_not_be_one_object(asking):
    rows = np.ones(3)
    assert asking(("invoke", (rows, rows))) == asking(("invoke", (rows, rows.copy())))


@pytest.mark.parametrize("requests", [(A, C), (B, A), (B,), (A, B, B)])
def test_any_difference_runs_it_all_again(asking, requests):
    asking(A, B)
    assert asking(*requests) == asking(*requests) == [2] * len(requests)


def test_also_if_a_test_catches_everything(asking):
    asking(A, B)
    assert asking(A, C, caught=BaseException) == [2, 2]


def test_other_conditions_or_a_damaged_file_run_it_again(asking, tmp_path):
    assert (asking(A), asking(A, conditions="other")) == ([1], [2])
    path = tmp_path / "replies"
    path.write_bytes(path.read_bytes()[:-9])
    assert asking(A, conditions="other") == [3]
    path.write_bytes(path.read_bytes().replace(b"line\x03", b"line\x07"))
    assert asking(A, conditions="other") == [4]


def test_a_run_that_was_stopped_or_is_too_large_is_not_kept(asking, tmp_path, monkeypatch):
    assert (asking(A), asking(A, ("hang", ())), asking(A)) == ([1], [2], [3])
    monkeypatch.setattr(transcript, "MAX_BYTES", 10)
    assert asking(B) == [4]
    assert list(tmp_path.iterdir()) == []
