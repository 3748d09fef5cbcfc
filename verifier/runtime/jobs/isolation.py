"""One job in a child process, under limits. Whatever happens to it, there is a report."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import psutil

from verifier.runtime.errors import EngineError, SetbackError, TooLargeError
from verifier.runtime.jobs.worker import Worker

# A setback is the machine's doing, and no outcome of the job: see `SetbackError`.
Ending = Literal["finished", "time", "memory", "crash", "setback"]


@dataclass(frozen=True)
class Job:
    """`call` must be picklable. A job with limits gets a process of its own."""

    key: str
    call: Callable[[], Any]
    seconds: float | None = None
    megabytes: float | None = None


@dataclass(frozen=True)
class JobReport:
    job: Job
    ending: Ending
    value: Any = None  # if finished; otherwise what went wrong
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_megabytes: float = 0.0
    notes: dict[str, Any] = field(default_factory=dict)


class _OverLimitError(Exception):
    pass


class _Meter:
    """Samples the process and its children, which is all there is to go by after a kill."""

    def __init__(self, job: Job, worker: Worker) -> None:
        self._job = job
        self._worker = worker
        self._start = time.monotonic()
        self.cpu_seconds = 0.0
        self.peak_megabytes = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    def sample(self) -> None:
        if self._worker.pid is not None:
            with suppress(psutil.Error):
                root = psutil.Process(self._worker.pid)
                family = [root, *root.children(recursive=True)]
                megabytes = sum(process.memory_info().rss for process in family) / 2**20
                self.peak_megabytes = max(self.peak_megabytes, megabytes)
                self.cpu_seconds = sum(sum(process.cpu_times()[:4]) for process in family)

    def enforce_limits(self) -> None:
        self.sample()
        if self._job.megabytes is not None and self.peak_megabytes > self._job.megabytes:
            raise _OverLimitError("memory", f"it used over {self._job.megabytes:g} MB")
        limit, allowed = self._job.seconds, self._worker.allowed
        if allowed is not None and not self._worker.deadline.remaining():
            raise _OverLimitError("time", f"it ran for over {allowed:g} s")
        if allowed is None and limit is not None and self.seconds > limit:
            raise _OverLimitError("time", f"it ran for over {limit:g} s")


def run_isolated(job: Job, worker: Worker, tick: Callable[[], None]) -> JobReport:
    """An exception from `tick` kills the job and is passed on, as is bad input."""
    limited = job.seconds is not None or job.megabytes is not None
    worker = Worker() if limited else worker
    meter = _Meter(job, worker)

    def watch() -> None:
        tick()
        if limited:
            meter.enforce_limits()

    ending: Ending = "finished"
    try:
        value = worker.run(job.call, watch)
        if limited:
            meter.sample()
    except _OverLimitError as error:
        ending, value = error.args
    except SetbackError as error:
        ending, value = "setback", str(error)
    except TooLargeError as error:
        ending, value = "memory", str(error)
    except EngineError as error:
        ending, value = "crash", str(error)
    finally:
        if limited:
            worker.stop()
    return JobReport(
        job, ending, value, meter.seconds, meter.cpu_seconds, meter.peak_megabytes, worker.notes
    )
