"""Run `otter assign` on a master, and read what it makes."""

import re
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat
import yaml

from svmkit.grader import OTTER_SIGN
from svmlab.build import otter_bridge
from svmlab.build.cells import KERNEL, closing_cells
from svmlab.build.otter_bridge import OtterTests
from svmlab.build.outline import Outline
from svmlab.errors import UsageError
from svmlab.files import read_tree, write_whole, zip_bytes

CONFIG = {
    "init_cell": False,  # ours also works without the notebook on disk, as on Colab
    "export_cell": False,
    "show_question_points": True,
    "tests": {"files": True, "ok_format": False},
    "generate": {"show_hidden": True},
    "requirements": "requirements.txt",
    "suppress_no_tests_warning": True,
}
PLAIN_WORDS = {
    "exception-based test cell": (
        "a test cell here must hold one function, such as `def is_a_number(width):`, whose "
        "parameters are the names that it reads. Put any import inside the function."
    ),
    "invalid Python syntax": "the test is not valid Python. Run the cell to see where.",
    "More points specified": "its tests carry more points than the `points` of the question.",
    "BEGIN SOLUTION": "each `# BEGIN SOLUTION` line in a cell needs an `# END SOLUTION` line.",
    "non-code cell in tests": "a cell between `# BEGIN TESTS` and `# END TESTS` must be code.",
    "index out of range|Invalid test config|while (scanning|parsing)": (
        "a test cell is empty, or its TEST CONFIG is not `name: value` on each line."
    ),
}


@dataclass
class Assigned:
    """What `otter assign` made. Cells from the master have their index in it as their id."""

    outline: Outline
    released: list[dict[str, Any]]
    solved: list[dict[str, Any]]  # the same, until `place_question` puts the solutions in
    solution_cells: dict[str, dict[str, Any]]  # by id
    tests: dict[str, OtterTests]  # by question
    otter_zip: bytes


def assign(
    outline: Outline, hidden_files: dict[str, bytes], requirements: str, settings: dict[str, Any]
) -> Assigned:
    """Run `otter assign`. It does not say where a fault is, so then each cell is tried alone."""

    def fault_in(cells: list[Any]) -> str:
        try:
            _assign(replace(outline, cells=cells), {}, "", settings)
        except Exception as error:  # otter reports a malformed master in many kinds
            return _in_plain_words(error)
        return ""

    try:
        return _assign(outline, hidden_files, requirements, settings)
    except Exception as error:
        whole = _in_plain_words(error)
    for block in outline.blocks:
        if said := fault_in(outline.cells[slice(*block.span)]):
            own = block.solution + block.tests
            others = [outline.cells[i] for i in range(*block.span) if i not in own]
            for at in own if fault_in(others) != said else ():
                alone = [outline.cells[i] for i in range(*block.span) if i == at or i not in own]
                if fault_in(alone) == said:
                    raise outline.problem(block, said, at)
            raise outline.problem(block, said)
    raise UsageError(f"{outline.path}: {whole}")


def _in_plain_words(error: Exception) -> str:
    said = " ".join(str(error).split())
    plain = (words for pattern, words in PLAIN_WORDS.items() if re.search(pattern, said))
    return next(plain, f"otter cannot use it. {type(error).__name__}: {said[:300]}")


def _assign(
    outline: Outline, hidden_files: dict[str, bytes], requirements: str, settings: dict[str, Any]
) -> Assigned:
    hidden_files = hidden_files | {OTTER_SIGN: b"This tells a notebook that otter runs it.\n"}
    config = yaml.safe_dump({**CONFIG, **settings, "autograder_files": sorted(hidden_files)})
    numbered = [{**cell, "id": str(at)} for at, cell in enumerate(outline.cells)]
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells = [nbformat.v4.new_raw_cell(f"# ASSIGNMENT CONFIG\n{config}", id="config")]
    notebook.cells += nbformat.from_dict(numbered)
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name).resolve(), Path(name, "out").resolve()
        for file, data in {**hidden_files, "requirements.txt": requirements.encode()}.items():
            write_whole(folder / file, data)
        master = folder / outline.path.name
        nbformat.write(notebook, master)
        otter_bridge.run_command(["assign", "--no-run-tests", str(master), str(out)])
        packed = {}
        for path in out.glob("autograder/*.zip"):
            with zipfile.ZipFile(path) as made:
                packed = {entry: made.read(entry) for entry in made.namelist()}
        student, staff = (
            nbformat.v4.reads((out / side / master.name).read_bytes()).cells
            for side in ("student", "autograder")
        )
        tests = {block.name: OtterTests([], False) for block in outline.blocks}
        for file, data in read_tree(out / "autograder/tests").items():
            question = file.removesuffix(".py")
            tests[question] = otter_bridge.read_tests(data.decode().replace("\r\n", "\n"), question)
    released, by_id = student + closing_cells(), {cell["id"]: cell for cell in staff}
    return Assigned(outline, released, list(map(dict, released)), by_id, tests, zip_bytes(packed))
