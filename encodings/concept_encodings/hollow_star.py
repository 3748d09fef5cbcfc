"""A hollow star on N or more points exists: a pattern that no concept shows, but each flip of it.

Variables
  has[x][y]  point x is in the star, where the pattern has label y
  near[h]    concept h contradicts at most one of its labels
  empty      the star has no point
  and in clauses, a ladder for each concept and a unary counter

Constraints
  N or more points are in the star, each with one label. Unless it is empty, each concept
  contradicts a label. Each label is contradicted by a concept that is near.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from concept_encodings.cardinality import at_most_one, unary_sum_literals
from concept_encodings.encoding import Encoded, Instance, first_of_each, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.model import Model, times
from concept_encodings.optimum import counting
from concept_encodings.quantity import Quantity, subsets
from concept_encodings.star import contradicted, require_labels, with_flips
from concept_encodings.unknown_class import UnknownClass


def _points(instance: Instance, size: int) -> list[int]:
    """Two equal columns make a hollow star of size 2, and are together in no larger one."""
    firsts = instance.distinct_points
    others = sorted(set(range(instance.points)) - set(firsts)) if size <= 2 else []
    return firsts + [others[i] for i in first_of_each([instance.columns[x] for x in others])]


def build(instance: Instance, size: int, *, linear: bool) -> Encoded:
    model, points = Model(), _points(instance, size)
    patterns = [frozenset(instance.rows[row]) for row in instance.concepts]
    has = model.group((x, y) for x in points for y in (False, True))
    near, empty = model.group(range(len(patterns))), model.variable()
    for h, pattern in enumerate(patterns):
        model.clause(empty, *(against := contradicted(has, pattern)))
        if linear:
            model.row(times(1, against) | {near[h]: len(against)}, "<=", len(against) + 1)
        else:
            at_most_one(model, against, unless=[-near[h]])
    for (x, y), label in has.items():
        model.clause(-label, -empty)
        model.clause(-label, -has[x, not y])
        model.clause(-label, *(near[h] for h, held in enumerate(patterns) if (x in held) != y))
    require_labels(model, has, size, linear)

    def decode(true: set[int]) -> dict[str, Any]:
        star, flips = with_flips(has, near, patterns, true)
        return {"points": star, "concepts": [instance.concepts[h] for h in flips]}

    return Encoded(model, decode, list(has.values()))


def literals(instance: Instance, size: int) -> int:
    concepts, points = len(instance.concepts), len(_points(instance, size))
    return concepts * (9 * points + 2) + 12 * points + unary_sum_literals(2 * points, size)


def hollow_star(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            unknown.shows(sum(points) ^ ones ^ x, ones ^ x) * (1 if x else -1) for x in (0, *points)
        )
        for count in range(k, len(bits) + 1)
        for points in combinations(bits, count)
        for size in range(count + 1)
        for ones in subsets(points, size)
    )


FORMULAS = Formulas(
    encodings=in_both_kinds("labels", build, literals),
    optimum=counting(0, "Here N is 0, and the objective counts the points in the star."),
    quantities={"hollow_star": Quantity(hollow_star, hereditary=False)},
)
