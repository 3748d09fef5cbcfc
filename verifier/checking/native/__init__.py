"""The native checker: the reference checker, with its heavy steps done by C++ on compact arrays.

It is trusted as the reference is, so it shares no code with the kernel.
"""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from inspect import unwrap
from itertools import islice, pairwise
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier import _native_checker as native
from verifier.checking.reference import RejectedError, Table, regularity, sequences
from verifier.checking.reference.table import Rule
from verifier.runtime.jobs.machine import cores


class Lines(Sequence[tuple[int, ...]]):
    """Rows or columns laid end to end. Each becomes a tuple only while it is looked at."""

    def __init__(self, starts: NDArray[np.int64], items: NDArray[np.int32]) -> None:
        self.starts, self.items = self.arrays = starts, items

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, line: Any) -> Any:
        line = range(len(self))[line]
        return tuple(self.items.data[self.starts[line] : self.starts[line + 1]])

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        items = self.items.data
        return (tuple(items[start:stop]) for start, stop in pairwise(self.starts.data))


@dataclass(frozen=True, eq=False)
class Packed:
    """A long list of a certificate, kept as one array."""

    numbers: NDArray[np.int32]

    def __iter__(self) -> Iterator[list[Any]]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class PackedNodes(Packed):
    """The nodes of a strategy as one array: their numbers in order, each list led by its length.

    Here a node has a list of maps, even if its kind of evidence has none.
    """

    with_maps: bool
    threads: int = 1  # that their check may use

    def __iter__(self) -> Iterator[list[Any]]:
        numbers = iter(self.numbers.data)
        threes = map(list, zip(numbers, numbers, numbers, strict=False))

        def triples() -> list[list[int]]:
            return list(islice(threes, next(numbers)))

        for bound in numbers:
            cases = triples()
            maps = [[next(numbers), next(numbers), triples()] for _ in range(next(numbers))]
            yield [bound, cases, maps] if self.with_maps else [bound, cases]


class PackedEnds(Packed):
    """The same for the nodes of `ends`."""

    def __iter__(self) -> Iterator[list[Any]]:
        numbers = iter(self.numbers.data)

        def lists() -> list[list[int]]:
            return [list(islice(numbers, next(numbers))) for _ in range(next(numbers))]

        return ([length, next(numbers), next(numbers), lists(), lists()] for length in numbers)


class NativeTable(Table):
    rows: Lines

    def __init__(self, starts: NDArray[np.int64], items: NDArray[np.int32], points: int) -> None:
        super().__init__(Lines(starts, items), points)

    def version_of(self, rule: Rule) -> Rule:
        """Its own is the method of the same name."""
        return getattr(NativeTable, rule.__name__, rule)

    def entry(self, row: int, point: int) -> bool:
        held = self.rows.items[self.rows.starts[row] : self.rows.starts[row + 1]]
        return point in held[held.searchsorted(point) :][:1].data

    @cached_property
    def columns(self) -> Lines:
        return Lines(*native.transposed(self.rows.arrays, self.points))

    @cached_property
    def firsts(self) -> NDArray[np.int32]:
        """The first of each group of equal rows."""
        return native.distinct(self.rows.arrays)

    @property
    def concepts(self) -> Collection[int]:
        return self.firsts.data

    def is_symmetric(self) -> bool:
        rows, columns = self.rows, self.columns
        return np.array_equal(rows.starts, columns.starts) and np.array_equal(
            rows.items, columns.items
        )

    def transposed(self) -> "NativeTable":
        return NativeTable(*self.columns.arrays, len(self.rows))

    def fingerprint(self) -> dict[str, int | str]:
        digest = hashlib.sha256(f"{len(self.rows)} {self.points}\n".encode())
        native.write_text(self.rows.arrays, digest.update)
        return {"rows": len(self.rows), "points": self.points, "sha256": digest.hexdigest()}

    def count_patterns(self, points: Sequence[int]) -> int:
        starts, rows = self.columns.arrays
        patterns = np.zeros(len(self.rows), dtype=np.int64)
        for place, point in enumerate(points):
            patterns[rows[starts[point] : starts[point + 1]]] |= 1 << place
        return int(np.count_nonzero(np.bincount(patterns)))

    def shatters(
        self, size: int, symmetries: list[list[tuple[int, int, int]]], tick: Callable[[], None]
    ) -> bool:
        with _rejections():
            return native.shatters(
                self.rows.arrays, self.columns.arrays, self.firsts, size, symmetries, tick
            )

    def longest_chain(self, may_end_empty: bool, most: int, tick: Callable[[], None]) -> int:
        return native.longest_chain(
            self.rows.arrays, self.points, self.firsts, may_end_empty, most, tick
        )

    def check_ends(self, nodes: object, first: int, length: int, tick: Callable[[], None]) -> None:
        with _rejections():
            packed = nodes.numbers if type(nodes) is PackedEnds else native.pack_ends(nodes)
            native.check_ends(self.rows.arrays, self.columns.arrays, packed, first, length, tick)

    def has_sequence(
        self, first: int, length: int, side: int, distinct: bool, tick: Callable[[], None]
    ) -> bool:
        if len(self.rows) * self.points > sequences.MAX_CELLS:
            return bool(unwrap(sequences.has_sequence)(self, first, length, side, distinct, tick))
        return native.has_sequence(
            self.rows.arrays, self.columns.arrays, first, length, side, distinct, tick
        )

    def has_biclique(
        self, label: int, concepts: int, points: int, tick: Callable[[], None]
    ) -> bool:
        return native.has_biclique(
            self.rows.arrays, self.columns.arrays, label, concepts, points, tick
        )

    def has_star(self, size: int, tick: Callable[[], None]) -> bool:
        return native.has_star(self.rows.arrays, self.columns.arrays, self.firsts, size, tick)

    def first_taught(
        self, targets: list[int], rivals: list[int], count: int, tick: Callable[[], None]
    ) -> int | None:
        found = native.first_taught(self.rows.arrays, self.points, targets, rivals, count, tick)
        return None if found < 0 else found

    def check_pairs(
        self,
        parts: list[list[int]],
        dense: list[Any],
        epsilon: Fraction,
        asked: range,
        tick: Callable[[], None],
    ) -> None:
        """The reference says what is wrong with the first part that does not pass."""
        budgets = [ceil(epsilon * len(part)) - 1 for part in parts]
        passed = native.regular_parts(self.columns.arrays, parts, budgets, dense, tick)
        if passed < len(parts):
            unwrap(regularity.check_pairs)(self, parts, dense, epsilon, asked[passed:], tick)

    def tree_depth(self, tree: object) -> int:
        with _rejections():
            return native.tree_depth(self.rows.arrays, self.points, tree)

    def check_strategy(
        self, nodes: object, with_maps: bool, upper: int, tick: Callable[[], None]
    ) -> None:
        with _rejections():
            if type(nodes) is not PackedNodes:
                nodes = PackedNodes(native.pack(nodes, with_maps), with_maps, cores())
            matrix = self.rows.arrays, self.columns.arrays, self.firsts
            native.check_strategy(*matrix, nodes.numbers, with_maps, upper, nodes.threads, tick)


@contextmanager
def _rejections() -> Iterator[None]:
    try:
        yield
    except native.RejectedError as error:
        raise RejectedError(str(error)) from None
