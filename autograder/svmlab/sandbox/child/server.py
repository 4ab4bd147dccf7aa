"""Run the fork server's loop: fork a process for each notebook, and confine it."""

import gc
import importlib
import os
import pickle
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import ThreadpoolController

from svmkit.child.runner import Runner, discard_output, enter_scratch
from svmkit.child.shell import Shell, make_shell
from svmkit.child.stand_ins import nothing
from svmkit.run import encoding
from svmkit.run.protocol import Reply
from svmkit.values import describe_error, freeze
from svmlab.sandbox.framing import frame
from svmlab.sandbox.policy import Policy


def run_unconfined(channel: socket.socket, scratch: Path) -> NoReturn:
    discard_output()
    enter_scratch(scratch)
    _serve(channel, make_shell(scratch.parent))


def serve_forks(control: socket.socket, policy: Policy, scratch: Path) -> None:
    from svmlab.sandbox.confine import Confinement

    os.setsid()  # away from the terminal, and from Ctrl-C: this ends when `control` closes
    discard_output()
    os.closerange(3, control.fileno())
    os.closerange(control.fileno() + 1, 2**16)
    shell, confinement = make_shell(scratch.parent), Confinement(policy, scratch)
    # It would search /proc, which is closed, for thread pools that have one thread already.
    ThreadpoolController._load_libraries = nothing
    _warm_up()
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


def _warm_up() -> None:
    """Fill scikit-learn's and Python's caches here, or each notebook would fill them again."""
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1, 2]}, cv=2)
    # Lists, because at its first one scikit-learn reads the metadata of every installed package.
    search.fit([[row, 1] for row in range(8)], [0, 1] * 4)
    encoding.pack(freeze(search), lambda invoke: 0)


def _run_confined(
    channel: socket.socket, shell: Shell, confinement: Any, memory_mb: int
) -> NoReturn:
    try:
        os.chdir(confinement.scratch)
        confinement.enter(memory_mb)
        enter_scratch(Path.cwd())
    except Exception as error:
        channel.sendall(frame(Reply(describe_error(error))))
        os._exit(1)
    _serve(channel, shell)


def _serve(channel: socket.socket, shell: Shell) -> NoReturn:
    Runner(shell, channel.makefile("rb"), lambda reply: channel.sendall(frame(reply))).serve()
