"""Counting how concepts split sets of points."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from concept_encodings.good.budgets import budget
from verifier.model.concept_class import ConceptClass, storage_of

Points = NDArray[np.int64]


def gather(lines: ConceptClass, chosen: Points) -> NDArray[np.int32]:
    """The items of the chosen rows, end to end."""
    starts = storage_of(lines).starts[chosen]
    lengths = storage_of(lines).starts[chosen + 1] - starts
    offsets = np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
    items: NDArray[np.int32] = storage_of(lines).items[offsets + np.arange(len(offsets))]
    return items


class Majorities:
    def __init__(self, data: ConceptClass, epsilon: Fraction) -> None:
        self.data = data
        self.epsilon = epsilon
        self._columns = data.dual()

    def held(self, points: Points) -> Points:
        """How many of the points each concept holds."""
        return np.bincount(gather(self._columns, points), minlength=self.data.rows)

    def excess(self, held: Points, size: int) -> Points:
        """By how much each concept's minority passes the budget. Positive means that it splits."""
        excess: Points = np.minimum(held, size - held) - budget(self.epsilon, size)
        return excess

    def splitter(self, points: Points) -> int | None:
        """The concept that splits the points least evenly while showing that they are not good."""
        excess = self.excess(self.held(points), len(points))
        splitters = np.flatnonzero(excess > 0)
        return int(splitters[excess[splitters].argmin()]) if len(splitters) else None

    def holds(self, concept: int, points: Points) -> NDArray[np.bool_]:
        return np.isin(points, gather(self.data, np.array([concept])))
