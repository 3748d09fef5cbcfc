"""What an engine can find."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from verifier.checking.reference import RejectedError, Value
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json


@dataclass(frozen=True)
class Found:
    """A witness, not yet checked."""

    witness: Json


@dataclass(frozen=True)
class Refuted:
    """No witness is better than `bound`. Evidence is written only if it is called for."""

    bound: Value
    reason: str
    evidence: Callable[[], Json] | None = None
    clausal: bool = False  # whether checking the evidence builds a formula


@contextmanager
def accepted_construction() -> Iterator[None]:
    """A rejection of what we built ourselves is a bug."""
    try:
        yield
    except RejectedError as error:
        raise EngineError(f"the checker rejected a construction: {error}") from None
