"""Describe each question of a master, and fill in the solved notebook."""

import re
from dataclasses import replace

from svmkit.cases import load_cases
from svmkit.run.written import as_code
from svmkit.source import bound_names
from svmlab.build.assign import Assigned
from svmlab.build.cells import as_student_would_write
from svmlab.build.dataflow import parse_cell
from svmlab.build.otter_bridge import is_answer_cell
from svmlab.build.outline import Block, Outline
from svmlab.model.assignment import Question

UNKNOWN_SETTING = re.compile(r"^(?!(?:hidden|points|name|\w+_message):)(\w+):", re.MULTILINE)
TEST_START = re.compile(r"^def \w+\([^)]*\):.*\n+([ \t]+)", re.MULTILINE)
TEST_IMPORTS = {"check": "from svmkit import check", "np": "import numpy as np"}


def add_test_imports(outline: Outline) -> None:
    """Import `check` and `np` in each test that uses them."""
    for cell in (outline.cells[at] for block in outline.blocks for at in block.tests):
        for name, statement in TEST_IMPORTS.items():
            if re.search(rf"\b{name}\.", cell.source) and statement not in cell.source:
                cell.source = TEST_START.sub(rf"\g<0>{statement}\n\1", cell.source, count=1)


def place_question(assigned: Assigned, block: Block) -> Question:
    """Find the question's cells, and put its solution into `solved`. It has no tests yet."""
    outline, solved, by_id = assigned.outline, assigned.solved, assigned.solution_cells
    ids = [cell["id"] for cell in solved]
    # The place of each of the master's cells. The cells that otter adds have random ids.
    places = {at: ids.index(str(at)) for at in range(len(outline.cells)) if str(at) in ids}
    own = [places[at] for at in block.cells if at in places]
    # otter adds the cell for a written answer, and the check cell.
    if own and is_answer_cell(solved[own[-1] + 1]) and own[-1] + 1 not in places.values():
        own.append(own[-1] + 1)
    own += [
        at for at, cell in enumerate(solved) if cell["source"] == f'grader.check("{block.name}")'
    ]
    if not own:  # it is only hidden tests, which run after the cell above
        own = [max(places[at] for at in places if at < block.span[0])]
    first, last = own[0], max(own)
    answer_cells = [at for at in range(first, last + 1) if is_answer_cell(solved[at])]
    answer_cells *= bool(block.solution or block.prompt)
    model = []
    for at in (at for at in block.solution if str(at) in by_id):
        text = by_id[str(at)]["source"]
        if by_id[str(at)]["cell_type"] == "code":
            text = solved[places[at]]["source"] = as_student_would_write(text)
            try:
                parse_cell(text)
            except SyntaxError as error:
                said = f"its solution is not valid Python: {error.msg}, in line {error.lineno}."
                raise outline.problem(block, said, at) from None
            model.append(as_code(text))
        else:
            model.append(text)
            if block.manual and solved[answer_cells[-1]]["cell_type"] == "markdown":
                solved[answer_cells[-1]]["source"] = model[0]
    question = Question(block.name, block.title, 0, block.manual, first, last, answer_cells)
    if not block.manual:
        return question
    points = 1 if block.points is None else block.points  # as otter's manual says
    if block.tests:
        said = "a question that is marked by hand has no tests. Make two questions of it."
        raise outline.problem(block, said, block.tests[0])
    if not isinstance(points, (int, float)):
        raise outline.problem(block, "its `points` must be one number.")
    if not answer_cells:
        raise outline.problem(block, "it has no solution block, and so no cell for the answer.")
    return replace(question, points=points, rubric="\n\n".join(model))


def with_tests(assigned: Assigned, block: Block, question: Question) -> tuple[Question, str]:
    """Give the question its tests, as `svmkit.cases` loads them. Also return the public ones."""
    outline, solved, tests = assigned.outline, assigned.solved, assigned.tests[block.name]
    if not block.solution:
        raise outline.problem(block, "it has no solution block.")
    texts = [f"@test_case({t.hidden}, {t.points!r})\n{t.code}\n\n" for t in tests.cases]
    cases = load_cases("".join(texts), block.name)
    reads = sorted({name for case in cases for name in case.reads} - {"lesson"})
    bound = set().union(*(bound_names(solved[at]["source"]) for at in question.answer_cells))
    answers = [name for name in reads if name in bound]
    for at, case in zip(block.tests, cases, strict=True):
        source = outline.cells[at].source
        if odd := UNKNOWN_SETTING.search(source.rpartition("END TEST CONFIG")[0]):
            said = f"a TEST CONFIG has no setting `{odd[1]}`. It has `hidden` and `points`."
            raise outline.problem(block, said, at)
        if len(re.findall(r"(?m)^def ", source)) > 1:  # otter would run the first alone
            said = "a test cell holds one function. Put a helper inside it, or in reference.py."
            raise outline.problem(block, said, at)
        if "env" in case.reads:
            raise outline.problem(block, "a test takes `env`. Name each value that it reads.", at)
        if case.points and not case.hidden and "points:" in source:
            said = "a public test carries points. Remove them, or add `hidden: true`."
            raise outline.problem(block, said, at)
    if not question.answer_cells:
        said = "its solution is not in a code cell. Change the cell's type to Code."
        raise outline.problem(
            block, f"{said} A written question has `manual: true`.", block.solution[0]
        )
    points = sum(case.points for case in cases if case.hidden)
    kinds = {case.hidden for case in cases}
    for broken, message in (
        (True not in kinds, "it needs a hidden test, with `hidden: true` in its TEST CONFIG."),
        (False not in kinds, "it needs a public test too, to check the form of the answer."),
        (
            any(case.points for case in cases if not case.hidden)
            or block.points not in (None, round(points, 5)),
            f"its hidden tests add up to {points:g} points. Give each its `points` in its TEST "
            "CONFIG, and the question their sum.",
        ),
        (not answers, f"no test has a parameter that the solution defines: {', '.join(bound)}."),
        ("grader.check" not in solved[question.last_cell]["source"], "it needs its check cell."),
    ):
        if broken:
            raise outline.problem(block, message)
    public = "".join(text for text, case in zip(texts, cases, strict=True) if not case.hidden)
    tested = replace(question, points=points, answers=answers, reads=reads, tests="".join(texts))
    return tested, public
