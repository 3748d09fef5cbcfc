"""Reasons why a graph has no regular partition into some number of parts."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from math import ceil

from .branches import BranchCheck, Inequality
from .fields import array, integer, require
from .table import Table


class PartCounts:
    def __init__(self, table: Table, epsilon: Fraction, tick: Callable[[], None]) -> None:
        self.table, self.epsilon, self.tick = table, epsilon, tick

    @cached_property
    def _degrees(self) -> set[int]:
        return set(map(len, self.table.rows))

    @cached_property
    def _twins(self) -> Counter[int]:
        """How many groups of equal rows there are of each size."""
        return Counter(Counter(self.table.rows).values())

    def degrees_allow(self, count: int) -> bool:
        """Whether each vertex can be joined to almost none or almost all of each equitable part."""
        size, larger = divmod(self.table.points, count)
        spare, larger_spare = (ceil(self.epsilon * each) - 1 for each in (size, size + 1))
        all_spare = (count - larger) * spare + larger * larger_spare
        for degree in self._degrees:
            # The most parts that it can almost fill, and the most neighbours that it then can have.
            filled = min(count, degree // (size - spare))
            more_in_larger = min(filled, larger) * (1 + spare - larger_spare)
            if degree > filled * (size - spare) + more_in_larger + all_spare:
                return False
        return True

    def twins_allow(self, count: int) -> bool:
        """A part of at most 1/ε vertices has no exceptions, so it lies in one group of twins."""
        size, larger = divmod(self.table.points, count)
        groups, largest = self._twins, size + (larger > 0)
        room = sum(group // size * times for group, times in groups.items())
        if self.epsilon * largest > 1:
            return self.epsilon * size > 1 or count - larger <= room
        pieces = {group: -(-group // largest) for group in groups}  # the fewest that hold it
        fewest = sum(pieces[group] * times for group, times in groups.items())
        return fewest <= count <= room and all(pieces[group] * size <= group for group in groups)

    def ruled_out_by_weights(self, case: object, equitable: bool) -> int:
        """Of so many parts, one has at least its share of the weight. No good set may have that."""
        order = self.table.points
        count, listed, ranges = array(case, "a case", 3)
        require(integer(count, "a number of parts", order + 1) > 0, "a partition has a part")
        weights = [integer(each, "a weight") for each in array(listed, "the weights", order)]
        smallest, largest = (order // count, -(-order // count)) if equitable else (1, order)
        check = _HeavySetCheck(self.table, self.epsilon, range(order), self.tick)
        check.demands = [
            Inequality(0, -1, dict(enumerate(weights)), -sum(weights) // count),
            Inequality(1, 1, {}, largest),
        ]
        check.rule_out(ranges, smallest, largest)
        return int(count)


class _HeavySetCheck(BranchCheck):
    demands: list[Inequality]

    def given(self, budget: int) -> list[Inequality]:
        return self.demands
