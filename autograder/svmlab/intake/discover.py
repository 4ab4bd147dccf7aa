"""Find one submission for each student or group in the PATHs of `svmlab grade`."""

import itertools
import logging
from collections import Counter, defaultdict
from pathlib import Path

from msgspec.structs import replace

from svmlab.errors import UsageError
from svmlab.intake.layouts import Finder
from svmlab.intake.tree import Entry, stem, tidy
from svmlab.model.assignment import Assignment
from svmlab.model.submission import Flag, Student, Submission

logger = logging.getLogger(__name__)


def find_submissions(paths: list[Path], assignment: Assignment, scratch: Path) -> list[Submission]:
    """Find the submissions. Zips are unpacked in `scratch`, which must last through grading."""
    finder = Finder(assignment, scratch)
    sources = []  # each folder's name, and what was found in it
    loose = defaultdict(list)
    for path in sorted({_named(path) for path in paths}):
        file = Entry(tidy(path.name), str(path.resolve()))
        if path.is_dir():
            sources.append((file.name, finder.in_folder(path)))
        elif not path.is_file():
            fault = "is not a file or a folder" if path.exists() else "does not exist"
            raise UsageError(f"{path} {fault}.")
        elif (inside := finder.in_archive(file)) is not None:
            sources.append((stem(file.name), inside))
        else:
            loose[path.parent].append(file)
    for folder, files in loose.items():
        name = stem(files[0].name) if len(files) == len(loose) == 1 else tidy(folder.name)
        sources.append((name, finder.in_files(name, files)))
    found = _named_by_folder(sources)
    for submission in found:
        logger.debug("%r sent %r", submission.students, [up.name for up in submission.uploads])
    if not found:
        raise UsageError(
            f"There is no submission of “{assignment.name}” in {', '.join(map(str, paths))}. "
            "Give notebooks, zips, a folder with a sub-folder for each student, or a download "
            "from Gradescope, Canvas, Moodle, Blackboard, Brightspace or Sakai."
        )
    return _with_unique_ids(sorted(found, key=lambda one: one.students[0].id.casefold()))


def _named(path: Path) -> Path:
    """An absolute path that ends in a real name, which for a link is the link's own."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def _named_by_folder(sources: list[tuple[str, list[Submission]]]) -> list[Submission]:
    """Name students after their folders where files share a name: ana/svm.ipynb, ben/svm.ipynb."""
    lone = Counter(found[0].students[0] for _, found in sources if len(found) == 1)
    submissions = []
    for folder, found in sources:
        if len(found) == 1 and lone[Student(found[0].students[0].id)] > 1:
            found = [replace(found[0], students=[Student(folder)])]
        submissions += found
    return submissions


def _with_unique_ids(submissions: list[Submission]) -> list[Submission]:
    """Add ~2, ~3 and so on to a repeated id. Case is ignored, because ids name folders."""
    counts = Counter(s.id.casefold() for submission in submissions for s in submission.students)
    seen, unique = set(), []
    for submission in submissions:
        here = Counter(student.id.casefold() for student in submission.students)
        students, flags = [], list(submission.flags)
        for student in submission.students:
            key = student.id.casefold()
            if counts[key] > here[key]:
                detail = f"Another submission has the id {student.id} too. Each has its own row."
                flags.append(Flag("two attempts", detail))
            if key in seen:
                number = next(n for n in itertools.count(2) if f"{key}~{n}" not in counts)
                counts[f"{key}~{number}"] = 1
                student = replace(student, id=f"{student.id}~{number}")
            seen.add(key)
            students.append(student)
        unique.append(replace(submission, students=students, flags=flags))
    return unique
