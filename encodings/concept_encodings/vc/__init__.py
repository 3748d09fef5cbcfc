"""Shattered sets."""

from collections.abc import Sequence
from itertools import combinations, permutations

from concept_encodings.encoding import Encoding
from concept_encodings.formulas import Formulas
from concept_encodings.moves import slots as slots_of_moves
from concept_encodings.optimum import DOUBLING
from concept_encodings.quantity import Quantity, logarithmic, subsets
from concept_encodings.unknown_class import UnknownClass
from concept_encodings.vc import slots


def vc(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some k points show every pattern."""
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            unknown.shows(sum(points) ^ ones, ones)
            for size in range(k + 1)
            for ones in subsets(points, size)
        )
        for points in combinations(bits, k)
    )


def dual_vc(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some 2^k points, numbered somehow, have a concept for each binary digit of their numbers."""

    def digit(points: Sequence[int], i: int) -> int:
        ones = sum(x for number, x in enumerate(points) if number >> i & 1)
        return unknown.shows(sum(points) ^ ones, ones)

    return unknown.circuit.any_of(
        unknown.circuit.all_of(digit(points, i) for i in range(k))
        for points in permutations(bits, min(1 << k, len(bits) + 1))
    )


FORMULAS = Formulas(
    encodings=(
        Encoding("slots", 1, "cnf", slots.build_cnf, slots.literals),
        Encoding("slots-linear", 1, "linear", slots.build_linear, slots.literals),
    ),
    optimum=DOUBLING,
    quantities={"vc": Quantity(vc, hereditary=True).with_dual(dual_vc, values=logarithmic)},
    of_cells=slots_of_moves.ENCODINGS,
)
