"""Find the notebooks among one submission's files, and explain the files that are unusable."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from svmlab.intake import archives, limits
from svmlab.intake.attachments import attachments_of
from svmlab.intake.attempts import Copies, Copy
from svmlab.intake.emails import flag_several_people, typed_email
from svmlab.intake.formats import could_be_meant, first_bytes
from svmlab.intake.limits import Unusable
from svmlab.intake.matching import Matcher
from svmlab.intake.reading import head_of, read_notebook
from svmlab.intake.tree import is_checkpoint, is_ignored, looks_like_work
from svmlab.model.assignment import STAMP, Assignment
from svmlab.model.submission import Flag, HandIn, Submission, Upload

_MOST_NAMED = 10


class _Refusal(msgspec.Struct, frozen=True):
    upload: Upload
    reason: str
    ours: bool = False  # its first bytes show that it is, or was, a notebook of this assignment


def collect(submission: Submission, assignment: Assignment, scratch: Path) -> HandIn:
    """Find a submission's notebooks. Only a fault of this machine makes it raise.

    The attachments' paths may lie in `scratch`. `submission.flags` are not repeated in the result.
    """
    sorter = _Sorter(assignment, scratch)
    sorter.sort([upload for upload in submission.uploads if not is_ignored(upload.name)])
    copies_of = {
        notebook.name: sorter.copies_of[notebook.name]
        for notebook in assignment.notebooks
        if notebook.name in sorter.copies_of
    }
    missing = [notebook for notebook in assignment.notebooks if notebook.name not in copies_of]
    chosen = [copies.best for copies in copies_of.values()]
    refusals = _refusals_to_report(sorter.refusals, chosen, bool(missing))

    problems = [f"{refusal.upload.name} {refusal.reason}" for refusal in refusals[:_MOST_NAMED]]
    flags = [Flag("unreadable file", sentence) for sentence in problems]
    flags += flag_several_people(sorter.emails, submission.students)
    if len(refusals) > _MOST_NAMED:
        problems.append(f"{len(refusals) - _MOST_NAMED:,} more files could not be used either.")
    if not copies_of and not refusals:
        problems.append("The submission holds no files.")
    for name, copies in copies_of.items():
        flags += copies.flags()
        if copies.alternatives():
            problems.append(
                f"Different copies of {name}.ipynb came, and {copies.best.file} was marked. "
                "If you meant another, upload that one alone."
            )
    for notebook in missing:
        problems.append(
            f"{notebook.name}.ipynb (“{notebook.title}”) is missing. "
            "Upload it together with the assignment's other notebooks."
        )
        if copies_of:
            flags.append(Flag("missing notebook", f"{notebook.name} was not handed in."))
    notebooks = {
        name: msgspec.structs.replace(
            copies.notebook, attachments=attachments_of(copies.notebook.file, sorter.others)
        )
        for name, copies in copies_of.items()
    }
    return HandIn(notebooks, problems, flags)


def _refusals_to_report(refusals: list[_Refusal], chosen: list[Copy], gaps: bool) -> list[_Refusal]:
    """The unusable files that may be work which the student meant to hand in."""
    earliest = min((copy.attempt for copy in chosen), default=0)
    gaps = gaps or not all(copy.match.worked for copy in chosen)
    stale = any(is_checkpoint(copy.file) for copy in chosen)
    telling = [
        refusal
        for refusal in refusals
        if not is_checkpoint(name := refusal.upload.name)
        and (
            (refusal.ours and refusal.upload.attempt >= earliest)
            or (looks_like_work(name) and (gaps or stale or refusal.upload.attempt > earliest))
            or (could_be_meant(name) and gaps)
        )
    ]
    return telling if telling or chosen else refusals


class _Sorter:
    """Sorts files, one at a time, into copies of the assignment's notebooks and the rest."""

    def __init__(self, assignment: Assignment, scratch: Path) -> None:
        self.copies_of: defaultdict[str, Copies] = defaultdict(Copies)
        self.refusals: list[_Refusal] = []
        self.others: list[Upload] = []  # files that are no kind of notebook
        self.emails: dict[str, str] = {}  # each typed address, and the first file that gives it
        self._assignment = assignment
        self._scratch = scratch
        self._matcher = Matcher(assignment)
        self._budget = archives.Budget()
        self._parsed = 0

    def sort(self, uploads: list[Upload]) -> None:
        # The likeliest files go first, so that only the unlikely ones meet a limit.
        uploads = sorted(uploads, key=_reading_order)
        for upload in uploads[limits.FILES : limits.FILES + 1]:
            self._refuse(upload, f"was not read: more than {limits.FILES:,} files came.")
        for upload in sorted(self._unpacked(uploads[: limits.FILES], depth=1), key=_reading_order):
            self._read(upload)

    def _unpacked(self, uploads: list[Upload], depth: int) -> Iterator[Upload]:
        for upload in uploads:
            if not archives.is_archive(upload.name, upload.path):
                yield upload
            elif depth > limits.ARCHIVE_DEPTH:
                self._refuse(
                    upload,
                    f"is nested too deeply: the limit is {limits.ARCHIVE_DEPTH} archives, one "
                    "inside another. Upload the notebooks themselves.",
                )
            else:
                yield from self._unpacked(self._members(upload), depth + 1)

    def _members(self, archive: Upload) -> list[Upload]:
        try:
            entries = archives.unpack(
                archive.path, self._scratch, self._budget, limits.NOTEBOOK_BYTES
            )
        except Unusable as fault:
            self._refuse(archive, str(fault))
            return []
        members = []
        for entry in entries:
            member = Upload(f"{archive.name}/{entry.name}", entry.path, archive.attempt)
            if entry.path:
                members.append(member)
            elif entry.fault:
                self._refuse(member, entry.fault)
        if not any(entry.path or entry.fault for entry in entries):
            self._refuse(archive, "is an archive with no files in it. Upload your notebooks.")
        return members

    def _read(self, upload: Upload) -> None:
        head = first_bytes(head_of(upload.path))
        is_notebook = head.startswith(b"{") and (b'"cells"' in head or b'"metadata"' in head)
        self._parsed += head.startswith(b"{")
        try:
            if head.startswith(b"{") and self._parsed > limits.NOTEBOOKS:
                raise Unusable(f"was not read: more than {limits.NOTEBOOKS} notebooks came.")
            notebook = read_notebook(upload.name, upload.path)
            is_notebook = True
            matches = self._matcher.matches(notebook.cells)
            email = typed_email(notebook.cells)
            if email and not is_checkpoint(upload.name):
                self.emails.setdefault(email, upload.name)
            for match in matches:
                copies = self.copies_of[match.notebook]
                copies.add(notebook, upload.attempt, match, shared=len(matches) > 1)
        except Unusable as fault:
            stamp = STAMP.search(head.decode(errors="replace")) if is_notebook else None
            ours = stamp is not None and stamp["assignment"] == self._assignment.name
            self.refusals.append(_Refusal(upload, str(fault), ours))
            if not is_notebook:
                self.others.append(upload)

    def _refuse(self, upload: Upload, reason: str) -> None:
        self.refusals.append(_Refusal(upload, reason))


def _reading_order(upload: Upload) -> tuple[bool, bool, int, str]:
    name = upload.name
    return not looks_like_work(name), is_checkpoint(name), -upload.attempt, name
