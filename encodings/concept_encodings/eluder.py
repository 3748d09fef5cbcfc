"""Some N labelled points, taken in turn, each rule out a concept, and one concept fits them all.

Variables
  pick[i][x][y]  the i-th point is x, with label y
  fits[i][h]     concept h fits the first i labels
  drops[i][h]    concept h fits those before the i-th, and not the i-th

Constraints
  Each place picks one labelled point, and drops a concept.
  `fits` and `drops` agree with what is picked. Some concept fits all N.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from concept_encodings.cardinality import at_most_one
from concept_encodings.circuit import TRUE
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.model import Model, chosen, times
from concept_encodings.optimum import built_in, switches
from concept_encodings.quantity import Quantity, subsets
from concept_encodings.star import contradicted, labels
from concept_encodings.unknown_class import UnknownClass


def build(instance: Instance, size: int, *, linear: bool, optimum: bool = False) -> Encoded:
    model, concepts = Model(), range(len(instance.concepts))
    fits, places = model.group(concepts), []
    on = switches(model, size if optimum else 0)
    for i in range(size):
        switch = on[i : i + 1]
        unless_off = [-x for x in switch]
        pick, drops = labels(model, instance), model.group(concepts)
        before, fits = fits, model.group(concepts)
        places.append((pick, drops))
        if linear:
            model.row(times(1, pick.values()) | times(-1, switch), "=", 1 - len(switch))
        else:
            model.clause(*unless_off, *pick.values())
            at_most_one(model, list(pick.values()))
        model.clause(*unless_off, *drops.values())
        for h in concepts:
            against = contradicted(pick, instance.patterns[h])
            model.clause(-drops[h], *against)
            if linear:
                model.row({fits[h]: 1, drops[h]: 1, before[h]: -1}, "<=", 0)
                model.row(times(1, [fits[h], *against]), "<=", 1)
            else:
                model.clauses += [[-drops[h], before[h]], [-fits[h], before[h]]]
                model.clauses += [[-fits[h], -label] for label in against]
    model.clause(*fits.values())

    def decode(true: set[int]) -> dict[str, Any]:
        used = places[: len(true.intersection(on))] if optimum else places
        groups = [fits, *(drops for _, drops in used)]
        return {
            "points": [chosen(pick, true)[0][0] for pick, _ in used],
            "concepts": [instance.concepts[chosen(group, true)[0]] for group in groups],
        }

    return Encoded(model, decode, on)


def literals(instance: Instance, size: int) -> int:
    concepts, points = len(instance.concepts), len(instance.balanced_points(1))
    return size * (concepts * (3 * points + 7) + 14 * points) + concepts


def eluder(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    circuit = unknown.circuit

    @cache
    def continues(zeros: int, ones: int, more: int) -> int:
        if more == 0:
            return unknown.shows(zeros, ones)
        return circuit.any_of(
            circuit.all_of(
                [
                    unknown.shows(zeros | x ^ y, ones | y),
                    continues(zeros | y, ones | x ^ y, more - 1),
                ]
            )
            for x in bits
            if not x & (zeros | ones)
            for y in (0, x)
        )

    return continues(0, 0, k)


def dual_eluder(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """From some k + 1 points, one after another is parted by a concept from all that are left."""
    circuit = unknown.circuit

    @cache
    def peeled(left: int) -> int:
        firsts = (
            circuit.all_of([unknown.parts(x, left ^ x), peeled(left ^ x)]) for x in bits if x & left
        )
        return circuit.any_of(firsts) if left.bit_count() > 1 else TRUE

    return circuit.any_of(map(peeled, subsets(bits, k + 1)))


FORMULAS = Formulas(
    encodings=in_both_kinds("sequence", build, literals),
    optimum=built_in(
        lambda instance: min(len(instance.concepts) - 1, len(instance.balanced_points(1))),
        "Here place i picks and drops only if on[i] is true.\n"
        "Each on[i] needs the one before, and the objective counts them.",
    ),
    quantities={"eluder": Quantity(eluder, hereditary=True).with_dual(dual_eluder, values=range)},
)
