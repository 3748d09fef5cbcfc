"""What an engine can find."""

from collections.abc import Callable
from dataclasses import dataclass

from verifier.checker import Value
from verifier.plain import Json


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
