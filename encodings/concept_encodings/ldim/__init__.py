"""Shattered trees."""

from collections.abc import Sequence
from functools import cache, partial

from concept_encodings.circuit import TRUE
from concept_encodings.encoding import Encoding
from concept_encodings.formulas import Formulas
from concept_encodings.ldim import cnf, linear
from concept_encodings.moves import tree as tree_of_moves
from concept_encodings.optimum import DOUBLING
from concept_encodings.quantity import Quantity, logarithmic, subsets
from concept_encodings.unknown_class import UnknownClass


def ldim(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some point splits the concepts into two sides that each have a tree of depth k - 1."""
    circuit = unknown.circuit

    @cache
    def tree(zeros: int, ones: int, depth: int) -> int:
        if depth == 0:
            return unknown.shows(zeros, ones)
        return circuit.any_of(
            circuit.all_of([tree(zeros | x, ones, depth - 1), tree(zeros, ones | x, depth - 1)])
            for x in bits
            if not x & (zeros | ones)
        )

    return tree(0, 0, k)


def dual_ldim(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some 2^k points are halved by a concept, each half by another, and so on."""
    circuit = unknown.circuit

    @cache
    def halved(leaves: int) -> int:
        own = [x for x in bits if x & leaves]
        if len(own) == 1:
            return TRUE
        return circuit.any_of(
            circuit.all_of(
                [unknown.shows(leaves ^ half, half), halved(half), halved(leaves ^ half)]
            )
            for half in subsets(own, len(own) // 2)
        )

    return circuit.any_of(map(halved, subsets(bits, 1 << k)))


FORMULAS = Formulas(
    encodings=(
        Encoding("tree", 1, "cnf", cnf.build, cnf.literals),
        Encoding("tree-sequential", 1, "cnf", partial(cnf.build, sequential=True), cnf.literals),
        Encoding(
            "tree-plain",
            1,
            "cnf",
            partial(cnf.build, counting=False),
            partial(cnf.literals, counting=False),
        ),
        Encoding("tree-flow", 1, "linear", linear.build, linear.literals),
    ),
    optimum=DOUBLING,
    quantities={"ldim": Quantity(ldim, hereditary=True).with_dual(dual_ldim, values=logarithmic)},
    without_circuit=("ldim(K)",),
    of_cells=tree_of_moves.ENCODINGS,
)
