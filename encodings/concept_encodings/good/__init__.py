"""ε-good sets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from concept_encodings.encoding import Encoding
from concept_encodings.formulas import Formulas
from concept_encodings.good import cnf, linear
from concept_encodings.optimum import counting
from concept_encodings.quantity import Quantity, subsets
from concept_encodings.unknown_class import UnknownClass


def good(unknown: UnknownClass, bits: Sequence[int], k: int, *, epsilon: Fraction) -> int:
    """Some k or more points show no pattern with a minority of an ε share or more."""
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            -unknown.shows(sum(points) ^ ones, ones)
            for held in range(size + 1)
            if min(held, size - held) >= epsilon * size
            for ones in subsets(points, held)
        )
        for size in range(k, len(bits) + 1)
        for points in combinations(bits, size)
    )


FORMULAS = Formulas(
    encodings=(
        Encoding("budget", 1, "cnf", cnf.build, cnf.literals),
        Encoding("budget-sequential", 1, "cnf", partial(cnf.build, sequential=True), cnf.literals),
        Encoding("budget-linear", 1, "linear", linear.build, linear.literals),
    ),
    optimum=counting(1, "Here N is 1, and the objective counts the members."),
    quantities={
        "good": Quantity(
            good, hereditary=False, values=lambda points: range(1, points + 1), takes_epsilon=True
        )
    },
)
# A relaxation that the ILP engine steps through; it is not the question's formula.
PACKING = Encoding("packing", 1, "linear", linear.build_packing, linear.literals)
