"""The ways in which a call can fail."""


class InputError(ValueError):
    """The input or an option is unusable. The message names the cause."""


class EngineError(RuntimeError):
    """An engine crashed, or gave an answer that the checker or another engine contradicts."""


class LimitError(Exception):
    """Work stopped at a limit. Whoever holds bounds catches this and reports them."""

    reason: str


class OutOfTimeError(LimitError, TimeoutError):
    reason = "time"


class TooLargeError(LimitError, MemoryError):
    reason = "memory"
