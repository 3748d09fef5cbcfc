"""A circuit for the self-directed mistake bound. It has no encoding for a given matrix."""

from concept_encodings.formulas import Formulas
from concept_encodings.membership import AtLeast, learners_game
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import UnknownClass


@learners_game
def self_directed(unknown: UnknownClass, low: AtLeast, high: AtLeast, k: int) -> int:
    circuit = unknown.circuit
    return circuit.any_of([low(k), high(k), circuit.all_of([low(k - 1), high(k - 1)])])


FORMULAS = Formulas(
    encodings=(),
    optimum=None,
    quantities={"self_directed": Quantity(self_directed, hereditary=False)},
)
