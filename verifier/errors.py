"""The ways in which a call can fail."""


class InputError(ValueError):
    """The input or an option is unusable. The message names the cause."""


class PointedError(InputError):
    """Bad input at one place in a line of text."""

    def __init__(self, cause: str, text: str, position: int) -> None:
        shown = "".join(c if c.isprintable() else "?" for c in text)
        self.cause = cause
        self.pointer = f"  {shown}\n  {' ' * position}^"
        super().__init__(f"{cause}\n{self.pointer}")


def missing_extra(feature: str, extra: str) -> InputError:
    return InputError(f"{feature} needs the extra '{extra}': in a clone, pip install '.[{extra}]'")


class EngineError(RuntimeError):
    """An engine crashed, or gave an answer that the checker or another engine contradicts."""


class LimitError(Exception):
    """Work stopped at a limit. Whoever holds bounds catches this and reports them."""

    reason: str


class OutOfTimeError(LimitError, TimeoutError):
    reason = "time"


class TooLargeError(LimitError, MemoryError):
    reason = "memory"
