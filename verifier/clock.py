"""Wall-clock deadlines."""

import math
import time
from dataclasses import dataclass

from verifier.errors import InputError, OutOfTimeError


@dataclass(frozen=True)
class Deadline:
    end: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> "Deadline":
        if seconds is None:
            return cls()
        if not seconds >= 0:
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds}")
        return cls(time.monotonic() + seconds)

    def remaining(self) -> float:
        return max(0.0, self.end - time.monotonic())

    def seconds(self) -> float | None:
        """What remains, as a `time_limit` argument."""
        return None if self.end == math.inf else self.remaining()

    def share(self, fraction: float) -> "Deadline":
        """The deadline for a step that may use this fraction of what remains."""
        return Deadline(min(self.end, time.monotonic() + fraction * self.remaining()))

    def at_least(self, seconds: float) -> "Deadline":
        return Deadline(max(self.end, time.monotonic() + seconds))

    def tick(self) -> None:
        if time.monotonic() >= self.end:
            raise OutOfTimeError("the time limit was reached")


NEVER = Deadline()
