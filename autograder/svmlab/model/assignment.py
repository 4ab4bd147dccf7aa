"""An assignment as the grader knows it: what `build` compiles from the masters."""

from pathlib import Path

import msgspec

from svmkit.cells import STAMP as STAMP
from svmkit.cells import ReleasedCell as ReleasedCell
from svmkit.layout import Layout
from svmkit.layout import Question as Question
from svmlab.model.settings import BUNDLED_FILE, Settings

# In a built notebook's folder:
SPEC_FILE = "notebook.json"
PUBLIC_FOLDER = "public"  # lesson.py, and what it imports
HIDDEN_FOLDER = "hidden"  # the same, with reference.py
RELEASED_FILE, SOLVED_FILE, OTTER_FILE = "released.ipynb", "solved.ipynb", "otter.zip"
SHORT_STAMP = 8  # the length of the hash of rounded data with no edition; other hashes are longer
REPORTED = -1  # the origin of a cell whose question has a fault that is known already

# By the master's name of a question: each option's letter in the master, and in this edition.
Letters = dict[str, dict[str, str]]


class Notebook(msgspec.Struct, frozen=True):
    assignment: str
    name: str  # "01_threshold"
    title: str
    cells: list[ReleasedCell]  # the set-up cell's source is left out
    questions: list[Question]
    seeds: list[int]  # the class variant's first
    data_edition: str
    # Changes whenever anything that could change a mark does.
    fingerprint: str = ""
    # Where the built files are. Set on loading.
    folder: str = ""
    # The catalogue's entries that its tests use: the name, and a sentence of explanation.
    misconceptions: dict[str, str] = {}
    # Its master below source/, and the name here of each of its questions: "" if it is omitted.
    master: str = ""
    master_questions: dict[str, str] = {}
    edition: str = ""
    letters: Letters = {}
    seeding: str = ""  # see `Layout`
    # Where each cell, and each question's tests, are in the master, so that a fault names the cell
    # to mend. They are counted from 1, and a cell that the build adds has 0.
    origins: list[int] = []
    test_origins: dict[str, list[int]] = {}

    def is_same_edition(self, stamp_hash: str) -> bool:
        """Whether a hand-out with this hash in its stamp has the same data and order of options."""
        # The first release hashed unrounded floats, so its hash for them depends on the CPU.
        is_unstable = not self.edition and len(self.data_edition) > len(stamp_hash) == SHORT_STAMP
        return stamp_hash == self.data_edition or is_unstable

    @property
    def layout(self) -> Layout:
        return Layout(self.name, self.cells, self.questions, self.seeding)

    @property
    def is_ordinary(self) -> bool:
        return any(question.is_ordinary for question in self.questions)

    @property
    def graded(self) -> list[Question]:
        return self.layout.graded

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if question.manual]


class Assignment(msgspec.Struct, frozen=True):
    name: str
    settings: Settings
    notebooks: list[Notebook]

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @property
    def graded(self) -> list[Question]:
        return [question for notebook in self.notebooks for question in notebook.graded]

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.graded)

    def with_cell_limit(self, seconds: float) -> "Assignment":
        settings = msgspec.structs.replace(self.settings, cell_seconds=seconds)
        return msgspec.structs.replace(self, settings=settings)


def load_notebook(folder: Path) -> Notebook:
    notebook = msgspec.json.decode((folder / SPEC_FILE).read_bytes(), type=Notebook)
    return msgspec.structs.replace(notebook, folder=str(folder.resolve()))


def load_bundle(folder: Path) -> Assignment:
    """The assignment inside an unpacked Gradescope zip."""
    notebooks = [load_notebook(spec.parent) for spec in sorted(folder.glob(f"*/{SPEC_FILE}"))]
    settings = msgspec.json.decode((folder / BUNDLED_FILE).read_bytes(), type=Settings)
    return Assignment(notebooks[0].assignment, settings, notebooks)
