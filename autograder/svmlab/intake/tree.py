"""List a folder or an archive as a flat list of entries with relative names."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec

from svmlab.intake import limits
from svmlab.model.submission import Flag, Student, Submission, Upload

CHECKPOINTS = ".ipynb_checkpoints"
# Whole parts of a path. A person may be called venv, and have "." for a first or last name.
_IGNORED = re.compile(
    r"(?:^|/)(?:__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini"
    r"|venv/(?:bin|etc|[Ii]nclude|[Ll]ib|lib64|Scripts|share)|\.[_~][^/]*"
    r"|\.(?![ ,]|ipynb_checkpoints(?:/|$))[^/]*(?<!\.ipynb))(?:/|$)"
)
_WORK_SUFFIXES = (".ipynb", ".zip", ".tar", ".tar.gz", ".tgz")


class Entry(msgspec.Struct, frozen=True):
    name: str  # parts joined by "/"; a folder's ends with "/"
    path: str = ""  # set for a regular file that is on disk, and for nothing else
    fault: str = ""  # why there is no file to read; ends a sentence that starts with the name
    attempt: int = 0  # as in `Upload`


def tidy(name: str) -> str:
    """Replace unprintable characters in a name, and compose its accents (NFC)."""
    composed = unicodedata.normalize("NFC", name)
    if composed.isprintable():
        return composed
    return "".join(
        letter if letter.isprintable() else " " if letter.isspace() else "\ufffd"
        for letter in composed
    )


def stem(name: str) -> str:
    return re.sub(r"(?:\.ipynb|\.tar)?\.[A-Za-z0-9]{1,5}$", "", name) or name


def is_ignored(name: str) -> bool:
    """Whether a tool, and not the student, put this there."""
    return _IGNORED.search(name) is not None


def is_checkpoint(name: str) -> bool:
    return CHECKPOINTS in name.split("/")


def looks_like_work(name: str) -> bool:
    return name.lower().endswith(_WORK_SUFFIXES)


def holds_work(entries: list[Entry]) -> bool:
    return any(looks_like_work(entry.name) for entry in entries)


def walk(folder: Path) -> list[Entry]:
    """List what is below a folder, less ignored files. No file is opened, no link followed."""
    entries = []
    pending = [("", str(folder))]
    while pending:
        prefix, path = pending.pop()
        try:
            with os.scandir(path) as listing:
                items = [item for item in listing if not is_ignored(prefix + item.name)]
        except OSError as error:
            entries.append(Entry(prefix[:-1], fault=f"could not be listed: {error.strerror}."))
            continue
        for item in items:
            name = prefix + tidy(item.name)
            if name.count("/") > limits.FOLDER_DEPTH:
                entries.append(Entry(name, fault="lies too many folders deep to be read."))
            elif item.is_dir(follow_symlinks=False):
                entries.append(Entry(name + "/"))
                pending.append((name + "/", item.path))
            elif item.is_file(follow_symlinks=False):
                entries.append(Entry(name, item.path))
            else:
                entries.append(Entry(name, fault="is a link or a device, so it was not opened."))
    return sorted(entries, key=lambda entry: (entry.name, entry.path))


def first_line(entry: Entry) -> str:
    """The first line of a small text file that a platform wrote. Empty if there is no file."""
    if not entry.path:
        return ""
    with Path(entry.path).open(encoding="utf-8-sig", errors="replace") as file:
        return tidy(file.readline(500)).strip()


def split(entries: list[Entry]) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The files at the top, and what each folder at the top holds."""
    files = []
    folders: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        if not slash:
            files.append(entry)
            continue
        inside = folders[top]  # an empty folder is kept too
        if rest:
            inside.append(Entry(rest, entry.path, entry.fault))
    return files, dict(folders)


def as_uploads(entries: list[Entry]) -> list[Upload]:
    return [Upload(entry.name, entry.path, entry.attempt) for entry in entries if entry.path]


def uploads_in(folder: Path) -> list[Upload]:
    """One student's regular files, without ignored files."""
    return as_uploads(walk(folder))


def as_submission(
    students: list[Student],
    entries: list[Entry],
    flags: Sequence[Flag] = (),
    *,
    late: bool = False,
    submitted_at: str = "",
    download_name: str = "",
) -> Submission:
    uploads = as_uploads(entries)
    unreadable = [
        Flag("unreadable file", f"{entry.name} {entry.fault}")
        for entry in entries
        if entry.fault and (looks_like_work(entry.name) or not uploads)
    ]
    return Submission(students, uploads, late, submitted_at, [*unreadable, *flags], download_name)
