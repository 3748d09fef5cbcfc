"""What only the owner of a process may do: set up its signals and streams, and end it."""

import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verifier.cli.output import EXIT_LIMIT, complain
from verifier.runtime.clock import (
    TIME_IS_UP,
    delivery,
    handing_over,
    limited,
    seconds_spared,
    signals,
)

# In seconds after the limit. By then the alarm has rung twice, and gone unheard.
_LAST_RESORT_DELAY = 1.25
_owned = threading.Event()


def take_over() -> None:
    _owned.set()
    for number in signals("SIGTERM", "SIGHUP"):
        if signal.getsignal(number) is signal.SIG_DFL:  # nohup stays nohup
            signal.signal(number, signal.default_int_handler)
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout:
        # Always buffered: an unbuffered stream drops the rest of a short write in silence.
        sys.stdout = open(  # noqa: SIM115
            sys.stdout.fileno(),
            "w",
            encoding=sys.stdout.encoding,
            errors="backslashreplace",
            closefd=False,
        )


def drop_unwritten_output() -> None:
    """A failed write was reported. Python would try it again at exit, and change the code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def held_to(seconds: float | None) -> Iterator[None]:
    """Compiled code cannot hear the alarm, so if that fails too, the process ends."""
    with limited(seconds) as deadline:
        delay = deadline.remaining() + _LAST_RESORT_DELAY
        timer = threading.Timer(delay, _end_when_due, [delivery(), seconds_spared()])
        timer.daemon = True
        if _owned.is_set() and timer.interval < threading.TIMEOUT_MAX / 2:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _end_when_due(delivering: threading.Event, spared: Callable[[], float]) -> None:
    due = time.monotonic()
    while time.monotonic() < due + spared():
        time.sleep(_LAST_RESORT_DELAY)
    _end_now(delivering)


def _end_now(delivering: threading.Event) -> None:
    from verifier.runtime.jobs.worker import stop_all

    with handing_over:
        if not delivering.is_set():
            stop_all()
            os._exit(complain(TIME_IS_UP, EXIT_LIMIT))
