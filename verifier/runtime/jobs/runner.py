"""Spreads jobs over local processes, or over a Dask cluster."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from verifier.runtime.jobs.isolation import Job, JobReport, run_isolated
from verifier.runtime.jobs.side_by_side import Cancellation
from verifier.runtime.jobs.worker import Worker, shared_worker

Tick = Callable[[], None]

_POLL_SECONDS = 0.01


class Runner(ABC):
    @abstractmethod
    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        """Reports in the order of finishing. Closing the generator kills what still runs."""

    @abstractmethod
    def interrupt(self) -> None:
        """Ctrl-C for the jobs that run, which may then return what they have. No other starts."""


def as_finished(futures: Sequence[Any], tick: Tick) -> Iterator[Any]:
    waiting = list(futures)
    while waiting:
        for future in [future for future in waiting if future.done()]:
            waiting.remove(future)
            yield future
        if waiting:
            tick()
            time.sleep(_POLL_SECONDS)


class LocalRunner(Runner):
    """Each thread minds one child process, which later jobs reuse."""

    def __init__(self, processes: int, stack: ExitStack) -> None:
        self._own = stack.enter_context(shared_worker())
        self._workers = [Worker() for _ in range(processes)]
        self._idle = list(self._workers)
        self._is_interrupted = False
        for worker in self._workers:
            stack.callback(worker.stop)
        self._pool = stack.enter_context(ThreadPoolExecutor(processes))

    def run(self, jobs: Sequence[Job], tick: Tick) -> Generator[JobReport, None, None]:
        if len(self._workers) == 1 or len(jobs) == 1:
            yield from (run_isolated(j, self._own, tick) for j in jobs if not self._is_interrupted)
            return
        cancelled = Cancellation()

        def run_one(job: Job) -> JobReport | None:
            if cancelled.is_set() or self._is_interrupted:
                return None
            worker = self._idle.pop()
            try:
                return run_isolated(job, worker, cancelled.tick)
            finally:
                self._idle.append(worker)

        try:
            futures = [self._pool.submit(run_one, job) for job in jobs]
            yield from filter(None, (future.result() for future in as_finished(futures, tick)))
        finally:
            cancelled.set()

    def interrupt(self) -> None:
        self._is_interrupted = True
        for worker in (self._own, *self._workers):
            worker.interrupt()
