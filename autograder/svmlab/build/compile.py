"""Compile one master to its built folder: the spec, the two notebooks and otter's zip."""

import copy
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from svmkit.cells import ReleasedCell
from svmkit.layout import DATA_FOLDER, PUBLIC_FILE, Environment, Handout, Layout, Question
from svmkit.lesson import SEEDS_FILE
from svmkit.screening import CHANGED
from svmlab.build import cells as made
from svmlab.build import ordinary
from svmlab.build.assign import Assigned, assign
from svmlab.build.compose import compose
from svmlab.build.dataflow import analyse
from svmlab.build.faults import LEFT_OUT, without_question
from svmlab.build.inputs import Inputs, is_quoted
from svmlab.build.leaks import refuse_leaks
from svmlab.build.masters import Master
from svmlab.build.options import draw_letters
from svmlab.build.otter_config import OtterConfig
from svmlab.build.outline import NUMBER, Block, MasterFault, Outline, outline_of, read_cells
from svmlab.build.questions import add_test_imports, place_question, with_tests
from svmlab.build.stamp import data_stamp
from svmlab.errors import Faults, UsageError
from svmlab.files import digest, digest_tree, write_whole
from svmlab.intake import attachments, limits
from svmlab.model import assignment as spec
from svmlab.model.catalogue import TYPED, Catalogue
from svmlab.model.course import package_files
from svmlab.model.letters import reletter_code
from svmlab.model.solution import SOLUTION_FILE, Solution

MOST_PACKED = limits.SOURCE_BYTES - 200_000  # the rest is for the text and the answers
NO_QUESTION = "has no auto-graded question."


@dataclass(frozen=True)
class Draft:
    """What a master of either kind comes to, before it is packed."""

    assigned: Assigned
    questions: list[Question]
    public_tests: dict[str, str]  # by question
    solution: Solution
    data_edition: str
    public: dict[str, bytes]  # the files that the set-up cell carries
    hidden: dict[str, bytes]  # those that only tests have
    letters: spec.Letters = field(default_factory=dict)
    seeding: str = ""
    student_files: dict[str, bytes] = field(default_factory=dict)  # the solved notebook writes them


def compile_master(master: Master, inputs: Inputs, folder: Path) -> None:
    """Write the built folder, or raise Faults with every fault that can be found."""
    cells = read_cells(master.path)
    draft = partial(_ordinary_draft, inputs.otter) if inputs.otter else _lesson_draft
    faults: dict[int, str] = {}
    rest = folder.with_name(f".{folder.name}")
    while True:
        try:
            drafted = draft(master, inputs, copy.deepcopy(cells))
            _write(master, inputs, drafted, rest if faults else folder)
        except UsageError as error:
            number = error.number if isinstance(error, MasterFault) else 0
            if number and number not in faults:
                faults[number], cells = str(error), without_question(cells, number)
                continue
            follows = faults and str(error).endswith(NO_QUESTION)
            raise Faults([*faults.values(), *([] if follows else [str(error)])]) from None
        if faults:
            raise Faults(faults.values(), [rest])
        return


def _lesson_draft(master: Master, inputs: Inputs, cells: list[Any]) -> Draft:
    outline = outline_of(master.path, cells)
    add_test_imports(outline)
    letters = draw_letters(outline, master.settings.edition)
    outline, renumber = compose(outline, master, letters)
    shown = _in(DATA_FOLDER, _shown(outline, inputs.data_files))
    public = _renumbered(inputs.public, renumber) | shown
    hidden = _renumbered(inputs.secret, renumber) | inputs.data_files
    assigned = assign(outline, hidden, inputs.requirements, {})
    questions, public_tests = _questions(assigned, with_tests)
    right = {
        master.questions.get(name, ""): [reletter_code(c, letters.get(name, {})) for c in answers]
        for name, answers in inputs.right_answers.items()
    }
    solution, questions = analyse(assigned.solved, questions, right, inputs.catalogue)
    edition = data_stamp(master)
    return Draft(assigned, questions, public_tests, solution, edition, public, hidden, letters)


def _ordinary_draft(config: OtterConfig, master: Master, inputs: Inputs, cells: list[Any]) -> Draft:
    outline, _ = compose(outline_of(master.path, ordinary.with_set_up(cells)), master, {})
    listed = config.private | config.student_files  # what its settings list goes by those alone
    unlisted = {name: data for name, data in inputs.data_files.items() if name not in listed}
    shown = _in(DATA_FOLDER, _shown(outline, unlisted) | config.public)
    used = inputs.data_files | config.private | config.public
    assigned = assign(outline, inputs.secret | used, inputs.requirements, config.for_otter)
    questions, public_tests = _questions(assigned, partial(ordinary.with_tests, config))
    return Draft(
        assigned,
        questions,
        public_tests,
        solution=ordinary.without_methods(questions),
        data_edition=digest([digest_tree(shown), master.settings.edition])[:12],
        public=inputs.public | shown,
        hidden=_in(DATA_FOLDER, used),
        seeding=config.seeding,
        student_files=config.student_files,
    )


