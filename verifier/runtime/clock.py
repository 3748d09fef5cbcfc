"""The time limit, and signals. Both end a search, and neither ends the delivery of its result.

Work that holds a result looks at its `Deadline`, and stops in time to report it. All other work,
such as a read that blocks or a library's parser, is stopped by the alarm that `limited` sets.
"""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar

from verifier.runtime.errors import InputError, OutOfTimeError, Overtime
from verifier.runtime.signatures import bound_arguments

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

TIME_IS_UP = "the time limit was reached"
_KEPT_FOR_DELIVERY = 0.1  # of the time that is left when a search starts
_ALARM_DELAY = 0.7  # in seconds after the limit, for work that stops by itself to do so
_ALARM_INTERVAL = 0.35
_LONGEST_ALARM = 1e8  # the system's timer overflows at some length
_PATIENCE = 3  # seconds after a signal that was held, from when on another one is obeyed
# Windows has no alarm. There only the work that looks at its `Deadline` stops by itself.
_CAN_RING = hasattr(signal, "SIGALRM")


def signals(*names: str) -> list[signal.Signals]:
    """Those of them that this system has."""
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


_SIGNALS = signals("SIGINT", "SIGTERM", "SIGHUP", "SIGALRM")


@dataclass(frozen=True)
class Deadline:
    end: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> "Deadline":
        """So many seconds from now, but never later than the limit that is in force."""
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds!r}")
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


@dataclass
class _Command:
    """The outermost limit, which is that of a whole command or call."""

    until_its_end: ExitStack
    delivering: threading.Event = field(default_factory=threading.Event)
    spared: float = 0.0  # the seconds that the limit does not count; infinite during a pause


_command: ContextVar[_Command] = ContextVar("command")


@contextmanager
def limited(seconds: float | None) -> Iterator[Deadline]:
    """Puts a limit in force for everything inside."""
    deadline = Deadline.after(seconds)
    # The alarm stays with whoever has it: an outer limit, or the program that called us.
    is_ours = (
        _CAN_RING
        and deadline.remaining() < _LONGEST_ALARM
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )
    try:
        with ExitStack() as stack:
            stack.callback(_end_in_force.reset, _end_in_force.set(deadline.end))
            if is_ours:
                signal.signal(signal.SIGALRM, _ring)
                stack.callback(signal.signal, signal.SIGALRM, signal.SIG_DFL)
                stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
                delay = deadline.remaining() + _ALARM_DELAY
                signal.setitimer(signal.ITIMER_REAL, delay, _ALARM_INTERVAL)
            if _command.get(None) is None:
                stack.callback(_command.reset, _command.set(_Command(stack)))
            yield deadline
    except Overtime:
        raise OutOfTimeError(TIME_IS_UP) from None


@contextmanager
def limit_paused() -> Iterator[None]:
    """The time spent inside is added to the limit in force. A `Deadline` from before is stale."""
    if (command := _command.get(None)) is None:
        yield
        return
    start, spared, command.spared = time.monotonic(), command.spared, math.inf
    alarm = signal.setitimer(signal.ITIMER_REAL, 0) if _has_alarm() else None
    try:
        yield
    finally:
        pause = time.monotonic() - start
        command.spared = spared + pause
        _end_in_force.set(_end_in_force.get() + pause)
        if alarm is not None:
            signal.setitimer(signal.ITIMER_REAL, *alarm)


def seconds_spared() -> Callable[[], float]:
    """For another thread: how much `limit_paused` has added to this command's limit."""
    command = _command.get()
    return lambda: command.spared


def _has_alarm() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return _CAN_RING and is_main and signal.getsignal(signal.SIGALRM) is _ring


handing_over = threading.Lock()
"""Held while a result goes out. The limit is on our work, and not on whoever reads it."""


def _ring(_signal: int, _frame: object) -> None:
    if not handing_over.locked():
        raise Overtime(TIME_IS_UP)


def begin_delivery() -> None:
    """The search is over, and what is left is in proportion to its results. From here to the end
    of the command the alarm is off, and a signal waits."""
    command = _command.get(None)
    if command is not None and not command.delivering.is_set():
        if _has_alarm():
            signal.setitimer(signal.ITIMER_REAL, 0)
        command.until_its_end.enter_context(signals_held())
        command.delivering.set()


def delivery() -> threading.Event:
    """It is set by `begin_delivery`."""
    return _command.get().delivering


@contextmanager
def signals_held() -> Iterator[list[int]]:
    """A signal is put on the list, and takes effect at the end. A user who insists is obeyed."""
    heard: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    handlers: dict[int, Any] = {
        number: handler
        for number in (_SIGNALS if is_main else ())
        if callable(handler := signal.getsignal(number))
    }
    patience = NEVER

    def hold(number: int, frame: object) -> None:
        nonlocal patience
        if not heard:
            heard.append(number)
            patience = Deadline(time.monotonic() + _PATIENCE)
        elif not patience.remaining():
            handlers[number](number, frame)

    for number in handlers:
        signal.signal(number, hold)
    try:
        yield heard
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    for number in heard:
        handlers[number](number, None)


def time_limited(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Puts a function's argument `time_limit` in force while it runs. As public functions
    pass through here, this is also where an argument of the wrong type is refused."""

    @wraps(function)
    def within_limit(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        with limited(bound_arguments(function, *arguments, **keywords)["time_limit"]):
            return function(*arguments, **keywords)

    return within_limit
