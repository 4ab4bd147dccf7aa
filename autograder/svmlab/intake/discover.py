"""From the PATHs of `svmlab grade` to one submission for each student or group."""

from collections import Counter, defaultdict
from pathlib import Path

import msgspec

from svmlab.assignment import Assignment
from svmlab.errors import UsageError
from svmlab.intake.layouts import Finder
from svmlab.intake.roster import with_unique_ids
from svmlab.intake.tree import (
    Entry,
    as_uploads,
    stem,
    tidy,
    walk,
)
from svmlab.submission import Student, Submission, Upload


def uploads_in(folder: Path) -> list[Upload]:
    """One student's regular files, without litter."""
    return as_uploads(walk(folder))


def find_submissions(paths: list[Path], assignment: Assignment, scratch: Path) -> list[Submission]:
    """A class's zip is unpacked into `scratch`, which must last until grading ends."""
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
    found = _told_apart(sources)
    if not found:
        raise UsageError(
            f"There is no submission of “{assignment.name}” in {', '.join(map(str, paths))}. "
            "Give notebooks, zips, a folder with a sub-folder for each student, or a download "
            "from Gradescope, Canvas, Moodle or Blackboard."
        )
    return with_unique_ids(sorted(found, key=lambda one: one.students[0].id.casefold()))


def _named(path: Path) -> Path:
    """An absolute path that ends in a real name, which for a link is the link's own."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def _told_apart(sources: list[tuple[str, list[Submission]]]) -> list[Submission]:
    """In ana/svm.ipynb and ben/svm.ipynb it is the folders that say who is who."""
    lone = Counter(found[0].students[0] for _, found in sources if len(found) == 1)
    submissions = []
    for folder, found in sources:
        if len(found) == 1 and lone[Student(found[0].students[0].id)] > 1:
            found = [msgspec.structs.replace(found[0], students=[Student(folder)])]
        submissions += found
    return submissions
