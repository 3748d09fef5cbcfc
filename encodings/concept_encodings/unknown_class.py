"""Two ways to make a class the solver's unknown.

Both offer a pattern variable for each pair of disjoint sets of points, given as bit masks:
"some concept is 0 on the first set and 1 on the second". Quantities are circuits over these.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

from concept_encodings.cardinality import unary_sum
from concept_encodings.circuit import FALSE, TRUE, Circuit

Matrix = list[list[int]]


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


class FewPoints(UnknownClass):
    """A class on so few points that each possible row can have a literal."""

    points: int
    present: list[int]
    counted: list[int]  # the literals that make up the size, by which "smaller" is judged
    splitters: list[int]  # the literals on which a search is split into cubes

    @cached_property
    def more_concepts_than(self) -> list[int]:
        return unary_sum(
            self.circuit.model, self.present, len(self.present), forced=True, justified=True
        )

    @abstractmethod
    def break_symmetry(self) -> None: ...


class SubsetOfCube(FewPoints):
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
        model = self.circuit.model
        for x in range(self.points - 1):
            equal_so_far = TRUE
            for row, ours in enumerate(self.present):
                if row >> x & 3 == 1:
                    theirs, still_equal = self.present[row ^ 3 << x], model.variable()
                    model.clause(-equal_so_far, ours, -theirs)
                    model.clause(-equal_so_far, ours, still_equal)
                    model.clause(-equal_so_far, -theirs, still_equal)
                    equal_so_far = still_equal

    def decode(self, true: set[int]) -> Matrix:
        rows = [row for row, variable in enumerate(self.present) if variable in true]
        return [[row >> x & 1 for x in range(self.points)] for row in rows]


class TreeMatrix(UnknownClass):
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

    def _define(self, zeros: int, ones: int) -> int:
        signed = [(x, -1) for x in members(zeros)] + [(x, 1) for x in members(ones)]
        return self.circuit.any_of(
            self.circuit.all_of(sign * row[x] for x, sign in signed) for row in self.entries
        )

    def decode(self, true: set[int]) -> Matrix:
        return [[int(entry in true) for entry in row] for row in self.entries]
