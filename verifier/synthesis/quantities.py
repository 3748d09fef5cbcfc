"""The quantities that a claim may name: those of the catalogue, and the sides of the matrix."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from concept_encodings import Quantity, quantities_of
from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.unknown_class import SubsetOfCube
from verifier.arguments import parse_epsilon
from verifier.clock import NEVER, Deadline
from verifier.concept_class import ConceptClass
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.questions import QUESTIONS, declaration, pose
from verifier.result import Result


def _concepts(unknown: SubsetOfCube, _bits: Sequence[int], k: int) -> int:
    return unknown.more_concepts_than[k - 1]


COUNTS: dict[str, Callable[[ConceptClass], int]] = {
    "points": lambda data: data.points,
    "concepts": lambda data: data.concepts,
}
QUANTITIES = {
    name: each for question in QUESTIONS for name, each in quantities_of(question).items()
}
QUANTITIES["points"] = Quantity(
    lambda _, bits, k: TRUE if len(bits) >= k else FALSE, False, lambda n: range(n, n + 1)
)
QUANTITIES["concepts"] = Quantity(_concepts, False, lambda points: range(1, (1 << points) + 1))
# These are written with their ε in brackets.
WITH_EPSILON = [name for name in QUESTIONS if any(p.required for p in declaration(name).takes)]


def quantity(name: str) -> Quantity:
    name, bracket, argument = name.partition("(")
    found = QUANTITIES[name]
    if not bracket:
        return found
    return replace(found, circuit=partial(found.circuit, epsilon=parse_epsilon(argument[:-1])))


def transposed(name: str) -> str:
    """The quantity that equals this one on the dual class."""
    return name.removeprefix("dual_") if name.startswith("dual_") else f"dual_{name}"


def measure(
    name: str, data: ConceptClass, deadline: Deadline = NEVER, prove: bool = False
) -> Result:
    return answer(pose(name, data), Options(prove=prove, threads=1), deadline)


def value_of(name: str, data: ConceptClass) -> int:
    return COUNTS[name](data) if name in COUNTS else measure(name, data).lower


def support(name: str, data: ConceptClass, size: int) -> list[int] | None:
    """Few points on which a hereditary quantity already reaches this size, if it does."""
    question = pose(name, data)
    result = answer(question, Options(prove=False, threads=1), NEVER, size)
    if not result.answer:
        return None
    concepts, points = question.lines_used(result.witness, size)
    return sorted(set(concepts if question.dual else points))
