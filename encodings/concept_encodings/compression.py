"""A sample compression scheme keeps at most N points of each sample.

A key is a sample of at most N points, or in an unlabelled scheme just its points. Points that are
constant, or equal or opposite to an earlier one, are left out.

Variables
  label[key][x]        the key's labelling gives point x a 1
  serves[key][sample]  the key's labelling fits the sample

Constraints
  Each sample of a concept is served by a key that is a part of it.
  A key that serves a sample has its labels. In clauses it has the last one, and serves the rest.
"""

from collections import defaultdict
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.model import Model

Sample = tuple[tuple[int, int | None], ...]  # points with their labels, or None where it is unseen


def needed_points(instance: Instance) -> list[int]:
    everyone = frozenset(range(len(instance.concepts)))
    firsts: dict[frozenset[int], int] = {}
    for x in instance.balanced_points(1):
        column = frozenset(instance.columns[x])
        firsts.setdefault(everyone - column if 0 in column else column, x)
    return list(firsts.values())


def build(instance: Instance, size: int, *, linear: bool) -> Encoded:
    model, points = Model(), needed_points(instance)
    is_labelled = not instance.parameters.get("unlabelled")
    label: dict[Sample, dict[int, int]] = defaultdict(lambda: model.group(points))

    @cache
    def serves(key: Sample, sample: Sample) -> int:
        literals = [label[key][x] * (1 if y else -1) for x, y in sample]
        if len(sample) == 1:
            return literals[0]
        variable = model.variable()
        if linear:
            terms = {abs(literal): 1 if literal > 0 else -1 for literal in literals}
            model.row(terms | {variable: -len(sample)}, ">=", -sum(x < 0 for x in literals))
        else:
            model.clause(-variable, literals[-1])
            model.clause(-variable, serves(key, sample[:-1]))
        return variable

    def keys(sample: Sample) -> list[Sample]:
        seen = sample if is_labelled else tuple((x, None) for x, _ in sample)
        return [key for count in range(size + 1) for key in combinations(seen, count)]

    for count in range(1, len(points) + 1):
        for chosen in combinations(points, count):
            for sample in sorted(
                {tuple((x, int(x in h)) for x in chosen) for h in instance.patterns}
            ):
                model.clause(*(serves(key, sample) for key in keys(sample)))

    def decode(true: set[int]) -> dict[str, Any]:
        rules = [
            [
                [x for x, _ in key],
                [y for _, y in key] if is_labelled else None,
                [int(label[key][x] in true) for x in points],
            ]
            for key in sorted({(), *label}, key=lambda key: (len(key), key))
        ]
        return {"points": points, "scheme": rules}

    return Encoded(model, decode)


def literals(instance: Instance, size: int) -> int:
    points, concepts = min(len(needed_points(instance)), 64), len(instance.concepts)
    return sum(
        comb(points, count) * min(concepts, 1 << count) * comb(count, kept) * (count + 6)
        for count in range(1, points + 1)
        for kept in range(min(size, count) + 1)
    )


FORMULAS = Formulas(
    encodings=in_both_kinds("keys", build, literals),
    optimum=None,
    quantities={},
    without_circuit=("compression", "unlabelled_compression"),
)
