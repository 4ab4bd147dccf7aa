"""Work out which names each answer depends on, from the solved notebook and the bank."""

import ast
import re
import symtable
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from svmlab.model.assignment import Question
from svmlab.model.catalogue import TYPED, Catalogue
from svmlab.model.solution import (
    Methods,
    Solution,
    Statement,
    free_names,
    is_choice,
    last_binding,
    needed_for,
)

Answers = Mapping[str, list[str]]  # the code of the bank's right answers, by question

GIVEN = {"lesson", "grader", "start"}
# Code that may give other values when it runs alone, such as code that names a file.
UNREPEATABLE = re.compile(r"\brandom\b|\btime\b|get_ipython|\binput\(|\w\.[a-z]{2,7}'")
MACHINE_WORK = re.compile(r"\b(?:sklearn|scipy)\b")
FUNCTION = re.compile(r"def |\w+ = lambda\b")
PLAIN_NUMBER = re.compile(r"check\.numbers?\([^,]*, (\w+)[,)]")
DECIMALS = re.compile(r"\b(one|two|three|four|five|six|[1-6]) decimal")
NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


def analyse(
    solved: list[dict[str, Any]], questions: list[Question], right: Answers, catalogue: Catalogue
) -> tuple[Solution, list[Question]]:
    """Return the solution's statements, and the questions with supplied names and decimals."""
    cells = {at: cell["source"] for at, cell in enumerate(solved) if cell["cell_type"] == "code"}
    graded = [question for question in questions if not question.manual]
    solution = _solution(cells, graded, right, catalogue)

    def completed(question: Question) -> Question:
        own = range(question.first_cell, question.last_cell)
        text = " ".join(solved[at]["source"] for at in own if at not in cells)
        later = graded[graded.index(question) + 1 :]
        # An option does not depend on the data, so its check says nothing of them.
        choice = is_choice(solution.methods[question.name].code[0])
        supplied, code = ({}, "") if choice else _supplied_names(solution, question, later)
        reads = sorted({*question.reads, *supplied})
        return replace(
            question, reads=reads, supplied=supplied, supplied_code=code, decimals=_decimals(text)
        )

    return solution, [q if q.manual else completed(q) for q in questions]


def _solution(
    cells: Mapping[int, str], questions: Sequence[Question], right: Answers, catalogue: Catalogue
) -> Solution:
    owners = {at: question for question in questions for at in question.answer_cells}
    statements: list[Statement] = []
    starts: dict[str, int] = {}
    for at, source in cells.items():
        owner = owners[at].name if at in owners else ""
        starts.setdefault(owner, len(statements))
        statements += split(source, owner)
    methods = {}
    for question in questions:
        own = [each for each in statements if each.question == question.name]
        others = [split(code, question.name) for code in right.get(question.name, [])]
        start = starts[question.name]
        by_hand = _is_by_hand(statements[:start], own)
        all_or_nothing = TYPED in catalogue and not by_hand
        methods[question.name] = Methods(
            start, [own, *others], question.answers, by_hand, all_or_nothing
        )
    carried = frozenset(name for name, entry in catalogue.items() if entry.carries)
    evidence = {name: entry.needs for name, entry in catalogue.items() if entry.needs}
    plain = frozenset(PLAIN_NUMBER.findall("".join(question.tests for question in questions)))
    return Solution(statements, methods, carried, evidence, plain)


def parse_cell(source: str) -> ast.Module:
    return ast.parse(TransformerManager().transform_cell(source))


def split(source: str, question: str = "") -> list[Statement]:
    """Split a cell into statements. Code that is not valid has none: `verify` reports it."""
    try:
        return [_statement(node, question) for node in parse_cell(source).body]
    except SyntaxError:
        return []


def _supplied_names(
    solution: Solution, question: Question, later: Sequence[Question]
) -> tuple[dict[str, bool], str]:
    """Find the supplied names that this question or a later one needs, and code that makes them."""
    own = solution.methods[question.name]
    so_far = solution.statements[: own.start + len(own.code[0])]
    here, *afterwards = (_all_inputs(solution, each) for each in (question, *later))
    supplied, needed = {}, set()
    for name, at in sorted({item for inputs in (here, *afterwards) for item in inputs.items()}):
        making = needed_for(so_far, [name])
        if at == last_binding(so_far, name) and _is_data(name, [so_far[at] for at in making]):
            supplied[name] = name in here
            needed.update(making)
    return supplied, "\n".join(so_far[at].code for at in sorted(needed))


def _all_inputs(solution: Solution, question: Question) -> dict[str, int]:
    code = solution.methods[question.name].code
    return {name: at for each in code for name, at in solution.inputs(question.name, each).items()}


def _decimals(text: str) -> int:
    """Return the fewest decimals that a question's text asks for, or 0 if it does not say."""
    return min((int(NUMBERS.get(word, word)) for word in DECIMALS.findall(text)), default=0)


def _is_data(name: str, making: Sequence[Statement]) -> bool:
    """Whether supplied code alone gives the name a value, and always the same one."""
    first = next(statement for statement in making if name in statement.binds)
    defined = first.code.startswith(("import ", "from ", "def ", "class "))
    return not defined and not any(
        each.question or UNREPEATABLE.search(each.code) for each in making
    )


def _is_by_hand(before: Sequence[Statement], own: Sequence[Statement]) -> bool:
    code = [*own, *(before[at] for at in needed_for(before, free_names(own)))]
    defines = any(FUNCTION.match(statement.code) for statement in own)
    return not defines and not any(MACHINE_WORK.search(statement.code) for statement in code)


def _statement(node: ast.stmt, question: str) -> Statement:
    code = ast.unparse(node)
    table = symtable.symtable(code, "<cell>", "exec")
    symbols = table.get_symbols()
    binds = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    changed = set(_changed_in_place(node))
    reads = set(_global_reads(table)) | changed
    return Statement(code, frozenset(reads), frozenset((binds | changed) - GIVEN), question)


def _global_reads(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (symbol.is_global() or table.get_type() == "module"):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _global_reads(child)


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    """Yield x for `x += 1`, `x[0] = 1` and a statement such as `x.append(1)`."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Lambda)):
        return
    target: ast.AST | None = None
    match node:
        case ast.AugAssign(target=found) | ast.Expr(ast.Call(ast.Attribute(found))):
            target = found
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            target = node
    while isinstance(target, (ast.Subscript, ast.Attribute)):
        target = target.value
    if isinstance(target, ast.Name):
        yield target.id
    for child in ast.iter_child_nodes(node):
        yield from _changed_in_place(child)
