"""A small made-up assignment, and ways to hand it in."""

import io
import json
import tarfile
import zipfile

from svmlab.intake.discover import find_submissions
from svmlab.intake.handin import collect
from svmlab.intake.tree import uploads_in
from svmlab.model.assignment import Assignment, Notebook, Question, ReleasedCell
from svmlab.model.settings import Settings
from svmlab.model.submission import Student, Submission

ONE, TWO = "01_threshold", "02_sweep"
ANSWERS = {ONE: ["threshold", "margin", "n_support"], TWO: ["best_c", "widths", "n_errors"]}


def released(name):
    cells = [
        ReleasedCell("title", "markdown", f"# All about {name}\n\nRun every cell from the top."),
        ReleasedCell("email", "code", 'email = ""  # type your university email'),
        ReleasedCell("setup", "code", ""),
    ]
    questions = []
    for answer in ANSWERS[name]:
        first = len(cells)
        cells += [
            ReleasedCell(f"{answer}-task", "markdown", f"Work out `{answer}` from the data above."),
            ReleasedCell(answer, "code", f"{answer} = ..."),
            ReleasedCell(f"{answer}-check", "code", f'grader.check("q_{answer}")'),
        ]
        questions.append(
            Question(f"q_{answer}", answer, 1, False, first, first + 2, [first + 1], [answer])
        )
    return Notebook("practice", name, f"About {name}", cells, questions, [0], "abc123")


PRACTICE = Assignment("practice", Settings(), [released(ONE), released(TWO)])


def cells(name=ONE, value=1, answered=3, stamp="practice", email=""):
    """The notebook's cells, with the first few answers set to `value`."""
    sources = {answer: f"{answer} = {value}" for answer in ANSWERS[name][:answered]}
    sources["setup"] = f"# svmlab notebook {stamp}/{name}, data abc123\n" if stamp else ""
    if email:
        sources["email"] = f"email = {email!r}\nlesson = start(email)"
    return [
        {"cell_type": cell.kind, "id": cell.id, "source": sources.get(cell.id, cell.source)}
        for cell in released(name).cells
    ]


def code(source, **more):
    return {"cell_type": "code", "source": source, **more}


def saved(cells, **more):
    metadata = {"language_info": {"name": "python", "version": "3.12.4"}}
    return json.dumps({"cells": cells, "metadata": metadata, **more}, indent=1).encode()


def notebook(*args, **kwargs):
    return saved(cells(*args, **kwargs))


SOLVED = {f"{ONE}.ipynb": notebook(ONE), f"{TWO}.ipynb": notebook(TWO)}


def within(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, links=(), mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def lay_out(folder, files):
    """Write the files. A name that ends with a slash is an empty folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return folder


def hand_in(tmp_path, files):
    uploads = uploads_in(lay_out(tmp_path / "student", files))
    return collect(Submission([Student("s")], uploads), PRACTICE, tmp_path / "scratch")


def find(tmp_path, *paths):
    return find_submissions(list(paths), PRACTICE, tmp_path / "scratch")


def answer(handin, name=ONE):
    """The value that the chosen copy gives as its first answer."""
    start = f"{ANSWERS[name][0]} = "
    sources = [cell.source for cell in handin.notebooks[name].cells]
    return next(source.removeprefix(start) for source in sources if source.startswith(start))


def kinds(flagged):
    return [flag.kind for flag in flagged.flags]
