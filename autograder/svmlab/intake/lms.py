"""Downloads from Canvas, Moodle and Blackboard, which say in each name whose file it is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

import msgspec

from svmlab.intake.tree import Entry, as_submission, as_uploads, looks_like_work, stem, tidy
from svmlab.submission import Student, Submission

# Each pattern splits a path into who sent it and the name that they gave it.
_MOODLE = re.compile(
    r"(?P<who>(?P<name>[^/]+?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?/?(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<who>[^/_]*_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|[_/](?P<file>.*))"
)
# Canvas keeps numbers out of the name, which tells its files from otter's hw_2027_01_02T10_11_12.
_CANVAS = re.compile(
    r"(?P<who>(?=(?:LATE_)?anon_)|(?P<name>(?:(?!_\d+_)[\w-])*?)_)(?P<late>(?:LATE|late)_)?"
    r"(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_CANVAS_REUPLOAD = re.compile(r"-\d+(?=\.\w+$)")
_RECEIPT_NAME = re.compile(r"Name: *(?P<name>.*) \((?P<id>[^()]+)\)\s*")

Files = list[tuple[re.Match[str], Entry]]


def read_download(entries: list[Entry]) -> tuple[list[Submission], list[Entry]] | None:
    """A download's submissions and the entries that are no part of it. None if it is not one."""
    for pattern in (_MOODLE, _BLACKBOARD, _CANVAS):
        people: defaultdict[tuple[str, str], Files] = defaultdict(list)
        rest = []
        for entry in entries:
            if found := pattern.fullmatch(entry.name):
                sent = Entry(found["file"] or "", entry.path, entry.fault)
                people[found["who"], found.groupdict().get("id") or ""].append((found, sent))
            else:
                rest.append(entry)
        if not people or (pattern is _CANVAS and _is_chance(list(people.values()), rest)):
            continue
        if pattern is _BLACKBOARD:
            title = _shared_start([who for who, _ in people])
            return [_blackboard(files, title) for files in people.values()], rest
        read = _moodle if pattern is _MOODLE else _canvas
        return [read(files) for files in people.values()], rest
    return None


def _is_chance(people: list[Files], rest: list[Entry]) -> bool:
    """Whether names have two numbers in them, as Canvas's do, for some other reason."""
    matches = [found for files in people for found, _ in files]
    claimed = _work_at_top(found.string for found in matches)
    # lab_3_2027_ana and lab_3_2027_ben are two people: Canvas numbers every file anew.
    numbered_alike = len(people) == 1 and claimed > len({found["attachment"] for found in matches})
    return numbered_alike or claimed < _work_at_top(entry.name for entry in rest)


def _work_at_top(names: Iterable[str]) -> int:
    return len({stem(name.partition("/")[0]) for name in names if looks_like_work(name)})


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
