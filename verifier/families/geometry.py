"""Shapes on a grid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations_with_replacement, product
from math import comb, gcd
from operator import and_

import numpy as np

from verifier.families.building import (
    BEYOND_ANY_LIMIT,
    EMPTY,
    Concept,
    NoMemberError,
    family,
    from_masks,
    mask_of,
    require_at_most,
    require_size,
)
from verifier.model.concept_class import ConceptClass
from verifier.model.names import name_of

Vector = tuple[int, ...]


@family("boxes", "N", "D")
def boxes(n: int, d: int) -> ConceptClass:
    """The axis-parallel boxes in a grid of side N and dimension D, with the empty set."""
    if d == 0:
        raise NoMemberError("D must be 1 or more")
    require_at_most(d, BEYOND_ANY_LIMIT)
    require_size(comb(n + 1, 2) ** d + 1, n**d)
    points = list(product(range(n), repeat=d))

    def slabs(axis: int) -> Iterator[Concept]:
        below = [mask_of(point[axis] < bound for point in points) for bound in range(n + 1)]
        for low, high in combinations_with_replacement(range(n), 2):
            yield f"[{low},{high}]", below[high + 1] & ~below[low]

    def box(sides: Sequence[Concept]) -> Concept:
        names, masks = zip(*sides, strict=True)
        return "×".join(names), reduce(and_, masks)

    every_box = map(box, product(*map(slabs, range(d))))
    return from_masks(list(map(name_of, points)), chain([EMPTY], every_box))


@family("halfplanes", "N")
def halfplanes(n: int) -> ConceptClass:
    """The half-planes on the N × N grid."""
    require_size(n * n, n * n)
    # There is one for each ordered pair of points with no third between them, and two trivial ones.
    steps = (step for step in product(range(1 - n, n), repeat=2) if gcd(*step) == 1)
    require_size(2 + sum((n - abs(a)) * (n - abs(b)) for a, b in steps), n * n)
    points = list(product(range(n), repeat=2))
    # Between two neighbouring directions of the grid lies their sum, which is shorter than 2N.
    normals = (normal for normal in product(range(1 - 2 * n, 2 * n), repeat=2) if gcd(*normal) == 1)
    return from_masks(list(map(name_of, points)), halfspaces(points, normals, "xy"))


def halfspaces(
    points: Sequence[Vector], normals: Iterable[Vector], variables: Sequence[str]
) -> Iterator[Concept]:
    """The sets {p: w·p ≥ t} for these normals w, each once, named by its shortest normal."""
    weights = np.array(list(normals))
    weights = weights[np.argsort(abs(weights).sum(axis=1), kind="stable")]
    heights = weights @ np.transpose(points)
    bits = [1 << point for point in range(len(points))]
    seen = {0}
    yield EMPTY
    for normal, height in zip(weights.tolist(), heights, strict=True):
        levels: dict[int, int] = {}
        for level, bit in zip(height.tolist(), bits, strict=True):
            levels[level] = levels.get(level, 0) | bit
        mask = 0
        for level in sorted(levels, reverse=True):
            mask |= levels[level]
            if mask not in seen:
                seen.add(mask)
                yield f"{_linear_form(normal, variables)}≥{level}", mask


def _linear_form(weights: Sequence[int], variables: Sequence[str]) -> str:
    terms = (
        {1: "+", -1: "-"}.get(weight, f"{weight:+}") + variable
        for weight, variable in zip(weights, variables, strict=True)
        if weight
    )
    return "".join(terms).removeprefix("+") or "0"
