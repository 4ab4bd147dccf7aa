"""Add a batch to a grades folder, without moving what people entered onto other answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import Timeout

from svmlab.errors import UsageError
from svmlab.files import remove_partial_files
from svmlab.marks.grades import Grades
from svmlab.marks.locks import locked
from svmlab.marks.manifest import Manifest, load_manifest, save_manifest
from svmlab.model.assignment import Assignment
from svmlab.reports.rows import MANIFEST_FILE


@contextmanager
def adding_records(folder: Path, assignment: Assignment, note: str = "") -> Iterator[None]:
    """Write the batch's records inside this block."""
    old = load_manifest(folder)
    manifest = Manifest(assignment, note, old.nbgrader_course if old else "")
    if not old:
        save_manifest(folder, manifest)  # first, since it shows that the folder is svmlab's
    try:
        lock = locked(folder, "grading").acquire(timeout=0)
    except Timeout:
        raise UsageError(f"Another `svmlab grade` is writing to {folder}. Wait for it.") from None
    with lock:
        with locked(folder, "reports"), locked(folder):
            remove_partial_files(folder)
        before = Grades(folder, old or manifest)
        before.rescue_edits()
        before.remember_answers()
        save_manifest(folder, manifest)
        try:
            yield
        finally:
            Grades(folder, manifest).remember_answers(before)
            (folder / MANIFEST_FILE).touch()  # an open review page then reads the records again
