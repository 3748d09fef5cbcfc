"""The interval known so far. Witnesses move one end, each through the checker, and refutations
the other. Which is which depends on whether the question maximises or minimises."""

import time
from collections.abc import Callable

from verifier.checking.assurance import Level
from verifier.checking.reference import Checker, RejectedError, Value
from verifier.engines.findings import Found, Refuted
from verifier.runtime.clock import NEVER, Deadline
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json

Progress = Callable[[int, int], None]


class Bounds:
    def __init__(
        self,
        checker_for: Callable[[Callable[[], None]], Checker],
        witness: Json,
        at_least: int | None,
        deadline: Deadline,
        progress: Progress | None,
    ) -> None:
        self.at_least = at_least
        self.deadline = deadline
        self._progress = progress
        self.checker = checker_for(NEVER.tick)
        self.checking_seconds = 0.0
        self.step = -1 if self.checker.rules.minimises else 1  # towards better witnesses
        by_size = self.checker.rules.size_bound()
        # Each is tighter than the one before.
        self.refutations = [Refuted(by_size, "the size of the class", lambda: {"kind": "size"})]
        self.witness = witness
        self.witness_level: Level | None  # None while the witness lacks its refutation
        self.reached, self.witness_level = self.checker.measure(witness)
        self.checker.rules.tick = self.tick  # only now is there a result to stop with

    @property
    def limit(self) -> Value:
        return self.refutations[-1].bound

    @property
    def lower(self) -> Value:
        return min(self.reached, self.limit)

    @property
    def upper(self) -> Value:
        return max(self.reached, self.limit)

    @property
    def settled(self) -> bool:
        if self.at_least is None:
            return bool(self.lower == self.upper)
        return not self.lower < self.at_least <= self.upper

    @property
    def next_size(self) -> int:
        """The size of witness to look for next."""
        if self.at_least is None:
            return int(self.reached) + self.step
        return self.at_least if self.step > 0 else self.at_least - 1

    def is_better(self, size: Value, than: Value) -> bool:
        return bool(self.step * size > self.step * than)

    def tick(self) -> None:
        if self._progress is not None:
            self._progress(self.lower, self.upper)
        self.deadline.tick()

    def record(self, finding: Found | Refuted | None, *, asked: int | None = None) -> None:
        """Take in what an engine found when asked for a witness of size `asked`."""
        if isinstance(finding, Found):
            size, level = self._measure(finding)
            if asked is not None and self.is_better(asked, size):
                raise EngineError(f"an engine gave a witness of size {size} for size {asked}")
            if self.is_better(size, self.reached):
                self.reached, self.witness, self.witness_level = size, finding.witness, level
        elif finding is not None and self.is_better(self.limit, finding.bound):
            self.refutations.append(finding)
        if self.is_better(self.reached, self.limit):
            raise EngineError(
                f"a witness of size {self.reached} contradicts the bound {self.limit}"
            )

    def adopt(self, found: Found) -> None:
        """Make this the witness, even if a better one is known."""
        (self.reached, self.witness_level), self.witness = self._measure(found), found.witness

    def _measure(self, found: Found) -> tuple[Value, Level | None]:
        start = time.perf_counter()
        try:
            return self.checker.measure(found.witness)
        except RejectedError as error:
            raise EngineError(f"the checker rejected an engine's witness: {error}") from None
        finally:
            self.checking_seconds += time.perf_counter() - start
