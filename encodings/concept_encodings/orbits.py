"""Any nonempty class on n points that a group of permutations of the points preserves.

Variables: one for each orbit of rows, true if the class has those rows. A pattern is shown if a
row that fits it is there. All images of a pattern share one gate.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from typing import TypeVar

from concept_encodings.quantity import subsets
from concept_encodings.unknown_class import SubsetOfCube, UnknownClass, members

Item = TypeVar("Item", bound=Hashable)
Generators = Sequence[Sequence[int]]  # each lists the image of every point

_MOST_PATTERNS_ASKED = 3_000_000


def orbit_of(item: Item, images: Callable[[Item], Iterable[Item]]) -> list[Item]:
    orbit, seen = [item], {item}
    for each in orbit:
        for image in images(each):
            if image not in seen:
                seen.add(image)
                orbit.append(image)
    return orbit


class OrbitsOfCube(SubsetOfCube):
    def __init__(self, points: int, generators: Generators) -> None:
        UnknownClass.__init__(self)
        self.points, self._asked = points, 0
        rows = range(1 << points)
        self._moves = [[sum(1 << to[x] for x in members(row)) for row in rows] for to in generators]
        self._first = [-1] * len(rows)  # of each row's orbit
        for row in rows:
            if self._first[row] < 0:
                for image in orbit_of(row, lambda each: [move[each] for move in self._moves]):
                    self._first[image] = row
        self.firsts = sorted(set(self._first))
        self._hold({row: self.circuit.model.variable() for row in self.firsts})
        self.circuit.model.clause(*(self.present[row] for row in self.firsts))

    def holding(self, literals: dict[int, int]) -> "OrbitsOfCube":
        """Another class in the same circuit, with a literal for the first row of each orbit."""
        other = copy(self)
        other._hold(literals)
        return other

    def _hold(self, literals: dict[int, int]) -> None:
        self.present, self._patterns = [literals[first] for first in self._first], {}

    def shows(self, zeros: int, ones: int) -> int:
        self._asked += 1
        if self._asked > _MOST_PATTERNS_ASKED:
            raise MemoryError("the formula would be too large")
        if (zeros, ones) not in self._patterns:
            fitting = [ones]
            for x in members(~(zeros | ones) & (1 << self.points) - 1):
                fitting += [row | 1 << x for row in fitting]
            gate = self.circuit.any_of(self.present[row] for row in fitting)
            images = orbit_of((zeros, ones), lambda p: [(to[p[0]], to[p[1]]) for to in self._moves])
            self._patterns |= dict.fromkeys(images, gate)
        return self._patterns[zeros, ones]

    def shows_twice(self, zeros: int, ones: int) -> int:
        """Two concepts that show a pattern differ at some other point."""
        circuit, free = self.circuit, ~(zeros | ones) & (1 << self.points) - 1
        return circuit.any_of(
            circuit.all_of([self.shows(zeros | 1 << x, ones), self.shows(zeros, ones | 1 << x)])
            for x in members(free)
        )

    def hard_ones(self, bits: Sequence[int], k: int) -> dict[int, int]:
        """For each orbit: it is there, and no k - 1 points tell its rows from all others."""
        samples, twice = subsets(bits, k - 1), dict[tuple[int, int], int]()
        for sample in samples:
            for ones in {row & sample for row in self.firsts}:
                twice[sample, ones] = self.shows_twice(sample ^ ones, ones)
        return {
            row: self.circuit.all_of([self.present[row], *(twice[s, row & s] for s in samples)])
            for row in self.firsts
        }

    def has_hard_subclass(self, bits: Sequence[int], k: int) -> int:
        """A guess of some concepts among which no pattern on k - 1 points is shown just once.
        The union of all such subclasses is one, and the group preserves it."""
        circuit = self.circuit
        guess = {row: circuit.model.variable() for row in self.firsts}
        among = self.holding(guess)
        are_there = (circuit.any_of([-guess[row], self.present[row]]) for row in self.firsts)
        never_once = (
            circuit.any_of([-among.shows(s ^ ones, ones), among.shows_twice(s ^ ones, ones)])
            for s in subsets(bits, k - 1)
            for ones in range(s + 1)
            if ones & s == ones
        )
        return circuit.all_of([circuit.any_of(guess.values()), *are_there, *never_once])

    def break_symmetry(self) -> None:
        """Renaming the points would change the group."""
