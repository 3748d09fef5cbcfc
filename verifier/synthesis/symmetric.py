"""Looks for a counterexample among the classes that one small group of the points preserves.

Variables: one for each orbit of rows. That reaches far more points than the exact search does,
but it only ever finds examples: finding none proves nothing.
"""

import random
from math import gcd

import numpy as np

from concept_encodings.claims import ClaimError
from concept_encodings.claims.names import quantity
from concept_encodings.claims.one_size import failure
from concept_encodings.claims.terms import Term, names_in
from concept_encodings.unknown_class import Matrix, UnknownClass
from verifier.runtime.plain import Json
from verifier.synthesis.growing import GrowingFormula

MOST_POINTS = 16
_FEWEST_POINTS = 6
_MOST_ORBITS = 600
_MOST_PATTERNS_ASKED = 3_000_000
_LARGEST_ORDER = 64


class SymmetricClass(UnknownClass):
    def __init__(self, group: list[tuple[int, ...]], rng: random.Random) -> None:
        super().__init__()
        self.points, self._asked = len(group[0]), 0
        bits = np.arange(1 << self.points)[:, None] >> np.arange(self.points) & 1
        self._images = bits @ (1 << np.array(group)).T  # of each row under each element
        firsts = np.unique(self._images.min(axis=1))
        if len(firsts) > _MOST_ORBITS:  # examples tend to have rows of one rough weight
            weight = rng.uniform(1, self.points / 2)
            distance = abs(bits[firsts].sum(axis=1) - weight) + [3 * rng.random() for _ in firsts]
            firsts = firsts[np.argsort(distance)[:_MOST_ORBITS]]
        self._orbits = self._images[firsts]
        self._present = np.array([self.circuit.model.variable() for _ in firsts])
        self.circuit.model.clause(*self._present.tolist())

    def shows(self, zeros: int, ones: int) -> int:
        self._asked += 1
        if self._asked > _MOST_PATTERNS_ASKED:
            raise MemoryError("the circuit is too large")
        if (zeros, ones) not in self._patterns:
            # The class shows a pattern exactly if it shows each of its images.
            images = zip(self._images[zeros].tolist(), self._images[ones].tolist(), strict=True)
            self._patterns |= dict.fromkeys(images, self._define(zeros, ones))
        return self._patterns[zeros, ones]

    def _define(self, zeros: int, ones: int) -> int:
        fitting = (self._orbits & (zeros | ones) == ones).any(axis=1)
        return self.circuit.any_of(self._present[fitting].tolist())

    def decode(self, true: set[int]) -> Matrix:
        rows = np.unique(self._orbits[np.isin(self._present, list(true))]).tolist()
        return [[row >> x & 1 for x in range(self.points)] for row in rows]


def suits(claim: Term) -> bool:
    """The other circuits need a variable for every row."""
    return all(
        name == "points"
        or name.startswith("dual_")
        or quantity(name).hereditary
        or quantity(name).takes_epsilon
        for name in names_in(claim)
    )


def search_symmetric(claim: Term, points: int, seed: int, conflicts: int) -> Json:
    rng = random.Random(seed * (MOST_POINTS + 1) + points)
    unknown = SymmetricClass(_random_group(points, rng), rng)
    try:
        unknown.circuit.require(failure(claim, unknown, points, {}))
    except (MemoryError, ClaimError):
        return {"status": "open"}
    solver = GrowingFormula(unknown.circuit.model, conflicts)
    return (
        {"status": "found", "matrix": unknown.decode(solver.true)}
        if solver.solve()
        else {"status": "open"}
    )


def sizes(batch: int, max_points: int) -> range:
    """The numbers of points to try. Later batches go further."""
    return range(_FEWEST_POINTS, min(max_points, MOST_POINTS, 9 + batch) + 1)


def _random_group(points: int, rng: random.Random) -> list[tuple[int, ...]]:
    """Maps x -> ax + b modulo m, acting on cycles whose lengths divide m."""
    modulus = rng.randint(3, points)
    lengths = [modulus]
    while left := points - sum(lengths):
        fitting = [n for n in range(1, min(left, modulus) + 1) if modulus % n == 0]
        lengths += rng.choices(fitting, weights=[n * n for n in fitting])
    unit = rng.choice([a for a in range(1, modulus) if gcd(a, modulus) == 1] + [1])
    factors = sorted({pow(unit, k, modulus) for k in range(modulus)})
    factors = factors if len(factors) * modulus <= _LARGEST_ORDER else [1]
    starts = [sum(lengths[:i]) for i in range(len(lengths))]
    return [
        tuple(
            start + (a * x + b) % n
            for start, n in zip(starts, lengths, strict=True)
            for x in range(n)
        )
        for a in factors
        for b in range(modulus)
    ]
