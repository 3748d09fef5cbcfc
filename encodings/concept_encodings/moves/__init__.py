"""Formulas about a class that is not 0/1. An instance's rows then hold cells, and not points."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain
from operator import or_
from typing import Any, NamedTuple

from concept_encodings.cardinality import exactly_one
from concept_encodings.encoding import Instance
from concept_encodings.model import Model, chosen, times


class Side(NamedTuple):
    point: int
    label: str  # or with a margin, the value that the side goes up to or starts from
    concepts: int  # a bit for each place in `Instance.concepts`


Question = Sequence[Side]  # two of its sides, in their order, are a move


def questions_of(instance: Instance, tick: Callable[[], None] = lambda: None) -> Iterator[Question]:
    """One for each point, or with a margin, for each threshold that no other one outdoes."""
    rows: list[Sequence[Any]] = [instance.rows[row] for row in instance.concepts]
    for point in range(instance.points):
        tick()
        givers: dict[str, int] = defaultdict(int)
        for place, row in enumerate(rows):
            if row[point] is not None:
                givers[row[point]] |= 1 << place
        if "margin" in instance.parameters:
            yield from _thresholds(point, givers, 2 * Fraction(instance.parameters["margin"]))
        elif len(givers) > 1:
            yield [Side(point, label, givers[label]) for label in sorted(givers)]


def _thresholds(point: int, givers: dict[str, int], gap: Fraction) -> Iterator[Question]:
    cells = sorted(givers, key=Fraction)
    values = list(map(Fraction, cells))
    below = [0, *accumulate((givers[cell] for cell in cells), or_)]
    highs = [bisect_left(values, value + gap) for value in values]
    for low, high in enumerate(highs):
        if high < len(cells) and highs[low + 1] > high:
            upper = Side(point, cells[high], below[-1] - below[high])
            yield Side(point, cells[low], below[low + 1]), upper


class Move:
    """takes[b][s]: the move's side b, which is 0 or 1, is the side s."""

    def __init__(self, model: Model, questions: Sequence[Question], linear: bool) -> None:
        self.takes = [
            model.group(chain(*(sides[:-1] for sides in questions))),
            model.group(chain(*(sides[1:] for sides in questions))),
        ]
        for takes in self.takes:
            if linear and takes:
                model.row(times(1, takes.values()), "=", 1)
            else:
                exactly_one(model, list(takes.values()))
        for sides in questions:
            for place, side in enumerate(sides[:-1], 1):
                model.clause(-self.takes[0][side], *(self.takes[1][s] for s in sides[place:]))

    def holding(self, answer: int, concept: int) -> list[int]:
        """One of these is true if the concept is on that side."""
        return [taken for s, taken in self.takes[answer].items() if s.concepts >> concept & 1]

    def decode(self, true: set[int]) -> tuple[int, list[str]]:
        zero, one = (chosen(takes, true)[0] for takes in self.takes)
        return zero.point, [zero.label, one.label]


def literals_per_move(questions: Sequence[Question]) -> tuple[int, int]:
    """At most so many in a `Move`, and in its `holding` for one answer and all concepts."""
    own = sum(len(sides) * (len(sides) + 16) for sides in questions) + 2
    return own, sum(side.concepts.bit_count() for sides in questions for side in sides)
