"""The adversarial law of large numbers.

The sampler keeps a uniformly random set of positions. The stream is a block of equal points
for each level of the shattered tree. The adaptive adversary goes to the 1-side if the sampler
kept more than its share of the block, so the leaf's concept holds just the blocks that are
over-represented. The oblivious stream goes down the same tree by tossing a coin.
"""

import math
from array import array
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from verifier.learning.outcome import Curve, Outcome, reporting
from verifier.learning.spaces import VersionSpaces


@dataclass(frozen=True)
class Discrepancy:
    """Over the trials, of the largest gap on any concept. `quantile` is at 1 - delta."""

    mean: float
    quantile: float
    worst: float


@dataclass(frozen=True, kw_only=True)
class SampleResult(Outcome):
    ldim: int
    length: int
    size: int
    delta: Fraction
    trials: int
    adaptive: Discrepancy
    oblivious: Discrepancy
    rate: float
    curve: Curve = field(repr=False)


class _Game:
    def __init__(self, spaces: VersionSpaces, length: int, rng: np.random.Generator) -> None:
        self._spaces, self._length, self._rng = spaces, length, rng
        levels = min(spaces.ldim, length)
        self._blocks = [(length + level) // levels for level in range(levels)]
        self._holders = lru_cache(1024)(lambda x: spaces.rows(spaces.side(spaces.whole, x, 1)))

    def discrepancy(self, size: int, adaptive: bool) -> float:
        self._spaces.tick()
        node, gaps = self._spaces.tree, np.zeros(self._spaces.data.rows)
        to_come, to_keep = self._length, size
        for block in self._blocks:
            kept = int(self._rng.hypergeometric(block, to_come - block, to_keep))
            to_come, to_keep = to_come - block, to_keep - kept
            gap = kept / size - block / self._length
            gaps[self._holders(node["point"])] += gap
            node = node["1" if (gap > 0 if adaptive else self._rng.random() < 0.5) else "0"]
        return float(np.abs(gaps).max())


def simulate_sampling(
    spaces: VersionSpaces,
    length: int,
    size: int,
    delta: Fraction,
    trials: int,
    rng: np.random.Generator,
) -> SampleResult:
    game = _Game(spaces, length, rng)
    sizes = sorted({max(1, size >> halvings) for halvings in range(6)})
    rates = [math.sqrt((spaces.ldim - math.log(delta)) / kept) for kept in sizes]
    gaps = array("d")  # by trial, then by stream, then by size

    def summary(values: NDArray[np.float64]) -> Discrepancy:
        ordered = np.sort(values)
        quantile = ordered[math.ceil((1 - delta) * len(values)) - 1]
        return Discrepancy(float(ordered.mean()), float(quantile), float(ordered[-1]))

    def result() -> SampleResult:
        table = np.array(gaps).reshape(-1, 2, len(sizes))
        adaptive, oblivious = (list(map(summary, table[:, stream].T)) for stream in (0, 1))
        return SampleResult(
            ldim=spaces.ldim,
            length=length,
            size=size,
            delta=delta,
            trials=len(table),
            adaptive=adaptive[-1],
            oblivious=oblivious[-1],
            rate=rates[-1],
            curve={
                "sample size": list(sizes),
                "adaptive": [figure.quantile for figure in adaptive],
                "oblivious": [figure.quantile for figure in oblivious],
                "rate": rates,
            },
            _data=spaces.data,
        )

    with reporting(lambda: result() if gaps else None):
        for _ in range(trials):
            gaps.extend([game.discrepancy(kept, kind) for kind in (True, False) for kept in sizes])
    return result()
