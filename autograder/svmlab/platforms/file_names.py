"""Group a download's files by the sender that each file's name gives."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from svmlab.intake.tree import Entry, as_submission
from svmlab.model.submission import Student, Submission

# One sender's files: the match on the platform's name, and the file under the sender's own name.
Files = list[tuple[re.Match[str], Entry]]
# The submissions in a download, and the entries that are no part of it.
Download = tuple[list[Submission], list[Entry]]


def group_by_sender(
    pattern: re.Pattern[str], entries: list[Entry]
) -> tuple[list[Files], list[Entry]]:
    """Return each sender's files, and the rest. `pattern` has the groups who, file and maybe id."""
    people: defaultdict[tuple[str, str], Files] = defaultdict(list)
    rest = []
    for entry in entries:
        if found := pattern.fullmatch(entry.name):
            sent = Entry(found["file"] or "", entry.path, entry.fault)
            people[found["who"], found.groupdict().get("id") or ""].append((found, sent))
        else:
            rest.append(entry)
    return list(people.values()), rest


def in_attempts(
    student: Student, files: Files, iso: Callable[[str], str], download_name: str = ""
) -> Submission:
    """Make one submission of files whose names give a time, which `iso` turns into ISO form."""
    timed = [(iso(found["time"]), entry) for found, entry in files]
    times = sorted({time for time, _ in timed})
    sent = [replace(entry, attempt=times.index(time)) for time, entry in timed if entry.name]
    return as_submission([student], sent, submitted_at=times[-1], download_name=download_name)


def iso_time(text: str, form: str) -> str:
    """Turn a time in `strptime`'s form into ISO form. Empty if it is no time."""
    try:
        return datetime.strptime(text, form).isoformat()
    except ValueError:
        return ""
