"""Choose among several copies of one notebook. Marks play no part in it."""

import msgspec

from svmlab.files import digest
from svmlab.intake.matching import Match
from svmlab.intake.tree import is_checkpoint
from svmlab.model.student_notebook import StudentNotebook
from svmlab.model.submission import Flag


class Copy(msgspec.Struct, frozen=True):
    file: str
    attempt: int
    match: Match
    content: str  # equal for copies with the same cells
    shared: bool  # the file holds another released notebook too

    @property
    def rank(self) -> tuple[int, ...]:
        worked, real_work = self.match.worked, self.match.worked and self.match.sure
        # The facts that choose a copy without a flag, the most important first.
        priority = real_work, worked, not is_checkpoint(self.file), self.attempt
        return *priority, self.match.answered, self.match.own_lines


class Copies:
    """The copies of one released notebook. Only the best one's cells are kept in memory."""

    def __init__(self) -> None:
        self._copies: list[Copy] = []
        self.best: Copy
        self.notebook: StudentNotebook

    def add(self, notebook: StudentNotebook, attempt: int, match: Match, shared: bool) -> None:
        sources = ((cell.kind, cell.source.strip()) for cell in notebook.cells)
        content = digest(kind + source for kind, source in sources if source)
        copy = Copy(notebook.file, attempt, match, content, shared)
        if not self._copies or copy.rank > self.best.rank:
            self.best, self.notebook = copy, notebook
        self._copies.append(copy)

    def alternatives(self) -> list[str]:
        """The different copies that the student may have meant instead."""
        return [
            copy.file
            for copy in self._copies
            if copy.content != self.best.content
            and not is_checkpoint(copy.file)
            and (copy.match.sure or not copy.shared)
            and (
                copy.attempt > self.best.attempt
                or (copy.attempt == self.best.attempt and copy.match.worked)
            )
        ]

    def flags(self) -> list[Flag]:
        name, file = self.best.match.notebook, self.best.file
        if alternatives := self.alternatives():
            return [
                Flag("two attempts", f"{name}: marked {file}, not {', '.join(alternatives[:5])}.")
            ]
        if is_checkpoint(file):
            detail = f"{name}: marked {file}, Jupyter's own backup, which may be out of date."
            return [Flag("missing notebook", detail)]
        return []
