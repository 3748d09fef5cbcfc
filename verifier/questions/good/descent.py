"""Ruling out the sizes of good sets, from the largest down.

Goodness is not monotone in the size, but a good set keeps the budget of every larger size. So if
no set of F points or more keeps the budget of size U, no size from F to U is good. The sets that
keep that budget are themselves good only from some size on. Below it, a set that gets in the way
of the search just shortens the range.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from concept_encodings.good.budgets import budget, least_size
from verifier.engines import tuning
from verifier.questions.good.branching import TOLERANCE, Branching
from verifier.questions.good.cases import preorder
from verifier.questions.good.packings import Ground, Packings

Range = list[Any]  # its least size, and its tree as a certificate has it
Search = Callable[[Packings, int, Callable[[], None]], Branching]


class Descent:
    """`ranges` show that no good set has a size above `upper`, up to where the descent began."""

    def __init__(self, epsilon: Fraction, upper: int, tick: Callable[[], None]) -> None:
        self.upper = upper
        self.ranges: list[Range] = []
        self._epsilon = epsilon
        self._tick = tick
        self._reach = 0  # how many smaller budgets the next range tries to cover

    def take(self, entry: Range) -> None:
        self.ranges.append(entry)
        self.upper = entry[0] - 1

    def lower(self, ground: Ground, wanted: int, search: Search = Branching) -> Iterator[list[int]]:
        """Yields ever larger good sets of `wanted` points or more, and then lowers `upper`, at
        the most to just below them. A set may exceed `upper` if the descent began below it."""
        self._tick()
        top = budget(self._epsilon, self.upper)
        packings = Packings(ground, top)
        if top == 0:
            yield from self._by_twins(packings, wanted)
            return
        # From twice the budget on, a set has a majority.
        hoped = max(wanted, 2 * top + 1, least_size(self._epsilon, max(1, top - self._reach)))
        yield from self._by_tree(packings, wanted, search(packings, hoped, self._tick))

    def _by_twins(self, packings: Packings, wanted: int) -> Iterator[list[int]]:
        twins = packings.most_twins()
        if len(twins) >= wanted:
            yield twins
        if len(twins) < self.upper:
            self.take([len(twins) + 1, None])

    def _by_tree(self, packings: Packings, wanted: int, search: Branching) -> Iterator[list[int]]:
        epsilon, top = self._epsilon, packings.budget
        needed, steps = max(wanted, least_size(epsilon, top)), 0
        while search.tree is None:
            steps += 1
            if steps % tuning.Good.STEPS_PER_RETREAT == 0 and search.target < needed:
                search.target = (search.target + needed + 1) // 2
            if (counts := search.step()) is None:
                continue
            if search.target < needed:
                search.target = min(needed, int(counts.sum() + TOLERANCE) + 1)
                continue
            whole = np.floor(counts + TOLERANCE).astype(np.int64)
            if search.accepts(whole):
                yield packings.points_for(whole)
                search.target = int(whole.sum()) + 1
            else:
                search.split()
        if search.tree.bound < self.upper:
            nodes = preorder(search.tree, len(packings.demands), packings.members)
            self.take([search.tree.bound + 1, nodes])
        covered = top - budget(epsilon, self.upper + 1)
        self._reach = 2 * covered + (steps < tuning.Good.STEPS_PER_RETREAT)
