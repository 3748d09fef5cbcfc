"""Each concept has a sample of at most N points, and no two concepts each fit the other's.

Variables
  uses[h][x]  point x is in the sample of concept h
  and in clauses, a unary counter for each sample

Constraints
  Each sample has at most N points.
  Of any two concepts, one has in its sample a point at which they differ.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from concept_encodings import teaching
from concept_encodings.cardinality import at_most
from concept_encodings.circuit import TRUE
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.formulas import Formulas
from concept_encodings.quantity import Quantity
from concept_encodings.rtd import has_hard_subclass
from concept_encodings.unknown_class import SubsetOfCube, UnknownClass


def build(instance: Instance, size: int, *, linear: bool, optimum: bool = False) -> Encoded:
    samples = teaching.Samples(instance, size, linear, optimum)
    for h, g in combinations(samples.concepts, 2):
        samples.model.clause(*samples.telling(h, g), *samples.telling(g, h))
    return Encoded(samples.model, samples.decode, samples.allowed)


def nctd(unknown: SubsetOfCube, bits: Sequence[int], k: int) -> int:
    """No small circuit says that all samples clash. But nctd <= rtd, which stands in for it."""
    circuit, present = unknown.circuit, unknown.present

    def has_samples() -> int:
        uses = [circuit.model.group(bits) for _ in present]
        for sample in uses:
            at_most(circuit.model, list(sample.values()), k - 1, linear=False)
        return circuit.all_of(
            circuit.any_of(
                [
                    -present[h],
                    -present[g],
                    *(uses[f][x] for f in (h, g) for x in bits if x & (h ^ g)),
                ]
            )
            for h, g in combinations(range(len(present)), 2)
        )

    return circuit.guessed(lambda: has_hard_subclass(unknown, bits, k), has_samples)


def dual_nctd(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Each column in turn chooses which later ones it rules out. The others must rule it out."""
    circuit, tells = unknown.circuit, teaching.column_teacher(unknown, k - 1)

    @cache
    def possible(duties: tuple[int, ...]) -> int:
        """The last columns can each rule out its duty, and settle the pairs among them."""
        if not duties:
            return TRUE
        x, *later = bits[-len(duties) :]
        choices = []
        for own in (0, *teaching.submasks(sum(later))):
            rest = tuple(
                duty if y & own else duty | x for y, duty in zip(later, duties[1:], strict=True)
            )
            choices.append(circuit.all_of([tells(x, duties[0] | own), possible(rest)]))
        return circuit.any_of(choices)

    return -possible((0,) * len(bits))


def _up_to_half(points: int) -> range:
    """All four patterns on a pair of points can be taught with one point each."""
    return range((points + 1) // 2 + 1)


FORMULAS = Formulas(
    encodings=in_both_kinds("samples", build, teaching.literals),
    optimum=teaching.FORMULAS.optimum,
    quantities={
        "nctd": Quantity(nctd, hereditary=False, values=_up_to_half, optimistic=True).with_dual(
            dual_nctd, values=range
        )
    },
    without_circuit=("positive_nctd",),
)
