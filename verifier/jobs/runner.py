"""Spreads jobs over local processes, or over a Dask cluster."""

import time
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from verifier.errors import InputError, missing_extra
from verifier.jobs.isolation import Job, JobReport, run_isolated
from verifier.jobs.machine import cores
from verifier.jobs.side_by_side import Cancellation
from verifier.jobs.worker import Worker, shared_worker

Tick = Callable[[], None]

_POLL_SECONDS = 0.01
_CONNECT_SECONDS = 10


@contextmanager
def open_runner(processes: int | None, cluster: str | None) -> Iterator["Runner"]:
    if processes is not None and cluster is not None:
        raise InputError("--jobs counts local processes, so it does not go with --cluster")
    if processes is not None and not 1 <= processes <= 1024:
        raise InputError(f"the number of jobs must be from 1 to 1024, not {processes}")
    with ExitStack() as stack:
        yield (
            _LocalRunner(processes or cores(), stack)
            if cluster is None
            else _ClusterRunner(cluster, stack)
        )


class Runner:
    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        """Reports in the order of finishing. Closing the generator kills what still runs."""
        raise NotImplementedError


def _as_finished(futures: Sequence[Any], tick: Tick) -> Iterator[Any]:
    waiting = list(futures)
    while waiting:
        for future in [future for future in waiting if future.done()]:
            waiting.remove(future)
            yield future
        if waiting:
            tick()
            time.sleep(_POLL_SECONDS)


class _LocalRunner(Runner):
    """Each thread minds one child process, which later jobs reuse."""

    def __init__(self, processes: int, stack: ExitStack) -> None:
        self._processes = processes
        self._own = stack.enter_context(shared_worker())
        self._idle = [Worker() for _ in range(processes)]
        for worker in self._idle:
            stack.callback(worker.stop)
        self._pool = stack.enter_context(ThreadPoolExecutor(processes))

    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        if self._processes == 1 or len(jobs) == 1:
            yield from (run_isolated(job, self._own, tick) for job in jobs)
            return
        cancelled = Cancellation()

        def run_one(job: Job) -> JobReport:
            cancelled.tick()
            worker = self._idle.pop()
            try:
                return run_isolated(job, worker, cancelled.tick)
            finally:
                self._idle.append(worker)

        try:
            futures = [self._pool.submit(run_one, job) for job in jobs]
            yield from (future.result() for future in _as_finished(futures, tick))
        finally:
            cancelled.set()


class _ClusterRunner(Runner):
    """Dask reruns the job of a worker that dies. One that keeps killing workers is a crash."""

    def __init__(self, address: str, stack: ExitStack) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("--cluster", "cluster") from None
        try:
            self._client = stack.enter_context(
                Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        from distributed import KilledWorker

        futures = [
            self._client.submit(_run_on_cluster, job, key=f"verifier-{uuid.uuid4().hex}")
            for job in jobs
        ]
        try:
            for future in _as_finished(futures, tick):
                try:
                    yield future.result()
                except KilledWorker:
                    yield JobReport(
                        jobs[futures.index(future)], "crash", "its Dask worker kept dying"
                    )
                except CancelledError:
                    raise InputError("the connection to the Dask scheduler was lost") from None
        finally:
            for future in futures:
                future.release()


def _run_on_cluster(job: Job) -> JobReport:
    from distributed import get_worker

    host = get_worker()
    key = host.get_current_task()

    def stop_if_unwanted() -> None:
        # Dask cannot stop a running task, and only marks it.
        if getattr(host.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise CancelledError

    worker = Worker()
    try:
        return run_isolated(job, worker, stop_if_unwanted)
    finally:
        worker.stop()
