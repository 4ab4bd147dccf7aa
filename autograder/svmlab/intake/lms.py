"""Downloads from Canvas, Moodle and Blackboard, which say in each name whose file it is."""

import re
from collections import defaultdict
from itertools import takewhile
from pathlib import Path

import msgspec

from svmlab.intake.tree import Entry, as_submission, as_uploads, looks_like_work, tidy
from svmlab.submission import Student, Submission

# Each pattern splits a path into who sent it and the name that they gave it.
_MOODLE = re.compile(
    r"(?P<who>(?P<name>[^/]+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?/?(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<who>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|[_/](?P<file>.*))"
)
_CANVAS = re.compile(
    r"(?P<who>(?:(?P<name>[\w-]*?)_)??)(?P<late>(?:LATE|late)_)?(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_CANVAS_REUPLOAD = re.compile(r"-\d+(?=\.\w+$)")
_RECEIPT_NAME = re.compile(r"Name: *(?P<name>.*) \((?P<id>[^()]+)\)\s*")

Files = list[tuple[re.Match[str], Entry]]


def read_download(entries: list[Entry]) -> tuple[list[Submission], list[Entry]] | None:
    """A download's submissions and the entries that are no part of it. None if it is not one."""
    for pattern in (_MOODLE, _BLACKBOARD, _CANVAS):
        people: defaultdict[tuple[str, str], Files] = defaultdict(list)
        claimed, rest = [], []
        for entry in entries:
            if found := pattern.fullmatch(entry.name):
                sent = Entry(found["file"] or "", entry.path, entry.fault)
                people[found["who"], found.groupdict().get("id") or ""].append((found, sent))
                claimed.append(entry)
            else:
                rest.append(entry)
        # Any file could have two numbers in its name, as Canvas's do; most of them could not.
        if not people or (pattern is _CANVAS and _work_at_top(claimed) < _work_at_top(rest)):
            continue
        if pattern is _BLACKBOARD:
            title = _shared_start([who for who, _ in people])
            return [_blackboard(files, title) for files in people.values()], rest
        read = _moodle if pattern is _MOODLE else _canvas
        return [read(files) for files in people.values()], rest
    return None


def _work_at_top(entries: list[Entry]) -> int:
    return len({entry.name.partition("/")[0] for entry in entries if looks_like_work(entry.name)})


def _shared_start(names: list[str]) -> str:
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}_" for words in shared)


def _moodle(files: Files) -> Submission:
    found = files[0][0]
    student = Student(found["id"] or found["name"], found["name"])
    return as_submission([student], [entry for _, entry in files])


def _canvas(files: Files) -> Submission:
    """Only uploads of one name are in a known order: files sent together are numbered too."""
    uploads = []
    earlier: defaultdict[str, int] = defaultdict(int)
    for _, entry in sorted(files, key=lambda file: int(file[0]["attachment"] or 0)):
        top, slash, inside = entry.name.partition("/")
        original = _CANVAS_REUPLOAD.sub("", top) + slash + inside
        # A notebook imports its module by the name that the module had at home.
        name = original if original.endswith(".py") else entry.name
        uploads += as_uploads([Entry(name, entry.path)], earlier[original])
        earlier[original] += 1
    found = files[0][0]
    submission = as_submission([Student(found["id"], found["name"] or "")], [e for _, e in files])
    late = any(found["late"] for found, _ in files)
    return msgspec.structs.replace(submission, uploads=uploads, late=late)


def _blackboard(files: Files, title: str) -> Submission:
    """`title` is how all the download's names start. A receipt says better where it ends."""
    who = files[0][0]["who"]
    student = Student(who.removeprefix(title))
    times = sorted({found["time"] for found, _ in files})
    uploads = []
    for found, entry in files:
        if found["file"] is not None:
            uploads += as_uploads([entry], times.index(found["time"]))
        elif entry.path:
            with Path(entry.path).open(encoding="utf-8-sig", errors="replace") as receipt:
                named = _RECEIPT_NAME.fullmatch(tidy(receipt.readline(500)))
            if named and who.endswith("_" + named["id"]):
                student = Student(named["id"], named["name"])
    submission = as_submission([student], [entry for _, entry in files if entry.name])
    return msgspec.structs.replace(submission, uploads=uploads, submitted_at=times[-1])
