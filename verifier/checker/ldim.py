"""Littlestone dimension: a shattered tree from below, a learner's strategy from above."""

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

from .fields import RejectedError, array, integer, record, require
from .rules import Rules
from .table import bitset

Rows = Callable[[int], Sequence[int]]


class LdimRules(Rules):
    def size_bound(self) -> int:
        # The leaves of a tree are distinct concepts.
        return len(self.table.concepts).bit_length() - 1

    def witness_size(self, witness: object) -> int:
        return self._depth(witness, [])

    def _depth(self, tree: object, path: list[tuple[int, bool]]) -> int:
        if type(tree) is dict and "concept" in tree:
            (leaf,) = record(tree, "a leaf", "concept")
            row = integer(leaf, "a leaf's concept", len(self.table.rows))
            for point, label in path:
                if self.table.entry(row, point) != label:
                    raise RejectedError(f"concept {row} does not follow its path at point {point}")
            return 0
        point, zero, one = record(tree, "a tree node", "point", "0", "1")
        integer(point, "a tree node's point", self.table.points)
        require(2 << len(path) <= len(self.table.rows), "the tree is too deep for so few rows")
        depth = self._depth(zero, [*path, (point, False)])
        require(depth == self._depth(one, [*path, (point, True)]), "the tree is not complete")
        return depth + 1

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """Each node claims Ldim(V) <= bound, where V is all that earlier nodes send to it.

        The claim holds if every point has a side of Ldim < bound. A side with fewer than
        2^bound concepts is one; any other is sent to a node with a smaller bound.
        """
        if kind != "strategy":
            return super().check_upper(kind, evidence, upper)
        _, listed = record(evidence, "a strategy", "kind", "nodes")
        nodes = [array(node, "a strategy node", 2) for node in array(listed, "the nodes")]
        bounds = [integer(bound, "a node's bound", 64) for bound, _ in nodes]
        require(bool(nodes) and bounds[0] <= upper, f"the strategy does not start at {upper}")
        column = cache(lambda point: frozenset(self.table.columns[point]))
        rows_for = cache(self._trimmed_rows)
        spaces = {0: self.table.concepts}
        for number, (bound, cases) in enumerate(nodes):
            self.tick()
            require(number in spaces, f"no case leads to strategy node {number}")
            space = spaces.pop(number)
            unanswered = set(self._balanced_points(space, 1 << bound, rows_for))
            for case in array(cases, "a node's cases"):
                point, label, child = array(case, "a case", 3)
                integer(point, "a case's point", self.table.points)
                integer(label, "a case's label", 2)
                integer(child, "a case's node", len(nodes))
                if child <= number or bounds[child] >= bound:
                    raise RejectedError(
                        f"node {number} must lead to a later node with a smaller bound"
                    )
                side = space & column(point) if label else space - column(point)
                spaces.setdefault(child, set()).update(side)
                unanswered.discard(point)
                self.tick()
            if unanswered:
                raise RejectedError(
                    f"strategy node {number} has no case for point {min(unanswered)}"
                )
        return None

    def _balanced_points(
        self, space: set[int], need: int, rows_for: Callable[[int], Rows]
    ) -> Iterable[int]:
        """The points with `need` or more concepts of `space` on each side."""
        most = len(space) - need
        if most < need:
            return ()
        counts: Iterable[tuple[int, int]]
        if self._packed_rows:
            total = sum(map(self._packed_rows.__getitem__, space))
            width = self.table.points
            counts = enumerate(struct.unpack(f"<{width}I", total.to_bytes(4 * width, "little")))
        else:
            counts = Counter(chain.from_iterable(map(rows_for(need), space))).items()
        return [point for point, ones in counts if need <= ones <= most]

    def _trimmed_rows(self, need: int) -> Rows:
        """Rows without the points that have fewer than `need` ones in all, if that saves half."""
        rows, ones = self.table.rows, list(map(len, self.table.columns))
        if 2 * sum(count for count in ones if count >= need) > sum(ones):
            return rows.__getitem__
        return cache(lambda row: [point for point in rows[row] if ones[point] >= need])

    @cached_property
    def _packed_rows(self) -> list[int]:
        """Dense rows as integers with 32 bits per point, so that one sum counts every column."""
        rows, width = self.table.rows, self.table.points
        if 20 * sum(map(len, rows)) < len(rows) * width:
            return []
        return [bitset((32 * point for point in row), 32 * width) for row in rows]
