"""The matrix, as the checker sees it."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol


class StandIn(Protocol):
    """Another checker's version of the heavy rules, which must give the same verdicts."""

    def tree_depth(self, tree: object) -> int: ...

    def check_strategy(
        self, nodes: object, with_maps: bool, upper: int, tick: Callable[[], None]
    ) -> None: ...

    def count_patterns(self, points: Sequence[int]) -> int: ...

    def shatters(
        self, size: int, symmetries: list[list[tuple[int, int, int]]], tick: Callable[[], None]
    ) -> bool: ...

    def longest_chain(self, may_end_empty: bool, most: int, tick: Callable[[], None]) -> int: ...

    def check_ends(
        self, nodes: object, first: int, length: int, tick: Callable[[], None]
    ) -> None: ...

    def has_sequence(
        self, first: int, length: int, side: int, distinct: bool, tick: Callable[[], None]
    ) -> bool: ...

    def has_biclique(
        self, label: int, concepts: int, points: int, tick: Callable[[], None]
    ) -> bool: ...

    def has_star(self, size: int, tick: Callable[[], None]) -> bool: ...

    def first_taught(
        self, targets: list[int], rivals: list[int], count: int, tick: Callable[[], None]
    ) -> int | None: ...

    def regular_parts(
        self, parts: list[list[int]], budgets: list[int], dense: list[Any], tick: Callable[[], None]
    ) -> int:
        """How many of the first parts pass. The reference says what is wrong with the next."""


class Table:
    def __init__(self, rows: Sequence[tuple[int, ...]], points: int) -> None:
        """Each row is the strictly increasing tuple of the points that it holds."""
        self.rows = rows
        self.points = points

    @property
    def stand_in(self) -> StandIn | None:
        """A subclass from outside may bring one. With this class, only this package runs."""
        return None

    def entry(self, row: int, point: int) -> bool:
        position = bisect_left(self.rows[row], point)
        return self.rows[row][position : position + 1] == (point,)

    @cached_property
    def columns(self) -> Sequence[tuple[int, ...]]:
        columns: list[list[int]] = [[] for _ in range(self.points)]
        for number, row in enumerate(self.rows):
            for point in row:
                columns[point].append(number)
        return [tuple(column) for column in columns]

    @cached_property
    def concepts(self) -> Collection[int]:
        """One row from each group of equal rows."""
        return set({row: number for number, row in enumerate(self.rows)}.values())

    def is_symmetric(self) -> bool:
        return list(self.rows) == list(self.columns)

    def transposed(self) -> "Table":
        return Table(self.columns, len(self.rows))

    def fingerprint(self) -> dict[str, int | str]:
        digest = hashlib.sha256(f"{len(self.rows)} {self.points}\n".encode())
        for row in self.rows:
            digest.update((" ".join(map(str, row)) + "\n").encode())
        return {"rows": len(self.rows), "points": self.points, "sha256": digest.hexdigest()}


def bitset(members: Iterable[int], universe: int) -> int:
    """The integer whose bits at `members` are 1."""
    data = bytearray(universe // 8 + 1)
    for member in members:
        data[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(data, "little")
