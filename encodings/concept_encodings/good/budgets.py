"""What the encodings of good sets share.

A set's budget is the largest minority that it may have: the largest t with t < ε · size.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from concept_encodings.encoding import Instance
from concept_encodings.model import Model, chosen


def budget(epsilon: Fraction, size: int) -> int:
    return math.ceil(epsilon * size) - 1


def least_size(epsilon: Fraction, budget: int) -> int:
    """The smallest set that has this budget."""
    return math.floor(budget / epsilon) + 1


@dataclass(frozen=True)
class Ground:
    """The points that a set may use. Repeated columns count, so all of them are kept."""

    epsilon: Fraction
    points: list[int]
    traces: list[tuple[int, ...]]  # of the distinct concepts on those points, each once

    @classmethod
    def of(cls, instance: Instance) -> "Ground":
        within = instance.parameters.get("within")
        points = list(range(instance.points)) if within is None else sorted(within)
        rows = [instance.rows[row] for row in instance.concepts]
        if within is not None:
            allowed = set(points)
            rows = list(dict.fromkeys(tuple(x for x in row if x in allowed) for row in rows))
        return cls(Fraction(instance.parameters["epsilon"]), points, rows)

    def outside(self, trace: tuple[int, ...]) -> list[int]:
        held = set(trace)
        return [x for x in self.points if x not in held]

    def can_be_majority(self, count: int, size: int) -> bool:
        """Whether `count` points can be the majority of a good set of `size` or more."""
        return count > (1 - self.epsilon) * size


def prefer_first_twins(model: Model, instance: Instance, member: Mapping[int, int]) -> None:
    """Equal columns are interchangeable, so a set may as well take the first of them."""
    latest: dict[tuple[int, ...], int] = {}
    for x, variable in member.items():
        if instance.columns[x] in latest:
            model.clause(-variable, latest[instance.columns[x]])
        latest[instance.columns[x]] = variable


def decode_set(member: Mapping[int, int], true: set[int]) -> dict[str, Any]:
    return {"points": chosen(member, true)}
