"""Fast ways to a good set, and a fast bound on the size of any."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from concept_encodings.good.budgets import budget
from verifier.model.concept_class import storage_of
from verifier.questions.good.majorities import Majorities, Points, gather
from verifier.runtime.plain import Json


@dataclass(frozen=True)
class Splitting:
    """A good part, or else a shattered tree of the dual."""

    part: Points | None
    tree: Json | None


def split(
    majorities: Majorities, points: Points, levels: int | None, tick: Callable[[], None]
) -> Splitting:
    """Split the largest part by a concept that shows that it is not good, until it is.

    Each side keeps an ε share, so a part after j splits has ε^j of the points. If no part is
    good within `levels` splits, the splits form a tree of the dual of depth `levels` + 1.
    """
    root: Json = {}
    parts, made = [(0, 0, 0, points, root)], 0
    while parts:
        tick()
        _, _, depth, part, node = heapq.heappop(parts)
        concept = majorities.splitter(part)
        if concept is None:
            return Splitting(part, None)
        node["point"] = concept  # the dual's points are our concepts, and the reverse
        inside = majorities.holds(concept, part)
        for label, side in (("0", part[~inside]), ("1", part[inside])):
            made += 1
            node[label] = {"concept": int(side[0])} if depth == levels else {}
            if depth != levels:
                heapq.heappush(parts, (-len(side), made, depth + 1, side, node[label]))
    return Splitting(None, root)


def peel(majorities: Majorities, points: Points, tick: Callable[[], None]) -> Points:
    """Drop the points that are in the most oversized minorities, until there are none."""
    held = majorities.held(points)
    while (excess := majorities.excess(held, len(points))).max() > 0:
        tick()
        blame = np.zeros(majorities.data.points)
        for sign, minority_inside in ((1, 2 * held <= len(points)), (-1, 2 * held > len(points))):
            rows = np.flatnonzero((excess > 0) & minority_inside)
            weights = np.repeat(excess[rows], np.diff(storage_of(majorities.data).starts)[rows])
            blame += sign * np.bincount(gather(majorities.data, rows), weights, len(blame))
        count = 1 + int(excess.max()) // 16
        worst = np.argpartition(-blame[points], count - 1)[:count]
        held -= majorities.held(points[worst])
        points = np.delete(points, worst)
    return points


def quick_good_set(majorities: Majorities, points: Points, tick: Callable[[], None]) -> Points:
    part = split(majorities, points, None, tick).part
    return max(peel(majorities, points, tick), points[:1] if part is None else part, key=len)


def ranges_by_one_concept(majorities: Majorities, points: Points) -> list[list[Any]]:
    """A good set is a majority on one side of the most even concept, and a budget on the other.
    These are the sizes that this rules out, as a certificate has them."""
    held = majorities.held(points)
    larger_sides = np.maximum(held, len(points) - held)
    concept, majority = int(larger_sides.argmin()), int(larger_sides.min())
    size, ranges = len(points), []
    while (allowed := majority + budget(majorities.epsilon, size)) < size:
        size = allowed
        leaves = [{"scale": 1, "multipliers": [[0, 1]]} for _side in range(2)]
        ranges.append([size + 1, [{"concept": concept}, *leaves]])
    return ranges


def guarantee(epsilon: Fraction, dual_ldim: int, points: int) -> int:
    """The size of a good set that the splitting construction promises."""
    return math.ceil(epsilon ** min(dual_ldim, points.bit_length()) * points)
