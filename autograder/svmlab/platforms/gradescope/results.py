"""Write results.json, in Gradescope's format.

What is visible at once is made from public cases only, and comes first, so that not even its
numbering depends on a hidden one.
"""

import json
from collections.abc import Iterator
from typing import Any

from svmlab.model.result import NotebookResult, QuestionResult, Result, WrittenAnswer
from svmlab.model.settings import Settings, Visibility
from svmlab.reports import wording

Test = dict[str, Any]

_WHEN_SHOWN: dict[Visibility, str] = {
    "after_published": "Their results and your total appear when the grades are published.",
    "after_due_date": "Their results and your total appear after the due date.",
    "hidden": "Their results are not shown here.",
}
# A public check knows only the form and the known slips, so it calls nothing correct.
_PUBLIC_WORDS = {"correct": "passed", "incorrect": "not passed"}
_MOST_FLAGS = 50
_ERROR_TAIL = 8_000  # a traceback ends with what matters


def results_json(result: Result, settings: Settings) -> bytes:
    # Gradescope insists on a number, so after a grader error this is what was marked so far.
    score = round(sum(question.score for question in result.questions), 5)
    flags = [
        {"kind": flag.kind, "detail": wording.message(flag.detail)}
        for flag in result.flags[:_MOST_FLAGS]
    ]
    error = wording.passage(result.grader_error[-_ERROR_TAIL:])
    later = settings.hidden_tests

    tests = [test for notebook in result.notebooks for test in _at_once(notebook, result)]
    # Gradescope withholds its own total while any test is hidden, as the one for staff always is.
    total = f"{wording.number(score)} of {wording.count(result.max_score, 'auto-graded point')}"
    tests.append(_test("Total", [f"{total}{' so far: not final' if error else ''}."], later))
    tests += [_scored(question, result, later) for question in result.questions]
    if flags or error:
        notes = [f"Status: {result.status}", *(f"{f['kind']}: {f['detail']}" for f in flags), error]
        tests.append(_test("For staff: needs a person", notes, "hidden", status="failed"))

    document = {
        "score": score,
        "output": "\n\n".join(_opening(result, later)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"status": result.status, "flags": flags, "grader_error": error},
        "tests": tests,
    }
    return json.dumps(document).encode() + b"\n"  # with an indent, it is five times slower


def _test(name: str, paragraphs: list[str], visibility: Visibility, **fields: object) -> Test:
    output = "\n\n".join(filter(None, paragraphs))
    return {"name": name, **fields, "output": output, "visibility": visibility}


def _label(question: QuestionResult | WrittenAnswer) -> str:
    return f"{question.name}: {question.title}" if question.title else question.name


def _opening(result: Result, later: Visibility) -> Iterator[str]:
    if result.grader_error:
        yield wording.OUR_FAULT
    elif result.status == "not_gradable":
        yield "Nothing in this submission could be graded."
    yield from wording.messages(result.problems)
    waiting = sum(
        question.max_score - sum(case.points for case in question.cases if not case.hidden)
        for notebook in result.notebooks
        if notebook.file is not None
        for question in notebook.questions
    )
    if later != "visible" and round(waiting, 5) > 0:
        verb = "awaits" if waiting == 1 else "await"
        yield (
            f"{wording.count(waiting, 'point')} {verb} hidden tests. {_WHEN_SHOWN[later]} "
            "Passing a public check does not show that an answer is right."
        )


def _at_once(notebook: NotebookResult, result: Result) -> Iterator[Test]:
    name = f"Notebook {notebook.name}"
    if notebook.file is None:
        absent = "Not graded." if result.grader_error else "Not handed in."
        yield _test(name, [absent], "visible", status="failed")
        return
    status = "failed" if notebook.faults else "passed"
    yield _test(name, [*_faults(notebook), wording.data_used(notebook)], "visible", status=status)
    for question in notebook.questions:
        if public := [case for case in question.cases if not case.hidden]:
            state = question.public_state
            said = f"Public check: {_PUBLIC_WORDS.get(state, state)}."
            yield _test(
                f"Public check of {_label(question)}",
                [said, *wording.case_messages(public)],
                "visible",
                status="passed" if state == "correct" else "failed",
            )
    for answer in notebook.written:
        worth = f"Marked by a person, out of {wording.count(answer.max_score, 'point')}."
        text = wording.passage(answer.text) or "Not attempted."
        yield _test(f"Written answer {_label(answer)}", [worth, text], "visible")


def _faults(notebook: NotebookResult) -> list[str]:
    faults = [
        f"{wording.fault_place(fault)}: {wording.message(fault.message)}\n"
        f"    {wording.line(fault.code)}".rstrip()
        for fault in notebook.faults
    ]
    faults = wording.capped(faults, wording.MOST_FAULTS)
    if len(faults) > 1:
        faults.insert(1, "Put that one right first: those below may follow from it.")
    return faults


def _scored(question: QuestionResult, result: Result, later: Visibility) -> Test:
    if not question.cases:
        said = ["Not graded." if result.grader_error else "Not attempted: not handed in."]
    else:
        said = [f"{wording.verdict(question)}.", *wording.case_messages(question.cases)]
        if later in ("after_published", "after_due_date"):  # by then nobody can hand in again
            compared = (case for case in question.cases if case.expected)
            said += wording.messages(f"Yours: {c.got}\nExpected: {c.expected}" for c in compared)
        if question.state == "correct" and len(said) > 1:
            said.insert(1, "Full marks. The remarks below cost you nothing.")
    return _test(_label(question), said, later, score=question.score, max_score=question.max_score)
