"""ε-good sets of points: a set from below, a tree of cases from above."""

import re
from collections import Counter
from fractions import Fraction
from itertools import chain

from .branches import BranchCheck
from .fields import RejectedError, indices, record, require, shown
from .rules import Rules
from .table import Table


def read_epsilon(text: object) -> Fraction:
    if type(text) is not str or not re.fullmatch(r"[0-9]{1,100}/[1-9][0-9]{0,99}", text):
        raise RejectedError(f'epsilon must be a string like "1/4", not {shown(text)}')
    require(0 < Fraction(text) <= Fraction(1, 2), "epsilon must be above 0 and at most 1/2")
    return Fraction(text)


def majority(table: Table, listed: object, epsilon: Fraction) -> tuple[int, ...]:
    """The concepts that hold most of the set, which is rejected unless it is good."""
    points = indices(listed, "a good set's points", table.points)
    require(bool(points), "a good set cannot be empty")
    held = Counter(chain.from_iterable(table.columns[point] for point in points))
    for row, count in held.items():
        if min(count, len(points) - count) * epsilon.denominator >= epsilon.numerator * len(points):
            raise RejectedError(f"concept {row} holds {count} of the {len(points)} points")
    return tuple(sorted(row for row, count in held.items() if 2 * count > len(points)))


class GoodRules(Rules):
    """A nonempty set of points is *good* for epsilon (`good`) if each concept gives its less common
    label to less than a share epsilon of it. The more common label is that concept's *opinion* of
    the set. With `within`, only the listed points may be used."""

    title = "size of the largest good set"

    def read_parameters(self, parameters: object) -> None:
        epsilon, within = record(parameters, "the parameters", "epsilon", "within")
        self.epsilon = read_epsilon(epsilon)
        self.within: set[int] | range = range(self.table.points)
        if within is not None:
            self.within = set(indices(within, "the points of `within`", self.table.points))

    def size_bound(self) -> int:
        return len(self.within)

    def witness_size(self, witness: object) -> int:
        (points,) = record(witness, "a good set", "points")
        majority(self.table, points, self.epsilon)
        require(all(point in self.within for point in points), "the set leaves `within`")
        return len(points)

    def by_branches(self, upper: int, ranges: object) -> None:
        check = BranchCheck(self.table, self.epsilon, self.within, self.tick)
        check.rule_out(ranges, upper + 1, self.size_bound())


RULES = GoodRules
