"""A distribution with exact weights."""

import math
from collections.abc import Mapping
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from verifier.runtime.errors import InputError


class Distribution:
    def __init__(self, count: int, weights: Mapping[int, Fraction] | None = None) -> None:
        """Uniform without `weights`. With them, whatever they leave out has weight 0."""
        self._weights = np.ones(count, dtype=np.int64)
        self._total = count
        if weights is not None:
            scale = math.lcm(*(weight.denominator for weight in weights.values()))
            whole = [int(weights.get(number, 0) * scale) for number in range(count)]
            self._total = sum(whole)
            if not self._total:
                raise InputError("no weight is above 0")
            self._weights = np.array(whole, dtype=np.int64 if self._total < 2**62 else object)
        self.probabilities: NDArray[np.float64] = (self._weights / self._total).astype(np.float64)
        self.support: NDArray[np.int64] = np.flatnonzero(self._weights)

    def probability(self, number: int) -> Fraction:
        return Fraction(int(self._weights[number]), self._total)

    def mass(self, chosen: NDArray[np.bool_]) -> Fraction:
        return Fraction(int(self._weights[chosen].sum()), self._total)

    def draw(self, rng: np.random.Generator, size: int) -> list[int]:
        drawn: list[int] = rng.choice(len(self._weights), size, p=self.probabilities).tolist()
        return drawn

    def draw_among(self, rng: np.random.Generator, chosen: NDArray[np.bool_]) -> int:
        weights = self.probabilities * chosen
        return int(rng.choice(len(weights), p=weights / weights.sum()))
