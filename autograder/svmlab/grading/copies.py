"""Keep a copy of each notebook that was marked, and the pictures in its written answers."""

import base64
import binascii
import itertools
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import msgspec

from svmkit.run.sections import find_sections
from svmkit.run.written import as_code, asks_for_code
from svmlab.files import digest, partial_path, write_whole
from svmlab.model.assignment import Assignment, Question
from svmlab.model.result import Result
from svmlab.model.saved_notebook import (
    PICTURE_TYPES,
    SavedCell,
    joined,
    read_saved_cells,
    shown_outputs,
)
from svmlab.model.student_notebook import StudentNotebook

MOST_OUTPUTS, LONGEST_OUTPUT = 20, 4_000
# Intake has cut the long data out of a data URL by the time that an answer is read.
_PICTURE = re.compile(r"attachment:[^)\"'\n]+|data:(?P<type>image/\w+);base64,(?P<data>[\w+/=]*)")


class Copies:
    """One submission's notebooks. They replace earlier copies only when it has been marked."""

    def __init__(self, assignment: Assignment, folders: list[Path]) -> None:
        self._released = {notebook.name: notebook for notebook in assignment.notebooks}
        self._folders = folders
        self._notebooks: dict[str, StudentNotebook] = {}

    def add(self, name: str, notebook: StudentNotebook) -> None:
        for folder in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notebook.path, partial_path(copy_path(folder, name)))
        self._notebooks[name] = notebook

    def keep(self, result: Result) -> Result:
        """Put the copies in place. In the result, each picture is then named by its content."""
        for folder in self._folders:
            for name in self._released:
                if name in self._notebooks:
                    partial_path(copy_path(folder, name)).replace(copy_path(folder, name))
                else:
                    copy_path(folder, name).unlink(missing_ok=True)
        for marked in result.notebooks:
            for at, question in enumerate(self._released[marked.name].written):
                text = self._with_evidence(marked.name, question, marked.written[at].text)
                marked.written[at] = msgspec.structs.replace(marked.written[at], text=text)
        return result

    def _with_evidence(self, notebook: str, question: Question, text: str) -> str:
        """Name an answer's pictures, and add the outputs of one that is code."""
        layout = self._released[notebook].layout
        is_code = bool(text) and asks_for_code(layout, question)
        if not (is_code or _PICTURE.search(text)):
            return text
        cells = read_saved_cells(copy_path(self._folders[0], notebook))
        section = find_sections(layout, self._notebooks[notebook].cells)[question.name]
        own = (c for c in cells[section.opening : section.end] if joined(c.source).strip() in text)
        # Jupyter calls every pasted picture image.png, so look from the question downwards first.
        named = self._with_pictures(text, [*cells[section.opening :], *cells])
        return "\n\n".join([named, *self._outputs(own if is_code else [])])

    def _outputs(self, own: Iterable[SavedCell]) -> Iterator[str]:
        """Yield, as Markdown, the pictures and the text that cells were saved with."""
        outputs = (each for cell in own for each in shown_outputs(cell))
        for kind, content in itertools.islice(outputs, MOST_OUTPUTS):
            if kind == "picture":
                yield self._named(f"![Their figure]({content})", SavedCell())
            else:
                yield as_code(content[:LONGEST_OUTPUT], "text")

    def _with_pictures(self, text: str, cells: list[SavedCell]) -> str:
        found: list[tuple[str, str]] = []  # each line without its pictures, and with their names
        for cell in cells:
            for line in joined(cell.source).splitlines():
                if _PICTURE.search(line) and _bare(line) in _bare(text):
                    found.append((_bare(line), self._named(line, cell)))
        lines = []
        for line in text.splitlines():
            if pair := next((pair for pair in found if pair[0] == _bare(line)), None):
                found.remove(pair)
            lines.append(pair[1] if pair else line)
        return "\n".join(lines)

    def _named(self, line: str, cell: SavedCell) -> str:
        """Save the line's pictures, and refer to them by the names of their files."""

        def save(found: re.Match[str]) -> str:
            attached = cell.attachments.get(unquote(found[0].removeprefix("attachment:")), {})
            for kind, data in (
                {found["type"]: found["data"]} if found["type"] else attached
            ).items():
                with suppress(binascii.Error, KeyError):
                    content = base64.b64decode(joined(data))
                    name = digest([content]) + PICTURE_TYPES[kind]
                    for folder in self._folders:
                        write_whole(folder / name, content)
                    return f"attachment:{name}"
            return _bare(found[0])

        return _PICTURE.sub(save, line)


def copy_path(folder: Path, notebook: str) -> Path:
    return folder / f"{notebook}.ipynb"


def _bare(text: str) -> str:
    return re.sub(r"(?<=;base64,)[\w+/=]*", "", text).strip()
