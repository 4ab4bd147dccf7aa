"""Run jobs in a pool of processes that each hold a Marker."""

import itertools
import multiprocessing
import os
import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.context import BaseContext
from typing import TYPE_CHECKING, TypeVar

from svmkit.run.libraries import ALWAYS, ENVIRONMENT
from svmlab import log
from svmlab.sandbox.policy import ON_LINUX, Policy
from svmlab.sandbox.preload import preload

if TYPE_CHECKING:
    from svmlab.grading.marker import Marker

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

NEEDED = re.compile(r"(PATH|HOME|LANG|TMPDIR)$|LC_|LD_|PYTHON|OPENBLAS_|MPL|XDG_")

_marker: "Marker"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if ON_LINUX else os.cpu_count() or 1


class Workers:
    """A pool of new interpreters, so nothing that this process has read is in their memory."""

    def __init__(self, policy: Policy, count: int) -> None:
        self.policy, self._count = policy, count
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def each(
        self,
        work: Callable[["Marker", Job], Outcome],
        jobs: Iterable[Job],
        if_worker_dies: Callable[[Job], Outcome] | None = None,
    ) -> Iterator[tuple[Job, Outcome]]:
        """Run the jobs, and yield each outcome as it finishes. Few jobs are held at a time."""
        waiting = iter(jobs)
        running: dict[Future[Outcome], Job] = {}
        while True:
            for job in itertools.islice(waiting, self._count + 1 - len(running)):
                running[self._submit(work, job)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job = running.pop(future)
                if if_worker_dies and isinstance(future.exception(), BrokenProcessPool):
                    yield job, if_worker_dies(job)
                else:
                    yield job, future.result()

    def _submit(self, work: Callable[["Marker", Job], Outcome], job: Job) -> Future[Outcome]:
        if self._pool is None:
            arguments = self.policy, log.is_verbose()
            self._pool = ProcessPoolExecutor(self._count, _context(), _start, arguments)
        try:
            return self._pool.submit(_do, work, job)
        except BrokenProcessPool:
            self.close()
            return self._submit(work, job)


def _context() -> BaseContext:
    if not ON_LINUX:
        return multiprocessing.get_context("spawn")
    from multiprocessing import forkserver

    # The libraries are imported once, there. A token in our environment would stay in its memory.
    ours = dict(os.environ)
    try:
        os.environ.clear()
        os.environ.update({name: ours[name] for name in ours if NEEDED.match(name)} | ENVIRONMENT)
        forkserver.set_forkserver_preload([*ALWAYS, "svmlab.grading.marker", __name__])
        forkserver.ensure_running()
    finally:
        os.environ.clear()
        os.environ.update(ours)
    return multiprocessing.get_context("forkserver")


def _start(policy: Policy, verbose: bool) -> None:
    log.configure(verbose)
    preload()
    from svmlab.grading.marker import Marker

    global _marker
    _marker = Marker(policy)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _do(work: Callable[["Marker", Job], Outcome], job: Job) -> Outcome:
    return work(_marker, job)
