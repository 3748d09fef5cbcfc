"""VC dimension: a shattered set from below, an enumeration from above."""

from collections.abc import Callable

from .fields import array, indices, integer, record, require
from .orbits import Move, by_orbit, fixing
from .rules import Rules
from .table import Table, bitset, heavy

Symmetry = list[tuple[int, int, int]]  # a point, its image, and whether its labels are flipped


class VcRules(Rules):
    """The *VC dimension* (`vc`) is the most points on which the concepts show every pattern."""

    title = "VC dimension"

    def size_bound(self) -> int:
        return len(self.table.concepts).bit_length() - 1

    def witness_size(self, witness: object) -> int:
        (listed,) = record(witness, "a shattered set", "points")
        points = indices(listed, "the shattered set", self.table.points)
        require(len(points) <= self.size_bound(), "the concepts are too few to show every pattern")
        count = count_patterns(self.table, points)
        require(count == 1 << len(points), "the concepts do not show every pattern")
        return len(points)

    def by_enumeration(self, upper: int) -> None:
        self.by_symmetric_enumeration(upper, [])

    def by_symmetric_enumeration(self, upper: int, symmetries: object) -> None:
        """The checker tries all sets itself, up to these symmetries."""
        moves = [self._read_symmetry(each) for each in array(symmetries, "the symmetries")]
        found = upper < self.size_bound() and shatters(self.table, upper + 1, moves, self.tick)
        require(not found, f"a set of {upper + 1} points is shattered")

    def _read_symmetry(self, listed: object) -> Symmetry:
        triples = [array(triple, "a symmetry's pair", 3) for triple in array(listed, "a symmetry")]
        moved, images = (
            indices([triple[i] for triple in triples], "a symmetry's points", self.table.points)
            for i in (0, 1)
        )
        require(set(moved) == set(images), "a symmetry must permute its points")
        return [(x, y, integer(flip, "a flip", 2)) for x, y, flip in triples]


@heavy
def count_patterns(table: Table, points: list[int]) -> int:
    patterns = [0] * len(table.rows)
    for place, point in enumerate(points):
        for row in table.columns[point]:
            patterns[row] |= 1 << place
    return len(set(patterns))


@heavy
def shatters(table: Table, size: int, symmetries: list[Symmetry], tick: Callable[[], None]) -> bool:
    return _Enumeration(table, tick).shatters(size, symmetries)


class _Enumeration:
    def __init__(self, table: Table, tick: Callable[[], None]) -> None:
        self.table, self.tick = table, tick
        self.columns: dict[int, int] = {}  # the first of each group of equal or opposite ones

    def shatters(self, size: int, symmetries: list[Symmetry]) -> bool:
        rows = len(self.table.rows)
        concepts = bitset(self.table.concepts, rows)
        seen = {0}
        for point, ones in enumerate(self.table.columns):
            if symmetries or len(ones) >> (size - 1):
                self.tick()
                column = bitset(ones, rows) & concepts
                if (kind := min(column, column ^ concepts)) not in seen:
                    seen.add(kind)
                    self.columns[point] = column
        moves = [self._checked(symmetry) for symmetry in symmetries]
        points = sorted(self.columns, key=lambda point: -self.columns[point].bit_count())
        return self._extends([concepts], points, size, moves)

    def _checked(self, symmetry: Symmetry) -> Move:
        """Its permutation, if on the distinct points it sends each concept to a concept."""
        move = {x: y for x, y, _ in symmetry}
        require(move.keys() <= self.columns.keys(), "a symmetry has a constant or repeated point")
        move = {point: move.get(point, point) for point in self.columns}
        flips = sum(flip << y for _, y, flip in symmetry)
        patterns, images = set(), set()
        for row in self.table.rows:
            self.tick()
            patterns.add(sum(1 << x for x in row if x in move))
            images.add(sum(1 << move[x] for x in row if x in move) ^ flips)
        require(images == patterns, "a symmetry sends a concept to none")
        return move

    def _extends(self, cells: list[int], points: list[int], more: int, moves: list[Move]) -> bool:
        """Whether some `more` of the points show every pattern within each cell of concepts.

        If they do, a symmetry moves them so that they have the last point of the last orbit that
        they meet. So only those points are tried.
        """
        if more == 0:
            return True
        self.tick()
        need, columns = 1 << (more - 1), self.columns  # so many patterns on either side of each
        for cell in sorted(cells, key=int.bit_count):
            most = cell.bit_count() - need
            points = [x for x in points if need <= (cell & columns[x]).bit_count() <= most]
            if len(points) < more:
                return False
        earlier: list[int] = []
        for *others, point in by_orbit(points, moves) if moves else zip(points):
            earlier += others
            if len(earlier) >= more - 1:
                halves = [
                    cell & side for cell in cells for side in (columns[point], ~columns[point])
                ]
                if self._extends(halves, earlier, more - 1, moves and fixing(point, moves)):
                    return True
            earlier.append(point)
        return False


RULES = VcRules
