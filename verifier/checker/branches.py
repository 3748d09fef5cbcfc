"""That no ε-good set has a size in some range, by a tree of cases with a sum at each leaf.

A good set A of at most U points has a budget m = ⌈εU⌉ − 1: each concept has at most m of its
points inside, or at most m outside. A branch splits into two cases, and each case assumes one
inequality about A. A leaf adds up multiples of the inequalities above it, and finds A too small.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from .fields import array, indices, integer, record, require
from .table import Table


class Inequality(NamedTuple):
    """whole · |A| + sign · |A ∩ points| ≤ most"""

    whole: int
    sign: int
    points: Collection[int]
    most: int


class BranchCheck:
    """A lies in `ground`, and has at least `quota` of the points `marked`."""

    def __init__(
        self,
        table: Table,
        epsilon: Fraction,
        ground: Collection[int],
        tick: Callable[[], None],
        marked: Collection[int] = (),
        quota: int = 0,
    ) -> None:
        self.table, self.epsilon, self.ground, self.tick = table, epsilon, ground, tick
        self.marked, self.quota = set(marked), quota
        self.trace = cache(lambda row: [x for x in table.rows[row] if x in ground])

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
        """With a budget of 0, no concept tells two points of A apart."""
        columns = self.table.columns
        marked = Counter(columns[x] for x in self.marked)
        for column, count in Counter(columns[x] for x in self.ground).items():
            require(count < least or marked[column] < self.quota, f"{count} columns are equal")

    def _check_tree(self, nodes: list[Any], least: int, budget: int) -> None:
        """The nodes come in preorder. `waiting` has the second cases, each with its depth."""
        path: list[Inequality] = []
        waiting = [(0, Inequality(0, -1, self.marked, -self.quota))]
        for node in nodes:
            self.tick()
            require(bool(waiting), "the tree has nodes after its last leaf")
            depth, assumed = waiting.pop()
            path[depth:] = [assumed]
            if type(node) is dict and "scale" in node:
                self._check_leaf(node, path, least)
            else:
                waiting += [(depth + 1, case) for case in reversed(self._cases(node, budget))]
        require(not waiting, "a case of the tree has no leaf")

    def _cases(self, node: object, budget: int) -> tuple[Inequality, Inequality]:
        if type(node) is dict and "concept" in node:
            (row,) = record(node, "a branch", "concept")
            held = self.trace(integer(row, "a branch's concept", len(self.table.rows)))
            return Inequality(0, 1, held, budget), Inequality(1, -1, held, budget)
        listed, most = record(node, "a branch", "points", "most")
        points = indices(listed, "a branch's points", self.table.points)
        require(all(x in self.ground for x in points), "a branch's points leave `within`")
        integer(most, "a branch's count")
        return Inequality(0, 1, points, most), Inequality(0, -1, points, -most - 1)

    def _check_leaf(self, node: object, path: Sequence[Inequality], least: int) -> None:
        """The sum says that the loads of A's points come to at most `total`. So scale · |A| is
        at most that, plus what each point's load lacks of `scale`."""
        scale, multipliers = record(node, "a leaf", "scale", "multipliers")
        lack, total = integer(scale, "a leaf's scale"), 0  # of a point that has no load of its own
        load: defaultdict[int, int] = defaultdict(int)
        for pair in array(multipliers, "a leaf's multipliers"):
            depth, times = array(pair, "a multiplier", 2)
            whole, sign, points, most = path[integer(depth, "an inequality's depth", len(path))]
            total += integer(times, "a multiplier") * most
            lack -= times * whole
            times *= sign
            for x in points:
                load[x] += times
        total += sum(lack - each for each in load.values() if each < lack)
        total += max(0, lack) * (len(self.ground) - len(load))
        require(total < scale * least, f"a leaf does not rule out {least} points")
