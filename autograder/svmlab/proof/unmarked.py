"""Find a line of a solution whose marker was forgotten."""

import re
from collections.abc import Iterator

from svmkit.source import bound_names
from svmlab.model.assignment import Notebook
from svmlab.model.course import Course, place
from svmlab.proof.cells import built_cells, cells_in

# Lines that are there to start the student off.
GIVEN = re.compile(r"\A(?:(?:def|class|import|from) |#)|\.\.\.|# GIVEN|= *(?:\[\]|\{\}|None|0)$")


def unmarked_lines(course: Course, notebook: Notebook) -> Iterator[str]:
    """Describe each such line, unless it is in release/ already and so is no secret."""
    solved, master = built_cells(notebook), f"{course.source(notebook.master)}.ipynb"
    last = course.release(notebook.assignment) / f"{notebook.name}.ipynb"
    for question in notebook.graded:
        for at in (at for at in question.answer_cells if notebook.cells[at].kind == "code"):
            lines = _unmarked(notebook.cells[at].source, solved[at].source, question.answers)
            out = "\n".join(c.source for c in cells_in(last)) if lines and last.exists() else ""
            where = place(master, notebook.origins[at], question.name)
            for line in (line for line in lines if line not in out):
                yield (
                    f"{where}: `{line}` would be released. End it with `# SOLUTION` to hide it, or "
                    "with `# GIVEN` if students should have it."
                )


def _unmarked(released: str, solved: str, answers: list[str]) -> list[str]:
    """List the released lines that give an answer, or a value that a hidden line goes on with."""
    shown, every = ([line.strip() for line in code.splitlines()] for code in (released, solved))
    hidden = " ".join(line for line in every if line not in shown)
    used = {*answers, *re.findall(r"\w+", hidden)}

    def gives_away(line: str) -> bool:
        changes = re.match(r"(\w+)\.(?:fit|append)\(", line)
        return bool((bound_names(line) | {changes[1] if changes else ""}) & used)

    return [line for line in shown if line in every and not GIVEN.search(line) and gives_away(line)]
