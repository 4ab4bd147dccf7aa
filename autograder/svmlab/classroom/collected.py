"""Pass the marks of work in submitted/ on to nbgrader, which is imported only if needed."""

import os
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import msgspec

from svmlab.classroom.snapshot import course_state
from svmlab.classroom.submitted import FOLDER
from svmlab.classroom.work import SECRET_FILE, Work
from svmlab.errors import UsageError
from svmlab.files import digest, write_whole
from svmlab.grading import records
from svmlab.marks.grades import Grades
from svmlab.marks.manifest import load_manifest, save_manifest
from svmlab.model.assignment import Assignment
from svmlab.model.course import Course
from svmlab.model.result import unmarked
from svmlab.model.submission import Submission
from svmlab.reports.wording import count

_SECRET = re.compile(rb"[0-9a-f]{1,1000}")


def is_collected(course: Course, assignment: str, paths: Sequence[Path]) -> bool:
    """Whether marks go to the gradebook. Call it before grading: it refuses what cannot."""
    inside = {path: parts for path in paths if (parts := _below(course, path)) is not None}
    for path, parts in inside.items():
        if len(parts) > 2 and parts[1] == assignment:
            raise UsageError(
                f"{path} is only part of a submission, and the gradebook takes whole ones. "
                f"Give {Path(FOLDER, parts[0])}."
            )
    if inside and not find_spec("nbgrader"):
        raise UsageError(
            f"{FOLDER}/ is nbgrader's folder, and nbgrader is not installed here. Install it "
            "(`pip install nbgrader`), or grade a copy of the folder that lies elsewhere."
        )
    return bool(inside)


def record_marks(
    course: Course, assignment: Assignment, submissions: Sequence[Submission], out: Path
) -> str:
    """Put a batch's marks into the gradebook, link `out` to it, and say what is left to do."""
    manifest = load_manifest(out)
    assert manifest  # the batch wrote it
    grades = Grades(out, manifest)
    works = {
        student: _work(course, assignment, submission, grades)
        for submission in submissions
        if (student := _owner(course, assignment.name, submission))
    }
    lines = [_record(course, assignment, works)] if works else []
    way = os.path.relpath(course.root.resolve(), out.resolve())
    save_manifest(out, msgspec.structs.replace(manifest, nbgrader_course=way))
    if others := len(submissions) - len(works):
        place = f"{FOLDER}/<student>/{assignment.name}/"
        lines.append(f"Not in the gradebook: {count(others, 'submission')} from outside {place}.")
    return "\n".join(lines)


def _below(course: Course, path: Path) -> tuple[str, ...] | None:
    path, submitted = path.resolve(), (course.root / FOLDER).resolve()
    return path.relative_to(submitted).parts if path.is_relative_to(submitted) else None


def _owner(course: Course, assignment: str, submission: Submission) -> str | None:
    """Return the student's exact folder name, by which nbgrader knows them."""
    if submission.uploads:
        parts = _below(course, Path(submission.uploads[0].path)) or ()
        return parts[0] if parts[1:2] == (assignment,) and parts[0].isprintable() else None
    student = submission.students[0].id
    return student if (course.root / FOLDER / student / assignment).is_dir() else None


def _work(course: Course, assignment: Assignment, submission: Submission, grades: Grades) -> Work:
    student, out = submission.students[0], grades.folder
    record = records.load(out, student)
    result = record.result if record else unmarked(assignment, submission, "No record was kept.")
    if student.id in grades.graded:
        result = msgspec.structs.replace(result, class_flags=grades.class_flags(student.id))
    files, secret = {}, ""
    for upload in submission.uploads:
        path = Path(upload.path)
        if upload.name == SECRET_FILE and _SECRET.fullmatch(content := path.read_bytes()):
            secret = content.decode()
        elif "/" not in upload.name and path.suffix == ".ipynb" and path.name.isprintable():
            files[path.stem] = upload.name
    way = os.path.relpath(out.resolve(), course.root.resolve())
    return Work(result, assignment.settings, files, secret, way)


def _record(course: Course, assignment: Assignment, works: dict[str, Work]) -> str:
    """Write the marks to the gradebook, unless nothing has changed: nbgrader is slow to import."""
    note = course.staff() / ".recorded" / assignment.name
    root, batch = course.root.resolve(), digest([msgspec.json.encode((assignment, works))])
    if note.exists():
        state, _, said = note.read_text(encoding="utf-8").partition("\n")
        if state == batch + course_state(root, assignment.name):
            return said
    from svmlab.classroom.recording import is_usual_gradebook, open_course, record

    app = open_course(course, assignment.name)
    said = record(app, assignment, works)
    if is_usual_gradebook(app):
        write_whole(note, f"{batch}{course_state(root, assignment.name)}\n{said}")
    return said
