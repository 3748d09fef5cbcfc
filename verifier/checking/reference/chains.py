"""Chains of sets of concepts, in which each step keeps just the concepts that hold some point."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_

from .table import Table, bitset, heavy

MAX_STEPS, MAX_CELLS, MAX_POINTS = 400, 1 << 28, 1 << 14
_COMPARED = 512


@heavy
def longest_chain(table: Table, may_end_empty: bool, most: int, tick: Callable[[], None]) -> int:
    """The steps in the longest chain, or some number above `most` if there are more."""
    everything = (1 << table.points) - 1
    known: dict[int, int] = {}  # a set is known by the intersection of its concepts

    def steps_from(concepts: list[int], points: Iterable[int], depth: int) -> int:
        """`points` has one of each kind that splits the concepts."""
        if depth > most:
            return 0
        if len(concepts) == 1:
            return int(may_end_empty and concepts[0] != everything)
        parts: dict[int, int] = {}
        for point in points:
            tick()
            part = [concept for concept in concepts if concept & point]
            if 0 < len(part) < len(concepts):
                parts[reduce(and_, part)] = point
        longest = 0
        for common, point in parts.items():
            if common not in known:
                part = [concept for concept in concepts if concept & point]
                known[common] = steps_from(part, parts.values(), depth + 1)
            longest = max(longest, known[common] + 1)
            if depth + longest > most:
                break
        return longest

    # A row that is the intersection of others adds no intersection, so it may be left out.
    kept: list[int] = []
    rows = (bitset(table.rows[row], table.points) for row in table.concepts)
    for row in sorted(rows, key=int.bit_count, reverse=True):
        tick()
        if reduce(and_, (other for other in kept[:_COMPARED] if other & row == row), -1) != row:
            kept.append(row)
    return steps_from(kept, (1 << point for point in range(table.points)), 0)
