"""Refuse a release that holds a solution or a hidden test."""

import re

from svmkit.source import normalise
from svmlab.build.assign import Assigned
from svmlab.build.faults import LEFT_OUT
from svmlab.build.outline import MasterFault
from svmlab.model.assignment import Question

MARKER = re.compile(
    r"# ?(?:BEGIN |END )?(?:SOLUTION|TEST CONFIG|HIDDEN)\b|# ?(?i:solution) *$", re.M
)
SECRET_USE = re.compile(r"\.(expected|reference)\b|\b(import|from) reference\b")
RUBRIC = re.compile(r"\W*(rubric|model answer)\b", re.IGNORECASE)
TELLING_LENGTH = 30  # a shorter line can turn up twice by chance


def refuse_leaks(assigned: Assigned, questions: list[Question], public: dict[str, str]) -> None:
    """Raise the first leak in the released cells, or in `public`: each question's public tests."""
    outline, released, solved = assigned.outline, assigned.released, assigned.solved
    is_ordinary = any(question.is_ordinary for question in questions)
    supplied = [cell for cell in released if not cell["metadata"].get(LEFT_OUT)]
    for at, cell in enumerate(released):
        code = cell["source"] if cell["cell_type"] == "code" and not is_ordinary else ""
        if cell in supplied and (found := MARKER.search(cell["source"]) or SECRET_USE.search(code)):
            before = [question for question in questions if question.first_cell <= at]
            said = f"a cell with `{found[0]}` would be released."
            said += " Is it outside its block, or a marker misspelt?"
            raise MasterFault(outline.path, cell, said, (before or questions[:1])[-1].name)
    shown = normalise("\n".join([*(cell["source"] for cell in supplied), *public.values()]))
    lines = {normalise(line) for cell in supplied for line in cell["source"].splitlines()}
    for question in questions:
        pairs = [(released[at], solved[at]["source"]) for at in question.answer_cells]
        pairs = [(cell, code) for cell, code in pairs if cell["cell_type"] == "code"]
        unmarked = [cell for cell, code in pairs if normalise(cell["source"]) == normalise(code)]
        # otter's authors put supplied cells into a solution block, too.
        if unmarked and not (is_ordinary and len(unmarked) < len(pairs)):
            said = "its solution has no marker, and would be released."
            said += " End each line that students must write with `# SOLUTION`."
            raise MasterFault(outline.path, unmarked[0], said, question.name)
        if is_ordinary:
            continue
        block = next(block for block in outline.blocks if block.name == question.name)
        if found := SECRET_USE.search(public.get(question.name, "")):
            at = next(at for at in block.tests if found[0] in outline.cells[at].source)
            raise outline.problem(block, "a public test uses the reference. Mark it hidden.", at)
        for at in range(max(block.solution, default=block.span[1]) + 1, block.span[1]):
            if question.manual and (found := RUBRIC.match(outline.cells[at].source)):
                said = f"its {found[1].lower()} would be released. Move it above `# END SOLUTION`"
                raise outline.problem(block, f"{said}, or into the question's text.", at)
        for cell, code in pairs:
            given = cell["source"].splitlines()
            for line in (line for line in code.splitlines() if line not in given):
                telling = len(normalise(line)) >= TELLING_LENGTH and "import " not in line
                value = normalise(line.partition("=")[2])  # alone on a line, as in a scratch cell
                is_tried = len(value) >= TELLING_LENGTH and value in lines
                if is_tried or (telling and normalise(line) in shown):
                    said = f"`{line.strip()}` would be released elsewhere. Remove the other copy."
                    raise MasterFault(outline.path, cell, said, question.name)
