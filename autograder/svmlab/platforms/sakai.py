"""Read Sakai's download of all submissions: a folder `Last, First(id)` for each student."""

import re

from svmlab.intake.tree import Entry, as_submission, first_line
from svmlab.model.submission import Student, Submission
from svmlab.platforms.file_names import Download, Files, group_by_sender, iso_time

_FILE_NAME = re.compile(r"(?P<who>[^/]*?) ?\((?P<id>[^()/]+)\)/(?P<file>.*)")
_TIMESTAMP = "timestamp.txt"
_FROM_STAFF = "Feedback Attachment(s)/"


def read_download(entries: list[Entry]) -> Download | None:
    people, rest = group_by_sender(_FILE_NAME, entries)
    if not any(entry.name == _TIMESTAMP for files in people for _, entry in files):
        return None
    return [_submission(files) for files in people], rest


def _submission(files: Files) -> Submission:
    found = files[0][0]
    # Sakai's own files are at the top of the folder, and the student's are below it.
    sent = [e for _, e in files if "/" in e.name and not e.name.startswith(_FROM_STAFF)]
    stamp = "".join(first_line(entry) for _, entry in files if entry.name == _TIMESTAMP)
    time = iso_time(stamp[:14] + "Z", "%Y%m%d%H%M%S%z")
    return as_submission([Student(found["id"], found["who"])], sent, submitted_at=time)
