"""The answers against which solvers are judged."""

import time

from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.engines.stored import is_record, key_of, record_of, restored
from verifier.runtime.clock import Deadline
from verifier.runtime.jobs.journal import Layout
from verifier.runtime.jobs.store import Store
from verifier.runtime.plain import Json
from verifier.runtime.words import counted

DEFAULT_LIMIT = 60


def _is_value(record: Json) -> bool:
    """Version 1 has only the two bounds. With no evidence, they are computed again."""
    is_old = record["version"] == 1 and type(record["lower"]) is type(record["upper"]) is int
    return is_old or is_record(record)


VALUES = Layout("verifier-values", 2, _is_value, older=(1,))


class TrueValues:
    def __init__(self, store: Store, limit: float) -> None:
        self._store = store
        self.limit = limit
        self._seconds = 0.0
        self._computed = self._recalled = self._intervals = 0

    def bounds(self, question: Question) -> tuple[int, int]:
        """Those that the checker has accepted in this run."""
        stored = self._store.find(key_of(question), needs_proof=True, limit=self.limit)
        result = restored(question, stored, Deadline.after(None)) if stored else None
        if result is None:
            start = time.perf_counter()
            result = answer(question, Options(prove=True), Deadline.after(self.limit))
            self._store.save(key_of(question), record_of(result, self.limit))
            self._computed += 1
            self._seconds += time.perf_counter() - start
        else:
            self._recalled += 1
        accepted = result.certificate or {}
        self._intervals += accepted["lower"] < accepted["upper"]
        return accepted["lower"], accepted["upper"]

    @property
    def note(self) -> str:
        return (
            f"true values: {self._computed} computed in {self._seconds:.1f} s, at up to "
            f"{self.limit:g} s each (--value-limit); {self._recalled} taken from values.jsonl; "
            f"{counted(self._intervals, 'interval')} left open"
        )
