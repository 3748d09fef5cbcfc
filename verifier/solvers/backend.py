"""What every back end takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from concept_encodings import Model


@dataclass(frozen=True)
class Settings:
    threads: int = 1
    seed: int = 0
    proof: bool = False
    seconds: float | None = None  # a request to give up by then; the worker enforces limits


@dataclass(frozen=True)
class Solution:
    """After "yes", the true variables; after "no", a proof if one was asked for: DRUP text from
    a library, or the bytes that a program wrote.

    For a model with an objective, `bound` is a value that no solution exceeds.
    """

    status: Literal["yes", "no", "unknown"]
    true: frozenset[int] = frozenset()
    proof: str | memoryview | None = None
    bound: int | None = None


@dataclass(frozen=True)
class Solver:
    name: str
    engine: Literal["sat", "ilp"]
    proofs: bool
    solve: Callable[[Model, Settings], Solution]
    external: bool = False
    seeded: bool = True  # whether `Settings.seed` reaches it
    identify: Callable[[], str] | None = None  # a digest of an external program
