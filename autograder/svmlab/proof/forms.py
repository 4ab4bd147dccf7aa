"""Test each variant's right answers in other forms, and as guesses on the other variants.

Only the course's own code runs, so it runs in the worker: that is quick enough for every variant.
"""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, redirect_stdout, suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from warnings import catch_warnings

import numpy as np

from svmkit.lesson import Lesson
from svmkit.screening import precision_remark
from svmkit.values import freeze
from svmlab.model.assignment import Notebook, Question
from svmlab.model.solution import free_names, needed_for

if TYPE_CHECKING:
    from svmlab.grading.answer_key import AnswerKey
    from svmlab.grading.marker import Marker

Change = Callable[[np.ndarray], Any]
Typed = dict[str, dict[str, Any]]  # by question: the answers that a person could type

MOST_TYPED = 60  # numbers in one answer
UNASKED_DECIMALS = 2, 4


def _as_series(array: np.ndarray) -> Any:
    import pandas as pd

    return pd.Series(array) if array.ndim == 1 else array


RETYPED: dict[str, Change] = {
    "as plain Python": lambda array: array.tolist(),
    "as an array": np.atleast_1d,
    "as a Series": _as_series,
    "as text": lambda array: array.astype(str).tolist(),
}


def _rounded(*places: int) -> dict[str, Change]:
    return {f"rounded to {n} decimals": partial(np.round, decimals=n) for n in places if n}


def _cut(places: int) -> dict[str, Change]:
    scale = 10**places
    return {f"cut to {places} decimals": lambda array: np.trunc((array * scale).round(6)) / scale}


def try_forms(
    marker: "Marker", job: tuple[Notebook, int]
) -> tuple[dict[tuple[str, str], str], Typed]:
    """Return one variant's faults, by question and form, and its answers as they would be typed."""
    notebook, variant = job
    key = marker.key(notebook)
    lesson, faults, typed = Lesson(key, variant), {}, {}
    for question, names in _solve(key, notebook, lesson):
        answers = {name: names[name] for name in question.answers}
        if variant and any(map(callable, answers.values())):
            continue  # a function is tested on inputs that no variant changes
        typed[question.name] = {n: freeze(v) for n, v in answers.items() if _is_typed(v)}
        must_pass = {} if any(map(callable, answers.values())) else dict(RETYPED)
        asked = question.decimals
        must_pass |= _rounded(asked) | _cut(asked) if asked else {}
        may_be_told = _rounded(asked - 1) if asked else _rounded(*UNASKED_DECIMALS)
        for form, change in (may_be_told | must_pass).items():
            changed = {name: _apply(change, value) for name, value in answers.items()}
            refusals, losses = _failures(key, question, names | changed)
            told = refusals or precision_remark(question, changed)
            if (refusals or losses) and (form in must_pass or not told):
                what = "is refused" if refusals else "loses points after a passed check"
                faults[question.name, form] = f"{what}: {(refusals + losses)[0]}"
    return faults, typed


def try_guesses(marker: "Marker", job: tuple[Notebook, list[Typed]]) -> dict[str, str]:
    """Find the questions on which one variant's typed answers earn points on most of the others."""
    notebook, typed = job
    key, faults = marker.key(notebook), {}
    for question in notebook.graded:
        guesses = {repr(each.get(question.name)): each.get(question.name) for each in typed}
        if len(guesses) == 1 or not all(guesses.values()):
            continue  # the answer is not one that varies, or not one that is typed
        for guess in guesses.values():
            assert guess
            misses = 0
            for variant in range(len(typed)):
                misses += not _earns_points(
                    key, question, {**guess, "lesson": Lesson(key, variant)}
                )
                if misses >= len(typed) / 2:
                    break
            else:
                shown = ", ".join(f"{name} = {np.asarray(v).tolist()}" for name, v in guess.items())
                fits = f"{len(typed) - misses} of {len(typed)} variants"
                faults[question.name] = f"typing {shown} earns points on {fits}"
                break
    return faults


def _solve(
    key: "AnswerKey", notebook: Notebook, lesson: Lesson
) -> Iterator[tuple[Question, dict[str, Any]]]:
    """Run the model solution, and yield the names as they stand after each question."""
    statements, names, done = key.solution.statements, {"lesson": lesson}, 0
    questions = [q for q in notebook.graded if q.name not in key.solution.choices()]
    needed = {at for at, statement in enumerate(statements) if statement.question}
    for question in questions:
        methods = key.solution.methods[question.name]
        reads = free_names(methods.code[0]).union(question.reads)
        needed.update(needed_for(statements[: methods.start], reads))
    for question in questions:
        methods = key.solution.methods[question.name]
        end = methods.start + len(methods.code[0])
        with chdir(key.folder), redirect_stdout(io.StringIO()), catch_warnings(action="ignore"):
            for at in sorted(needed.intersection(range(done, end))):
                exec(statements[at].code, names)
        done = end
        yield question, names


def _apply(change: Change, value: Any) -> Any:
    """Change the numbers in an answer, or in what a function returns."""
    if isinstance(value, dict):
        return {key: _apply(change, item) for key, item in value.items()}
    if callable(value):
        return lambda *args: _apply(change, value(*args))
    if hasattr(value, "columns"):
        return _apply(change, value.to_dict("list"))
    if isinstance(value, tuple):
        return tuple(_apply(change, item) for item in value)
    with suppress(ValueError):  # rows of unequal lengths
        if (array := np.asarray(value)).dtype.kind in "if":
            return change(array)
    return [_apply(change, item) for item in value] if isinstance(value, list) else value


def _is_typed(value: Any) -> bool:
    sizes: list[int] = []
    _apply(lambda array: sizes.append(array.size), value)
    return 0 < sum(sizes) <= MOST_TYPED


def _failures(
    key: "AnswerKey", question: Question, names: Mapping[str, Any]
) -> tuple[list[str], list[str]]:
    """Return the messages of the public tests that fail, and of the hidden ones."""
    failed: tuple[list[str], list[str]] = [], []
    for case in key.cases[question.name]:
        if (verdict := case.run(names)).state != "correct":
            failed[case.hidden].append(verdict.message)
    return failed


def _earns_points(key: "AnswerKey", question: Question, names: Mapping[str, Any]) -> bool:
    needed = all if key.solution.methods[question.name].all_or_nothing else any
    cases = [case for case in key.cases[question.name] if case.points]
    return bool(cases) and needed(case.run(names).state == "correct" for case in cases)
