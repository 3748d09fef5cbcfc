"""The concepts can be removed in rounds, each told from those that remain by at most N points.

Variables
  uses[h][x]  point x is in the sample of concept h
  told[h][g]  that sample rules out concept g
  gone[t][h]  concept h has been removed after round t, for as many rounds as there are concepts
  and in clauses, a unary counter for each sample

Constraints
  Each sample has at most N points, and rules out g only by a point at which h and g differ.
  A concept that is gone after a round rules out each one that was not gone before it.
  All are gone after the last round.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Any

from concept_encodings import teaching
from concept_encodings.circuit import TRUE
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.orbits import OrbitsOfCube
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import SubsetOfCube, UnknownClass


def build(instance: Instance, size: int, *, linear: bool, optimum: bool = False) -> Encoded:
    samples = teaching.Samples(instance, size, linear, optimum)
    model, concepts = samples.model, samples.concepts
    told = model.group((h, g) for h, g in permutations(concepts, 2))
    gone = [model.group(concepts) for _ in concepts]
    for (h, g), rules_out in told.items():
        model.clause(-rules_out, *samples.telling(h, g))
        for t, now in enumerate(gone):
            model.clause(-now[h], rules_out, *([gone[t - 1][g]] if t else []))
    for h in concepts:
        model.clause(gone[-1][h])

    def decode(true: set[int]) -> dict[str, Any]:
        order = [h for now in gone for h in concepts if now[h] in true]
        return samples.decode(true, list(dict.fromkeys(order)))

    return Encoded(model, decode, samples.allowed)


def literals(instance: Instance, size: int) -> int:
    return teaching.literals(instance, size) + 4 * len(instance.concepts) ** 3


def has_hard_subclass(unknown: SubsetOfCube, bits: Sequence[int], k: int) -> int:
    """A guess of some concepts, none of which k - 1 points tell from the others."""
    if isinstance(unknown, OrbitsOfCube):
        return unknown.has_hard_subclass(bits, k)
    circuit = unknown.circuit
    among = [circuit.model.variable() for _ in unknown.present]
    are_hard = (
        circuit.any_of(
            [-among[row], circuit.all_of([there, teaching.is_hard(circuit, among, row, bits, k)])]
        )
        for row, there in enumerate(unknown.present)
    )
    return circuit.all_of([circuit.any_of(among), *are_hard])


def rtd(unknown: SubsetOfCube, bits: Sequence[int], k: int) -> int:
    circuit = unknown.circuit

    def all_are_removed() -> int:
        left = list(unknown.present)
        for _ in unknown.present:  # until all are gone, each round removes one or more
            left = [
                circuit.all_of([there, teaching.is_hard(circuit, left, row, bits, k)])
                for row, there in enumerate(left)
            ]
        return -circuit.any_of(left)

    return circuit.guessed(lambda: has_hard_subclass(unknown, bits, k), all_are_removed)


def rtd_on_orbits(unknown: OrbitsOfCube, bits: Sequence[int], k: int) -> int:
    def all_are_removed() -> int:
        left = unknown
        for _ in unknown.firsts:  # each round removes whole orbits
            left = left.holding(left.hard_ones(bits, k))
        return -unknown.circuit.any_of(left.present)

    return unknown.circuit.guessed(lambda: has_hard_subclass(unknown, bits, k), all_are_removed)


def dual_rtd(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    circuit, tells = unknown.circuit, teaching.column_teacher(unknown, k - 1)

    @cache
    def removable(left: int) -> int:
        firsts = (
            circuit.all_of([tells(x, left ^ x), removable(left ^ x)]) for x in bits if x & left
        )
        return circuit.any_of(firsts) if left else TRUE

    return -removable(sum(bits))


FORMULAS = Formulas(
    encodings=in_both_kinds("rounds", build, literals),
    optimum=teaching.FORMULAS.optimum,
    quantities={
        "rtd": Quantity(rtd, hereditary=False, on_orbits=rtd_on_orbits).with_dual(
            dual_rtd, values=range
        )
    },
)
