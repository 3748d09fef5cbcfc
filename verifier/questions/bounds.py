"""The interval known so far. Nothing raises its lower end without passing the checker."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from verifier.assurance import Level
from verifier.checker import Checker, RejectedError
from verifier.clock import Deadline
from verifier.errors import EngineError
from verifier.questions.formulas import rebuild_clauses
from verifier.questions.question import Ceiling, Found, Question

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Options:
    engine: str
    solver: str | None
    prove: bool
    threads: int | None
    seed: int
    encoding: str | None = None
    symmetry: bool = True


class Bounds:
    def __init__(
        self,
        question: Question,
        at_least: int | None,
        deadline: Deadline,
        progress: Progress | None,
    ) -> None:
        self.question = question
        self.at_least = at_least
        self.deadline = deadline
        self._progress = progress
        self.checker = Checker(
            question.table, question.name, question.parameters, rebuild_clauses, self.tick
        )
        self.checking_seconds = 0.0
        self.witness = question.smallest_witness()
        self.witness_level: Level | None  # None while it lacks a refutation
        self.lower, self.witness_level = self.checker.measure(self.witness)
        by_size = self.checker.rules.size_bound()
        # Each is below the one before.
        self.ceilings = [Ceiling(by_size, "the size of the class", lambda: {"kind": "size"})]

    @property
    def upper(self) -> int:
        return self.ceilings[-1].upper

    @property
    def settled(self) -> bool:
        if self.at_least is None:
            return self.lower == self.upper
        return not self.lower < self.at_least <= self.upper

    @property
    def next_size(self) -> int:
        """The least size that it would be news to find."""
        return self.lower + 1 if self.at_least is None else self.at_least

    def tick(self) -> None:
        if self._progress is not None:
            self._progress(self.lower, self.upper)
        self.deadline.tick()

    def record(self, finding: Found | Ceiling | None, *, asked: int = 0) -> None:
        """Take in what an engine found when asked for a witness of size `asked`."""
        if isinstance(finding, Found):
            size, level = self._measure(finding)
            if size < asked:
                raise EngineError(f"an engine gave a witness of size {size} for size {asked}")
            if size > self.lower:
                self.lower, self.witness, self.witness_level = size, finding.witness, level
        elif finding is not None and finding.upper < self.upper:
            self.ceilings.append(finding)
        if self.lower > self.upper:
            raise EngineError(
                f"a witness of size {self.lower} contradicts the upper bound {self.upper}"
            )

    def adopt(self, found: Found) -> None:
        """Make this the witness, even if a larger one is known."""
        (self.lower, self.witness_level), self.witness = self._measure(found), found.witness

    def _measure(self, found: Found) -> tuple[int, Level | None]:
        start = time.perf_counter()
        try:
            return self.checker.measure(found.witness)
        except RejectedError as error:
            raise EngineError(f"the checker rejected an engine's witness: {error}") from None
        finally:
            self.checking_seconds += time.perf_counter() - start
