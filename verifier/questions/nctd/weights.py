"""A lower bound on nctd by giving weights to pairs of concepts.

Each pair needs a point of difference in one of its two samples. A point of a concept's sample
serves at most the weight of that concept's pairs that differ there. So samples of k points are too
small if the k best points of all concepts together serve less than the whole weight.

The best weights are the dual solution of a linear program, which is too degenerate for the simplex
method. Multiplicative weights come close to them much sooner: in each round every concept takes
its k best points, and the pairs that have been served least so far gain weight.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from verifier.engines import tuning

Bits = NDArray[np.bool_]  # distinct concepts by distinct points
Weights = NDArray[np.float64]  # concepts by concepts, symmetric


def weighted_pairs(matrix: Bits, size: int, tick: Callable[[], None]) -> list[list[int]] | None:
    """Triples [h, g, weight] that show samples of this size to be too small, if it finds any."""
    concepts, points = matrix.shape
    if concepts > tuning.NoClash.MOST_CONCEPTS:
        return None
    signs = np.where(matrix, 1.0, -1.0)
    served, mean = np.diag(np.full(concepts, np.inf)), np.zeros((concepts, concepts))
    affordable = tuning.NoClash.MOST_WORK // (concepts**2 * (points + tuning.NoClash.WORK_PER_PAIR))
    for done in range(
        1,
        min(tuning.NoClash.MOST_ROUNDS, tuning.NoClash.ROUNDS_PER_CONCEPT * concepts, affordable)
        + 1,
    ):
        tick()
        weights = np.exp(tuning.NoClash.RATE * (served.min() - served))
        best = np.argpartition(-_loads(signs, weights), size - 1)[:, :size]
        uses = np.zeros(matrix.shape)
        np.put_along_axis(uses, best, 1, axis=1)
        one_way = (size - (uses * signs) @ signs.T) / 2
        served += one_way + one_way.T
        if served.min() >= done:
            return None  # the mean of these samples serves every pair, so no weights will do
        mean = tuning.NoClash.MEMORY * mean + weights / weights.sum()
        if done % tuning.NoClash.ROUNDS_PER_LOOK or not _is_too_small(size, signs, mean):
            continue
        # Pairs drawn by weight make shorter evidence, in whole numbers.
        for draws in tuning.NoClash.DRAWS_PER_CONCEPT:
            tick()
            chance = np.random.default_rng(done).random(mean.shape)
            whole = np.triu(np.floor(mean * draws * concepts / mean.sum() + chance), 1)
            if _is_too_small(size, signs, whole + whole.T):
                return [[h, g, int(whole[h, g])] for h, g in np.argwhere(whole).tolist()]
    return None


def _is_too_small(size: int, signs: NDArray[np.float64], weights: Weights) -> bool:
    return bool(2 * np.sort(_loads(signs, weights))[:, -size:].sum() < weights.sum())


def _loads(signs: NDArray[np.float64], weights: Weights) -> NDArray[np.float64]:
    """For each concept and point, the weight of the concept's pairs that differ there."""
    loads: NDArray[np.float64] = (weights.sum(axis=1)[:, None] - signs * (weights @ signs)) / 2
    return loads
