"""From the PATHs of `svmlab grade` to one submission for each student or group."""

from collections import defaultdict
from pathlib import Path

from svmlab.assignment import Assignment
from svmlab.errors import UsageError
from svmlab.intake import archives, gradescope, limits, lms, submitted
from svmlab.intake.limits import Unusable
from svmlab.intake.loose import Owners, stem
from svmlab.intake.roster import with_unique_ids
from svmlab.intake.tree import (
    CHECKPOINTS,
    Entry,
    as_submission,
    as_uploads,
    holds_work,
    looks_like_work,
    split,
    tidy,
    under,
    walk,
)
from svmlab.submission import Student, Submission, Upload


def uploads_in(folder: Path) -> list[Upload]:
    """One student's regular files, without litter."""
    return as_uploads(walk(folder))


def find_submissions(paths: list[Path], assignment: Assignment, scratch: Path) -> list[Submission]:
    """A class's zip is unpacked into `scratch`, which must last until grading ends."""
    finder = _Finder(assignment, scratch)
    found = []
    loose = defaultdict(list)
    for path in sorted({_named(path) for path in paths}):
        file = Entry(tidy(path.name), str(path.resolve()))
        if path.is_dir():
            found += finder.in_folder(path)
        elif not path.is_file():
            fault = "is not a file or a folder" if path.exists() else "does not exist"
            raise UsageError(f"{path} {fault}.")
        elif (inside := finder.in_archive(file)) is not None:
            found += inside
        else:
            loose[path.parent].append(file)
    for folder, files in loose.items():
        # The same file name in several folders, as in class/*/hw.ipynb: the folders tell who.
        alone = len(files) == 1 and (len(loose) == 1 or finder.owners.label(stem(files[0].name)))
        found += finder.typed(stem(files[0].name) if alone else tidy(folder.name), files)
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


def _one(name: str, entries: list[Entry]) -> Submission:
    return as_submission([Student(name)], entries)


class _Finder:
    def __init__(self, assignment: Assignment, scratch: Path) -> None:
        self.owners = Owners(assignment)
        self._assignment = assignment.name
        self._scratch = scratch

    def in_folder(self, path: Path) -> list[Submission]:
        name, entries = tidy(path.name), walk(path)
        if path.parent.parent.name == submitted.FOLDER and name == self._assignment:
            return [submitted.read_collected(tidy(path.parent.name), entries)]
        if path.parent.name == submitted.FOLDER:
            student = [Entry(f"{name}/"), *under(name, entries)]
            if submitted.is_submitted(submitted.FOLDER, student, self._assignment):
                return submitted.read_submitted(student, self._assignment)
        found = self._platform(name, entries)
        return self._plain(name, entries) if found is None else found

    def typed(self, name: str, files: list[Entry]) -> list[Submission]:
        """Files named one by one. Unlike a stray file in a folder, none may go without a row."""
        found = self._platform(name, files) or self._loose(name, files)
        taken = {upload.path for submission in found for upload in submission.uploads}
        return found + [_one(stem(file.name), [file]) for file in files if file.path not in taken]

    def in_archive(self, file: Entry) -> list[Submission] | None:
        """The submissions in a class's archive. None if it is one person's, or no archive."""
        if not archives.is_archive(file.name, file.path):
            return None
        size = limits.UNPACKED_BYTES + limits.DOWNLOAD_GROWTH * Path(file.path).stat().st_size
        many = limits.ARCHIVE_ENTRIES * 10
        name = stem(file.name)
        try:
            listed = archives.listing(file.path, archives.Budget(size, many, many))
            if not self._may_be_class(name, listed):
                return None
            budget = archives.Budget(size, many, many)
            entries = archives.unpack(file.path, self._scratch, budget, limits.UNPACKED_BYTES)
        except Unusable:  # it gets a row that says why
            return None
        return self._as_class(name, entries)

    def _platform(self, name: str, entries: list[Entry]) -> list[Submission] | None:
        if gradescope.is_export(entries):
            return gradescope.read_export(entries)
        if download := lms.read_download(entries):
            found, rest = download
            return found + (self._plain(name, rest, alone=False) if holds_work(rest) else [])
        if submitted.is_submitted(name, entries, self._assignment):
            return submitted.read_submitted(entries, self._assignment)
        return None

    def _may_be_class(self, name: str, entries: list[Entry]) -> bool:
        """By names alone: a platform's layout, or work under two people's names."""
        files, folders = _children(entries)
        labels = {self.owners.label(stem(file.name)) for file in files if holds_work([file])}
        labels |= {self.owners.label(top) for top, inside in folders.items() if holds_work(inside)}
        wrapped = _wrapped(entries)
        return (
            len(labels - {""}) > 1
            or gradescope.is_export(entries)
            or lms.read_download(entries) is not None
            or submitted.is_submitted(name, entries, self._assignment)
            or (wrapped is not None and self._may_be_class(*wrapped))
        )

    def _as_class(self, name: str, entries: list[Entry]) -> list[Submission] | None:
        """What a zip or a lone folder holds, unless that is one person's work."""
        if not self._may_be_class(name, entries):
            return None
        if (found := self._platform(name, entries)) is not None:
            return found
        if wrapped := _wrapped(entries):
            return self._as_class(*wrapped)
        found = self._plain(name, entries)
        return found if len(found) > 1 else None

    def _plain(self, name: str, entries: list[Entry], alone: bool = True) -> list[Submission]:
        files, folders = _children(entries)
        work = [file for file in files if looks_like_work(file.name)]
        if wrapped := _wrapped(entries):
            if (found := self._as_class(*wrapped)) is not None:
                return found
            if not self.owners.label(wrapped[0]):
                return [_one(name, entries)]
        lone_file = alone and len(work) == 1 and work[0].path and not folders
        if lone_file and (found := self.in_archive(work[0])) is not None:
            return found
        loose = self._loose(name, files)
        if alone and len(loose) == 1 and loose[0].students[0].id == name:
            people = [top for top in folders if self.owners.label(top) and holds_work(folders[top])]
            if len(work) == 1 and self._is_signed(work[0], bool(people)):
                loose = [_one(stem(work[0].name), files)]
            elif not people:
                return [_one(name, entries)]
        return [_one(top, inside) for top, inside in folders.items()] + loose

    def _is_signed(self, file: Entry, among_people: bool) -> bool:
        """Whether a folder's only loose file, such as ana.zip, is named after its owner."""
        packed = not file.name.lower().endswith(".ipynb")
        return (among_people or packed) and bool(self.owners.label(stem(file.name)))

    def _loose(self, name: str, files: list[Entry]) -> list[Submission]:
        return [_one(owner, own) for owner, own in self.owners.share_out(name, files)]


def _children(entries: list[Entry]) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The files and folders that could be a person's: not Jupyter's backups, nor our own output."""
    files, folders = split(entries)
    return files, {
        top: inside
        for top, inside in folders.items()
        if top != CHECKPOINTS
        and (holds_work(inside) or not {"grades.csv", "report.html"} <= {e.name for e in inside})
    }


def _wrapped(entries: list[Entry]) -> tuple[str, list[Entry]] | None:
    """The name and entries of the one folder that holds everything, if there is one."""
    files, folders = _children(entries)
    return next(iter(folders.items())) if len(folders) == 1 and not holds_work(files) else None
