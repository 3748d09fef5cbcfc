"""The largest shattered set of moves."""

from collections.abc import Iterator
from dataclasses import replace

from verifier import _kernel
from verifier.checking.reference.cells import Cells
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Resources, Tick
from verifier.engines.search import SearchEngine
from verifier.engines.tuning import Games
from verifier.model.concept_class import point_name
from verifier.model.labelled import cells_of
from verifier.questions.games.search import GameSearch
from verifier.questions.moves import Moves, OfMoves
from verifier.render.views import View, edge_labels, grid_view
from verifier.runtime.plain import Json
from verifier.runtime.words import printable

_MOST_PATTERNS = 512


class SetOfMoves(OfMoves):
    name = "vc"
    witness_phrase = "a shattered set of size {}"
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}

    def first_witness(self) -> Json:
        return {"points": [], "labels": []}

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return _Search(self.moves, resources)

    def witness_lines(self, witness: Json) -> Iterator[str]:
        for point, labels in zip(witness["points"], witness["labels"], strict=True):
            zero, one = edge_labels(labels, self.data)
            yield printable(f"point {point_name(self.data, point)}: {zero} against {one}")

    def view(self, witness: Json) -> View:
        cells, points = Cells(cells_of(self.data), self.parameters), witness["points"]
        parts = [(1 << self.data.rows) - 1]
        for move in zip(points, witness["labels"], strict=True):
            sides = cells.sides(*move)
            parts = [part & side for part in parts for side in sides]
        concepts = [(part & -part).bit_length() - 1 for part in parts[:_MOST_PATTERNS]]
        shaded = [
            [bool(pattern >> place & 1) for place in reversed(range(len(points)))]
            for pattern in range(len(concepts))
        ]
        which = "each pattern" if len(parts) == len(concepts) else f"the first {len(concepts)}"
        caption = f"A shattered set of size {len(points)}, with a concept for {which}"
        return View(caption, replace(grid_view(self.data, concepts, points), cells=shaded))


class _Search:
    def __init__(self, moves: Moves, resources: Resources) -> None:
        self._sides, board = moves.sides, moves.board
        self._trees = GameSearch(board, "LDIM", resources)
        points = [side.point for side in moves.sides]
        self._sets = _kernel.MoveSetSearch(board.sides, board.starts, points, len(board.concepts))

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        """A shattered set gives a tree, so it is enough if there is none of those. That is often
        far quicker to show."""
        numbers, refuted = self._sets.decide(size, budget, tick)
        if numbers is not None:
            moves = sorted(zip(numbers[::2], numbers[1::2], strict=True))
            labels = [[self._sides[side].label for side in move] for move in moves]
            return Found({"points": [self._sides[a].point for a, _ in moves], "labels": labels})
        _, deepest = self._trees.narrow(size - 1, budget or Games.FIRST_TURN, tick)
        if deepest < size:
            by_trees = self._trees.refuted(size - 1, tick)
            return replace(by_trees, reason="not even a tree of moves is deeper")
        if refuted is None:
            return None
        return Refuted(size - 1, "no larger set is shattered", lambda: {"kind": "enumeration"})
