"""The kernel's half-graph searches, run in turns.

A greedy staircase comes first. Local search finds large witnesses early. Chains of intersections
bound classes with much structure, and bicliques those with little. Each of two exact searches wins
on different classes. Turns are measured in work and results are taken in a fixed order, so neither
the machine's speed nor the number of threads changes the witness.

If the vertices must be distinct, all the bounds still hold, but a witness may not do. A third
exact search, which is slower as it cannot drop twins, then has the last word.
"""

from functools import partial

from verifier import _kernel
from verifier.checking.native import PackedEnds
from verifier.checking.reference import chains, sequences
from verifier.checking.reference.ranks import ODD_PRIMES
from verifier.engines import tuning
from verifier.engines.descent import are_far_apart
from verifier.engines.findings import Found, Refuted
from verifier.engines.question import Resources, Tick
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.halfgraph import ranks
from verifier.questions.halfgraph.bicliques import BicliqueBounds
from verifier.runtime.clock import NEVER
from verifier.runtime.errors import EngineError, TooLargeError
from verifier.runtime.jobs.side_by_side import side_by_side
from verifier.runtime.plain import Json

_FAILS = "every way to start a larger one fails"

_ENDS, _PREFIXES = _kernel.Method.ENDS, _kernel.Method.PREFIXES
_Outcome = list[int] | Refuted | None  # a sequence that is long enough, a bound, or neither


