"""New classes from old, on plain sets. `ConceptClass` has a method for each."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from itertools import product as pairs
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verifier.model.names import Members, resolve
from verifier.runtime.errors import InputError

MAX_CELLS = 1 << 27  # of a class that is built, and not read

Names = Sequence[str] | None

_OF_TWO: dict[str, Callable[[int, int], int]] = {
    "∩": lambda left, right: left & right,
    "∪": lambda left, right: left | right,
    "\\": lambda left, right: left & ~right,
}


class Sets(NamedTuple):
    rows: Sequence[Sequence[int]]
    points: int
    concept_names: Names
    point_names: Names

    def complement(self) -> "Sets":
        require_cells(len(self.rows), self.points)
        rows = _rows_of([(1 << self.points) - 1 - mask for mask in _masks(self)], self.points)
        return self._replace(rows=rows, concept_names=[f"¬{name}" for name in _operands(self)])

    def restrict(self, points: Members | None, concepts: Members | None) -> "Sets":
        """Names stay, and where there were none, the old numbers become the names."""
        point_names = _names(self.point_names, self.points)
        concept_names = _names(self.concept_names, len(self.rows))
        columns, rows = (
            _chosen(points, point_names, "point"),
            _chosen(concepts, concept_names, "concept"),
        )
        place = {point: i for i, point in enumerate(columns)}
        return Sets(
            [[place[point] for point in self.rows[row] if point in place] for row in rows],
            len(columns),
            [concept_names[row] for row in rows],
            [point_names[point] for point in columns],
        )

    def product(self, other: "Sets") -> "Sets":
        """A concept of each, side by side on the points of both."""
        require_cells(len(self.rows) * len(other.rows), self.points + other.points)
        shifted = [[self.points + point for point in row] for row in other.rows]
        return Sets(
            [(*first, *second) for first, second in pairs(self.rows, shifted)],
            self.points + other.points,
            [f"{first}×{second}" for first, second in pairs(_operands(self), _operands(other))],
            _by_side(
                _names(self.point_names, self.points), _names(other.point_names, other.points)
            ),
        )

    def union(self, other: "Sets") -> "Sets":
        other = _on_points_of(self, other)
        first, second = (_names(each.concept_names, len(each.rows)) for each in (self, other))
        names = [*first, *second] if set(first).isdisjoint(second) else _by_side(first, second)
        return Sets([*self.rows, *other.rows], self.points, names, other.point_names)

    def pairwise(self, other: "Sets", sign: str) -> "Sets":
        return self.combined([other], _OF_TWO[sign], sign.join)

    def combined(
        self, others: Sequence["Sets"], combine: Callable[..., int], name: Callable[..., str]
    ) -> "Sets":
        """Each distinct result of a concept from each, named by the first choice to give it."""
        classes = [self]
        for other in others:
            classes.append(_on_points_of(classes[-1], other))
        require_cells(prod(len(each.rows) for each in classes), self.points)
        names: dict[int, str] = {}
        choices = pairs(*map(_operands, classes)), pairs(*map(_masks, classes))
        for operands, masks in zip(*choices, strict=True):
            if (mask := combine(*masks)) not in names:
                names[mask] = name(operands)
        rows = _rows_of(names, self.points)
        return Sets(rows, self.points, list(names.values()), classes[-1].point_names)

    def power(self, radius: int) -> "Sets":
        """A vertex keeps its own entry."""
        rows = []
        for vertex, (own, balls) in enumerate(zip(_masks(self), self._growing(), strict=True)):
            *_, ball = islice(balls, radius + 1)
            rows.append(ball & ~(1 << vertex) | own & 1 << vertex)
        return self._replace(rows=_rows_of(rows, self.points))

    def balls(self) -> "Sets":
        names: dict[int, str] = {}
        for name, balls in zip(_names(self.point_names, self.points), self._growing(), strict=True):
            for radius, ball in enumerate(balls):
                names.setdefault(ball, f"B({name},{radius})")
            require_cells(len(names), self.points)
        return Sets(_rows_of(names, self.points), self.points, [*names.values()], self.point_names)

    def _growing(self) -> Iterator[Iterator[int]]:
        """For each vertex of a graph, its balls from radius 0 on, while they grow."""
        require_cells(self.points, self.points)
        neighbours = _masks(self)

        def around(vertex: int) -> Iterator[int]:
            ball = new = 1 << vertex
            while new:
                yield (before := ball)
                while new:
                    ball, new = (
                        ball | neighbours[new.bit_length() - 1],
                        new ^ 1 << new.bit_length() - 1,
                    )
                new = ball ^ before

        return map(around, range(self.points))


class TooManyCellsError(InputError):
    def __init__(self) -> None:
        super().__init__(f"that class would have more than {MAX_CELLS:,} cells")


def require_cells(rows: int, points: int) -> None:
    if rows * points > MAX_CELLS:
        raise TooManyCellsError


def unpacked(masks: Collection[int], points: int) -> NDArray[np.uint8]:
    """A row for each mask, whose bit i is point i."""
    width = (points + 7) // 8
    packed = np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in masks), np.uint8)
    return np.unpackbits(packed.reshape(len(masks), width), axis=1, count=points, bitorder="little")


def _on_points_of(left: Sets, right: Sets) -> Sets:
    """Points are matched by name if both have names, and otherwise by place."""
    if left.points != right.points:
        raise InputError(
            f"the classes need the same points, and have {left.points} and {right.points}"
        )
    ours, theirs = left.point_names, right.point_names
    if ours is None or theirs is None or list(ours) == list(theirs):
        return right._replace(point_names=ours or theirs)
    place = {name: i for i, name in enumerate(ours)}
    if len(place) < left.points or place.keys() != set(theirs):
        raise InputError("the classes need the same points, and their names differ or repeat")
    rows = [[place[theirs[point]] for point in row] for row in right.rows]
    return right._replace(rows=rows, point_names=ours)


def _chosen(members: Members | None, names: Sequence[str], what: str) -> Sequence[int]:
    return range(len(names)) if members is None else resolve(members, names, len(names), what)


def _names(names: Names, count: int) -> Sequence[str]:
    return list(map(str, range(count))) if names is None else names


def _operands(sets: Sets) -> list[str]:
    """The names of the concepts, in brackets where they hold an operation themselves."""
    names = _names(sets.concept_names, len(sets.rows))
    return [f"({name})" if set(name) & set("∩∪\\×∧∨≥?") else name for name in names]


def _by_side(first: Iterable[str], second: Iterable[str]) -> list[str]:
    return [f"{side}:{name}" for side, names in enumerate((first, second), 1) for name in names]


def _masks(sets: Sets) -> list[int]:
    return [sum(1 << point for point in row) for row in sets.rows]


def _rows_of(masks: Collection[int], points: int) -> list[list[int]]:
    return [np.flatnonzero(row).tolist() for row in unpacked(masks, points)]
