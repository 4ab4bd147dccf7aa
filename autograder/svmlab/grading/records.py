"""Save and load a student's record.json, from which a batch resumes and the final mark starts."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from svmkit.run.protocol import CRASHED
from svmlab.files import digest, write_whole
from svmlab.model.assignment import Assignment, Notebook
from svmlab.model.result import NotebookResult, Result
from svmlab.model.student_notebook import StudentNotebook
from svmlab.model.submission import Student, Submission
from svmlab.platforms.gradescope.results import results_json
from svmlab.reports.rows import FEEDBACK_FILE, RESULTS_FILE, folder_name
from svmlab.sandbox.transcript import Transcript

RECORD_FILE = "record.json"


class Record(msgspec.Struct, frozen=True):
    fingerprint: str
    result: Result
    format: int = 1
    tests: str = ""  # the `tests_fingerprint` that it was graded with
    files: str = ""  # the `files_fingerprint` of the work
    source: str = ""  # the PATHs that `svmlab grade` was given
    replaced: list[str] = []  # the `files` of this student's earlier work


class Earlier(msgspec.Struct, frozen=True):
    """What a student's folder holds from earlier runs, and what it must agree with to be used."""

    results: list[NotebookResult] = []
    folder: Path | None = None
    conditions: str = ""  # the libraries and the limits, as they are now

    def result(self, fingerprint: str) -> NotebookResult | None:
        same = (each for each in self.results if each.fingerprint == fingerprint)
        return next((each for each in same if not has_crashed(each)), None)

    def transcript(self, notebook: str) -> Transcript | None:
        if not self.folder:
            return None
        return Transcript(self.folder / f".{notebook}.replies", self.conditions)


class _Heading(msgspec.Struct):
    assignment: str
    students: list[Student]
    late: bool = False
    submitted_at: str = ""


class _RecordHeading(msgspec.Struct):
    fingerprint: str
    result: _Heading
    tests: str = ""


class Graded(msgspec.Struct, frozen=True):
    """What is kept in memory of a student's record."""

    student: Student
    folder: Path
    work: str  # the same for the members of a group
    tests: str
    has_time: bool  # whether the platform said anything about when it came

    def is_current(self, assignment: Assignment, result: Result) -> bool:
        """Whether it was graded with the assignment's present questions and tests."""
        if self.tests:
            return self.tests == tests_fingerprint(assignment)
        asked = {q.name: q.max_score for q in result.questions}
        asked |= {answer.name: answer.max_score for answer in result.written}
        return asked == {q.name: q.points for n in assignment.notebooks for q in n.questions}


def tests_fingerprint(assignment: Assignment) -> str:
    return digest(notebook.fingerprint for notebook in assignment.notebooks)


def files_fingerprint(submission: Submission) -> str:
    """Hash the handed-in bytes, but not where the files lie."""
    uploads = [(repr((each.name, each.attempt)), _hash(each.path)) for each in submission.uploads]
    return digest(part for upload in uploads for part in upload)


def fingerprint(assignment: Assignment, submission: Submission, files: str, conditions: str) -> str:
    """Hash all that a result depends on. Lateness is worked out afterwards."""
    settings = msgspec.structs.replace(assignment.settings, due=None, late_percent_per_day=0)
    about = repr(msgspec.structs.replace(submission, uploads=[]))
    tests = tests_fingerprint(assignment)
    return digest([msgspec.json.encode(settings), tests, about, files, conditions])


def notebook_fingerprint(
    notebook: Notebook, submission: Submission, theirs: StudentNotebook, conditions: str
) -> str:
    """Hash all that one notebook's result depends on."""
    about = repr((conditions, submission.students, theirs.file, list(theirs.attachments)))
    files = map(_hash, (theirs.path, *theirs.attachments.values()))
    return digest([notebook.fingerprint, about, *files])


def has_crashed(marked: NotebookResult) -> bool:
    """Whether its process died. The machine may have ended it, so each `grade` tries it again."""
    cases = (case for question in marked.questions for case in question.cases)
    said = [fault.message for fault in marked.faults] + [case.message for case in cases]
    return any(CRASHED in message for message in said)


def _hash(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def save(out: Path, assignment: Assignment, record: Record) -> None:
    for student in record.result.students:
        folder = out / folder_name(student.id)
        (folder / FEEDBACK_FILE).unlink(missing_ok=True)  # it is made from the final mark
        (folder / RESULTS_FILE).unlink(missing_ok=True)
        write_whole(folder / RECORD_FILE, msgspec.json.encode(record))
        # Last: with this file, the folder is whole.
        write_whole(folder / RESULTS_FILE, results_json(record.result, assignment.settings))


def load(out: Path, student: Student) -> Record | None:
    return read(out / folder_name(student.id) / RECORD_FILE)


def is_whole(out: Path, student: Student) -> bool:
    return (out / folder_name(student.id) / RESULTS_FILE).exists()


def read(path: Path) -> Record | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record)
    except (FileNotFoundError, msgspec.DecodeError):  # grading afresh loses nothing
        return None


def record_files(out: Path) -> Iterator[Path]:
    return out.glob(f"*/{RECORD_FILE}")


def index(out: Path, assignment: str) -> dict[str, Graded]:
    """List the students who have a record of this assignment, by id."""
    found = {}
    for path in record_files(out):
        try:
            record = msgspec.json.decode(path.read_bytes(), type=_RecordHeading)
        except msgspec.DecodeError:
            continue
        about = record.result
        for student in about.students if about.assignment == assignment else ():
            if folder_name(student.id) == path.parent.name:
                work = f"{record.fingerprint} {about.students[0].id}"
                has_time = about.late or bool(about.submitted_at)
                found[student.id] = Graded(student, path.parent, work, record.tests, has_time)
    return found
