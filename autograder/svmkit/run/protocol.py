"""Define the messages between whoever tests the answers and the process that runs the cells.

Requests are pickles, because they come from us. In the grader, replies are typed MessagePack of
bounded size: nothing that a student's process sends is unpickled or evaluated.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from svmkit.run.encoding import Packed

LESSON_FOLDER = ".lesson"  # in the scratch folder
OUT_OF_MEMORY = 86  # the exit status of a process that has met its memory limit
START_SECONDS = 60
MAX_TEXT, MAX_STATEMENTS = 1000, 100_000
TOO_SLOW, CRASHED = "ran past the time limit", "crashed Python"

Request = tuple[int, str, tuple[Any, ...]]  # a serial number, a method of the runner, its arguments


@dataclass
class Reply:
    error: str = ""
    line: int = 1  # of the error, in its cell
    stop_cell: bool = False
    raised: bool = False  # the error came from a function that a test called
    statements: tuple[int, ...] = ()  # the line of each statement in a cell that has been opened
    checked: str = ""  # the questions that a statement checked, with spaces between
    imitated: str = ""  # what a stand-in did differently from a real kernel
    email: str = ""
    value: Packed | None = None

    def __post_init__(self) -> None:
        """Bound every field. This runs on both sides, so the receiver need not trust the sender."""
        for name in ("error", "checked", "imitated", "email"):
            if text := getattr(self, name):
                setattr(self, name, text[:MAX_TEXT].encode(errors="replace").decode())
        self.statements = self.statements[:MAX_STATEMENTS]


class Stopped(Exception):
    """The process had to be ended. The message finishes the sentence "Your code ..."."""


def stopped_by_exit(status: int, memory_mb: int) -> Stopped:
    ran_out = status == OUT_OF_MEMORY
    return Stopped(f"needed more than {memory_mb} MB of memory" if ran_out else CRASHED)


class Process(Protocol):
    """A process that serves requests: confined in the grader, and plain for `finish()`."""

    @property
    def seconds_used(self) -> float: ...

    def ask(self, request: Request, seconds: float, deadline: float) -> Reply:
        """Send a request. Raise Stopped after `seconds` of use, or at the monotonic `deadline`."""

    def end(self) -> int:
        """End the process, and return its exit status."""