def _questions(
    assigned: Assigned, tested: Callable[[Assigned, Block, Question], tuple[Question, str] | None]
) -> tuple[list[Question], dict[str, str]]:
    """Return the questions, and the public tests of each."""
    outline = assigned.outline
    placed = [place_question(assigned, block) for block in outline.blocks]
    questions, public_tests = [], {}
    for block, question in zip(outline.blocks, placed, strict=True):
        if sum(other.name == block.name for other in outline.blocks) > 1:
            raise outline.problem(block, "another question has this name.")
        if len(assigned.tests[block.name].cases) != len(block.tests):
            raise outline.problem(block, "two of its tests have the same name.")
        if block.manual:
            questions.append(question)
        elif found := tested(assigned, block, question):
            question, public_tests[block.name] = found
            questions.append(question)
    if not public_tests:
        raise UsageError(f"{outline.path} {NO_QUESTION}")
    refuse_leaks(assigned, questions, public_tests)
    return questions, public_tests


def _write(master: Master, inputs: Inputs, draft: Draft, folder: Path) -> None:
    assigned = draft.assigned
    outline, released, solved = assigned.outline, assigned.released, assigned.solved
    origins = list(map(_origin, released))
    at = [cell["id"] for cell in released].index(str(outline.set_up))
    released[at] = {"cell_type": "code", "source": "", "id": "set-up"}
    ids = made.stable_ids(master.name, released)
    cells = [
        ReleasedCell(name, cell["cell_type"], cell["source"])
        for name, cell in zip(ids, released, strict=True)
    ]
    released[at] = solved[at] = _set_up(master, inputs, draft, cells)
    for name, data in draft.student_files.items():
        writing = f"\n__import__('pathlib').Path({name!r}).write_bytes({data!r})"
        solved[at] = {**solved[at], "source": solved[at]["source"] + writing}
    notebook = spec.Notebook(
        master.assignment,
        master.name,
        outline.title,
        cells,
        draft.questions,
        master.seeds,
        draft.data_edition,
        inputs.fingerprint,
        misconceptions=_misconceptions(draft, inputs.catalogue),
        master=f"{master.path.parent.name}/{master.path.stem}",
        master_questions=master.questions,
        edition=master.settings.edition,
        letters=draft.letters,
        seeding=draft.seeding,
        origins=origins,
        test_origins={b.name: [_origin(outline.cells[i]) for i in b.tests] for b in outline.blocks},
    )
    files = {
        **_in(spec.PUBLIC_FOLDER, draft.public),
        **_in(spec.HIDDEN_FOLDER, draft.public | draft.hidden),
        spec.RELEASED_FILE: made.notebook_bytes(released, ids),
        spec.SOLVED_FILE: made.notebook_bytes(solved, ids),
        SOLUTION_FILE: msgspec.json.encode(draft.solution, order="deterministic"),
        spec.OTTER_FILE: assigned.otter_zip,
        spec.SPEC_FILE: msgspec.json.encode(notebook),  # last: it says that the rest is there
    }
    (folder / spec.SPEC_FILE).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in files.items():
        write_whole(folder / name, data)


def _set_up(
    master: Master, inputs: Inputs, draft: Draft, cells: list[ReleasedCell]
) -> dict[str, Any]:
    stamp, tests = f"# svmlab notebook {master.assignment}/{master.name}", draft.public_tests
    public = [replace(q, tests=tests.get(q.name, ""), rubric="") for q in draft.questions]
    libraries = re.findall(r"^[\w.-]+", inputs.requirements, re.MULTILINE)
    files = attachments.ATTACHMENT_NAME.pattern, limits.ATTACHMENTS, limits.ATTACHMENT_BYTES
    given = Environment(master.settings.cell_seconds, master.settings.memory_mb, libraries, *files)
    handout = Handout(stamp, Layout(master.name, cells, public), given)
    packed = package_files("svmkit") | draft.public
    packed[SEEDS_FILE] = json.dumps(master.seeds).encode()
    packed[PUBLIC_FILE] = msgspec.json.encode(handout)
    cell = made.set_up_cell(f"{stamp}, data {draft.data_edition}", packed)
    if (size := len(cell["source"])) > MOST_PACKED:
        raise UsageError(
            f"{master}: its data files pack to {size / limits.MB:.1f} MB, and a notebook can carry "
            f"{MOST_PACKED / limits.MB:g} MB. Use fewer rows or columns."
        )
    return cell


def _shown(outline: Outline, files: dict[str, bytes]) -> dict[str, bytes]:
    """Pick the data files that students see named."""
    private = {at for block in outline.blocks for at in block.solution + block.tests}
    text = "".join(cell.source for at, cell in enumerate(outline.cells) if at not in private)
    return {name: files[name] for name in files if is_quoted(name, text) or f"`{name}`" in text}


def _in(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _renumbered(files: dict[str, bytes], renumber: Callable[[str], str]) -> dict[str, bytes]:
    code = {name: data for name, data in files.items() if name.endswith(".py")}
    return files | {name: renumber(data.decode()).encode() for name, data in code.items()}


def _misconceptions(draft: Draft, catalogue: Catalogue) -> dict[str, str]:
    """Pick the catalogue's entries that this notebook's tests can name."""
    modules = (data for name, data in (draft.public | draft.hidden).items() if name.endswith(".py"))
    tests = (question.tests for question in draft.questions)
    text = "".join([CHANGED, TYPED, *map(bytes.decode, modules), *tests])
    return {name: entry.explanation for name, entry in catalogue.items() if name in text}


def _origin(cell: Any) -> int:
    return spec.REPORTED if cell["metadata"].get(LEFT_OUT) else int(cell["metadata"].get(NUMBER, 0))
