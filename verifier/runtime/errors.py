"""The ways in which a call can fail or stop."""

import copyreg
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

Value = TypeVar("Value")


class Portable(BaseException):
    """Survives pickling whatever its constructor takes, so it can leave another process."""

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self), *self.args), vars(self)  # type: ignore[attr-defined]


class InputError(Portable, ValueError):
    """The input or an option is unusable. The message names the cause."""


class PointedError(InputError):
    """Bad input at one place in a line of text."""

    def __init__(self, cause: str, text: str, position: int) -> None:
        shown = "".join(c if c.isprintable() else "?" for c in text)
        self.cause = cause
        self.pointer = f"  {shown}\n  {' ' * position}^"
        super().__init__(f"{cause}\n{self.pointer}")


class WriteError(InputError):
    """Output could not be written. If the work had a result all the same, it is in `partial`."""

    partial: Any = None


def missing_extra(feature: str, extra: str) -> InputError:
    return InputError(f"{feature} needs the extra '{extra}': in a clone, pip install '.[{extra}]'")


class NotCompiledError(Portable, ImportError):
    """It is no InputError, so that it can never be taken for a reason to reject a certificate."""


class EngineError(Portable, RuntimeError):
    """An engine crashed, or gave an answer that the checker or another engine contradicts."""


class ProgramError(EngineError):
    """The user's own solver misbehaved, which is no bug of ours."""


class LimitError(Exception):
    """Work stopped at a limit. Whoever holds bounds catches this and reports them."""

    reason: str


class OutOfTimeError(LimitError, TimeoutError):
    reason = "time"


class TooLargeError(LimitError, MemoryError):
    reason = "memory"


class SetbackError(TooLargeError):
    """The machine let a job down, by a kill or a full disk. That says nothing about the job, so it
    is never stored as its answer."""


class GaveUpError(LimitError):
    """The user's solver stopped at a limit of its own."""

    reason = "solver"


class LostClusterError(LimitError):
    reason = "cluster"


class Overtime(KeyboardInterrupt):
    """The alarm for work that runs past its limit. Like Ctrl-C, no library swallows it."""


@dataclass
class Stop:
    """Why work ended early, if it did: `time`, `memory`, `solver`, `cluster` or `interrupt`."""

    reason: str | None = None
    notes: list[str] = field(default_factory=list)
    failure: WriteError | None = None

    @contextmanager
    def at_limits(self) -> Iterator[None]:
        """For a step after which others may still be worth trying."""
        try:
            yield
        except LimitError as error:
            self.reason = self.reason or error.reason
            self.notes.append(str(error))
        except (MemoryError, RecursionError):
            self.reason = self.reason or "memory"
            self.notes.append("memory ran out")

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            with self.at_limits():
                yield
        except Overtime as error:
            self.reason = "time"
            self.notes.append(str(error))
        except KeyboardInterrupt:
            self.reason = "interrupt"

    @contextmanager
    def catching_failed_writes(self) -> Iterator[None]:
        """They end a search too. `delivered` raises them, with its result."""
        try:
            yield
        except WriteError as error:
            self.reason, self.failure = self.reason or "memory", self.failure or error

    def delivered(self, result: Value) -> Value:
        if self.failure is not None:
            self.failure.partial = result
            raise self.failure
        return result
