"""The kernel's half-graph searches, run in turns.

A greedy staircase comes first. Local search finds large witnesses early, chains of intersections
bound classes with much structure, and each of two exact searches wins on different classes.
Turns are measured in work and results are taken in a fixed order, so neither the machine's
speed nor the number of threads changes the witness.
"""

from collections.abc import Callable
from functools import partial

from verifier import _kernel
from verifier.concept_class import ConceptClass
from verifier.engines.findings import Found, Refuted
from verifier.engines.question import Resources
from verifier.engines.search import kernel_matrix
from verifier.errors import EngineError, TooLargeError
from verifier.jobs.side_by_side import side_by_side
from verifier.plain import Json

_FIRST_TURN = 1 << 18
_FIRST_WORK_PER_CELL = 256
_LONGEST_TURN = 1 << 30
_SHORTEST_TURN_FOR_THREADS = 1 << 20
_MAX_CELLS_FOR_INTERSECTIONS = 1 << 28
_MAX_POINTS_FOR_INTERSECTIONS = 1 << 14
_SMALL_CELLS, _LATE_TURN = 1 << 18, 1 << 21
_MAX_STEPS = 400
_HEAD_START_PER_ONE = 4096
_MAX_CELLS_FOR_ENUMERATION = 1 << 18
_MAX_LENGTH_FOR_ENUMERATION = 400
_MAX_WORK_FOR_ENUMERATION = 1 << 28
_MAX_CELLS_FOR_EVIDENCE = 1 << 31

_Outcome = tuple[list[int] | None, int | None]
_Tick = Callable[[], None]


class HalfgraphPortfolio:
    def __init__(self, data: ConceptClass, convention: str, resources: Resources) -> None:
        self._cells = data.rows * data.points
        self._resources = resources
        self._first = int(convention == "le")  # the side of a sequence's first element
        self._extra = int(convention == "chain")
        self._matrix = kernel_matrix(data)
        self._hunt = _kernel.HalfgraphHunt(
            self._matrix, convention != "le", convention != "lt", resources.seed
        )
        self._shorter_side = int(data.points <= data.rows)
        self._most = min(data.rows, data.points)
        self._ends, self._prefixes = (
            _kernel.HalfgraphSearch(self._matrix, method, resources.memo_bytes // 2, 0)
            for method in (_kernel.Method.ENDS, _kernel.Method.PREFIXES)
        )
        self._turn = min(_FIRST_TURN, _FIRST_WORK_PER_CELL * self._cells)
        self._ends_with_concept = convention != "lt"
        self._staircase: list[int] | None = None
        self._intersections = _kernel.Intersections(
            self._matrix, convention == "lt", resources.memo_bytes // 4
        )
        self._fits_intersections = (
            self._cells <= _MAX_CELLS_FOR_INTERSECTIONS
            and data.points <= _MAX_POINTS_FOR_INTERSECTIONS
        )
        self._head_start = _HEAD_START_PER_ONE * len(data._items)
        # In `le` the first point may be in every concept, and so be no step of a chain.
        self._free_steps = int(convention == "le" and data._ones_per_point().max() == data.concepts)

    def decide(self, size: int, budget: int | None, tick: _Tick) -> Found | Refuted | None:
        length, spent = 2 * size + self._extra, 0
        if self._staircase is None:
            self._staircase = _kernel.greedy_staircase(
                self._matrix, not self._first, self._ends_with_concept, tick
            )
        if len(self._staircase) >= length:
            return self._found(self._staircase)
        while budget is None or spent < budget:
            turn = min(self._turn, budget or self._turn)
            spent += turn
            self._turn = min(self._turn * 5 // 4, _LONGEST_TURN)
            if self._intersections_may_refute(size):
                # Where no chain beats the staircase, going through them all is the best hope.
                work = turn + self._head_start * (length == len(self._staircase) + 2)
                self._head_start = 0
                height = self._intersections.height(size - self._free_steps, work, tick)
                if height is not None:
                    reason = "no chain of intersections of concepts is longer"
                    return Refuted(
                        height + self._free_steps, reason, lambda: {"kind": "intersections"}
                    )
            threads = self._resources.threads if turn >= _SHORTEST_TURN_FOR_THREADS else 1
            outcomes = side_by_side(
                partial(self._hunt_then_prefixes, length, turn),
                partial(self._ends.decide, self._first, length, turn),
                threads=threads,
                tick=tick,
                final=lambda outcome: outcome[1] is not None,
            )
            longest = max((sequence or [] for sequence, _ in outcomes), key=len)
            if longest:
                return self._found(longest)
            if any(refuted is not None for _, refuted in outcomes):
                return Refuted(
                    size - 1,
                    "every way to start a larger one fails",
                    partial(self._evidence, length, tick),
                )
        return None

    def _found(self, sequence: list[int]) -> Found:
        points, concepts = sequence[1 - self._first :: 2], sequence[self._first :: 2]
        return Found({"points": points, "concepts": concepts})

    def _intersections_may_refute(self, size: int) -> bool:
        if self._cells <= _SMALL_CELLS and self._turn < _LATE_TURN:
            return False  # another search is likely to finish, and older releases take its evidence
        known = self._intersections.at_least + self._free_steps
        fits = self._fits_intersections and not self._intersections.gave_up
        return fits and known < min(size, _MAX_STEPS)

    def _hunt_then_prefixes(self, length: int, turn: int, tick: _Tick) -> _Outcome:
        sequence = self._hunt.improve(self._most, turn // 2, tick)
        if len(sequence) >= length:
            return sequence, None
        return self._prefixes.decide(self._first, length, turn, tick)

    def _evidence(self, length: int, tick: _Tick) -> Json:
        """Where the search by prefixes is short, the checker can repeat it. Otherwise the search
        by ends is run afresh, recording itself and using only rules that the checker has."""
        if self._cells <= _MAX_CELLS_FOR_ENUMERATION and length <= _MAX_LENGTH_FOR_ENUMERATION:
            trial = _kernel.HalfgraphSearch(self._matrix, _kernel.Method.PREFIXES, 1 << 20, 0)
            if trial.decide(self._first, length, _MAX_WORK_FOR_ENUMERATION, tick)[1] is not None:
                return {"kind": "enumeration", "side": self._shorter_side}
        too_large = TooLargeError("the evidence for the upper bound does not fit in memory")
        if self._cells > _MAX_CELLS_FOR_EVIDENCE:
            raise too_large
        memo_bytes, proof_bytes = self._resources.memo_bytes, self._resources.proof_bytes
        search = _kernel.HalfgraphSearch(self._matrix, _kernel.Method.ENDS, memo_bytes, proof_bytes)
        _, root = search.decide(self._first, length, None, tick)
        if root is None:
            raise EngineError("two half-graph searches disagree")
        nodes = [] if root == search.COUNTED else search.refutation(root, tick)
        if root != search.COUNTED and not nodes:
            raise too_large
        return {
            "kind": "rectangles",
            "nodes": [
                [
                    lines[:concepts],
                    lines[concepts:],
                    first,
                    its_length,
                    end,
                    [list(case) for case in cases],
                ]
                for (first, its_length, end, concepts, *lines), cases in nodes
            ],
        }
