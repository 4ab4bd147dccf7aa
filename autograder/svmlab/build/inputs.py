"""Read and fingerprint the files that a built notebook depends on."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from svmlab import MARKING_LIBRARIES
from svmlab.build.masters import Master
from svmlab.errors import UsageError
from svmlab.files import digest, digest_tree, read_tree
from svmlab.model.bank import BANK_FILE, read_right_answers
from svmlab.model.catalogue import Catalogue, read_catalogue
from svmlab.model.course import SHARED_FOLDER, package_files
from svmlab.model.pools import VETTED_FILE

if TYPE_CHECKING:
    from svmlab.build.otter_config import OtterConfig

# A list of what may travel, so that a stray copy such as lesson.py.orig never does.
DATA = re.compile(
    r"[^./]+\.(?:(?:csv|tsv|txt|json)(?:\.gz)?|dat|data|npy|npz|xlsx|parquet|png|jpg)"
)
EMPTY_LESSON = {"lesson.py": b"def make_data(seed):\n    return {}\n", "reference.py": b""}
STAFF_ONLY = re.compile(rb"(?i)\bstaff[ -]only\b|\bonly for staff\b")


@dataclass(frozen=True)
class Inputs:
    public: dict[str, bytes]  # lesson.py, and the shared modules and data that it needs
    secret: dict[str, bytes]  # the same for reference.py
    data_files: dict[str, bytes]  # those that the master itself names
    right_answers: dict[str, list[str]]  # the bank's, with the master's names and letters
    catalogue: Catalogue
    requirements: str
    fingerprint: str
    otter: "OtterConfig | None"  # for an ordinary otter master


def read_inputs(master: Master, requirements: str) -> Inputs:
    source, text = master.path.parent.parent, master.path.read_bytes()
    own = read_tree(master.folder)
    for name in (BANK_FILE, VETTED_FILE):
        own.pop(name, None)
    otter = None
    if "lesson.py" not in own and b"start = setup(" not in text:
        from svmlab.build.otter_config import read_config  # slow to import

        otter, own = read_config(master.path), EMPTY_LESSON
    for needed in ("lesson.py", "reference.py"):
        if needed not in own:
            raise UsageError(f"{master} needs the file {master.folder / needed}.")
    if extra := {name for name in own if name.endswith(".py")} - {"lesson.py", "reference.py"}:
        # One process grades many notebooks, and could not tell two modules of one name apart.
        raise UsageError(f"{master}: move {min(extra)} to source/{SHARED_FOLDER}.")
    beside = {
        p.name: p.read_bytes() for p in master.path.parent.iterdir() if DATA.fullmatch(p.name)
    }
    available = read_tree(source / SHARED_FOLDER) | beside | own
    public, secret = (_with_imports(name, available) for name in ("lesson", "reference"))
    for name, data in (otter.public if otter else public).items():
        if name == "reference.py" or (name.endswith(".py") and STAFF_ONLY.search(data)):
            takes = "`files` lists" if otter else "lesson.py imports"
            raise UsageError(
                f"{master}: {takes} {name}, which is for staff only and would be "
                "released. Move what students need to a module of its own."
            )
    right, catalogue = read_right_answers(master.folder), read_catalogue(source)
    data_files = {
        name: data
        for name, data in available.items()
        if DATA.fullmatch(name) and name.encode() in text
    }
    settings = master.settings
    recipe = master.assignment, master.name, master.number, master.questions, settings.preamble
    edition = settings.edition, master.seeds
    limits = settings.variants, settings.cell_seconds, settings.memory_mb
    parts = [digest_tree(own | public | secret | data_files), requirements, engine_fingerprint()]
    fingerprint = digest([text, *parts, repr((recipe, edition, limits, right, catalogue, otter))])
    return Inputs(public, secret, data_files, right, catalogue, requirements, fingerprint, otter)


def _with_imports(module: str, available: dict[str, bytes]) -> dict[str, bytes]:
    """Collect a module, the data files that it names or that share its name, and its imports."""
    files, pending = {}, [module]
    while pending:
        stem = pending.pop()
        if (code := available.get(f"{stem}.py")) is None or f"{stem}.py" in files:
            continue
        files[f"{stem}.py"] = code.replace(b"\r\n", b"\n")
        pending += _imported_modules(code.decode(errors="replace"))
        for name in filter(DATA.fullmatch, available):
            if name.partition(".")[0] == stem or is_quoted(name, code.decode(errors="replace")):
                files[name] = available[name]
    return files


def _imported_modules(code: str) -> list[str]:
    lists = re.findall(r"(?m)^\s*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", code)
    return [
        each.split()[0] for one, many in lists for each in (one or many).split(",") if each.strip()
    ]


def is_quoted(file: str, code: str) -> bool:
    """Whether code has a file's name in a string, alone or at the end of a path."""
    return bool(re.search(rf"""["'/]{re.escape(file)}["']""", code))


@cache
def engine_fingerprint() -> str:
    code = digest_tree(package_files("svmlab") | package_files("svmkit"))
    return digest([code, *map(version, MARKING_LIBRARIES)])
