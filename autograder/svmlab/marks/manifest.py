"""A grades folder's assignment.json: which assignment the folder belongs to."""

import dataclasses
from pathlib import Path

import msgspec
from msgspec.structs import replace

from svmlab.errors import UsageError
from svmlab.files import write_whole
from svmlab.grading import records
from svmlab.model.assignment import Assignment, Notebook, Question
from svmlab.model.settings import Settings
from svmlab.reports.rows import BY_HAND_FILE, GRADES_FILE, MANIFEST_FILE

_HARMLESS = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", ".gitkeep", ".gitignore"}


class Manifest(msgspec.Struct, frozen=True):
    assignment: Assignment  # as at the last `svmlab grade`, without its tests
    note: str = ""  # for the top of the report
    nbgrader_course: str = ""  # from this folder to the course whose gradebook has the marks


def save_manifest(folder: Path, manifest: Manifest) -> None:
    notebooks = [
        replace(
            notebook,
            folder="",
            questions=[dataclasses.replace(q, tests="") for q in notebook.questions],
        )
        for notebook in manifest.assignment.notebooks
    ]
    manifest = replace(manifest, assignment=replace(manifest.assignment, notebooks=notebooks))
    write_whole(folder / MANIFEST_FILE, msgspec.json.encode(manifest))


def load_manifest(folder: Path) -> Manifest | None:
    """Read the manifest, or make one from the newest record, as earlier versions wrote none."""
    try:
        return msgspec.json.decode((folder / MANIFEST_FILE).read_bytes(), type=Manifest)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        paths = sorted(records.record_files(folder), key=lambda path: -path.stat().st_mtime)
    if not (record := next(filter(None, map(records.read, paths)), None)):
        return None
    name, notebooks = record.result.assignment, []
    for each in record.result.notebooks:
        asked = [Question(q.name, q.title, q.max_score, False, 0, 0, []) for q in each.questions]
        asked += [Question(a.name, a.title, a.max_score, True, 0, 0, []) for a in each.written]
        notebooks.append(Notebook(name, each.name, each.title, [], asked, [], ""))
    near = {"../..": folder.resolve().parent.parent, str(Path.cwd()): Path.cwd()}
    graded = (path for path, root in near.items() if any(root.glob(f"autograded/*/{name}")))
    return Manifest(Assignment(name, Settings(), notebooks), nbgrader_course=next(graded, ""))


def check_out_folder(out: Path, assignment: str, submissions: list[Path]) -> None:
    """Refuse a folder that is neither empty nor this assignment's grades."""
    advice = "Give --out a new folder."
    for path in submissions:
        if out.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{out} is inside {path}, which is never changed. {advice}")
        if path.resolve().is_relative_to(out.resolve()):
            raise UsageError(f"{path} is inside {out}, which is for grades alone. {advice}")
    if manifest := load_manifest(out):
        if manifest.assignment.name != assignment:
            raise UsageError(f"{out} holds the grades of {manifest.assignment.name}. {advice}")
    elif out.exists():
        if not out.is_dir():
            raise UsageError(f"{out} is a file. {advice}")
        if others := sorted({path.name for path in out.iterdir()} - _HARMLESS - {BY_HAND_FILE}):
            example = GRADES_FILE if GRADES_FILE in others else others[0]
            raise UsageError(f"{out} holds files that are not svmlab's: {example}. {advice}")
