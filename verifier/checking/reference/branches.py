"""That no ε-good set has a size in some range, by a tree of cases with a sum at each leaf.

A good set A of at most U points has a budget m = ⌈εU⌉ − 1: each concept has at most m of its
points inside, or at most m outside. A branch splits into two cases, and each case assumes one
inequality about A. A leaf adds up multiples of the inequalities above it, and finds A too small.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from .fields import array, indices, integer, record, require
from .table import Table


class Inequality(NamedTuple):
    """whole · |A| + sign · |A ∩ points| ≤ most, where each point counts with its weight."""

    whole: int
    sign: int
    points: Mapping[int, int]
    most: int
    opinion: tuple[int, int] | None = None  # the concept and the side that it stands for


class BranchCheck:
    def __init__(
        self, table: Table, epsilon: Fraction, ground: Collection[int], tick: Callable[[], None]
    ) -> None:
        """A is a subset of `ground`."""
        self.table, self.epsilon, self.ground, self.tick = table, epsilon, ground, tick
        self.trace = cache(lambda row: {x: 1 for x in table.rows[row] if x in ground})

    def given(self, budget: int) -> list[Inequality]:
        """What else is known of A. A subclass rules out only the sets that it speaks of."""
        return []

    def rule_out(self, ranges: object, smallest: int, largest: int) -> None:
        """Each range starts just below the one before, so together they skip no size."""
        for entry in array(ranges, "the ranges"):
            least, nodes = array(entry, "a range", 2)
            require(integer(least, "a range's least size") <= largest, "the ranges must descend")
            budget = ceil(self.epsilon * largest) - 1
            if nodes is None:
                require(budget == 0, f"sets of {largest} points need a tree")
                self._check_twins(least)
            else:
                self._check_tree(array(nodes, "a tree"), least, budget)
            largest = least - 1
        require(largest < smallest, f"no range has the size {largest}")

    def _check_twins(self, least: int) -> None:
        """With a budget of 0, the points of A have equal columns. Each large group of such points
        must break a given inequality, whichever of them are taken."""
        groups = defaultdict(list)
        for x in self.ground:
            self.tick()
            groups[self.table.columns[x]].append(x)
        large = [group for group in groups.values() if len(group) >= least]
        for whole, sign, points, most, _ in self.given(0):
            terms = ([whole + sign * points.get(x, 0) for x in group] for group in large)
            lowest = [sum(t for t in each if t < 0) or min(each) for each in terms]
            large = [group for group, low in zip(large, lowest, strict=True) if low <= most]
        require(not large, f"{max(map(len, large), default=0)} columns are equal")

    def _check_tree(self, nodes: list[Any], least: int, budget: int) -> None:
        """The nodes come in preorder. `waiting` has the cases that are still to come: how much of
        the path each keeps, and what it adds."""
        path: list[Inequality] = []
        waiting = [(0, self.given(budget))]
        for node in nodes:
            self.tick()
            require(bool(waiting), "the tree has nodes after its last leaf")
            kept, added = waiting.pop()
            path[kept:] = added
            if type(node) is dict and ("concept" in node or "points" in node):
                waiting += [(len(path), [case]) for case in reversed(self._cases(node, budget))]
            else:
                self.check_leaf(node, path, least)
        require(not waiting, "a case of the tree has no leaf")

    def _cases(self, node: dict[str, Any], budget: int) -> tuple[Inequality, Inequality]:
        if "concept" in node:
            (row,) = record(node, "a branch", "concept")
            held = self.trace(integer(row, "a branch's concept", len(self.table.rows)))
            inside = Inequality(0, 1, held, budget, (row, 0))
            return inside, Inequality(1, -1, held, budget, (row, 1))
        listed, most = record(node, "a branch", "points", "most")
        points = dict.fromkeys(indices(listed, "a branch's points", self.table.points), 1)
        require(all(x in self.ground for x in points), "a branch's points leave `within`")
        integer(most, "a branch's count")
        return Inequality(0, 1, points, most), Inequality(0, -1, points, -most - 1)

    def check_leaf(self, node: object, path: Sequence[Inequality], least: int) -> None:
        """The sum says that the loads of A's points come to at most `total`. So scale · |A| is
        at most that, plus what each point's load lacks of `scale`."""
        scale, multipliers = record(node, "a leaf", "scale", "multipliers")
        lack, total = integer(scale, "a leaf's scale"), 0  # of a point that has no load of its own
        load: defaultdict[int, int] = defaultdict(int)
        for pair in array(multipliers, "a leaf's multipliers"):
            place, times = array(pair, "a multiplier", 2)
            whole, sign, points, most, _ = path[integer(place, "an inequality's place", len(path))]
            total += integer(times, "a multiplier") * most
            lack -= times * whole
            times *= sign
            for x, weight in points.items():
                load[x] += times * weight
        total += sum(lack - each for each in load.values() if each < lack)
        total += max(0, lack) * (len(self.ground) - len(load))
        require(total < scale * least, f"a leaf does not rule out {least} points")
