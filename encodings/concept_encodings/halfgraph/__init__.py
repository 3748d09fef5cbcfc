"""Half-graphs."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, permutations

from concept_encodings.encoding import Encoding
from concept_encodings.formulas import Formulas
from concept_encodings.halfgraph import cnf, linear, shape
from concept_encodings.optimum import built_in
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import UnknownClass


def staircase(
    unknown: UnknownClass, bits: Sequence[int], k: int, *, empty: bool, full: bool, extra: int = 0
) -> int:
    """Some k + extra points, in some order, show each initial segment; the empty and the full
    segment are needed or not, as the convention has it."""

    def segments(points: Sequence[int]) -> list[int]:
        return [0, *accumulate(points)][not empty : len(points) + full]

    return unknown.circuit.any_of(
        unknown.circuit.all_of(unknown.shows(sum(points) ^ ones, ones) for ones in segments(points))
        for points in permutations(bits, k + extra)
    )


_LT = partial(staircase, empty=True, full=False)
_LE = partial(staircase, empty=False, full=True)
_CHAIN = partial(staircase, empty=True, full=True)
_DUAL_CHAIN = partial(staircase, empty=False, full=False, extra=1)
FORMULAS = Formulas(
    encodings=(
        Encoding("sequence", 1, "cnf", cnf.build, shape.pair_literals),
        Encoding("assignment", 1, "linear", linear.build, shape.pair_literals),
    ),
    optimum=built_in(
        shape.most_by_counting,
        "Here the places that bring the size to k need lines only if on[k] is true.\n"
        "Each on[k] needs the one before, and the objective counts them.",
    ),
    quantities={
        "halfgraph": Quantity(_LT, hereditary=True).with_dual(_LT),
        "halfgraph_le": Quantity(_LE, hereditary=True).with_dual(_LE),
        "halfgraph_chain": Quantity(_CHAIN, hereditary=True).with_dual(_DUAL_CHAIN),
    },
)