class HalfgraphPortfolio:
    def __init__(
        self, data: ConceptClass, convention: str, distinct: bool, limit: int, resources: Resources
    ) -> None:
        self._data, self._distinct, self._limit, self._resources = data, distinct, limit, resources
        self._cells = data.rows * data.points
        self._first = int(convention == "le")  # the side of a sequence's first element
        self._extra = int(convention == "chain")
        self._is_strict = convention == "lt"
        self._shorter_side = int(data.points <= data.rows)
        self._matrix = kernel_matrix(data)
        self._hunt = _kernel.HalfgraphHunt(
            self._matrix, not self._first, not self._is_strict, resources.seed, distinct
        )
        self._exact = {
            method: self._exact_search(method, resources.memo_bytes // 2)
            for method in (_ENDS, _PREFIXES)
        }
        self._apart = _kernel.DistinctSearch(self._matrix)
        self._bicliques = BicliqueBounds(data, self._matrix, convention)
        self._turn = min(
            tuning.Halfgraph.FIRST_TURN, tuning.Halfgraph.FIRST_WORK_PER_CELL * self._cells
        )
        self._staircase: list[int] | None = None
        self._tick: Tick = NEVER.tick
        self._longest = 0  # of the sequences seen, whether or not their vertices are distinct
        self._primes = iter(ODD_PRIMES if self._cells <= ranks.MAX_CELLS else ())
        self._intersections = _kernel.Intersections(
            self._matrix, self._is_strict, resources.memo_bytes // 4
        )
        self._fits_intersections = (
            self._cells <= chains.MAX_CELLS and data.points <= chains.MAX_POINTS
        )
        self._head_start = tuning.Halfgraph.HEAD_START_PER_ONE * len(storage_of(data).items)
        # In `le` the first point may be in every concept, and so be no step of a chain.
        self._free_steps = int(
            convention == "le" and storage_of(data).ones_per_point().max() == data.concepts
        )

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        """With a budget, a bound that is news is returned even if it leaves this size open."""
        length, spent = 2 * size + self._extra, 0
        self._tick = tick  # for the evidence; a thread's own tick ends with its turn
        if self._staircase is None:
            self._staircase = _kernel.greedy_staircase(
                self._matrix, not self._first, not self._is_strict, tick
            )
        if len(self._staircase) >= length and (found := self._witness(self._staircase)):
            return found
        while budget is None or spent < budget:
            turn = min(self._turn, budget or self._turn)
            spent += turn
            self._turn = min(self._turn * 5 // 4, tuning.Halfgraph.LONGEST_TURN)
            outcomes = self._take_turn(size, turn, tick)
            for sequence in sorted((o for o in outcomes if isinstance(o, list)), key=len)[::-1]:
                if found := self._witness(sequence):
                    return found
            for outcome in outcomes:
                if isinstance(outcome, Refuted) and (budget is not None or outcome.bound < size):
                    self._limit = min(self._limit, outcome.bound)
                    return outcome
        return None

    def _take_turn(self, size: int, turn: int, tick: Tick) -> list[_Outcome]:
        if refuted := self._by_structure(size, turn, tick):
            return [refuted]
        length = 2 * size + self._extra
        return side_by_side(
            partial(self._hunt_then_prefixes, length, turn),
            partial(self._ends_then_bicliques, length, turn),
            threads=self._resources.threads
            if turn >= tuning.Halfgraph.SHORTEST_TURN_FOR_THREADS
            else 1,
            tick=tick,
            final=lambda outcome: isinstance(outcome, Refuted) and outcome.bound < size,
        )

    def _exact_search(
        self, method: _kernel.Method, memo_bytes: int, proof_bytes: int = 0
    ) -> _kernel.HalfgraphSearch:
        patience = tuning.Halfgraph.PATIENCE_BEFORE_SYMMETRY if self._resources.symmetry else None
        return _kernel.HalfgraphSearch(self._matrix, method, memo_bytes, proof_bytes, patience)

    def _witness(self, sequence: list[int]) -> Found | None:
        self._longest = max(self._longest, len(sequence))
        if self._distinct and len(set(sequence)) < len(sequence):
            return None
        points, concepts = sequence[1 - self._first :: 2], sequence[self._first :: 2]
        return Found({"points": points, "concepts": concepts})

    def _by_structure(self, size: int, turn: int, tick: Tick) -> Refuted | None:
        if self._intersections_may_refute(size):
            # Where no chain beats the staircase, going through them all is the best hope.
            is_next = 2 * size + self._extra == len(self._staircase or ()) + 2
            work, self._head_start = turn + self._head_start * is_next, 0
            height = self._intersections.height(size - self._free_steps, work, tick)
            if height is not None:
                reason = "no chain of intersections of concepts is longer"
                return Refuted(height + self._free_steps, reason, lambda: {"kind": "intersections"})
        if turn >= tuning.Halfgraph.LONG_TURN and (prime := next(self._primes, None)):
            enough = min(self._limit - self._is_strict, tuning.Halfgraph.MOST_ODD_RANK)
            if (rank := ranks.rank_modulo(prime, self._data, enough, tick)) < enough:
                self._limit = rank + self._is_strict
                reason = f"the matrix has rank {rank} modulo {prime}"
                return Refuted(self._limit, reason, lambda: {"kind": "odd-rank", "prime": prime})
        return None

    def _intersections_may_refute(self, size: int) -> bool:
        known = self._intersections.at_least + self._free_steps
        fits = self._fits_intersections and not self._intersections.gave_up
        return self._is_late and fits and known < min(size, chains.MAX_STEPS)

    @property
    def _is_late(self) -> bool:
        """Until then an exact search may well finish, with evidence of version 1."""
        return (
            self._cells > tuning.Halfgraph.SMALL_CELLS or self._turn >= tuning.Halfgraph.LATE_TURN
        )

    @property
    def _is_far_off(self) -> bool:
        return self._turn >= tuning.Halfgraph.LONG_TURN and are_far_apart(
            self._longest // 2, self._limit
        )

    def _hunt_then_prefixes(self, length: int, turn: int, tick: Tick) -> _Outcome:
        sequence = self._hunt.improve(self._limit, turn if self._is_far_off else turn // 2, tick)
        if len(sequence) >= length:
            return sequence
        outcome = self._exactly(_PREFIXES, length, turn, tick)
        if not self._distinct or isinstance(outcome, Refuted):
            return outcome
        if self._cells <= sequences.MAX_CELLS and length <= sequences.MAX_ENUMERATED:
            found, refuted = self._apart.decide(self._first, length, turn, tick)
            if refuted is not None:
                return Refuted(length // 2 - 1, _FAILS, lambda: {"kind": "enumeration", "side": 1})
            return found or outcome
        return outcome

    def _ends_then_bicliques(self, length: int, turn: int, tick: Tick) -> _Outcome:
        outcome = self._exactly(_ENDS, length, turn, tick)
        if outcome is None and self._is_late:
            return self._bicliques.improve(self._longest // 2, self._limit, turn, tick)
        return outcome

    def _exactly(self, method: _kernel.Method, length: int, turn: int, tick: Tick) -> _Outcome:
        if length <= self._longest and self._distinct:
            return None
        found, refuted = self._exact[method].decide(self._first, length, turn, tick)
        if refuted is None:
            return found
        return Refuted(length // 2 - 1, _FAILS, partial(self._evidence, method, length))

    def _evidence(self, method: _kernel.Method, length: int) -> Json:
        """Where the search by prefixes is short, the checker can repeat it unaided. Otherwise
        the search that succeeded is run afresh, recording its choices."""
        tick, can_enumerate = self._tick, length <= sequences.MAX_ENUMERATED
        if self._cells <= tuning.Halfgraph.MOST_CELLS_FOR_ENUMERATION and can_enumerate:
            trial = self._exact_search(_PREFIXES, 1 << 20)
            if (
                trial.decide(self._first, length, tuning.Halfgraph.MOST_WORK_FOR_ENUMERATION, tick)[
                    1
                ]
                is not None
            ):
                return {"kind": "enumeration", "side": self._shorter_side}
        search = self._exact_search(
            method if can_enumerate else _ENDS,
            self._resources.memo_bytes,
            self._resources.proof_bytes,
        )
        _, root = search.decide(self._first, length, None, tick)
        if root is None:
            raise EngineError("two half-graph searches disagree")
        if root == search.COUNTED:
            return {"kind": "ends", "nodes": []}
        if root < 0:
            raise TooLargeError("the evidence for the upper bound does not fit in memory")
        return {"kind": "ends", "nodes": PackedEnds(search.trace(root, tick))}
