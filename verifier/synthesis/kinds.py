"""What differs between searching among matrices and among graphs."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from verifier.families import FAMILIES, build_family
from verifier.formats.writers import WRITERS
from verifier.model.concept_class import from_dense
from verifier.model.labelled import flags_of
from verifier.runtime.errors import InputError
from verifier.theorems.small_classes import Matrix, all_classes, random_class, shrink

_RANDOM_CLASSES = 200
_RANDOM_SIDE = 12
_MAX_CELLS = 1 << 13
_MAX_SHORTER_SIDE = 32
_SECOND_ARGUMENTS = (2, 3)


class Matrices:
    name = "matrix"
    words = ("class", "point", "concept")
    least = 1  # of what is counted besides the points
    default_points = 5
    listed_points = 4  # up to here, all of them can be measured

    def most(self, points: int) -> int:
        return 1 << points

    def size(self, matrix: Matrix) -> tuple[int, int]:
        return len(matrix[0]), len(matrix)

    def includes(self, matrix: Matrix) -> bool:
        return True

    def built(self, points: int, parts: Iterable[tuple[int, ...]]) -> Matrix:
        return [[int(x in row) for x in range(points)] for row in parts]

    def all_on(self, points: int) -> Iterable[Matrix]:
        """Up to renaming the points."""
        return all_classes(points)

    def shown(self, matrix: Matrix | None) -> tuple[Matrix | None, str | None]:
        """As a result has it, and its graph6."""
        return matrix, None

    def notes(self, matrix: Matrix | None) -> list[str]:
        return []

    def shrunk(self, matrix: Matrix, shows: Callable[[Matrix], bool]) -> Matrix | None:
        distinct = [list(row) for row in dict.fromkeys(map(tuple, matrix))]
        return shrink(distinct, shows) if shows(distinct) else None

    def candidates(self, max_points: int, most: int, seed: int) -> Iterator[Matrix]:
        """The small members of the built-in families, and then random classes."""
        yield from _members()
        rng = random.Random(seed)
        for _ in range(_RANDOM_CLASSES):
            yield random_class(rng, min(most, 4 * _RANDOM_SIDE), min(max_points, _RANDOM_SIDE))


@dataclass(frozen=True)
class Graphs(Matrices):
    """A graph is the matrix of its neighbourhoods. Twins matter, so equal rows stay."""

    closed: bool
    words = ("graph", "vertex", "edge")
    least = 0
    default_points = listed_points = 7

    @property
    def name(self) -> str:  # type: ignore[override]
        return "closed-graph" if self.closed else "graph"

    def most(self, points: int) -> int:
        return points * (points - 1) // 2

    def size(self, matrix: Matrix) -> tuple[int, int]:
        return len(matrix), len(edges_of(matrix))

    def includes(self, matrix: Matrix) -> bool:
        return len(matrix) == len(matrix[0]) and matrix == self.built(len(matrix), edges_of(matrix))

    def shown(self, matrix: Matrix | None) -> tuple[Matrix | None, str | None]:
        if matrix is None:
            return None, None
        simple = [[cell * (u != v) for v, cell in enumerate(row)] for u, row in enumerate(matrix)]
        return simple, WRITERS["graph6"](from_dense(simple)).decode().strip()

    def notes(self, matrix: Matrix | None) -> list[str]:
        note = "this is the adjacency matrix; the values are those with --closed"
        return [note] if self.closed and matrix else []

    def shrunk(self, matrix: Matrix, shows: Callable[[Matrix], bool]) -> Matrix | None:
        if not (self.includes(matrix) and shows(matrix)):
            return None
        while smaller := next(filter(shows, self._less_one(matrix)), None):
            matrix = smaller
        return matrix

    def candidates(self, max_points: int, most: int, seed: int) -> Iterator[Matrix]:
        for member in _members():
            if len(member) == len(member[0]):
                yield self.built(len(member), edges_of(member))
        rng = random.Random(seed)
        for _ in range(_RANDOM_CLASSES):
            order, density = rng.randint(1, min(max_points, _RANDOM_SIDE)), rng.uniform(0.1, 0.9)
            yield self.built(
                order, {e for e in combinations(range(order), 2) if rng.random() < density}
            )

    def _less_one(self, matrix: Matrix) -> Iterator[Matrix]:
        for v in range(len(matrix) if len(matrix) > 1 else 0):
            yield [row[:v] + row[v + 1 :] for row in matrix[:v] + matrix[v + 1 :]]
        edges = edges_of(matrix)
        yield from (self.built(len(matrix), edges - {edge}) for edge in sorted(edges))

    def built(self, points: int, parts: Iterable[tuple[int, ...]]) -> Matrix:
        edges = {tuple(sorted(edge)) for edge in parts}
        return [
            [int(self.closed if u == v else (min(u, v), max(u, v)) in edges) for v in range(points)]
            for u in range(points)
        ]

    def all_on(self, points: int) -> Iterable[Matrix]:
        from networkx import graph_atlas_g

        return (self.built(points, each.edges) for each in graph_atlas_g() if len(each) == points)


def edges_of(matrix: Matrix) -> set[tuple[int, int]]:
    return {(u, v) for u, v in combinations(range(len(matrix)), 2) if matrix[u][v]}


def _members() -> Iterator[Matrix]:
    """Each family, its dual and its complement, for as long as it stays small."""
    series = [(name, rest) for name in FAMILIES for rest in [(), *zip(_SECOND_ARGUMENTS)]]
    for size in range(2, _MAX_SHORTER_SIDE + 1):
        for name, rest in list(series):
            with suppress(InputError):  # it takes other arguments, or only a prime, say
                data = build_family(name, [size, *rest])
                if (
                    flags_of(data)
                    or data.rows * data.points > _MAX_CELLS
                    or min(data.rows, data.points) > _MAX_SHORTER_SIDE
                ):
                    series.remove((name, rest))
                    continue
                dense = data.to_array()
                yield from (variant.tolist() for variant in (dense, dense.T, 1 - dense))
