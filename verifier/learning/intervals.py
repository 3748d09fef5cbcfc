"""Figures that say whether they are exact, and the intervals of those that are not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

RISK_PER_END = 0.025  # each interval holds with probability 95% or more


@dataclass(frozen=True)
class Figure:
    """Exact up to rounding, or an estimate with a 95% interval.

    `value` is None where only the interval is known.
    """

    value: float | None
    lower: float
    upper: float
    exact: bool


def exactly(value: float) -> Figure:
    return Figure(value, value, value, True)


def mean_of(values: Sequence[float], largest: float = 1.0) -> Figure:
    """The mean of independent draws from [0, largest].

    Hoeffding's bound, in its relative-entropy form, assumes nothing else about them.
    """
    mean = math.fsum(values) / len(values)
    if largest == 0:
        return Figure(mean, mean, mean, False)
    share = min(1.0, max(0.0, mean / largest))
    room = -math.log(RISK_PER_END) / len(values)
    lower, upper = (largest * _farthest(share, end, room) for end in (0.0, 1.0))
    return Figure(mean, min(mean, lower), max(mean, upper), False)


def binary_entropy(share: float) -> float:
    return -sum(part * math.log2(part) for part in (share, 1 - share) if part > 0)


def _farthest(share: float, end: float, room: float) -> float:
    """The mean nearest to `end` whose divergence from `share` is within `room`."""
    inside, outside = share, end
    while abs(outside - inside) > 1e-12:
        middle = (inside + outside) / 2
        pairs = ((share, middle), (1 - share, 1 - middle))
        if sum(p * math.log(p / q) for p, q in pairs if p > 0) <= room:
            inside = middle
        else:
            outside = middle
    return outside
