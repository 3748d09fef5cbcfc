"""Ruling out a number of parts by weighing the vertices.

Whatever the weights, one of k parts has a k-th of the whole weight or more. So there is no
partition into k parts if no good set of a part's size is that heavy, which the branch and bound of
good sets decides. Vertices of high degree are the hardest to place, and start as the heaviest.
Each heavy good set that turns up makes its members lighter.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from verifier.engines import tuning
from verifier.questions.good.descent import Descent
from verifier.questions.good.majorities import Points
from verifier.questions.good.packings import Demand, Ground
from verifier.questions.regularity.graph import Graph

Case = list[Any]  # the number of parts, the weights and the ranges, as a certificate has them


class _OutOfWorkError(Exception):
    pass


class _HeavySets(Ground):
    def __init__(self, graph: Graph, weights: Points, count: int, largest: int) -> None:
        super().__init__(graph.data, np.arange(graph.order))
        share = -(-int(weights.sum()) // count)
        self._demands = [Demand(-weights, -share), Demand(np.ones_like(weights), largest)]

    def demands(self, budget: int) -> list[Demand]:
        return self._demands


class HeavyParts:
    def __init__(self, graph: Graph, equitable: bool, tick: Callable[[], None]) -> None:
        self._graph = graph
        self._equitable = equitable
        self._tick = tick
        self._weights = graph.degrees + 1.0
        self._step_work = tuning.Regularity.WORK_PER_PROGRAM + tuning.Regularity.WORK_PER_ONE * int(
            graph.degrees.sum()
        )
        self._spent = 0

    def rule_out(self, count: int, allowed: int) -> Case | None:
        """None if the work of all calls so far reaches `allowed` first."""

        def step() -> None:
            self._tick()
            if self._spent + self._step_work > allowed:
                raise _OutOfWorkError
            self._spent += self._step_work

        with suppress(_OutOfWorkError):
            while (case := self._try_weights(count, step)) is None:
                pass
            return case
        return None

    def _try_weights(self, count: int, step: Callable[[], None]) -> Case | None:
        graph, order = self._graph, self._graph.order
        smallest, largest = (order // count, -(-order // count)) if self._equitable else (1, order)
        self._weights *= tuning.Regularity.HEAVIEST / self._weights.max()
        weights = np.rint(self._weights).astype(np.int64)
        ground = _HeavySets(graph, weights, count, largest)
        descent = Descent(graph.epsilon, largest, step)
        while descent.upper >= smallest:
            for members in descent.lower(ground, smallest):
                self._weights[members] *= tuning.Regularity.LIGHTENING
                return None
        return [count, weights.tolist(), descent.ranges]
