"""The quantities that a claim may name. A new one needs an entry here, and nothing else."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from concept_encodings import quantity_circuits as circuits
from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.unknown_class import SubsetOfCube, UnknownClass
from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.questions.bounds import Options
from verifier.questions.driver import answer
from verifier.questions.good import Good
from verifier.questions.halfgraph import Halfgraph
from verifier.questions.ldim import Ldim
from verifier.questions.majorities import parse_epsilon
from verifier.questions.question import Question
from verifier.questions.vc import Vc
from verifier.result import Json, Result


@dataclass(frozen=True)
class Quantity:
    """`circuit(unknown, points as bits, k)` is true iff the quantity is k or more, for k >= 1.

    A `hereditary` quantity never grows in a submatrix, and ignores repeated rows and columns.
    `transposed` names the quantity that equals this one on the dual class.
    """

    circuit: Callable[[UnknownClass, Sequence[int], int], int]
    pose: Callable[[ConceptClass], Question] | None = None  # how the ordinary engines measure it
    count: Callable[[ConceptClass], int] | None = None  # or else how it is read off
    dual: bool = False
    hereditary: bool = False
    transposed: str | None = None
    values: Callable[[int], range] = lambda points: range(points + 1)

    def measure(
        self,
        data: ConceptClass,
        deadline: Deadline,
        *,
        prove: bool = False,
        at_least: int | None = None,
    ) -> Result:
        if self.pose is None:
            raise TypeError("this quantity is counted, not measured")
        question = self.pose(data.dual() if self.dual else data)
        options = Options(question.engines[0], None, prove, 1, 0)
        return answer(
            question, options, original=data, at_least=at_least, deadline=deadline, progress=None
        )

    def support(self, data: ConceptClass, witness: Json, size: int) -> set[int]:
        """Few points of `data` on which a hereditary quantity already reaches this size."""
        if self.dual and witness.keys() == {"points"}:  # shattered concepts: a point per pattern
            columns = data.to_array()[witness["points"][:size]].T
            return set({column.tobytes(): x for x, column in enumerate(columns)}.values())
        return _support(witness, size, self.dual)


def _support(witness: Json, size: int, dual: bool) -> set[int]:
    """The columns used by a part of a tree or a half-graph that has just this size."""
    if "points" in witness:
        extra = len(witness["concepts" if "concepts" in witness else "points"]) - len(
            witness["points"]
        )
        return set(witness["concepts"][: size + extra] if dual else witness["points"][:size])
    if "concept" in witness:
        return {witness["concept"]} if dual else set()
    below = (_support(witness[side], max(0, size - 1), dual) for side in ("01" if size else "0"))
    return set().union(*below, [witness["point"]] if size and not dual else [])


def _concepts(unknown: UnknownClass, _bits: Sequence[int], k: int) -> int:
    if not isinstance(unknown, SubsetOfCube):
        raise TypeError("only a subset of the cube can count its concepts")
    return unknown.more_concepts_than[k - 1]


def _logarithmic(points: int) -> range:
    return range(points.bit_length())


def _with_dual(
    name: str,
    pose: Callable[[ConceptClass], Question],
    circuit: Callable[..., int],
    dual_circuit: Callable[..., int],
    dual_values: Callable[[int], range] = Quantity.values,
) -> dict[str, Quantity]:
    return {
        name: Quantity(circuit, pose, hereditary=True, transposed=f"dual_{name}"),
        f"dual_{name}": Quantity(
            dual_circuit, pose, dual=True, hereditary=True, transposed=name, values=dual_values
        ),
    }


_LT = partial(circuits.staircase, empty=True, full=False)
_LE = partial(circuits.staircase, empty=False, full=True)
_CHAIN = partial(circuits.staircase, empty=True, full=True)
_DUAL_CHAIN = partial(circuits.staircase, empty=False, full=False, extra=1)

QUANTITIES: dict[str, Quantity] = {
    **_with_dual("ldim", Ldim, circuits.ldim, circuits.dual_ldim, _logarithmic),
    **_with_dual("vc", Vc, circuits.vc, circuits.dual_vc, _logarithmic),
    **_with_dual("halfgraph", partial(Halfgraph, convention="lt"), _LT, _LT),
    **_with_dual("halfgraph_le", partial(Halfgraph, convention="le"), _LE, _LE),
    **_with_dual("halfgraph_chain", partial(Halfgraph, convention="chain"), _CHAIN, _DUAL_CHAIN),
    "points": Quantity(
        lambda _, bits, k: TRUE if len(bits) >= k else FALSE,
        count=lambda data: data.points,
        values=lambda points: range(points, points + 1),
    ),
    "concepts": Quantity(
        _concepts,
        count=lambda data: data.concepts,
        values=lambda points: range(1, (1 << points) + 1),
    ),
}


def _good(argument: str) -> Quantity:
    epsilon = parse_epsilon(argument)
    return Quantity(
        partial(circuits.good, epsilon=epsilon),
        partial(Good, epsilon=epsilon),
        values=lambda points: range(1, points + 1),
    )


# Quantities that are written with a fraction in brackets.
WITH_ARGUMENT: dict[str, Callable[[str], Quantity]] = {"good": _good}


def quantity(name: str) -> Quantity:
    if call := re.fullmatch(r"(\w+)\((.*)\)", name):
        return WITH_ARGUMENT[call[1]](call[2])
    return QUANTITIES[name]
