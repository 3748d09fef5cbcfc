"""The linear program of one node of the tree, and the leaf that its dual solution makes.

Variables: how many points of each group the set has; their total; and how far the set falls short
of the demands, which costs more than any set gains, so that the program has a solution.
Rows: the total; the demands; and one for each opinion that is assumed.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from verifier.engines import tuning
from verifier.questions.good.cases import Case, Count, Leaf, Opinion
from verifier.questions.good.packings import Packings
from verifier.runtime.errors import EngineError
from verifier.solvers.linear_program import LinearProgram, Optimum


class Relaxation:
    def __init__(self, packings: Packings) -> None:
        self._packings = packings
        self._row_of = {concept: row for row, concept in enumerate(packings.concepts.tolist())}
        self._lengths = np.diff(packings.matrix.indptr)
        # A load must be exact in a double, and the sum of the loads must fit in 64 bits.
        heaviest = max([1, *(int(abs(each.weights).max()) for each in packings.demands)])
        self._largest_multiplier = 2**61 // (heaviest * max(2**10, int(packings.room.sum())))
        self.opinions: dict[Opinion, int] = {}  # those assumed, with their rows of the matrix
        self._counts: dict[int, set[Count]] = {}
        self.least, self.most = np.zeros_like(packings.room), packings.room.copy()
        self._start_program()

    def _start_program(self) -> None:
        packings, groups = self._packings, len(self._packings.room)
        gains = [1.0] * groups + [0.0, -float(packings.room.sum())]
        self._program = program = LinearProgram(gains, [*self.most.tolist(), math.inf, math.inf])
        program.bound_row(program.add_row(0, (1, range(groups)), (-1, [groups])), 0, 0)
        for demand in packings.demands:
            terms = [(weight, [group]) for group, weight in enumerate(demand.weights.tolist())]
            program.add_row(demand.most, *terms, (-1, [groups + 1]))
        self._in_program: dict[Opinion, int] = {}
        self._idle_terms = 0
        for group in self._counts:
            self._bound(group)
        for opinion in self.opinions:
            self._switch_on(opinion)

    def assume(self, case: Case) -> None:
        if isinstance(case, Opinion):
            self.opinions[case] = self._row_of[case.concept]
            self._switch_on(case)
        else:
            self._counts.setdefault(case.group, set()).add(case)
            self._bound(case.group)

    def retract(self, case: Case) -> None:
        if isinstance(case, Opinion):
            self._idle_terms += self._lengths[self.opinions.pop(case)]
            self._program.bound_row(self._in_program[case], -math.inf, math.inf)
        else:
            self._counts[case.group].remove(case)
            self._bound(case.group)
            if not self._counts[case.group]:
                del self._counts[case.group]

    def _switch_on(self, opinion: Opinion) -> None:
        packings, row = self._packings, self.opinions[opinion]
        if opinion in self._in_program:
            self._idle_terms -= self._lengths[row]
            self._program.bound_row(self._in_program[opinion], -math.inf, packings.budget)
            return
        inside = packings.groups_in(row).tolist()
        terms = [(-1, inside), (1, [len(packings.room)])] if opinion.side else [(1, inside)]
        self._in_program[opinion] = self._program.add_row(packings.budget, *terms)

    def _bound(self, group: int) -> None:
        counts = self._counts[group]
        least = max((each.most + 1 for each in counts if each.side), default=0)
        room = int(self._packings.room[group])
        most = min((each.most for each in counts if not each.side), default=room)
        self.least[group], self.most[group] = least, most
        self._program.bound_variable(group, least, most)

    def overfull(self) -> Leaf | None:
        """A leaf if the points that must be in the set already break a budget. Otherwise they are
        a solution of the program."""
        if not self.least.any():
            return None
        held, total = self._packings.matrix @ self.least, self.least.sum()
        for opinion, row in self.opinions.items():
            if (total - held[row] if opinion.side else held[row]) > self._packings.budget:
                return self._leaf(0, {opinion: 1})
        return None

    def solve(self, tick: Callable[[], None]) -> Optimum:
        if self._idle_terms > tuning.Good.MOST_IDLE_SHARE * self._program.terms:
            self._start_program()
        try:
            optimum = self._program.solve(tick)
        except EngineError:  # GLOP can trip over a basis from before rows were switched on or off
            self._start_program()
            optimum = self._program.solve(tick)
        return Optimum(optimum.value, optimum.primal[: len(self.most)], optimum.dual)

    def dual_leaf(self, optimum: Optimum) -> Leaf:
        """Rounding the dual solution can only weaken the leaf, whose bound is computed exactly."""
        duals = optimum.dual.clip(0)
        scale = min(tuning.Good.SCALE, int(self._largest_multiplier / (1 + duals.sum())) + 1)
        rounded = np.rint(duals * scale).astype(np.int64).tolist()
        times = {each: y for each in self.opinions if (y := rounded[self._in_program[each]])}
        return self._leaf(scale, times, rounded[1 : 1 + len(self._packings.demands)])

    def _leaf(
        self, scale: int, opinions: dict[Opinion, int], for_demands: Sequence[int] = ()
    ) -> Leaf:
        """With the multipliers of the counts that do most good."""
        packings = self._packings
        signed, outside = np.zeros(len(packings.concepts)), 0
        for opinion, times in opinions.items():
            signed[self.opinions[opinion]] += -times if opinion.side else times
            outside += times * opinion.side
        load = (packings.transposed @ signed).astype(np.int64) + outside
        lack, total = scale - load, packings.budget * sum(opinions.values())
        for times, demand in zip(for_demands, packings.demands, strict=False):
            lack -= times * demand.weights
            total += times * demand.most
        total += int(lack @ np.where(lack > 0, self.most, self.least))
        multipliers: dict[Case, int] = dict(opinions.items())
        for group in self._counts:
            if lack[group] > 0 and self.most[group] < packings.room[group]:
                multipliers[Count(group, int(self.most[group]), 0)] = int(lack[group])
            elif lack[group] < 0 and self.least[group] > 0:
                multipliers[Count(group, int(self.least[group]) - 1, 1)] = -int(lack[group])
        return Leaf(scale, multipliers, max(0, total // scale) if scale else 0, for_demands)
