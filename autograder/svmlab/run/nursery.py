"""Where students' processes come from.

A fork inherits its parent's memory. So a helper is forked before this process has read any test or
submission, and every student's process is a fork of that helper.
"""

import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from svmkit.values import describe_error
from svmlab.run import student, warm, wire
from svmlab.run.shell import make_shell
from svmlab.run.walls import Wall

KEPT_VARIABLES = ("OMP_", "OPENBLAS_", "MKL_", "JOBLIB_", "MPLBACKEND", "SYSTEMROOT")


class Nursery:
    """Has one child at a time."""

    def __init__(self, wall: Wall) -> None:
        self.scratch = Path(tempfile.mkdtemp(dir=wall.root))
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if os.fork() == 0:
            try:
                _breed(theirs, wall, self.scratch)
            except Exception:
                theirs.send(traceback.format_exc()[-4000:].encode(errors="replace"))
            finally:
                os._exit(1)
        theirs.close()
        self._ready = False

    def start(self, code: str, memory_mb: int) -> tuple[int, socket.socket]:
        """The new process's id, and the channel to it. `code` says which libraries to load."""
        if not self._ready:  # until the helper says so, IPython is writing in the scratch folder
            self._answer()
            self._ready = True
        if any(self.scratch.iterdir()):  # find, because a notebook can nest deeper than Python can
            subprocess.run(["find", self.scratch, "-mindepth", "1", "-delete"], check=True)
        ours, theirs = socket.socketpair()
        with theirs, suppress(BrokenPipeError):  # the answer will say why
            order = pickle.dumps((warm.wanted_by(code), memory_mb))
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


class PortableNursery:
    """The same, by starting a new interpreter each time. It confines nothing."""

    def __init__(self, wall: Wall) -> None:
        self._root = wall.root

    def start(self, code: str, memory_mb: int) -> tuple[int, socket.socket]:
        self.scratch = Path(tempfile.mkdtemp(dir=self._root))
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


def _run_unconfined(channel: socket.socket, scratch: Path) -> NoReturn:
    _silence()
    _move_in(scratch)
    student.serve(channel, make_shell(scratch))


def _breed(control: socket.socket, wall: Wall, scratch: Path) -> None:
    from svmlab.run.confine import Confinement

    os.setsid()  # away from the terminal, and from Ctrl-C: this ends when `control` closes
    _silence()
    os.closerange(3, control.fileno())
    os.closerange(control.fileno() + 1, 2**16)
    shell, confinement = make_shell(scratch), Confinement(wall, scratch)
    control.send(b"0")
    while True:
        order, channels, _, _ = socket.recv_fds(control, 4096, 1)
        if not order:
            return
        modules, memory_mb = pickle.loads(order)
        for module in modules:
            with suppress(ImportError):  # the notebook will meet it, and it will be flagged
                importlib.import_module(module)
        gc.freeze()
        if (child := os.fork()) == 0:
            control.close()
            _run_confined(socket.socket(fileno=channels[0]), shell, confinement, memory_mb)
        try:
            os.close(channels[0])
            control.send(b"%d" % child)
            control.recv(4096)
        finally:
            os.kill(child, signal.SIGKILL)
            status = os.waitpid(child, 0)[1]
        control.send(b"%d" % os.waitstatus_to_exitcode(status))


def _run_confined(channel: socket.socket, shell: Any, confinement: Any, memory_mb: int) -> NoReturn:
    try:
        os.chdir(confinement.scratch)
        confinement.enter(memory_mb)
        _move_in(Path.cwd())
    except Exception as error:
        channel.sendall(wire.frame(msgspec.msgpack.encode(wire.Reply(describe_error(error)))))
        os._exit(1)
    student.serve(channel, shell)


def _move_in(scratch: Path) -> None:
    os.chdir(scratch)
    kept = {name: value for name, value in os.environ.items() if name.startswith(KEPT_VARIABLES)}
    os.environ.clear()
    os.environ.update(kept, HOME=str(scratch), USERPROFILE=str(scratch))
    tempfile.tempdir = str(scratch)
    sys.dont_write_bytecode = True


def _silence() -> None:
    """What a notebook prints cannot affect its mark, so it goes nowhere."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
