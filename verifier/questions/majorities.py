"""ε, and counting how concepts split sets of points."""

import re
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from concept_encodings.budgets import budget
from verifier.concept_class import ConceptClass
from verifier.errors import InputError

Points = NDArray[np.int64]
Epsilon = Fraction | str | float

_NUMBER = re.compile(
    r"[-+]?([0-9]{1,40}/[0-9]{1,40}|[0-9]{0,20}\.?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?)"
)


def exact_fraction(value: Epsilon, name: str) -> Fraction:
    """A float means the decimal that it prints as: 0.28 is 7/25."""
    text = str(value).strip()
    try:
        if _NUMBER.fullmatch(text) and Fraction(text).denominator < 10**99:
            return Fraction(text)
    except ZeroDivisionError:
        pass
    raise InputError(
        f"{name} must be a fraction like 1/4 or a decimal like 0.28, not {text[:50]!r} "
        "(at most 20 digits after the point, and above 1e-99 unless 0)"
    )


def parse_epsilon(value: Epsilon) -> Fraction:
    epsilon = exact_fraction(value, "epsilon")
    if epsilon <= 0:
        raise InputError(
            f"epsilon must be above 0, as no minority is smaller than {value} of a set"
        )
    if epsilon > Fraction(1, 2):
        raise InputError(f"epsilon must be at most 1/2, as at {value} every set would be good")
    return epsilon


def gather(lines: ConceptClass, chosen: Points) -> NDArray[np.int32]:
    """The items of the chosen rows, end to end."""
    starts = lines._starts[chosen]
    lengths = lines._starts[chosen + 1] - starts
    offsets = np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
    items: NDArray[np.int32] = lines._items[offsets + np.arange(len(offsets))]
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
