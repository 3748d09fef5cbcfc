"""That no ε-good set splits some concepts, the voters, by the trees of branches.py.

A set A splits them if at least `needed` voters have each opinion of it. A voter with the opinion 1
holds all but m of A, so the voters' points in A add up to needed · (|A| − m) or more. So do the
points of A that they lack. A branch on a concept gives it the opinion 0, and then 1.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil

from .branches import BranchCheck, Inequality
from .fields import integer, record, require
from .table import Table


class SplitterCheck(BranchCheck):
    def __init__(
        self, table: Table, epsilon: Fraction, voters: list[int], tick: Callable[[], None]
    ) -> None:
        super().__init__(table, epsilon, range(table.points), tick)
        self.voters, self.needed = len(voters), ceil(epsilon * len(voters))
        self.votes = Counter(table.rows[row] for row in voters)
        self.ones = Counter(point for row in voters for point in table.rows[row])

    def given(self, budget: int) -> list[Inequality]:
        most = self.needed * budget
        return [
            Inequality(self.needed, -1, self.ones, most),
            Inequality(self.needed - self.voters, 1, self.ones, most),
        ]

    def check_leaf(self, node: object, path: Sequence[Inequality], least: int) -> None:
        """Another kind of leaf says that too many voters have been given one opinion."""
        if type(node) is not dict or "agreed" not in node:
            return super().check_leaf(node, path, least)
        side = integer(record(node, "a leaf", "agreed")[0], "an opinion", 2)
        rows = {each.opinion[0] for each in path if each.opinion and each.opinion[1] == side}
        agreed = sum(self.votes[held] for held in {self.table.rows[row] for row in rows})
        return require(self.voters - agreed < self.needed, f"only {agreed} concepts agree")
