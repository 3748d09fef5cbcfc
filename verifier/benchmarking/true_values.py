"""The answers against which solvers are judged."""

import time

from verifier.clock import Deadline
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.jobs.journal import Journal
from verifier.plain import Json
from verifier.words import counted

DEFAULT_LIMIT = 60


class TrueValues:
    """Only bounds that the checker accepted are recorded."""

    def __init__(self, journal: Journal, limit: float) -> None:
        self._journal = journal
        self.limit = limit
        self._seconds = 0.0
        self._computed = self._recalled = self._intervals = 0

    def bounds(self, question: Question, key: str) -> tuple[int, int]:
        known = self._journal.records.get(key)
        if known and (
            known["lower"] == known["upper"] or known.get("limit", DEFAULT_LIMIT) >= self.limit
        ):
            self._recalled += 1
        else:
            known = self._compute(question, key)
        self._intervals += known["lower"] < known["upper"]
        return known["lower"], known["upper"]

    def _compute(self, question: Question, key: str) -> Json:
        start = time.perf_counter()
        result = answer(question, Options(prove=True), Deadline.after(self.limit))
        self._computed += 1
        self._seconds += time.perf_counter() - start
        accepted = result.certificate or {}
        known = {"lower": accepted["lower"], "upper": accepted["upper"], "limit": self.limit}
        if result.stopped != "memory":  # which may be a kill
            self._journal.append(key, known)
        return known

    @property
    def note(self) -> str:
        return (
            f"true values: {self._computed} computed in {self._seconds:.1f} s, at up to "
            f"{self.limit:g} s each (--value-limit); {self._recalled} taken from values.jsonl; "
            f"{counted(self._intervals, 'interval')} left open"
        )
