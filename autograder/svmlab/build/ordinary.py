"""Fit an ordinary otter master, which has no `lesson`, to the grader and to a hand-out."""

import ast
import builtins
import doctest
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nbformat.v4 import new_code_cell

from svmkit.remote.server import NAMESPACE
from svmkit.source import bound_names
from svmlab.build.assign import Assigned
from svmlab.build.dataflow import split
from svmlab.build.otter_bridge import OtterTest, is_answer_cell
from svmlab.build.otter_config import OtterConfig, is_config
from svmlab.build.outline import Block
from svmlab.model.assignment import Question
from svmlab.model.solution import Methods, Solution, Statement

OTTERS_LINE = re.compile(
    r"^(?:import otter|%pip .*otter.*|grader(?: *= *otter\.Notebook|\.check_all|\.export)\(.*\))$",
    re.MULTILINE,
)
DISPLAY_OPTIONS = {
    r"(\w+)\.set_printoptions(\(.*\))": r"\1.printoptions\2",
    r"(\w+)\.set_option(\(.*\))": r"\1.option_context\2",
    r"(\w+)\.options\.([\w.]+) = (.*)": r"\1.option_context('\2', \3)",
}
# These would run a student's text where the marks are made.
EVALUATES = re.compile(r"(?<![\w.])(?:eval|exec)\(|\b(?:pickle|joblib|dill)\.load|\bread_pickle\(")


def with_set_up(cells: list[Any]) -> list[Any]:
    """Put our set-up cell under the title, in place of otter's own and its settings."""
    kept = []
    for cell in cells:
        source = OTTERS_LINE.sub("", cell.source) if cell.cell_type == "code" else cell.source
        if not is_config(cell) and (source.strip() or source == cell.source):
            cell.source = source if source == cell.source else source.strip()
            kept.append(cell)
    titled = bool(kept) and kept[0].cell_type == "markdown"
    kept.insert(titled, new_code_cell('grader, start = setup("")'))
    return kept


def with_tests(
    config: OtterConfig, assigned: Assigned, block: Block, question: Question
) -> tuple[Question, str] | None:
    """Give the question its tests, as `svmkit.cases` loads them. Also return the public ones."""
    if not block.tests:
        return None  # otter gives it no points
    solved, tests = assigned.solved, assigned.tests[block.name]
    for at, test in zip(block.tests, tests.cases, strict=True):
        if found := EVALUATES.search(test.code):
            said = f"a test uses `{found[0]}`, which could run a student's code unconfined."
            raise assigned.outline.problem(block, f"{said} Compare values instead.", at)
    code = [cell["source"] if cell["cell_type"] == "code" else "" for cell in solved]
    trusted = _trusted(solved, question, config)
    bound = set().union(*map(bound_names, code))
    defined = set(re.findall(r"\bdef (__\w+__|equals)\(", "\n".join(code)))
    ordered = re.search(r"@[\w.]*dataclass\(.*order=True", "\n".join(code))

    display = [
        found.expand(as_context)
        for source in code[: question.last_cell]
        for statement in split(source)
        for pattern, as_context in DISPLAY_OPTIONS.items()
        if (found := re.fullmatch(pattern, statement.code))
    ]

    def used_by(cases: list[OtterTest]) -> set[str]:
        names = {name for code in [*display, *(c.code for c in cases)] for name in _names(code)}
        while more := {r for n in names & trusted.keys() for r in trusted[n].reads} - names:
            names |= more
        return names

    def source(cases: list[OtterTest], hidden: bool, points: float) -> str:
        names = used_by(cases)
        arguments = (
            [(case.code, case.failure_message) for case in cases],
            namespace,
            {name: trusted[name].code for name in sorted(names & trusted.keys())},
            sorted(bound & vars(builtins).keys()) + config.student_modules,
            sorted(defined) + ["__lt__"] * bool(ordered),
            display,
        )
        return f"test_case({hidden}, {points!r})(OtterCase{arguments!r})\n"

    read = used_by(tests.cases)
    own = {name for at in question.answer_cells for each in split(code[at]) for name in each.binds}
    if read & own <= trusted.keys():  # the import is itself the answer
        trusted = {name: trusted[name] for name in trusted.keys() - own}
    wanted = read & (bound | own) - trusted.keys()
    namespace = NAMESPACE + " ".join(sorted(wanted))
    public = every = "from svmkit.remote.otter_case import OtterCase\n"
    for case in tests.cases:
        text = source([case], case.hidden, 0 if tests.all_or_nothing else case.points)
        public += "" if case.hidden else text
        every += "" if case.hidden and tests.all_or_nothing else text
    points = sum(case.points for case in tests.cases)
    if tests.all_or_nothing:
        every += source(tests.cases, True, points)
    # A name that several questions assign does not show which question a cell belongs to.
    others = (at for at in range(len(code)) if at not in question.answer_cells)
    answers = sorted(wanted.difference(*(bound_names(code[at]) for at in others)))
    completed = replace(question, points=points, answers=answers, reads=[*answers, namespace])
    return replace(completed, tests=every, is_ordinary=True), public


def without_methods(questions: list[Question]) -> Solution:
    """Return a solution that nothing is followed through from: the marks are otter's."""
    methods = {q.name: Methods(0, [[]], q.answers, True, False) for q in questions if not q.manual}
    return Solution([], methods, frozenset(), {})


def _trusted(
    solved: list[dict[str, Any]], question: Question, config: OtterConfig
) -> dict[str, Statement]:
    """Find what a test takes from the master and not from the student.

    That is each import, and each supplied function that only tests use.
    """
    every = [
        (at, statement, is_answer_cell(cell))
        for at, cell in enumerate(solved)
        for statement in (split(cell["source"]) if cell["cell_type"] == "code" else [])
    ]
    used = {name for _, statement, _ in every for name in statement.reads - statement.binds}
    trusted: dict[str, Statement] = {}
    for at, statement, is_solution in every:
        first, second, *_ = *statement.code.split(), ""
        imports = first in ("import", "from") and second not in config.student_modules
        for name in statement.binds if at <= question.last_cell else ():
            if imports or (first == "def" and not is_solution and name not in used):
                trusted[name] = statement
            elif name in bound_names(statement.code):
                trusted.pop(name, None)
    return trusted


def _names(test: str) -> Iterator[str]:
    examples = doctest.DocTestParser().get_examples(test)
    for code in [each.source for each in examples] if test.startswith(">>>") else [test]:
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.Name(name) | ast.arg(name) | ast.Constant(str(name)):
                    yield name
