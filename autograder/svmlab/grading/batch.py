"""`svmlab grade`: mark a class, skipping what an earlier run has finished."""

import logging
import sys
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tqdm import tqdm

from svmlab.build.inputs import engine_fingerprint
from svmlab.files import digest
from svmlab.grading import records
from svmlab.grading.copies import Copies
from svmlab.grading.records import Record
from svmlab.grading.workers import Workers
from svmlab.model.assignment import Assignment
from svmlab.model.result import Result, unmarked
from svmlab.model.settings import Settings
from svmlab.model.submission import Submission
from svmlab.reports.rows import folder_name
from svmlab.sandbox.policy import Policy, python_folders

logger = logging.getLogger(__name__)

if TYPE_CHECKING:
    from svmlab.grading.marker import Marker

WORKER_DIED = "The process that was grading this submission ended. Was the machine out of memory?"


class Job(NamedTuple):
    assignment: Assignment
    submission: Submission
    out: Path
    fingerprint: str = ""
    files: str = ""
    source: str = ""
    replaced: Sequence[str] = ()
    conditions: str = ""


class Changes(NamedTuple):
    """Students who were in the folder already, with other work."""

    replaced: list[str]
    kept: list[str]  # what came now is what their later work had replaced


def grade(
    assignment: Assignment,
    submissions: Sequence[Submission],
    out: Path,
    workers: Workers,
    source: str = "",
) -> Changes:
    """Write a record for each student whose work, or whose tests, are new."""
    jobs, changes = [], Changes([], [])
    conditions = _conditions(assignment.settings, workers.policy)
    for submission in submissions:
        try:
            files = records.files_fingerprint(submission)
        except OSError:
            _failed(Job(assignment, submission, out), traceback.format_exc())
            continue
        fingerprint = records.fingerprint(assignment, submission, files, conditions)
        first = submission.students[0]
        old = records.load(out, first)
        replaced = old.replaced if old else []
        if old and old.files not in ("", files):
            # An old download, graded again, must not undo a resubmission that came by another way.
            if files in replaced and source != old.source:
                changes.kept.append(first.id)
                continue
            changes.replaced.append(first.id)
            replaced = [*replaced, old.files]
        job = Job(assignment, submission, out, fingerprint, files, source, replaced, conditions)
        if not _is_finished(job):
            jobs.append(job)
    count = len(submissions)
    logger.debug("%d submissions, %d of them new or changed", count, len(jobs))
    with tqdm(total=count, initial=count - len(jobs), desc="Grading", unit="", disable=None) as bar:
        for _ in _each_graded(jobs, workers):
            bar.update()
    return changes


def _conditions(settings: Settings, policy: Policy) -> str:
    """Hash what a notebook's run depends on, apart from what it is sent."""
    installed = sorted(path.name for folder in python_folders() for path in folder.glob("*-info"))
    limits = settings.cell_seconds, settings.memory_mb, policy.kind
    return digest([engine_fingerprint(), sys.version, repr(limits), *installed])


def _each_graded(jobs: list[Job], workers: Workers) -> Iterator[Job]:
    interrupted = []  # a worker's death takes every job in hand with it
    for job, done in workers.each(_grade, jobs, if_worker_dies=lambda job: False):
        if done:
            yield job
        else:
            interrupted.append(job)
    for job in interrupted:
        yield next(workers.each(_grade, [job], lambda job: _failed(job, WORKER_DIED)))[0]


def _is_finished(job: Job) -> bool:
    for student in job.submission.students:
        record = records.load(job.out, student) if records.is_whole(job.out, student) else None
        if not record or record.fingerprint != job.fingerprint or record.result.grader_error:
            return False
        if any(map(records.has_crashed, record.result.notebooks)):
            return False
    return True


def _grade(marker: "Marker", job: Job) -> bool:
    folders = [job.out / folder_name(student.id) for student in job.submission.students]
    copies = Copies(job.assignment, folders)
    old = records.load(job.out, job.submission.students[0])
    earlier = records.Earlier(old.result.notebooks if old else [], folders[0], job.conditions)
    result = marker.mark(job.assignment, job.submission, on_notebook=copies.add, earlier=earlier)
    return _keep(job, copies.keep(result))


def _failed(job: Job, error: str) -> bool:
    return _keep(job, unmarked(job.assignment, job.submission, error))


def _keep(job: Job, result: Result) -> bool:
    logger.debug("%r: %s %s", result.students[0].id, result.status, result.grader_error)
    tests = records.tests_fingerprint(job.assignment)
    record = Record(job.fingerprint, result, 1, tests, job.files, job.source, list(job.replaced))
    records.save(job.out, job.assignment, record)
    return True
