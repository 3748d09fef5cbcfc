"""Half-graphs, seen as sequences of concepts and points in turn, in which each concept holds
exactly the points before it. Side 0 is the concepts, side 1 the points, and a line is either."""

from collections.abc import Callable, Sequence
from functools import cached_property

from .table import Table, bitset, heavy

Rectangle = Sequence[Sequence[int]]  # the concepts, then the points
MAX_CELLS, MAX_ENUMERATED = 1 << 31, 401


def end_of(first: int, length: int, at_back: int) -> tuple[int, bool, int]:
    """The side of the line at this end, its label with all of the other side, and the first
    side of the rest. A point at the front is in every concept, and so on."""
    side = (first + length - 1) % 2 if at_back else first
    return side, side != at_back, first if at_back else 1 - first


class Sequences:
    def __init__(self, table: Table, tick: Callable[[], None]) -> None:
        self.table, self.tick = table, tick
        self.sizes = (len(table.rows), table.points)
        self.whole: Rectangle = [range(size) for size in self.sizes]

    @cached_property
    def bits(self) -> tuple[list[int], list[int]]:
        rows = [bitset(row, self.sizes[1]) for row in self.table.rows]
        self.tick()
        return rows, [bitset(column, self.sizes[0]) for column in self.table.columns]

    def left_by(
        self, rectangle: Rectangle, side: int, lines: Sequence[int], label: bool
    ) -> Rectangle:
        """Keep the lines of the other side that have the label with one of these."""
        union, rest = 0, list(rectangle)
        for line in lines:
            union |= self.bits[side][line] if label else ~self.bits[side][line]
        rest[1 - side] = [i for i in rectangle[1 - side] if union >> i & 1]
        return rest

    def patterns(self, side: int, lines: Sequence[int], across: Sequence[int]) -> dict[int, int]:
        """The distinct patterns that `lines` show on `across`, each with its first line."""
        mask, bits = bitset(across, self.sizes[1 - side]), self.bits[side]
        return {bits[line] & mask: line for line in reversed(lines)}

    def without_twins(self, rectangle: Rectangle) -> Rectangle:
        """A sequence never uses two equal lines, and can use any one of them."""
        self.tick()
        return [sorted(self.patterns(s, rectangle[s], rectangle[1 - s]).values()) for s in (0, 1)]

    def degrees_allow(self, rectangle: Rectangle, first: int, length: int) -> bool:
        if min(map(len, rectangle)) < length // 2:
            return False
        kept = self.without_twins(rectangle)
        masks = [bitset(kept[side], self.sizes[side]) for side in (0, 1)]
        ones = [[(self.bits[s][i] & masks[1 - s]).bit_count() for i in kept[s]] for s in (0, 1)]
        return staircase_fits(ones, first, length)

    def exists(
        self, rectangle: Rectangle, first: int, length: int, side: int, distinct: bool = False
    ) -> bool:
        """Try all lists of lines of one side: points from the front, or concepts from the back.

        Each place passed on the other side has a pool of the lines that fit it, and `ahead`
        holds the lines with ones on all the chosen. A line is a pair: its ones and its zeros.
        With `distinct`, the line of its own number is neither.
        """
        if any(len(rectangle[s]) < (length + (s == first)) // 2 for s in (0, 1)):
            return False
        last = (first + length + 1) % 2
        start, finish = (first, last) if side else (last, first)

        def extends(
            lines: list[tuple[int, int]], pools: list[int], ahead: int, more: int, opens: bool
        ) -> bool:
            if more == 0:
                return True
            self.tick()
            pools = [*pools, ahead] if opens else pools
            for pool in pools:
                lines = [line for line in lines if pool & line[1]]
            need = more - (finish == side)  # ones in `ahead` for the next line; one fewer after it
            counts = [(ones & ahead).bit_count() for ones, _ in lines]
            top = sorted(counts, reverse=True)[:more]
            if len(top) < more or any(count < need - i for i, count in enumerate(top)):
                return False
            return any(
                extends(lines, [pool & zeros for pool in pools], ahead & ones, more - 1, True)
                for (ones, zeros), count in zip(lines, counts, strict=True)
                if count >= need
            )

        everything = bitset(rectangle[1 - side], self.sizes[1 - side])
        lines = set()
        for line in rectangle[side]:
            others, ones = everything & ~(distinct << line), self.bits[side][line]
            lines.add((others & ones, others & ~ones))
        return extends(list(lines), [], everything, (length + (side == first)) // 2, start != side)


@heavy
def has_sequence(
    table: Table, first: int, length: int, side: int, distinct: bool, tick: Callable[[], None]
) -> bool:
    matrix = Sequences(table, tick)
    return matrix.exists(matrix.whole, first, length, side, distinct)


def staircase_fits(ones: list[list[int]], first: int, length: int) -> bool:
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
