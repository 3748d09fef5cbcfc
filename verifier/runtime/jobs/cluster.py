"""Running jobs on a Dask cluster. Its workers need this version of verifier; its scheduler none."""

import logging
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from verifier.runtime.errors import InputError, LostClusterError, missing_extra
from verifier.runtime.jobs.isolation import Job, JobReport, run_isolated
from verifier.runtime.jobs.runner import Runner, Tick, as_finished
from verifier.runtime.jobs.worker import Worker
from verifier.runtime.words import counted
from verifier.version import VERSION

_SECONDS_FOR_A_REPLY = 10
_SECONDS_TO_CLOSE = 0.5
_SECONDS_BETWEEN_LOOKS = 2
_SECONDS_BETWEEN_MESSAGES = 60


class ClusterRunner(Runner):
    """Dask reruns the job of a worker that dies, and gives up on one that keeps killing them."""

    def __init__(self, address: str, stack: ExitStack) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("--cluster", "cluster") from None
        self._address, self._name = address, f"verifier-{uuid.uuid4().hex}"
        # Dask logs a lost scheduler with tracebacks. We say so in a line.
        log = logging.getLogger("distributed.client")
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_SECONDS_FOR_A_REPLY, set_as_default=False)
            stack.callback(self._close)
            replies = self._on_each_worker("", _SECONDS_FOR_A_REPLY)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        for version, _ in replies.values():
            self._require_our_version(version, InputError)

    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        from distributed import KilledWorker

        watch, remote = _Watch(self._client, self._address), _remote_call()
        calls = [pickle.dumps((self._name, job)) for job in jobs]
        keys = [f"{self._name}-{uuid.uuid4().hex}" for _ in jobs]
        with self._noticing_loss():
            futures = [
                self._client.submit(remote, VERSION, "run_here", call, key=key)
                for call, key in zip(calls, keys, strict=True)
            ]

        def wait() -> None:
            tick()
            with self._noticing_loss():
                watch.tick()

        try:
            for future in as_finished(futures, wait):
                watch.reset()
                try:
                    with self._noticing_loss():
                        version, reply = future.result(timeout=_SECONDS_FOR_A_REPLY)
                except KilledWorker:
                    job = jobs[futures.index(future)]
                    yield JobReport(job, "setback", "its Dask worker kept dying")
                    continue
                self._require_our_version(version, LostClusterError)  # it joined later
                if (report := pickle.loads(reply)) is not None:
                    yield report
        finally:
            for future in futures:
                future.release()

    def interrupt(self) -> None:
        with suppress(OSError):
            self._on_each_worker("interrupt_here", _SECONDS_TO_CLOSE)

    def _on_each_worker(self, name: str, seconds: float) -> dict[str, Any]:
        arguments = (_remote_call(), VERSION, name, pickle.dumps((self._name,)))
        replies: dict[str, Any] = self._client.run(
            *arguments, on_error="ignore", callback_timeout=seconds
        )
        return replies

    def _require_our_version(self, version: str | None, error: type[Exception]) -> None:
        if version != VERSION:
            has = "no verifier" if version is None else f"verifier {version}"
            raise error(f"a worker at {self._address} has {has}, and needs {VERSION}")

    @contextmanager
    def _noticing_loss(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # older releases of Dask have no class for a closed client
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise LostClusterError(f"the Dask scheduler at {self._address} was lost") from None

    def _close(self) -> None:
        with suppress(OSError, CancelledError):
            self._client.close(timeout=_SECONDS_TO_CLOSE)


class _Watch:
    """Says so when nothing happens."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.reset()

    def reset(self) -> None:
        self._since = self._looked = time.monotonic()
        self._said: float | None = None

    def tick(self) -> None:
        if (now := time.monotonic()) < self._looked + _SECONDS_BETWEEN_LOOKS:
            return
        self._looked = now
        workers = len(self._client.nthreads(callback_timeout=_SECONDS_FOR_A_REPLY))
        is_news = not workers and self._said is None
        if is_news or now > (self._said or self._since) + _SECONDS_BETWEEN_MESSAGES:
            self._said = now
            logging.getLogger("verifier").warning(
                "verifier: waiting for the cluster at %s, which has %s; no job has ended for %d s",
                *(self._address, counted(workers, "worker"), now - self._since),
            )


def _remote_call() -> Callable[..., Any]:
    """Dask sends an inner function whole, so it runs even where verifier is old or missing. It
    gives the version there, and the pickled value of a function of this module."""

    def call(version: str, name: str, arguments: bytes) -> tuple[str | None, bytes]:
        from importlib import import_module

        try:
            found = import_module("verifier").__version__
        except (ImportError, AttributeError):
            found = None
        if found != version or not name:
            return found, b""
        function = getattr(import_module("verifier.runtime.jobs.cluster"), name)
        return found, pickle.dumps(function(*pickle.loads(arguments)))

    return call


# On a Dask worker. Each of its threads keeps one child process, so that small jobs share it.
_children: dict[int, Worker] = {}
_busy: dict[Worker, str] = {}  # with the name of the runner that it works for
_interrupted: set[str] = set()


def run_here(runner: str, job: Job) -> JobReport | None:
    from distributed import get_worker

    host = get_worker()
    key = host.get_current_task()

    def stop_if_unwanted() -> None:
        # Dask cannot stop a running task, and only marks it.
        if getattr(host.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise CancelledError

    if runner in _interrupted:
        return None
    child = _children.setdefault(threading.get_ident(), Worker())
    _busy[child] = runner
    try:
        return run_isolated(job, child, stop_if_unwanted)
    except CancelledError:
        return None
    finally:
        del _busy[child]
        if runner in _interrupted:
            child.stop()


def interrupt_here(runner: str) -> None:
    _interrupted.add(runner)
    for child, owner in list(_busy.items()):
        if owner == runner:
            child.interrupt()
