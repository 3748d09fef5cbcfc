"""Ways to make a class the solver's unknown.

Each offers a pattern variable for each pair of disjoint sets of points, given as bit masks:
"some concept is 0 on the first set and 1 on the second". Quantities are circuits over these.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations

from concept_encodings.cardinality import unary_sum
from concept_encodings.circuit import FALSE, TRUE, Circuit

Matrix = list[list[int]]
Edge = tuple[int, ...]


def members(mask: int) -> Iterator[int]:
    return (x for x in range(mask.bit_length()) if mask >> x & 1)


class UnknownClass(ABC):
    def __init__(self) -> None:
        self.circuit = Circuit()
        self._patterns: dict[tuple[int, int], int] = {}

    def shows(self, zeros: int, ones: int) -> int:
        if (zeros, ones) not in self._patterns:
            self._patterns[zeros, ones] = self._define(zeros, ones)
        return self._patterns[zeros, ones]

    def parts(self, some: int, others: int) -> int:
        """Some concept has one label on all of the first set, and the other on the second."""
        return self.circuit.any_of([self.shows(some, others), self.shows(others, some)])

    @abstractmethod
    def _define(self, zeros: int, ones: int) -> int: ...

    @abstractmethod
    def decode(self, true: set[int]) -> Matrix: ...


class OfOneSize(UnknownClass):
    """Any class of some kind on so many points."""

    points: int
    counted: list[int]  # the literals that make up its size, by which "smaller" is judged
    splitters: list[int]  # the literals on which a search is split into cubes

    @cached_property
    def more_concepts_than(self) -> list[int]:
        concepts = self.concepts()
        return unary_sum(self.circuit.model, concepts, len(concepts), forced=True, justified=True)

    @abstractmethod
    def concepts(self) -> list[int]:
        """Variables of which as many are true as there are distinct rows."""

    @abstractmethod
    def break_symmetry(self) -> None: ...

    def _no_less(self, pairs: Iterable[tuple[int, int]]) -> None:
        """The first literals of the pairs are lexicographically at least the second ones."""
        model, equal_so_far = self.circuit.model, TRUE
        for ours, theirs in pairs:
            still_equal = model.variable()
            model.clause(-equal_so_far, ours, -theirs)
            model.clause(-equal_so_far, ours, still_equal)
            model.clause(-equal_so_far, -theirs, still_equal)
            equal_so_far = still_equal


class SubsetOfCube(OfOneSize):
    """Any nonempty class on n points.

    Variables: present[r] for each of the 2^n possible rows. A pattern is shown if it is shown
    with its first free point 0 or with it 1.
    """

    def __init__(self, points: int) -> None:
        super().__init__()
        self.points = points
        self.present = [self.circuit.model.variable() for _ in range(1 << points)]
        self.circuit.model.clause(*self.present)
        self.counted, self.splitters = self.present, [self.present[row] for row in (0, -1, 1)]

    def _define(self, zeros: int, ones: int) -> int:
        fixed = zeros | ones
        free = ~fixed & (fixed + 1)
        if free >> self.points:
            return self.present[ones]
        return self.circuit.any_of([self.shows(zeros | free, ones), self.shows(zeros, ones | free)])

    def break_symmetry(self) -> None:
        """Renaming points changes no quantity, so `present` may be taken to be lexicographically
        greatest under each swap of neighbouring points. Flipping a column is no symmetry."""
        for x in range(self.points - 1):
            rows = (row for row in range(len(self.present)) if row >> x & 3 == 1)
            self._no_less((self.present[row], self.present[row ^ 3 << x]) for row in rows)

    def concepts(self) -> list[int]:
        return self.present

    def decode(self, true: set[int]) -> Matrix:
        rows = [row for row, variable in enumerate(self.present) if variable in true]
        return [[row >> x & 1 for x in range(self.points)] for row in rows]


class OfEntries(UnknownClass):
    """A matrix with a literal for each entry."""

    entries: list[list[int]]

    def _define(self, zeros: int, ones: int) -> int:
        signed = [(x, -1) for x in members(zeros)] + [(x, 1) for x in members(ones)]
        return self.circuit.any_of(
            self.circuit.all_of(sign * row[x] for x, sign in signed) for row in self.entries
        )

    def decode(self, true: set[int]) -> Matrix:
        return [[int(entry == TRUE or entry in true) for entry in row] for row in self.entries]


class UnknownGraph(OfEntries, OfOneSize):
    """The neighbourhoods of any simple graph on n vertices.

    Variables: one for each pair of vertices, true for an edge. Twins keep a row each.
    """

    def __init__(
        self, points: int, closed: bool = False, tied: Callable[[Edge], Edge] = lambda edge: edge
    ) -> None:
        """An edge has the variable of the one that it is `tied` to."""
        super().__init__()
        self.points = points
        pairs = {edge: tied(edge) for edge in combinations(range(points), 2)}
        variables = self.circuit.model.group(dict.fromkeys(pairs.values()))
        edges = {edge: variables[other] for edge, other in pairs.items()}
        self.entries = [
            [edges.get((min(u, v), max(u, v)), TRUE if closed else FALSE) for v in range(points)]
            for u in range(points)
        ]
        self.counted = list(edges.values())
        self.splitters = [edges[u, u + 1] for u in range(1, points - 1)][::-1]

    def break_symmetry(self) -> None:
        """Renaming vertices changes no quantity, so the edges, in their order, may be taken to be
        lexicographically greatest under each swap of two vertices. The first edge that such a
        swap changes is at the first other vertex that is joined to just one of the two."""
        for u, v in combinations(range(self.points), 2):
            others = (w for w in range(self.points) if w not in (u, v))
            self._no_less((self.entries[u][w], self.entries[v][w]) for w in others)

    def concepts(self) -> list[int]:
        circuit, firsts = self.circuit, []
        for u, row in enumerate(self.entries):
            is_first = circuit.all_of(
                circuit.any_of(circuit.differ(a, b) for a, b in zip(row, earlier, strict=True))
                for earlier in self.entries[:u]
            )
            firsts.append(circuit.model.variable())
            circuit.require(-circuit.differ(firsts[-1], is_first))
        return firsts


class TreeMatrix(OfEntries):
    """The 2^d leaves of a shattered tree against its 2^d - 1 nodes, in heap order.

    Variables: one for each entry off the leaf's path. Every class with Ldim >= d holds such a
    matrix, with repeated columns where a point recurs.
    """

    def __init__(self, depth: int) -> None:
        super().__init__()
        self.entries = []
        for leaf in range(1 << depth, 2 << depth):
            on_path = {leaf >> (up + 1): TRUE if leaf >> up & 1 else FALSE for up in range(depth)}
            self.entries.append(
                [
                    on_path.get(node) or self.circuit.model.variable()
                    for node in range(1, 1 << depth)
                ]
            )
