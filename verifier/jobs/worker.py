"""A child process that runs jobs, and is killed when one overruns.

Most solvers cannot be interrupted and some hold the GIL, so killing is the only sure stop.
"""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from verifier.errors import EngineError, TooLargeError

if TYPE_CHECKING:  # most runs start no child, and are spared these imports
    import subprocess
    import tempfile
    from multiprocessing.connection import Connection

Value = TypeVar("Value")

_POLL_SECONDS = 0.02
_PR_SET_PDEATHSIG = 1
# A fresh interpreter, not multiprocessing: that would rerun the user's script,
# and is not allowed inside a daemonic process.
_BOOT = (
    "import sys; sys.path[:] = sys.argv[3:]; from verifier.jobs.worker import serve; "
    "serve(int(sys.argv[1]), int(sys.argv[2]))"
)


@dataclass(frozen=True)
class _Child:
    process: subprocess.Popen[bytes]
    connection: Connection
    scratch: tempfile.TemporaryDirectory[
        str
    ]  # its temporary files, which it may not live to remove

    @property
    def errors(self) -> Path:
        return Path(self.scratch.name, "stderr")


class Worker:
    """Starts on first use, and again after a kill."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self.notes: dict[str, Any] = {}  # what the last job passed to `leave_note`
        self.deadline: float | None = None  # what it asked for with `allow`

    @property
    def pid(self) -> int | None:
        return None if self._child is None else self._child.process.pid

    def run(self, job: Callable[[], Value], tick: Callable[[], None]) -> Value:
        """The value of a picklable job. An exception from `tick` kills it."""
        tick()
        self.notes, self.deadline = {}, None
        try:
            child = self._child or self._start()
            try:
                child.connection.send(job)
                while True:
                    while not child.connection.poll(_POLL_SECONDS):
                        tick()
                    kind, content = child.connection.recv()
                    if kind == "note":
                        self.notes |= content
                    elif kind == "allow":
                        self.deadline = time.monotonic() + content
                    else:
                        break
            except (EOFError, ConnectionError):
                raise _cause_of_death(child) from None
        except BaseException:
            self.stop()
            raise
        if kind == "error":
            raise content
        value: Value = content
        return value

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        _running.discard(self)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.process.pid, signal.SIGKILL)
        child.process.wait()
        child.connection.close()
        child.scratch.cleanup()

    def _start(self) -> _Child:
        import subprocess
        import tempfile
        from multiprocessing.connection import Pipe

        ours, theirs = Pipe()
        scratch = tempfile.TemporaryDirectory(prefix="verifier-", ignore_cleanup_errors=True)
        with theirs, Path(scratch.name, "stderr").open("wb") as errors:
            arguments = [str(theirs.fileno()), str(os.getpid()), *sys.path]
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=os.environ | {"TMPDIR": scratch.name},
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent, which then kills the group
            )
            self._child = _Child(process, ours, scratch)
            _running.add(self)
        return self._child


_running: set[Worker] = set()


def stop_all() -> None:
    for worker in list(_running):
        worker.stop()


class _InPlace(Worker):
    """For use inside a worker, which can already be killed."""

    def run(self, job: Callable[[], Value], tick: Callable[[], None]) -> Value:
        tick()
        return job()


def _cause_of_death(child: _Child) -> Exception:
    status = child.process.wait()
    last_words = child.errors.read_text(errors="replace").strip().rpartition("\n")[2]
    if status == -signal.SIGKILL or "bad_alloc" in last_words:
        return TooLargeError("the solver's process was killed, most likely for lack of memory")
    return EngineError(f"the solver's process ended with status {status}: {last_words}")


_to_parent: ContextVar[Connection] = ContextVar("parent")
_shared: ContextVar[Worker | None] = ContextVar("worker", default=None)


@contextmanager
def shared_worker() -> Iterator[Worker]:
    """Nested uses share one process, which ends with the outermost."""
    if (outer := _shared.get()) is not None:
        yield outer
        return
    worker = Worker()
    token = _shared.set(worker)
    try:
        yield worker
    finally:
        _shared.reset(token)
        worker.stop()


def in_worker(job: Callable[[], Value], tick: Callable[[], None]) -> Value:
    with shared_worker() as worker:
        return worker.run(job, tick)


def die_with(parent: int) -> None:
    """Have Linux kill this process even if the parent gets no chance to."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def leave_note(**facts: object) -> None:
    """From inside a job: tell the parent something now, in case the job never returns."""
    _to_parent.get().send(("note", facts))


def allow(seconds: float) -> None:
    """From inside a job: give its next phase this long, in place of what is left of its limit."""
    _to_parent.get().send(("allow", seconds))


def serve(descriptor: int, parent: int) -> None:
    die_with(parent)
    _shared.set(_InPlace())
    from multiprocessing.connection import Connection

    connection = Connection(descriptor)
    _to_parent.set(connection)
    while True:
        try:
            job = connection.recv()
        except EOFError:
            return
        try:
            connection.send(("value", job()))
        except MemoryError as error:
            connection.send(("error", TooLargeError(str(error) or "the solver ran out of memory")))
        except Exception as error:
            if not type(error).__module__.startswith("verifier"):
                error = EngineError(f"the solver failed: {type(error).__name__}: {error}")
            connection.send(("error", error))
