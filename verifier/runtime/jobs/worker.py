"""A child process that runs jobs, and is killed when one overruns.

Most solvers cannot be interrupted and some hold the GIL, so killing is the only sure stop.
"""

from __future__ import annotations

import errno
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

from verifier.runtime.clock import NEVER, Deadline, signals
from verifier.runtime.errors import EngineError, SetbackError, TooLargeError

if TYPE_CHECKING:  # most runs start no child, and are spared these imports
    import subprocess
    import tempfile
    from multiprocessing.connection import Connection

Value = TypeVar("Value")

_POLL_SECONDS = 0.02
# A fresh interpreter, not multiprocessing: that would rerun the user's script,
# and is not allowed inside a daemonic process.
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; from verifier.runtime.jobs.worker import serve; "
    "serve(int(sys.argv[1]))"
)
# If we are killed, its input closes. It then ends the child, and all that the child has started.
_GUARD = 'read line; kill -s KILL -- "-$0"; rm -rf -- "$1"'
# No program sends itself these when it fails.
KILLS = signals("SIGKILL", "SIGTERM", "SIGHUP", "SIGXFSZ")
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE, errno.EIO)


@dataclass(frozen=True)
class _Child:
    process: subprocess.Popen[bytes]
    guard: subprocess.Popen[bytes]
    connection: Connection
    scratch: tempfile.TemporaryDirectory[str]  # its files, which it may not live to remove

    @property
    def errors(self) -> Path:
        return Path(self.scratch.name, "stderr")


class Worker:
    """Starts on first use, and again after a kill."""

    def __init__(self, is_heard: bool = False) -> None:
        """If it `is_heard`, all that it prints goes to our standard error."""
        self._is_heard = is_heard
        self._child: _Child | None = None
        self.notes: dict[str, Any] = {}  # what the last job passed to `leave_note`
        self.allowed: float | None = None  # the seconds that it asked for with `allow`
        self.deadline = NEVER  # when they are over

    @property
    def pid(self) -> int | None:
        return None if self._child is None else self._child.process.pid

    def run(self, job: Callable[[], Value], tick: Callable[[], None]) -> Value:
        """The value of a picklable job. An exception from `tick` kills it."""
        tick()
        self.notes, self.allowed, self.deadline = {}, None, NEVER
        try:
            try:
                child = self._child or self._start()
            except OSError as error:
                raise SetbackError(f"a process could not be started: {error}") from None
            try:
                child.connection.send(job)
                while True:
                    while not child.connection.poll(_POLL_SECONDS):
                        tick()
                    kind, content = child.connection.recv()
                    if kind == "note":
                        self.notes |= content
                    elif kind == "allow":
                        self.allowed, self.deadline = content, Deadline(time.monotonic() + content)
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

    def interrupt(self) -> None:
        """Ctrl-C for the job, which may then return what it has."""
        if (child := self._child) is not None:
            child.process.send_signal(signal.SIGINT)

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        _running.discard(self)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.process.pid, signal.SIGKILL)
        child.guard.kill()
        child.guard.communicate()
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
            arguments = [str(theirs.fileno()), *sys.path]
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=2 if self._is_heard else subprocess.DEVNULL,
                stderr=2 if self._is_heard else errors,
                env=os.environ | {"TMPDIR": scratch.name},
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent, which then kills the group
            )
            guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, str(process.pid), scratch.name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"PATH": os.defpath},
                start_new_session=True,
            )
            self._child = _Child(process, guard, ours, scratch)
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
    if "bad_alloc" in last_words:
        return TooLargeError("the solver ran out of memory")
    if -status in KILLS:
        return killed("the solver's process", -status)
    return EngineError(f"the solver's process ended with status {status}: {last_words}")


def killed(what: str, number: int) -> SetbackError:
    why = ", most likely for lack of memory" if number == signal.SIGKILL else ""
    return SetbackError(f"{what} was killed{why} ({signal.Signals(number).name})")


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


def leave_note(**facts: object) -> None:
    """From inside a job: tell the parent something now, in case the job never returns."""
    _to_parent.get().send(("note", facts))


def allow(seconds: float) -> None:
    """From inside a job: give its next phase this long, in place of what is left of its limit."""
    _to_parent.get().send(("allow", seconds))


def serve(descriptor: int) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # even if the parent ignores it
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
            if isinstance(error, OSError) and error.errno in _OUT_OF_ROOM:
                error = SetbackError(f"verifier could not write a temporary file: {error.strerror}")
            elif not type(error).__module__.startswith("verifier"):
                error = EngineError(f"the solver failed: {type(error).__name__}: {error}")
            connection.send(("error", error))
