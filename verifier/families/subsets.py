"""Sets of the points 0 to N - 1."""

import random
from collections.abc import Iterator
from itertools import chain, combinations
from math import comb

import numpy as np

from verifier.families.building import (
    BEYOND_ANY_LIMIT,
    EMPTY,
    Concept,
    by_rule,
    family,
    from_masks,
    from_sets,
    require_size,
    two_to,
)
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.runtime.errors import InputError


@family("singletons", "N")
def singletons(n: int) -> ConceptClass:
    """Each of N points alone."""
    return by_rule(n, n, lambda h, x: h == x)


@family("singletons-and-complements", "N")
def singletons_and_complements(n: int) -> ConceptClass:
    """The singletons and the co-singletons."""
    return by_rule(2 * n, n, lambda h, x: (h % n == x) != (h >= n))


@family("thresholds", "N")
def thresholds(n: int) -> ConceptClass:
    """The N + 1 initial segments of N points."""
    return by_rule(n + 1, n, lambda h, x: x < h)


@family("halfgraph", "K")
def halfgraph(k: int) -> ConceptClass:
    """K points and K concepts, with x_i in h_j iff i < j."""
    return by_rule(k, k, lambda h, x: x < h)


@family("intervals", "N")
def intervals(n: int) -> ConceptClass:
    """The intervals of N points, with the empty set."""
    spans = (range(start, stop) for stop in range(n + 1) for start in range(stop))
    return from_sets(chain([()], spans), n * (n + 1) // 2 + 1, n)


@family("interval-unions", "N", "K")
def interval_unions(n: int, k: int) -> ConceptClass:
    """The unions of at most K intervals of N points."""
    counts = range(min(k, n, BEYOND_ANY_LIMIT) + 1)
    require_size(sum(comb(n + 1, 2 * count) for count in counts), n)

    def union(ends: tuple[int, ...]) -> Concept:
        spans = list(zip(ends[::2], ends[1::2], strict=True))
        name = "∪".join(f"[{start},{stop - 1}]" for start, stop in spans)
        return name, sum((1 << stop) - (1 << start) for start, stop in spans)

    ends = chain.from_iterable(combinations(range(n + 1), 2 * count) for count in counts[1:])
    return from_masks(_numbers(n), chain([EMPTY], map(union, ends)))


@family("progressions", "N")
def progressions(n: int) -> ConceptClass:
    """The arithmetic progressions among N points, with the empty set."""
    require_size(n, n)
    longer = sum(n - span for step in range(1, n) for span in range(step, n, step))
    require_size(1 + n + longer, n)

    def starting_at(first: int) -> Iterator[Concept]:
        yield f"{{{first}}}", 1 << first
        for step in range(1, n - first):
            mask = 1 << first
            for last in range(first + step, n, step):
                mask |= 1 << last
                rest = f"{last}" if last == first + step else f"{first + step},..,{last}"
                yield f"{{{first},{rest}}}", mask

    return from_masks(_numbers(n), chain([EMPTY], *map(starting_at, range(n))))


@family("powerset", "N")
def powerset(n: int) -> ConceptClass:
    """All subsets of N points."""
    return by_rule(two_to(n), n, lambda h, x: h >> x & 1)


@family("small-sets", "N", "K")
def small_sets(n: int, k: int) -> ConceptClass:
    """The subsets of N points with at most K members."""
    sizes = range(min(n, k, BEYOND_ANY_LIMIT) + 1)
    sets = (members for size in sizes[1:] for members in combinations(range(n), size))
    return from_sets(chain([()], sets), sum(comb(n, size) for size in sizes), n)


@family("warmuth")
def warmuth() -> ConceptClass:
    """Warmuth's class: the rotations of 10010 and 10011."""
    return from_dense(
        [np.roll(row, turn) for row in ([1, 0, 0, 1, 0], [1, 0, 0, 1, 1]) for turn in range(5)]
    )


@family("random", "CONCEPTS", "POINTS", "[DENSITY]")
def random_sets(rows: int, points: int, density: float = 0.5, *, seed: int) -> ConceptClass:
    """Each cell is 1 with this probability, 0.5 by default. Takes --seed."""
    if not 0 <= density <= 1:
        raise InputError(f"DENSITY must be from 0 to 1, not {density}")
    rng = random.Random(seed)  # unlike NumPy's generators, its stream never changes
    sets = ([x for x in range(points) if rng.random() < density] for _ in range(rows))
    return from_sets(sets, rows, points)


def _numbers(count: int) -> list[str]:
    return list(map(str, range(count)))
