"""Reading a claim, and measuring its quantities on a class with the ordinary engines."""

from collections.abc import Callable

from concept_encodings.claims import ClaimError, parser
from concept_encodings.claims.terms import Apply, Claim, Term, names_in, substitute
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.questions import pose
from verifier.runtime.clock import NEVER, Deadline
from verifier.runtime.errors import InputError, OutOfTimeError, PointedError, TooLargeError
from verifier.theorems.small_classes import Matrix

COUNTS: dict[str, Callable[[ConceptClass], int]] = {
    "points": lambda data: data.points,
    "concepts": lambda data: data.concepts,
}


def parse_claim(text: str) -> Claim:
    try:
        return parser.parse_claim(text)
    except ClaimError as error:
        if not error.text:
            raise InputError(str(error)) from None
        raise PointedError(str(error), error.text, error.position) from None


def measure(
    name: str, data: ConceptClass, deadline: Deadline = NEVER, prove: bool | None = False
) -> Result:
    return answer(pose(name, data), Options(prove=prove, threads=1), deadline)


def exactly(
    name: str, data: ConceptClass, deadline: Deadline = NEVER, prove: bool | None = False
) -> Result:
    if (result := measure(name, data, deadline, prove)).value is None:
        raise (OutOfTimeError if result.stopped == "time" else TooLargeError)(
            "; ".join(result.notes)
        )
    return result


def judge(
    claim: Term, data: ConceptClass, deadline: Deadline = NEVER, prove: bool | None = False
) -> tuple[bool, list[Result]]:
    """Whether the class breaks the claim, and the few measurements that it took to tell."""
    results = []
    while isinstance(claim, Apply):
        if (name := names_in(claim)[0]) not in COUNTS:
            results.append(exactly(name, data, deadline, prove))
        claim = substitute(
            claim, {name: COUNTS[name](data) if name in COUNTS else results[-1].lower}
        )
    return claim != 1, results


def breaks(claim: Term, matrix: Matrix) -> bool:
    return judge(claim, from_dense(matrix))[0]


def support(name: str, data: ConceptClass, size: int) -> list[int] | None:
    """Few points on which a hereditary quantity already reaches this size, if it does."""
    question = pose(name, data)
    result = answer(question, Options(prove=False, threads=1), NEVER, size)
    if not result.answer:
        return None
    concepts, points = question.lines_used(result.witness, size)
    return sorted(set(concepts if question.dual else points))
