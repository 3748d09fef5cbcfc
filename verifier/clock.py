"""The time limit.

Work that holds a result looks at its `Deadline`, and stops in time to report it. All other work,
such as a read that blocks or a library's parser, is stopped by the alarm that `limited` sets.
"""

import inspect
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

from verifier.errors import InputError, OutOfTimeError, Overtime

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

TIME_IS_UP = "the time limit was reached"
_KEPT_FOR_DELIVERY = 0.1  # of the time that is left when a search starts
_ALARM_DELAY = 0.7  # in seconds after the limit, for work that stops by itself to do so
_ALARM_INTERVAL = 0.35
_LONGEST_ALARM = 1e8  # the system's timer overflows at some length


@dataclass(frozen=True)
class Deadline:
    end: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> "Deadline":
        """So many seconds from now, but never later than the limit that is in force."""
        if seconds is not None and not seconds >= 0:
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds}")
        own = math.inf if seconds is None else time.monotonic() + seconds
        return cls(min(own, _end_in_force.get()))

    def remaining(self) -> float:
        return max(0.0, self.end - time.monotonic())

    def seconds(self) -> float | None:
        """What remains, as a `time_limit` argument."""
        return None if self.end == math.inf else self.remaining()

    def share(self, fraction: float) -> "Deadline":
        """The deadline for a step that may use this fraction of what remains."""
        return Deadline(min(self.end, time.monotonic() + fraction * self.remaining()))

    def for_search(self) -> "Deadline":
        """When a search must stop, so that what it reached can still be checked and written."""
        return self.share(1 - _KEPT_FOR_DELIVERY)

    def at_least(self, seconds: float) -> "Deadline":
        return Deadline(max(self.end, time.monotonic() + seconds))

    def tick(self) -> None:
        if time.monotonic() >= self.end:
            raise OutOfTimeError(TIME_IS_UP)


NEVER = Deadline()
_end_in_force = ContextVar("end", default=math.inf)


@contextmanager
def limited(seconds: float | None) -> Iterator[Deadline]:
    """Puts a limit in force for everything inside."""
    deadline = Deadline.after(seconds)
    # The alarm stays with whoever has it: an outer limit, or the program that called us.
    is_ours = (
        deadline.remaining() < _LONGEST_ALARM
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )
    token = _end_in_force.set(deadline.end)
    try:
        try:
            if is_ours:
                signal.signal(signal.SIGALRM, _ring)
                delay = deadline.remaining() + _ALARM_DELAY
                signal.setitimer(signal.ITIMER_REAL, delay, _ALARM_INTERVAL)
            yield deadline
        finally:
            if is_ours:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
            _end_in_force.reset(token)
    except Overtime:
        raise OutOfTimeError(TIME_IS_UP) from None


handing_over = threading.Lock()
"""Held while a result goes out. The limit is on our work, and not on whoever reads it."""


def _ring(_signal: int, _frame: object) -> None:
    if not handing_over.locked():
        raise Overtime(TIME_IS_UP)


def time_limited(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Puts a function's argument `time_limit` in force while it runs."""

    @wraps(function)
    def within_limit(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        bound = inspect.signature(function).bind(*arguments, **keywords)
        bound.apply_defaults()
        with limited(bound.arguments["time_limit"]):
            return function(*arguments, **keywords)

    return within_limit
