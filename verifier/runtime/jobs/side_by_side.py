"""Running two kernel searches at once. They release the GIL, so threads suffice."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Value = TypeVar("Value")
Tick = Callable[[], None]

_POLL_SECONDS = 0.02


class Cancellation(threading.Event):
    def tick(self) -> None:
        from concurrent.futures import CancelledError

        if self.is_set():
            raise CancelledError


def side_by_side(
    *searches: Callable[[Tick], Value], threads: int, tick: Tick, final: Callable[[Value], bool]
) -> list[Value]:
    """The values of the searches, in order. A `final` value cancels the others and is alone."""
    if threads == 1:
        values = []
        for search in searches:
            values.append(search(tick))
            if final(values[-1]):
                return values[-1:]
        return values

    from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

    cancelled = Cancellation()

    def run(search: Callable[[Tick], Value]) -> list[Value]:
        with suppress(CancelledError):
            value = search(cancelled.tick)
            if final(value):
                cancelled.set()
            return [value]
        return []

    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(run, search) for search in searches]
            while wait(futures, _POLL_SECONDS).not_done:
                tick()
        finally:
            cancelled.set()
    values = [value for future in futures for value in future.result()]
    return [value for value in values if final(value)][:1] or values
