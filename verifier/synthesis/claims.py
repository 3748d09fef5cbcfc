"""Reading a claim, and measuring its quantities on a class with the ordinary engines."""

from typing import cast

from concept_encodings.claims import ClaimError, parser
from concept_encodings.claims.terms import Apply, Claim, Term, names_in, substitute
from verifier.checking.assurance import Level
from verifier.checking.reference.conditions import direct_value
from verifier.checking.tables import table_of
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.questions import pose
from verifier.runtime.clock import NEVER, Deadline
from verifier.runtime.errors import InputError, OutOfTimeError, PointedError, TooLargeError
from verifier.theorems.small_classes import Matrix


def parse_claim(text: str, statement: bool = True) -> Claim:
    try:
        return parser.parse_claim(text, statement)
    except ClaimError as error:
        if not error.text:
            raise InputError(str(error)) from None
        raise PointedError(str(error), error.text, error.position) from None


def parse_number(text: str) -> Claim:
    return parse_claim(text, statement=False)


def direct(name: str, data: ConceptClass, deadline: Deadline = NEVER) -> tuple[int, Level] | None:
    """The value of a side of the matrix or of a condition, which the checker works out itself."""
    return direct_value(table_of(data), name, deadline.tick)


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
        name = names_in(claim)[0]
        if (known := direct(name, data, deadline)) is None:
            results.append(exactly(name, data, deadline, prove))
        claim = substitute(claim, {name: known[0] if known else results[-1].lower})
    return claim != 1, results


def breaks(claim: Term, matrix: Matrix) -> bool:
    return judge(claim, from_dense(matrix))[0]


def evaluate(number: Claim, matrix: Matrix) -> int:
    data, values = from_dense(matrix), {}
    for name in number.names:
        values[name] = known[0] if (known := direct(name, data)) else exactly(name, data).lower
    return cast(int, substitute(number.term, values))


def support(name: str, data: ConceptClass, size: int) -> list[int] | None:
    """Few points on which a hereditary quantity already reaches this size, if it does."""
    question = pose(name, data)
    result = answer(question, Options(prove=False, threads=1), NEVER, size)
    if not result.answer:
        return None
    concepts, points = question.lines_used(result.witness, size)
    return sorted(set(concepts if question.dual else points))
