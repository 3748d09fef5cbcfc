"""The two random steps on which privacy rests, drawn exactly or from a seed."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from verifier.runtime.errors import missing_extra


class Noise(Protocol):
    def perturb(self, counts: Sequence[int], scale: float) -> list[int]:
        """Adds to each count an integer z, with chance proportional to exp(-|z| / scale)."""

    def choose(self, errors: Sequence[int], scale: float) -> int:
        """A position, with chance proportional to exp(-errors / scale)."""


class ExactNoise:
    """OpenDP's samplers, which work in rationals on secure random bits and take no seed.

    Only their draws are used. OpenDP 0.16 reports too small a delta for its own thresholded
    histogram, so the threshold and the accounting are ours.
    """

    def __init__(self) -> None:
        try:
            import opendp.prelude as dp
        except ImportError:
            raise missing_extra("private learning on real examples", "private") from None
        dp.enable_features("contrib")
        self._dp, self._integers = dp, dp.vector_domain(dp.atom_domain(T="i64"))

    def perturb(self, counts: Sequence[int], scale: float) -> list[int]:
        dp = self._dp
        return list(dp.m.make_laplace(self._integers, dp.l1_distance(T="i64"), scale)(list(counts)))

    def choose(self, errors: Sequence[int], scale: float) -> int:
        dp = self._dp
        # This measure selects the exponential mechanism. Pure privacy selects permute-and-flip.
        measure = dp.zero_concentrated_divergence()
        mechanism = dp.m.make_noisy_max(
            self._integers, dp.linf_distance(T="i64"), measure, scale, negate=True
        )
        return int(mechanism(list(errors)))


class SeededNoise:
    """The same distributions in floating point, for simulations. It gives no privacy."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng

    def perturb(self, counts: Sequence[int], scale: float) -> list[int]:
        up, down = self._rng.geometric(-math.expm1(-1 / scale), (2, len(counts)))
        noisy: list[int] = (np.array(counts) + up - down).tolist()
        return noisy

    def choose(self, errors: Sequence[int], scale: float) -> int:
        return int(self._rng.choice(len(errors), p=chances_of_choice(errors, scale)))


def chances_of_choice(errors: Sequence[int], scale: float) -> NDArray[np.float64]:
    weights = np.exp((min(errors) - np.array(errors)) / scale)
    chances: NDArray[np.float64] = weights / weights.sum()
    return chances


def chance_of_at_least(amount: int, scale: float) -> float:
    """That `perturb` adds this much or more to a count."""
    if amount <= 0:
        return 1 - chance_of_at_least(1 - amount, scale)
    return math.exp(-amount / scale) / (1 + math.exp(-1 / scale))
