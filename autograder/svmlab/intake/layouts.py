"""Work out how a folder or an archive is laid out, and so whose files are whose."""

from collections.abc import Sequence
from pathlib import Path

from svmlab.classroom import submitted
from svmlab.intake import archives, limits
from svmlab.intake.limits import Unusable
from svmlab.intake.loose import Owners, Share
from svmlab.intake.tree import (
    CHECKPOINTS,
    Entry,
    as_submission,
    holds_work,
    looks_like_work,
    split,
    stem,
    tidy,
    walk,
)
from svmlab.model.assignment import Assignment
from svmlab.model.submission import Flag, Student, Submission
from svmlab.platforms import blackboard, brightspace, canvas, moodle, sakai
from svmlab.platforms.file_names import Download
from svmlab.platforms.gradescope import download as gradescope


def _one(name: str, entries: list[Entry], flags: Sequence[Flag] = ()) -> Submission:
    return as_submission([Student(name)], entries, flags)


def _one_each(name: str, folders: dict[str, list[Entry]], shares: list[Share]) -> list[Submission]:
    loose = [_one(share.owner or name, share.files, share.flags) for share in shares]
    return [_one(top, inside) for top, inside in folders.items()] + loose


class Finder:
    def __init__(self, assignment: Assignment, scratch: Path) -> None:
        self._owners = Owners(assignment)
        self._assignment = assignment.name
        self._scratch = scratch

    def in_folder(self, path: Path) -> list[Submission]:
        name, entries = tidy(path.name), walk(path)
        if path.parent.parent.name == submitted.FOLDER and name == self._assignment:
            return [submitted.read_collected(tidy(path.parent.name), entries)]
        if path.parent.name == submitted.FOLDER:
            inside = (Entry(f"{name}/{entry.name}", entry.path, entry.fault) for entry in entries)
            student = [Entry(f"{name}/"), *inside]
            if submitted.is_submitted(submitted.FOLDER, student, self._assignment):
                return submitted.read_submitted(student, self._assignment)
        found = self._platform(name, entries)
        return self._plain(name, entries) if found is None else found

    def in_files(self, name: str, files: list[Entry]) -> list[Submission]:
        """Find the submissions in files that were named one by one. Each file gets a row."""
        if (found := self._platform(name, files)) is not None:
            return found
        shares = self._owners.share_out(files)
        taken = {file for share in shares for file in share.files}
        shares += [Share(stem(file.name), [file]) for file in files if file not in taken]
        if len(shares) == 1 < len(files):
            return [_one(name, files, shares[0].flags)]
        return _one_each(name, {}, shares)

    def in_archive(self, file: Entry) -> list[Submission] | None:
        """The submissions in a class's archive. None if it is one person's, or no archive."""
        if not archives.is_archive(file.name, file.path):
            return None
        size = limits.UNPACKED_BYTES + limits.DOWNLOAD_GROWTH * Path(file.path).stat().st_size
        many = limits.ARCHIVE_ENTRIES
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
        if download := _read_download(entries):
            found, rest = download
            if holds_work(rest):
                files, folders = _children(rest)
                found += _one_each(name, folders, self._owners.share_out(files))
            return found
        if submitted.is_submitted(name, entries, self._assignment):
            return submitted.read_submitted(entries, self._assignment)
        return None

    def _may_be_class(self, name: str, entries: list[Entry]) -> bool:
        """Whether the names show a platform's layout, or work under two people's names."""
        files, folders = _children(entries)
        labels = {self._owners.label(stem(file.name)) for file in files if holds_work([file])}
        labels |= {self._owners.label(top) for top, inside in folders.items() if holds_work(inside)}
        wrapped = _wrapped(files, folders)
        return (
            len(labels - {""}) > 1
            or gradescope.is_export(entries)
            or _read_download(entries) is not None
            or submitted.is_submitted(name, entries, self._assignment)
            or (wrapped is not None and self._may_be_class(*wrapped))
        )

    def _as_class(self, name: str, entries: list[Entry]) -> list[Submission] | None:
        """Return the submissions in a zip or a lone folder, or None if it is one person's work."""
        if not self._may_be_class(name, entries):
            return None
        if (found := self._platform(name, entries)) is not None:
            return found
        if wrapped := _wrapped(*_children(entries)):
            return self._as_class(*wrapped)
        found = self._plain(name, entries)
        return found if len(found) > 1 else None

    def _plain(self, name: str, entries: list[Entry]) -> list[Submission]:
        """Read a folder that no platform made: a class, one person's work, or a wrapper."""
        files, folders = _children(entries)
        if wrapped := _wrapped(files, folders):
            if (found := self._as_class(*wrapped)) is not None:
                return found
            if not self._owners.label(wrapped[0]):
                return [_one(name, entries)]
        work = [file for file in files if looks_like_work(file.name)]
        lone_file = len(work) == 1 and work[0].path and not folders
        if lone_file and (found := self.in_archive(work[0])) is not None:
            return found
        shares = self._owners.share_out(files)
        if len(shares) == 1 and self._owns_all(shares[0], folders):
            return [_one(name, entries, shares[0].flags)]
        return _one_each(name, folders, shares)

    def _owns_all(self, share: Share, folders: dict[str, list[Entry]]) -> bool:
        """Whether the only person with loose files is the one that the whole folder belongs to."""
        others = [inside for top, inside in folders.items() if self._owners.label(top)]
        if not share.owner:
            return not any(map(holds_work, others))
        return not others and any(file.name.lower().endswith(".ipynb") for file in share.files)


def _read_download(entries: list[Entry]) -> Download | None:
    # Canvas is last, because its names are the easiest to match by chance.
    platforms = (moodle, brightspace, blackboard, sakai, canvas)
    return next(filter(None, (each.read_download(entries) for each in platforms)), None)


def _children(entries: list[Entry]) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The files and folders that could be a person's: not those that a tool made."""
    files, folders = split(entries)
    return files, {
        top: inside
        for top, inside in folders.items()
        if top != CHECKPOINTS and not _is_made_by_tool(inside)
    }


def _is_made_by_tool(entries: list[Entry]) -> bool:
    """Whether a folder is a grades folder or a virtual environment, with no work in it."""
    names = {entry.name for entry in entries}
    made = {"grades.csv", "report.html"} <= names or "pyvenv.cfg" in names
    return made and not holds_work(entries)


def _wrapped(files: list[Entry], folders: dict[str, list[Entry]]) -> tuple[str, list[Entry]] | None:
    """The name and entries of the one folder that holds everything, if there is one."""
    return next(iter(folders.items())) if len(folders) == 1 and not holds_work(files) else None
