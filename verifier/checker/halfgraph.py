"""Half-graphs, seen as sequences of concepts and points in turn, in which each concept holds
exactly the points before it. Side 0 is the concepts and side 1 the points."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from .chains import longest_chain
from .fields import RejectedError, array, indices, integer, record, require, shown
from .rules import Rules
from .table import bitset

# Convention -> the side of the first element, and how many more concepts than points.
_CONVENTIONS = {"lt": (0, 0), "le": (1, 0), "chain": (0, 1)}
_MAX_STEPS, _MAX_CELLS, _MAX_POINTS = 400, 1 << 28, 1 << 14  # for chains of intersections
Rectangle = Sequence[Sequence[int]]  # the concepts, then the points


class HalfgraphRules(Rules):
    def read_parameters(self, parameters: object) -> None:
        (convention,) = record(parameters, "the parameters", "convention")
        known = type(convention) is str and convention in _CONVENTIONS
        require(known, f"the convention {shown(convention)} is unknown")
        self.first, self.extra = _CONVENTIONS[convention]
        self.sizes = (len(self.table.rows), self.table.points)

    def size_bound(self) -> int:
        return min(len(self.table.concepts) - self.extra, self.table.points)

    def witness_size(self, witness: object) -> int:
        points, concepts = record(witness, "a half-graph", "points", "concepts")
        chosen = set(indices(points, "the half-graph's points", self.table.points))
        indices(concepts, "the half-graph's concepts", len(self.table.rows))
        require(
            len(concepts) == len(points) + self.extra,
            "the numbers of concepts and points do not match",
        )
        for before, row in enumerate(concepts, self.first):
            if chosen.intersection(self.table.rows[row]) != set(points[:before]):
                raise RejectedError(
                    f"concept {row} does not hold exactly the first {before} points"
                )
        return len(points)

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        length = 2 * (upper + 1) + self.extra
        if kind == "degrees":
            record(evidence, "the evidence", "kind")
            ones = [
                [len(line) for line in lines] for lines in (self.table.rows, self.table.columns)
            ]
            require(not _staircase_fits(ones, self.first, length), "the degrees allow a larger one")
        elif kind == "rank":
            # Size k holds a triangular submatrix of size k, or k - 1 in the strict convention.
            record(evidence, "the evidence", "kind")
            require(
                self._rank() + (self.first == self.extra == 0) <= upper,
                "the rank allows a larger one",
            )
        elif kind == "intersections":
            record(evidence, "the evidence", "kind")
            self._check_intersections(upper)
        elif kind == "enumeration":
            side = integer(record(evidence, "the evidence", "kind", "side")[1], "the side", 2)
            require(not self._exists(side, upper + 1), f"there is one of size {upper + 1}")
        elif kind == "rectangles":
            self._check_rectangles(record(evidence, "the evidence", "kind", "nodes")[1], length)
        else:
            super().check_upper(kind, evidence, upper)

    def _check_intersections(self, upper: int) -> None:
        """Each point of a half-graph is missing from the concept before it, so it is a step of a
        chain. In `le` the first has no such concept, and in `lt` the last may leave none."""
        table, (rows, points) = self.table, self.sizes
        require(rows * points <= _MAX_CELLS and points <= _MAX_POINTS, "the matrix is too large")
        free = self.first == 1 and any(len(column) == rows for column in table.columns)
        most, may_end_empty = min(upper - free, _MAX_STEPS), self.first == self.extra == 0
        if table.stand_in:
            steps = table.stand_in.longest_chain(may_end_empty, most, self.tick)
        else:
            steps = longest_chain(table, may_end_empty, most, self.tick)
        require(steps <= most, f"a chain of intersections has more than {most} steps")

    def _exists(self, side: int, size: int) -> bool:
        """Try all lists of lines of one side: points from the front, or concepts from the back.

        Each place passed on the other side has a pool of the lines that fit it, and `ahead`
        holds the lines with ones on all the chosen.
        """
        last = (self.first + self.extra + 1) % 2
        start, finish = (self.first, last) if side else (last, self.first)

        def extends(lines: list[int], pools: list[int], ahead: int, more: int, opens: bool) -> bool:
            if more == 0:
                return True
            self.tick()
            pools = [*pools, ahead] if opens else pools
            for pool in pools:
                lines = [line for line in lines if pool & ~line]
            need = more - (finish == side)  # ones in `ahead` for the next line; one fewer after it
            ones = [(line & ahead).bit_count() for line in lines]
            top = sorted(ones, reverse=True)[:more]
            if len(top) < more or any(count < need - i for i, count in enumerate(top)):
                return False
            return any(
                extends(lines, [pool & ~line for pool in pools], ahead & line, more - 1, True)
                for line, count in zip(lines, ones, strict=True)
                if count >= need
            )

        require(size <= 200, "an enumeration cannot go beyond size 200")
        everything = (1 << self.sizes[1 - side]) - 1
        count = size + (self.extra if side == 0 else 0)
        return extends(list(set(self._bits[side])), [], everything, count, start != side)

    def _check_rectangles(self, listed: object, length: int) -> None:
        """Each node claims that its rectangle holds no sequence of its length and first side.

        It tries every line at one end. What must then hold the rest of the sequence is either
        too poor in degrees, or is covered by a node that claims as much for a length no greater.
        """
        nodes = [self._node(node) for node in array(listed, "the nodes")]

        def rule_out(rectangle: Rectangle, first: int, length: int, child: int | None) -> None:
            self.tick()
            if child is None:
                possible = self._degrees_allow(rectangle, first, length)
                require(not possible, f"a rectangle with room for {length} elements has no case")
            else:
                stated, its_first, its_length, _, _ = nodes[
                    integer(child, "a case's node", len(nodes))
                ]
                require(
                    its_first == first and its_length <= length, f"node {child} claims too little"
                )
                require(self._covers(stated, rectangle), f"node {child} does not cover its case")

        rule_out([range(size) for size in self.sizes], self.first, length, 0 if nodes else None)
        for rectangle, first, length, at_back, cases in nodes:
            side = (first + length - 1) % 2 if at_back else first
            label = side != at_back  # a point at the front is in every concept, and so on
            for line in rectangle[side]:
                rest = list(rectangle)
                bits = self._bits[side][line]
                rest[1 - side] = [i for i in rectangle[1 - side] if (bits >> i & 1) == label]
                rule_out(rest, first if at_back else 1 - first, length - 1, cases.get(line))

    def _node(self, node: object) -> tuple[Rectangle, int, int, int, dict[int, int]]:
        concepts, points, first, length, at_back, cases = array(node, "a node", 6)
        require(integer(length, "a node's length") >= 1, "a node's length must be positive")
        rectangle = [
            indices(concepts, "a node's concepts", self.sizes[0]),
            indices(points, "a node's points", self.sizes[1]),
        ]
        pairs = [array(case, "a case", 2) for case in array(cases, "a node's cases")]
        children = {
            integer(line, "a case's line"): integer(child, "a case's node") for line, child in pairs
        }
        return (
            rectangle,
            integer(first, "a node's first side", 2),
            length,
            integer(at_back, "a node's end", 2),
            children,
        )

    def _patterns(self, side: int, lines: Sequence[int], across: Sequence[int]) -> dict[int, int]:
        """The distinct patterns that `lines` show on `across`, each with a line that shows it."""
        mask, bits = bitset(across, self.sizes[1 - side]), self._bits[side]
        return {bits[line] & mask: line for line in lines}

    def _covers(self, stated: Rectangle, needed: Rectangle) -> bool:
        """Whether a sequence in `needed` can move into `stated`: concepts first, then points."""
        return all(
            self._patterns(side, needed[side], across).keys()
            <= self._patterns(side, stated[side], across).keys()
            for side, across in ((0, needed[1]), (1, stated[0]))
        )

    def _degrees_allow(self, rectangle: Rectangle, first: int, length: int) -> bool:
        """A sequence never uses two equal lines, so they count once."""
        if min(map(len, rectangle)) < length // 2:
            return False
        patterns = [self._patterns(side, rectangle[side], rectangle[1 - side]) for side in (0, 1)]
        kept = [bitset(patterns[side].values(), self.sizes[side]) for side in (0, 1)]
        ones = [
            [(pattern & kept[1 - side]).bit_count() for pattern in patterns[side]]
            for side in (0, 1)
        ]
        return _staircase_fits(ones, first, length)

    def _rank(self) -> int:
        """Over the field of two elements."""
        basis: dict[int, int] = {}
        for row in self._bits[0]:
            self.tick()
            while row.bit_length() in basis:
                row ^= basis[row.bit_length()]
            if row:
                basis[row.bit_length()] = row
        return len(basis)

    @cached_property
    def _bits(self) -> tuple[list[int], list[int]]:
        rows = [bitset(row, self.sizes[1]) for row in self.table.rows]
        self.tick()
        return rows, [bitset(column, self.sizes[0]) for column in self.table.columns]


def _staircase_fits(ones: list[list[int]], first: int, length: int) -> bool:
    """Whether each element can have a line of its own with the ones and zeros that it needs.

    `ones` has the number of ones in each line of each side. Giving each element, from the
    fewest ones up, the sparsest line that has enough leaves the most zeros, so loses nothing.
    """
    if length > len(ones[0]) + len(ones[1]):
        return False
    for side in (0, 1):
        places = range(side != first, length, 2)
        others = length - len(places)
        lines = iter(sorted(ones[side]))
        for need in sorted((p + 1) // 2 if side == 0 else (length - p) // 2 for p in places):
            count = next((count for count in lines if count >= need), None)
            if count is None or len(ones[1 - side]) - count < others - need:
                return False
    return True
