"""The matrix, as the checker sees it."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])


class Table:
    flags: dict[str, Any] = {}  # a class that is not 0/1 has some

    def __init__(self, rows: Sequence[tuple[int, ...]], points: int) -> None:
        """Each row is the strictly increasing tuple of the points that it holds."""
        self.rows = rows
        self.points = points

    def version_of(self, rule: Rule) -> Rule:
        """A subclass from outside may bring a faster version of a `heavy` rule, which must give the
        same verdicts. With this class, only this package runs."""
        return rule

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

    def text(self) -> bytes:
        """What the digest covers."""
        lines = [(len(self.rows), self.points), *self.rows]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines).encode()

    def fingerprint(self) -> dict[str, int | str]:
        digest = hashlib.sha256(self.text())
        return {"rows": len(self.rows), "points": self.points, "sha256": digest.hexdigest()}


def heavy(rule: Rule) -> Rule:
    """Marks a function whose first argument is the table."""
    return cast(Rule, wraps(rule)(lambda table, *rest: table.version_of(rule)(table, *rest)))


def bitset(members: Iterable[int], universe: int) -> int:
    """The integer whose bits at `members` are 1."""
    data = bytearray(universe // 8 + 1)
    for member in members:
        data[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(data, "little")
