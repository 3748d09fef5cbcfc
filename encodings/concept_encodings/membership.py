"""A circuit for the number of membership queries. It has no encoding for a given matrix."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from concept_encodings.formulas import Formulas
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import UnknownClass

AtLeast = Callable[[int], int]  # the gate that says that a side is worth so much


def learners_game(
    is_costly: Callable[[UnknownClass, AtLeast, AtLeast, int], int],
) -> Callable[[UnknownClass, Sequence[int], int], int]:
    """The concepts with a pattern are worth k or more if some point splits them, and each point
    that does `is_costly`."""

    def circuit(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
        gates = unknown.circuit

        @cache
        def worth(zeros: int, ones: int, k: int) -> int:
            if k == 0:
                return unknown.shows(zeros, ones)
            splits, costly = [], []
            for x in (x for x in bits if not x & (zeros | ones)):
                low, high = partial(worth, zeros | x, ones), partial(worth, zeros, ones | x)
                splits.append(gates.all_of([low(0), high(0)]))
                costly.append(gates.any_of([-splits[-1], is_costly(unknown, low, high, k)]))
            return gates.all_of([gates.any_of(splits), *costly])

        return worth(0, 0, k)

    return circuit


@learners_game
def membership(unknown: UnknownClass, low: AtLeast, high: AtLeast, k: int) -> int:
    return unknown.circuit.any_of([low(k - 1), high(k - 1)])


FORMULAS = Formulas(
    encodings=(), optimum=None, quantities={"membership": Quantity(membership, hereditary=False)}
)
