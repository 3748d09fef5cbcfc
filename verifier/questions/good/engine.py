"""The default engine for good sets: branch and bound, whose trees are the evidence."""

from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.questions.good import heuristics
from verifier.questions.good.descent import Descent, Range
from verifier.questions.good.majorities import Majorities, Points
from verifier.questions.good.packings import Ground


def refutation(ranges: list[Range], reason: str) -> Refuted:
    evidence = {"kind": "branches", "ranges": list(ranges)}
    return Refuted(ranges[-1][0] - 1, reason, lambda: evidence)


class BranchingEngine:
    def __init__(self, majorities: Majorities, points: Points, bounds: Bounds) -> None:
        self._bounds = bounds
        self._ground = Ground(majorities.data, points)
        self._descent = Descent(majorities.epsilon, len(points), bounds.tick)
        for entry in heuristics.ranges_by_one_concept(majorities, points):
            self._descent.take(entry)

    def close_bounds(self) -> None:
        bounds = self._bounds
        while not bounds.settled:
            for points in self._descent.lower(self._ground, bounds.next_size):
                bounds.record(Found({"points": points}))
                if bounds.settled:
                    return
            bounds.record(self._refutation())

    def decide(self, size: int) -> Found | Refuted:
        while self._descent.upper >= size:
            for points in self._descent.lower(self._ground, size):
                return Found({"points": points})
        return self._refutation()

    def _refutation(self) -> Refuted:
        return refutation(self._descent.ranges, "in every case, counting rules out a larger set")
