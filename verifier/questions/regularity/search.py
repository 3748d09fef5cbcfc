"""The search for few parts: constructions, then passes of local search, each twice as long as
the last. After each pass, weights on the vertices try to rule out the least count that is still
open. On a small graph an integer program tries it too.

A graph with a partition into k parts need not have one into k + 1, so each count is tried apart.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import count as counting_up

import numpy as np

from verifier import _kernel
from verifier.engines import tuning
from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.engines.options import Options
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import storage_of
from verifier.questions.good.majorities import Points
from verifier.questions.regularity import exact, starts
from verifier.questions.regularity.clusters import clusters
from verifier.questions.regularity.graph import Graph, Labels, parts_of
from verifier.questions.regularity.heavy_parts import Case, HeavyParts
from verifier.runtime.errors import OutOfTimeError
from verifier.runtime.jobs.worker import in_worker
from verifier.solvers.backend import Settings
from verifier.solvers.registry import DEFAULTS, find_solver

# The standard effort ends at whichever comes first. Work is in the kernel's units.


class Search:
    def __init__(self, graph: Graph, equitable: bool, bounds: Bounds, options: Options) -> None:
        self._graph = graph
        self._equitable = equitable
        self._bounds = bounds
        self._tick = bounds.tick
        self._seed = options.seed
        self._solver = find_solver(options.solver or DEFAULTS["ilp"])
        self._rng = np.random.default_rng(options.seed)
        self._passes = 0
        self._best = starts.of_twins(graph, equitable)
        self._heavy_parts = HeavyParts(graph, equitable, bounds.tick)
        self._cases: list[Case] = []
        self._has_evidence = True  # for every count that is ruled out
        # In an equitable partition into more parts, each is too small to hold any but twins.
        least_with_budget = int(1 / graph.epsilon) + 1
        self._most_open = (graph.order - 1) // (least_with_budget - 1) if equitable else graph.order

    def close_bounds(self) -> None:
        """With a time limit it goes on after the standard effort, and is meant to end there."""
        try:
            self._run(endless=self._bounds.deadline.seconds() is not None)
        except OutOfTimeError:
            if not self._has_done_enough:
                raise

    @property
    def _has_done_enough(self) -> bool:
        """Whether it has made the standard effort."""
        return (
            self._passes >= tuning.Regularity.STANDARD_PASSES
            or self._repair.spent >= tuning.Regularity.STANDARD_WORK
        )

    def _run(self, *, endless: bool) -> None:
        self._rule_out_by_degrees()
        if self._least_open == 1 < len(self._best):
            if not self._attempt(np.zeros(self._graph.order, dtype=np.int64), 1, 0):
                return
            self._has_evidence = False
            self._rule_out(1, "the vertices disagree on the whole graph")
        if not self._equitable and not self._bounds.settled:
            self._construct()
        for _ in self._steps():
            if not self._open or (self._has_done_enough and not endless):
                return

    @property
    def _least_open(self) -> int:
        return int(self._bounds.lower)

    @property
    def _open(self) -> range:
        """The counts to try."""
        most = min(
            len(self._best) - 1,
            self._most_open,
            tuning.Regularity.MOST_COUNTERS // self._graph.order,
        )
        return range(self._least_open, most + 1)

    def _rule_out_by_degrees(self) -> None:
        # Without equity the degrees say something only about one part.
        most = min(len(self._best) - 1, max(1, self._most_open) if self._equitable else 1)
        count, reason = 1, "some vertex's degree would not fit"
        while count <= most and not self._graph.degrees_allow(count):
            self._tick()
            count += 1
        self._bounds.record(Refuted(count, reason, lambda: {"kind": "degrees"}))
        self._rule_out(count - 1, reason if count > 1 else "a graph has a vertex")

    def _rule_out(self, count: int, reason: str) -> None:
        """This count is the next after those ruled out. Those after it may fail a quick test."""
        graph, lower, needs_twins = self._graph, count + 1, False
        while self._equitable and lower < len(self._best):
            if lower > self._most_open:
                lower, needs_twins = len(self._best), True
            elif not graph.degrees_allow(lower):
                lower += 1
            elif not graph.twins_allow(lower):
                lower, needs_twins = lower + 1, True
            else:
                break
        reason += ", and smaller parts can hold only twins" * needs_twins
        evidence = {"kind": "heavy-part", "cases": list(self._cases)}
        self._bounds.record(
            Refuted(lower, reason, (lambda: evidence) if self._has_evidence else None)
        )

    def _weigh(self) -> Iterator[None]:
        allowed = tuning.Regularity.FIRST_WEIGHING_WORK + int(
            tuning.Regularity.WEIGHING_SHARE * self._repair.spent
        )
        yield
        while case := self._heavy_parts.rule_out(self._least_open, allowed):
            if self._equitable:
                self._cases.append(case)
            else:  # the case holds for fewer parts too
                self._cases, self._has_evidence = [case], True
            self._rule_out(self._least_open, "no good set is heavy enough to be the heaviest part")
            yield

    def _construct(self) -> None:
        graph = self._graph
        self._offer(starts.refined(graph, self._clusters, self._tick))
        self._offer(starts.refined(graph, starts.peeled(graph, self._tick), self._tick))

    def _offer(self, parts: list[Points]) -> None:
        if len(parts) < len(self._best):
            self._bounds.record(Found(self._graph.witness(parts, self._equitable)))
            self._best = parts

    def _steps(self) -> Iterator[None]:
        """It yields between attempts, and is resumed only while some count is open."""
        graph = self._graph
        one_round = 256 * graph.order + 16 * int(graph.degrees.sum())
        first_work = max(2 * one_round, min(40 * one_round, tuning.Regularity.MOST_FIRST_WORK))
        for self._passes in counting_up():
            yield
            work = first_work << min(self._passes, tuning.Regularity.MOST_DOUBLINGS)
            if not self._equitable:
                yield from self._dissolve_parts(work)
            yield from self._climb_ladder(work)
            yield from self._weigh()
            if self._passes >= tuning.Regularity.FIRST_EXACT_PASS and self._passes % 2 == 0:
                yield from self._solve_exactly(
                    2
                    ** min(
                        self._passes - tuning.Regularity.FIRST_EXACT_PASS,
                        tuning.Regularity.MOST_DOUBLINGS,
                    )
                )

    def _dissolve_parts(self, work: int) -> Iterator[None]:
        """Take parts away from the best partition, and fewer at once after each failure."""
        step, failures = 1 + len(self._best) // 4, 0
        while failures <= 2 * tuning.Regularity.RETRIES:
            yield
            count = min(max(len(self._best) - step, self._open[0]), self._open[-1])
            labels = (
                starts.with_hubs_alone(self._graph, count, self._rng)
                if failures % 3 == 1
                else starts.without_some(self._best, count, self._rng)
            )
            if self._attempt(labels, count, work):
                step, failures = max(1, step // 2), failures + (step == 1)

    def _climb_ladder(self, work: int) -> Iterator[None]:
        """Try growing counts until one succeeds. Then give the nearest misses more work."""
        misses, low = {}, self._least_open
        while low in self._open:
            high = min(self._open.stop, max(low + 1, int(low * tuning.Regularity.LADDER_RATIO)))
            drawn = sorted(set(self._rng.integers(low, high, tuning.Regularity.DRAWS).tolist()))
            counts = [c for c in drawn if not self._equitable or self._graph.degrees_allow(c)]
            if counts:
                count, labels = self._fresh_start(counts)
                misses[count] = self._attempt(labels, count, work)
            low = high
            yield
        for count in sorted(filter(misses.get, misses), key=misses.__getitem__)[
            : tuning.Regularity.RETRIES
        ]:
            if count in self._open:
                self._attempt(self._fresh_start([count])[1], count, 3 * work)
            yield

    def _solve_exactly(self, seconds: float) -> Iterator[None]:
        graph = self._graph
        yield
        while (
            exact.literals(graph.order, count := self._least_open)
            <= tuning.Regularity.MOST_LITERALS
        ):
            settings = Settings(seed=self._seed, seconds=seconds)
            asked = (
                storage_of(graph.data).sets,
                graph.epsilon,
                count,
                self._equitable,
                self._solver,
                settings,
            )
            reply = in_worker(partial(exact.solve, *asked), self._tick)
            if reply is False:
                return
            if reply is True:
                self._has_evidence = False
                self._rule_out(count, f"{self._solver.name} ruled that out")
            else:
                self._offer(parts_of(np.array(reply)))
            yield

    @cached_property
    def _clusters(self) -> list[Points]:
        return clusters(self._graph, self._tick)

    def _fresh_start(self, counts: list[int]) -> tuple[int, Labels]:
        """The one that is nearest to regular. Some passes use no clusters, which can mislead."""
        groupings = [[np.arange(self._graph.order)], self._clusters]
        options = [
            (count, starts.around_cores(groups, count, self._rng))
            for count in counts
            for groups in groupings[: 1 if self._passes % 3 == 2 else None]
        ]
        return min(options, key=lambda option: self._attempt(option[1], option[0], 0))

    @cached_property
    def _repair(self) -> _kernel.PartitionRepair:
        budgets = [0, *map(self._graph.budget, range(1, self._graph.order + 1))]
        return _kernel.PartitionRepair(kernel_matrix(self._graph.data), budgets)

    def _attempt(self, labels: Labels, count: int, work: int) -> int:
        """How far from regular the local search stayed. At 0 it has offered its partition."""
        self._tick()
        seed = int(self._rng.integers(1 << 32))
        excess, repaired = self._repair.repair(
            labels.astype(np.int32), count, self._equitable, seed, work, self._tick
        )
        if not excess:
            self._offer(parts_of(np.array(repaired)))
        return excess
