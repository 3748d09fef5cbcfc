"""A child process that runs jobs, and is killed when one overruns.

Most solvers cannot be interrupted and some hold the GIL, so killing is the only sure stop.
"""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection, Pipe
from typing import IO, TypeVar

from verifier.errors import EngineError, TooLargeError

Value = TypeVar("Value")

_POLL_SECONDS = 0.02
_PR_SET_PDEATHSIG = 1
# A fresh interpreter, not multiprocessing: that would rerun the user's script,
# and is not allowed inside a daemonic process.
_BOOT = (
    "import sys; sys.path[:] = sys.argv[3:]; from verifier.solvers.worker import serve; "
    "serve(int(sys.argv[1]), int(sys.argv[2]))"
)


class Worker:
    """Starts on first use, and again after a kill."""

    def __init__(self) -> None:
        self._child: tuple[subprocess.Popen[bytes], Connection, IO[bytes]] | None = None

    @property
    def pid(self) -> int | None:
        return None if self._child is None else self._child[0].pid

    def run(self, job: Callable[[], Value], tick: Callable[[], None]) -> Value:
        """The value of a picklable job. An exception from `tick` kills it."""
        tick()
        try:
            process, connection, errors = self._child or self._start()
            try:
                connection.send(job)
                while not connection.poll(_POLL_SECONDS):
                    tick()
                value: Value
                value, error = connection.recv()
            except (EOFError, ConnectionError):
                raise _cause_of_death(process, errors) from None
        except BaseException:
            self.stop()
            raise
        if error is not None:
            raise error
        return value

    def stop(self) -> None:
        if self._child is None:
            return
        process, connection, errors = self._child
        self._child = None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        connection.close()
        errors.close()

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection, IO[bytes]]:
        ours, theirs = Pipe()
        errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `stop`)
        with theirs:
            arguments = [str(theirs.fileno()), str(os.getpid()), *sys.path]
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent, which then kills the group
            )
            self._child = (process, ours, errors)
        return self._child


class _InPlace(Worker):
    """For use inside a worker, which can already be killed."""

    def run(self, job: Callable[[], Value], tick: Callable[[], None]) -> Value:
        tick()
        return job()


def _cause_of_death(process: subprocess.Popen[bytes], errors: IO[bytes]) -> Exception:
    status = process.wait()
    errors.seek(0)
    last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    if status == -signal.SIGKILL or "bad_alloc" in last_words:
        return TooLargeError("the solver's process was killed, most likely for lack of memory")
    return EngineError(f"the solver's process ended with status {status}: {last_words}")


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


def die_with(parent: int) -> None:
    """Have Linux kill this process even if the parent gets no chance to."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def serve(descriptor: int, parent: int) -> None:
    die_with(parent)
    _shared.set(_InPlace())
    connection = Connection(descriptor)
    while True:
        try:
            job = connection.recv()
        except EOFError:
            return
        try:
            connection.send((job(), None))
        except MemoryError as error:
            connection.send((None, TooLargeError(str(error) or "the solver ran out of memory")))
        except Exception as error:
            if not type(error).__module__.startswith("verifier"):
                error = EngineError(f"the solver failed: {type(error).__name__}: {error}")
            connection.send((None, error))
