"""A star on N or more points exists: a pattern, and that pattern with any one point flipped.

Variables
  has[x][y]  point x is in the star, where the pattern has label y
  centre[h]  concept h shows the pattern
  near[h]    concept h contradicts at most one of its labels
  and in clauses, a ladder for each concept and a unary counter

Constraints
  N or more points are in the star. Some concept is the centre, and contradicts no label.
  Each label is contradicted by a concept that is near.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from concept_encodings.cardinality import at_least, unary_sum_literals
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.model import Model, chosen, times
from concept_encodings.optimum import counting
from concept_encodings.quantity import Quantity, subsets
from concept_encodings.unknown_class import UnknownClass

Labels = Mapping[tuple[int, bool], int]  # a variable for each point with each label


def labels(model: Model, instance: Instance) -> Labels:
    return model.group((x, y) for x in instance.balanced_points(1) for y in (False, True))


def contradicted(group: Labels, pattern: frozenset[int]) -> list[int]:
    return [variable for (x, y), variable in group.items() if (x in pattern) != y]


def require_labels(model: Model, has: Labels, size: int, linear: bool) -> None:
    if linear:
        model.row(times(1, has.values()), ">=", size)
    else:
        at_least(model, list(has.values()), size)


def with_flips(
    has: Labels, near: dict[int, int], patterns: Sequence[frozenset[int]], true: set[int]
) -> tuple[list[int], list[int]]:
    """The points of the star, and for each a concept that is near and contradicts its label."""
    star, nearby = chosen(has, true), chosen(near, true)
    flips = [max(nearby, key=lambda h: (x in patterns[h]) != y, default=0) for x, y in star]
    return [x for x, _ in star], flips


def build(instance: Instance, size: int, *, linear: bool) -> Encoded:
    model, patterns = Model(), instance.patterns
    has = labels(model, instance)
    centre, near = (model.group(range(len(patterns))) for _ in range(2))
    model.clause(*centre.values())
    for h, pattern in enumerate(patterns):
        against = contradicted(has, pattern)
        if linear:
            model.row(times(1, against) | {centre[h]: len(against)}, "<=", len(against))
            model.row(times(1, against) | {near[h]: len(against)}, "<=", len(against) + 1)
            continue
        earlier = model.variable()
        for label in against:
            model.clause(-centre[h], -label)
            model.clause(-near[h], -earlier, -label)
            model.clause(-earlier, earlier := model.variable())
            model.clause(-label, earlier)
    for (x, y), label in has.items():
        model.clause(-label, *(near[h] for h, held in enumerate(patterns) if (x in held) != y))
    require_labels(model, has, size, linear)

    def decode(true: set[int]) -> dict[str, Any]:
        points, flips = with_flips(has, near, patterns, true)
        rows = [instance.concepts[h] for h in (chosen(centre, true)[0], *flips)]
        return {"points": points, "concepts": rows}

    return Encoded(model, decode, list(has.values()))


def literals(instance: Instance, size: int) -> int:
    concepts, points = len(instance.concepts), len(instance.balanced_points(1))
    return concepts * (10 * points + 3) + 4 * points + unary_sum_literals(2 * points, size) + 1


def star(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            unknown.shows(sum(points) ^ ones ^ x, ones ^ x) for x in (0, *points)
        )
        for points in combinations(bits, k)
        for size in range(k + 1)
        for ones in subsets(points, size)
    )


def dual_star(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Of some k + 1 points, all but the centre have a concept that parts them from the rest."""
    return unknown.circuit.any_of(
        unknown.circuit.all_of(unknown.parts(x, sum(points) ^ x) for x in points if x != centre)
        for points in combinations(bits, k + 1)
        for centre in points
    )


FORMULAS = Formulas(
    encodings=in_both_kinds("labels", build, literals),
    optimum=counting(0, "Here N is 0, and the objective counts the points in the star."),
    quantities={"star": Quantity(star, hereditary=True).with_dual(dual_star, values=range)},
)
