"""Keep the replies of a notebook's process, so that a regrade need not run the notebook again.

The requests hold all that the process is given: files, cells and the tests' inputs. So if they are
the same, in the same order, the same replies will do. At the first difference, the notebook runs.
"""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from svmkit.run.protocol import Process, Reply, Request, Stopped
from svmlab.files import digest, write_whole

T = TypeVar("T")
Start = Callable[[], Process]

MAX_BYTES = 8 * 2**20  # of replies; a notebook that sends more is run each time


class _Saved(msgspec.Struct):
    conditions: str
    exchanges: list[tuple[str, str]] = []  # the hashes of each request and of its reply
    replies: dict[str, bytes] = {}  # by hash, since the supplied data is sent many times
    is_whole: bool = True


class _NotRecorded(BaseException):
    """Ends a replay. It is no Exception, which a test could take for the student's."""


class Transcript(NamedTuple):
    path: Path
    conditions: str  # all else that a reply depends on, such as the libraries and the limits

    def run(self, work: Callable[[Start], T], start: Start) -> T:
        """Do the work on the saved replies, or else on a real process, whose replies are saved."""
        with suppress(FileNotFoundError, msgspec.DecodeError, _NotRecorded):
            saved = msgspec.msgpack.decode(self.path.read_bytes(), type=_Saved)
            if saved.conditions == self.conditions:
                return work(lambda: _Replay(saved))
        saved = _Saved(self.conditions)
        done = work(lambda: _Recorder(start(), saved))
        if saved.is_whole:
            write_whole(self.path, msgspec.msgpack.encode(saved))
        else:
            self.path.unlink(missing_ok=True)
        return done


class _Recorder:
    def __init__(self, process: Process, saved: _Saved) -> None:
        self._process, self._saved, self._size = process, saved, 0
        self.end = process.end

    @property
    def seconds_used(self) -> float:
        return self._process.seconds_used

    def ask(self, request: Request, seconds: float, deadline: float) -> Reply:
        saved = self._saved
        try:
            reply = self._process.ask(request, seconds, deadline)
        except Stopped:  # another run may get further
            saved.is_whole = False
            raise
        if saved.is_whole:
            name = digest([encoded := msgspec.msgpack.encode(reply)])
            self._size += 0 if name in saved.replies else len(encoded)
            saved.replies[name] = encoded
            saved.exchanges.append((_hash(request), name))
            saved.is_whole = self._size <= MAX_BYTES
        return reply


class _Replay:
    seconds_used = 0.0

    def __init__(self, saved: _Saved) -> None:
        self._exchanges, self._replies = iter(saved.exchanges), saved.replies
        self._differs = False

    def ask(self, request: Request, seconds: float, deadline: float) -> Reply:
        asked, name = next(self._exchanges, ("", ""))
        reply = self._replies.get(name, b"")
        self._differs |= (asked, name) != (_hash(request), digest([reply]))  # or it is damaged
        self.end()
        return msgspec.msgpack.decode(reply, type=Reply)

    def end(self) -> int:
        if self._differs:  # again at the end, in case a test has caught it
            raise _NotRecorded
        return 0


def _hash(request: Request) -> str:
    pickler = pickle.Pickler(buffer := io.BytesIO())
    pickler.fast = True  # or the bytes would depend on which equal objects are one object
    pickler.dump(request)
    return digest([buffer.getvalue()])
