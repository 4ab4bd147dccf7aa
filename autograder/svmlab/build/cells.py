"""Write the set-up cell and the closing cells, and save a notebook as bytes."""

import base64
import bz2
import re
from typing import Any

import nbformat

from svmkit.cells import RESTART_HINT, SET_UP_END
from svmlab.files import digest, zip_bytes

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# In a function, so that it leaves no name behind that the grader, which skips it, would lack. It
# has to be valid in any Python 3, to tell the user of an old one what to do.
SET_UP_SOURCE = """\
# @title Set-up: run this cell first. There is no need to read it.
{stamp}
# It unpacks this notebook's data, figures and public checks into a temporary folder.
def _set_up():
    import base64, bz2, importlib.util, io, sys, tempfile, zipfile
    class CannotStart(Exception):
        def _render_traceback_(self):
            return [str(self)]
    if sys.version_info < (3, 10):
        raise CannotStart("This notebook needs Python 3.10 or newer. Use Google Colab, or update.")
    for name in ("sklearn", "pandas", "matplotlib"):
        if not importlib.util.find_spec(name):
            raise CannotStart("Install scikit-learn, pandas and matplotlib, or use Google Colab.")
    _packed = "{packed}"
    folder = tempfile.mkdtemp(prefix="svmkit-")
    zipfile.ZipFile(io.BytesIO(bz2.decompress(base64.b64decode(_packed)))).extractall(folder)
    sys.path.insert(0, folder)
    import svmkit
    return svmkit.setup(folder)
grader, start = _set_up()
{end}"""
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab, and for Jupyter
LOCKED = {"deletable": False, "editable": False}
HAND_IN = """\
## Before you hand in

Save the notebook, then run the cell below. It runs the saved copy from a fresh start, as the \
grader will, and lists the questions that are not finished. Hand in the `.ipynb` file itself."""

GRADER_CALL = re.compile(r'grader\.(check\("\w+"\)|finish\(\))')
PROMPT_BLOCK = re.compile(r"^[^\n]*# BEGIN PROMPT\n.*?# END PROMPT[^\n]*\n?", re.M | re.S)
MARKER_LINE = re.compile(r"^ *# (BEGIN|END) SOLUTION.*\n?", re.M)
MARKER_COMMENT = re.compile(r" *# ?SOLUTION( NO PROMPT)? *$", re.M)


def set_up_cell(stamp: str, files: dict[str, bytes]) -> dict[str, Any]:
    # bzip2 gives the same bytes on every machine, which zlib's several builds do not.
    packed = base64.b64encode(bz2.compress(zip_bytes(files))).decode()
    source = SET_UP_SOURCE.format(stamp=stamp, packed=packed, end=SET_UP_END)
    return {"cell_type": "code", "source": source, "metadata": FOLDED | LOCKED, "id": "set-up"}


def closing_cells() -> list[dict[str, Any]]:
    return [
        {"cell_type": "markdown", "source": HAND_IN, "metadata": LOCKED, "id": ""},
        {"cell_type": "code", "source": "grader.finish()", "metadata": LOCKED, "id": ""},
    ]


def with_restart_hint(cell: dict[str, Any]) -> dict[str, Any]:
    calls_grader = cell["cell_type"] == "code" and GRADER_CALL.fullmatch(cell["source"])
    return {**cell, "source": cell["source"] + RESTART_HINT} if calls_grader else cell


def as_student_would_write(solution: str) -> str:
    return MARKER_COMMENT.sub("", MARKER_LINE.sub("", PROMPT_BLOCK.sub("", solution))).rstrip()


def stable_ids(notebook: str, cells: list[dict[str, Any]]) -> list[str]:
    """Make cell ids from the text, so that an id in an older hand-out names no other cell."""
    ids: list[str] = []
    for cell in cells:
        name = digest([notebook, "" if cell["id"] == "set-up" else cell["source"]])[:10]
        ids.append(f"{name}-{sum(other.startswith(name) for other in ids)}")
    return ids


def notebook_bytes(cells: list[dict[str, Any]], ids: list[str]) -> bytes:
    notebook = nbformat.v4.new_notebook(
        metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}}
    )
    for cell, name in zip(map(with_restart_hint, cells), ids, strict=True):
        make = getattr(nbformat.v4, f"new_{cell['cell_type']}_cell")
        kept = {key: value for key, value in cell["metadata"].items() if key in FOLDED | LOCKED}
        pictures = {"attachments": cell["attachments"]} if cell.get("attachments") else {}
        notebook.cells.append(make(cell["source"], id=name, metadata=kept, **pictures))
    return f"{nbformat.writes(notebook)}\n".encode()
