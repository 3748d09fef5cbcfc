"""Each concept is told from all others by at most N points.

Variables
  uses[h][x]  point x is in the sample of concept h
  and in clauses, a unary counter for each sample

Constraints
  Each sample has at most N points.
  For each other concept, it has a point at which the two differ.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import permutations
from typing import Any

from concept_encodings.cardinality import at_most, unary_sum, unary_sum_literals
from concept_encodings.circuit import TRUE, Circuit
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.model import Model, chosen, times
from concept_encodings.optimum import built_in, switches
from concept_encodings.orbits import OrbitsOfCube
from concept_encodings.quantity import Quantity, subsets
from concept_encodings.unknown_class import SubsetOfCube, UnknownClass


class Samples:
    """A sample of at most `size` points for each concept.

    For an `optimum`, a sample has no more points than there are true variables in `allowed`.
    """

    def __init__(self, instance: Instance, size: int, linear: bool, optimum: bool) -> None:
        self.model, self._instance = Model(), instance
        self.concepts = range(len(instance.concepts))
        points = instance.balanced_points(1)
        # A positive sample has variables only for the points that its concept holds.
        is_positive = instance.parameters.get("positive")
        self._uses = [
            self.model.group(sorted(h) if is_positive else points) for h in instance.patterns
        ]
        self.allowed = switches(self.model, size if optimum else 0)
        for uses in self._uses:
            if optimum:
                self._keep_within_allowed(list(uses.values()), linear)
            else:
                at_most(self.model, list(uses.values()), size, linear=linear)

    def _keep_within_allowed(self, uses: list[int], linear: bool) -> None:
        model, allowed = self.model, self.allowed
        if linear:
            model.row(times(1, uses) | times(-1, allowed), "<=", 0)
            return
        more_than = unary_sum(model, uses, len(allowed) + 1, forced=True, justified=False)
        for count, exceeded in enumerate(more_than):
            model.clause(-exceeded, *allowed[count : count + 1])

    def telling(self, h: int, g: int) -> list[int]:
        """One of these is true if the sample of h rules out g."""
        patterns = self._instance.patterns
        return [self._uses[h][x] for x in sorted(patterns[h] ^ patterns[g]) if x in self._uses[h]]

    def decode(self, true: set[int], order: Sequence[int] = ()) -> dict[str, Any]:
        rows = self._instance.concepts
        return {"samples": [[rows[h], chosen(self._uses[h], true)] for h in order or self.concepts]}


def build(instance: Instance, size: int, *, linear: bool, optimum: bool = False) -> Encoded:
    samples = Samples(instance, size, linear, optimum)
    for h, g in permutations(samples.concepts, 2):
        samples.model.clause(*samples.telling(h, g))
    return Encoded(samples.model, samples.decode, samples.allowed)


def literals(instance: Instance, size: int) -> int:
    concepts, points = len(instance.concepts), instance.balanced_points(1)
    differences = 2 * concepts * instance.ones_in(points)
    return concepts * (unary_sum_literals(len(points), size + 1) + 1) + differences


def is_hard(circuit: Circuit, among: Sequence[int], row: int, bits: Sequence[int], k: int) -> int:
    """On any k - 1 points, another row agrees with this one. `among` says which rows there are."""
    return circuit.all_of(
        circuit.any_of(among[row ^ flips] for flips in submasks(sum(bits) ^ sample))
        for sample in subsets(bits, k - 1)
    )


@cache
def submasks(mask: int) -> list[int]:
    """The nonempty ones."""
    return [part for part in range(1, mask + 1) if part & mask == part]


def teaching(unknown: SubsetOfCube, bits: Sequence[int], k: int) -> int:
    circuit, present = unknown.circuit, unknown.present
    return circuit.any_of(
        circuit.all_of([there, is_hard(circuit, present, row, bits, k)])
        for row, there in enumerate(present)
    )


def teaching_on_orbits(unknown: OrbitsOfCube, bits: Sequence[int], k: int) -> int:
    return unknown.circuit.any_of(unknown.hard_ones(bits, k).values())


def column_teacher(unknown: UnknownClass, most: int) -> Callable[[int, int], int]:
    """Whether `most` rows tell one column from a set of others, apart from those equal to it."""
    circuit = unknown.circuit

    @cache
    def tells(rows: int, column: int, others: int) -> int:
        if not others:
            return TRUE
        first = others & -others
        equal = circuit.all_of([-unknown.parts(column, first), tells(rows, column, others ^ first)])
        by_a_row = (
            circuit.all_of([unknown.parts(column, some), tells(rows - 1, column, others ^ some)])
            for some in submasks(others if rows else 0)
            if some & first
        )
        return circuit.any_of([equal, *by_a_row])

    return partial(tells, most)


def dual_teaching(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    tells = column_teacher(unknown, k - 1)
    return -unknown.circuit.all_of(tells(x, sum(bits) ^ x) for x in bits)


# Taking points away can make a concept harder to teach.
FORMULAS = Formulas(
    encodings=in_both_kinds("samples", build, literals),
    optimum=built_in(
        lambda instance: min(len(instance.concepts) - 1, len(instance.balanced_points(1))),
        "Here a sample has more than t points only if allowed[t] is true.\n"
        "Each allowed[t] needs the one before, and the objective counts them.",
    ),
    quantities={
        "teaching": Quantity(teaching, hereditary=False, on_orbits=teaching_on_orbits).with_dual(
            dual_teaching, values=range
        )
    },
)
