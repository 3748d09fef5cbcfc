"""Ldim and the VC dimension of a class that is not 0/1. `cells.py` says what a move is."""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from typing import Any

from .boards import Board
from .cells import Cells
from .fields import array, indices, integer, record, require
from .ldim import LdimGame
from .rules import Rules
from .table import Table, bitset

Move = tuple[int, int, int]  # a point and its two sides


class MoveRules(Rules):
    """A matrix in a `.json` file is not 0/1. Its cells are *labels*, or numbers with a *margin* G,
    and if it is *partial* they may be null for undefined. A *move* is a point with two different
    labels, or with the values up to a and those from b on, where b - a is 2G or more. Moves take
    the place of points with their answers 0 and 1, and an undefined cell fits no answer."""

    table: Cells
    has_one_formula = True
    titles: dict[str, str]  # by the first flag that is given

    def read_parameters(self, parameters: Any) -> None:
        is_plain = all(value is True or type(value) is str for value in parameters.values())
        require(is_plain and parameters == self.table.flags, "the parameters must be the flags")

    @classmethod
    def title_for(cls, parameters: dict[str, Any]) -> str:
        return next(title for flag, title in cls.titles.items() if flag in parameters)

    def size_bound(self) -> int:
        # The two sides of a move are disjoint.
        return len(self.table.concepts).bit_length() - 1

    @cached_property
    def everyone(self) -> int:
        return bitset(self.table.concepts, len(self.table.rows))


class _CellBoard(Board):
    _table: Cells

    @cached_property
    def questions(self) -> list[list[int]]:
        return [sides for x in range(self._table.points) for sides in self._table.questions(x)]


class MoveTreeRules(MoveRules, LdimGame):
    titles = {
        "margin": "sequential fat-shattering dimension",
        "labels": "multiclass Littlestone dimension",
        "partial": "Littlestone dimension",
    }

    @cached_property
    def board(self) -> Board:
        return _CellBoard(self.table, 0)

    def threats(self, space: int, bound: int) -> list[list[int]]:
        """A move is worth more only if each of its sides has 2^bound concepts."""
        need = 1 << min(bound, self.size_bound())
        return [
            [space & side for side in sides]
            for sides in self.board.questions
            if len(sides) > 2
            or (space & sides[0]).bit_count() >= need <= (space & sides[1]).bit_count()
        ]

    def witness_size(self, witness: object) -> int:
        """A complete tree of moves, with a concept for each path."""

        def depth_of(tree: object, left: int, levels: int) -> int:
            self.tick()
            if type(tree) is dict and "concept" in tree:
                row = integer(record(tree, "a leaf", "concept")[0], "a concept", len(rows))
                require(
                    bool(left >> same[rows[row]] & 1), f"concept {row} does not follow its path"
                )
                return 0
            point, labels, *below = record(tree, "a tree node", "point", "labels", "0", "1")
            sides = self.table.sides(integer(point, "a point", self.table.points), labels)
            require(levels < self.size_bound(), "the tree is too deep for so few concepts")
            depths = {
                depth_of(t, left & side, levels + 1) for t, side in zip(below, sides, strict=True)
            }
            require(len(depths) == 1, "the tree is not complete")
            return 1 + depths.pop()

        rows = self.table.rows
        same = {rows[h]: h for h in self.table.concepts}
        return depth_of(witness, self.everyone, 0)


class MoveSetRules(MoveRules):
    titles = {
        "margin": "fat-shattering dimension",
        "labels": "Natarajan dimension",
        "partial": "VC dimension",
    }

    def witness_size(self, witness: object) -> int:
        """Distinct points with a move each, such that every choice of sides leaves a concept."""
        listed, moves = record(witness, "a shattered set", "points", "labels")
        points, parts = indices(listed, "the shattered set", self.table.points), [self.everyone]
        for point, labels in zip(points, array(moves, "the labels", len(points)), strict=True):
            sides = self.table.sides(point, labels)
            parts = [part & side for part in parts for side in sides]
            require(all(parts), "some choice of sides leaves no concept")
        return len(points)

    def reduction(self, evidence: dict[str, Any]) -> tuple[Table, str, object, object] | None:
        """The moves of a shattered set, one after another, are a shattered tree."""
        is_of_trees = evidence["kind"] == "values"
        return (self.table, "ldim", self.table.flags, evidence) if is_of_trees else None

    def by_enumeration(self, upper: int) -> None:
        moves = [
            (point, a, b)
            for point in range(self.table.points)
            for sides in self.table.questions(point)
            for a, b in combinations(sides, 2)
        ]
        found = upper < self.size_bound() and _extends([self.everyone], moves, upper + 1, self.tick)
        require(not found, f"a set of {upper + 1} points is shattered")


def _extends(parts: list[int], moves: list[Move], more: int, tick: Callable[[], None]) -> bool:
    """Whether `more` of the moves, at different points, shatter each part."""
    tick()
    need = 1 << (more - 1)  # so many concepts of a part are then on either side of each
    for part in sorted(parts, key=int.bit_count):
        moves = [m for m in moves if (part & m[1]).bit_count() >= need <= (part & m[2]).bit_count()]
        if len(moves) < more:
            return False
    return more == 1 or any(
        _extends(
            [part & side for part in parts for side in sides],
            [move for move in moves[:place] if move[0] != point],
            more - 1,
            tick,
        )
        for place, (point, *sides) in enumerate(moves)
    )


OF_CELLS: dict[str, type[MoveRules]] = {"ldim": MoveTreeRules, "vc": MoveSetRules}
