"""Start the fork server, and ask it for a process for each notebook.

A fork inherits its parent's memory. So a server is forked before this process has read any test or
submission, and every student's process is a fork of that server.
"""

import multiprocessing
import os
import pickle
import shutil
import socket
import subprocess
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from svmkit.run.libraries import wanted_by
from svmlab.sandbox.policy import Policy


class ForkServer:
    """The trusted end of a fork server, which has one child at a time."""

    def __init__(self, policy: Policy) -> None:
        self.scratch = _new_scratch(policy)
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if os.fork() == 0:
            try:
                from svmlab.sandbox.child.server import serve_forks  # in the new process alone

                serve_forks(theirs, policy, self.scratch)
            except Exception:
                theirs.send(traceback.format_exc()[-4000:].encode(errors="replace"))
            finally:
                os._exit(1)
        theirs.close()
        self._ready = False

    def start(self, code: str, memory_mb: int) -> tuple[int, socket.socket]:
        """Start a process, and return its id and channel. `code` says what to preload."""
        if not self._ready:
            self._answer()
            self._ready = True
        # A new folder each time: even an emptied one shows, by its size, what was in it.
        try:
            shutil.rmtree(self.scratch)
        except (RecursionError, OSError):  # a notebook can nest folders deeper than Python can
            subprocess.run(["find", self.scratch, "-delete"], check=True)
        self.scratch.mkdir(0o700)
        ours, theirs = socket.socketpair()
        with theirs, suppress(BrokenPipeError):  # the answer will say why
            order = pickle.dumps((wanted_by(code), memory_mb))
            socket.send_fds(self._control, [order], [theirs.fileno()])
        return self._answer(), ours

    def stop(self) -> int:
        """End the child, and return its exit code."""
        self._control.send(b"stop")
        return self._answer()

    def _answer(self) -> int:
        answer = self._control.recv(4096)
        if not answer.lstrip(b"-").isdigit():
            said = answer.decode(errors="replace")
            raise RuntimeError(f"the process that starts notebooks has ended. {said}")
        return int(answer)


class SpawnServer:
    """Starts a new interpreter for each notebook, where there is no fork. It confines nothing."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def start(self, code: str, memory_mb: int) -> tuple[int, socket.socket]:
        self.scratch = _new_scratch(self._policy)
        ours, theirs = socket.socketpair()
        context = multiprocessing.get_context("spawn")
        self._child = context.Process(target=_run_unconfined, args=(theirs, self.scratch))
        self._child.start()
        theirs.close()
        assert self._child.pid
        return self._child.pid, ours

    def stop(self) -> int:
        self._child.kill()
        self._child.join()
        return self._child.exitcode or 0


def _new_scratch(policy: Policy) -> Path:
    """Make a scratch folder, inside one of its own that a notebook may not write to."""
    parent = Path(tempfile.mkdtemp(dir=policy.root))
    if policy.changes_user:
        parent.chmod(0o711)
    (parent / "scratch").mkdir(0o700)
    return parent / "scratch"


def _run_unconfined(channel: socket.socket, scratch: Path) -> NoReturn:
    from svmlab.sandbox.child.server import run_unconfined  # in the new process alone

    run_unconfined(channel, scratch)
