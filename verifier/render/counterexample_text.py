"""Counterexamples for the terminal. "Holds up to a size" must never read as "holds"."""

from collections.abc import Iterator

from verifier.api.counterexamples import ExtremalResult, RefuteResult
from verifier.assurance import MEANINGS, UNCHECKED
from verifier.render.text import table_lines
from verifier.result import Result
from verifier.theorems.small_classes import Matrix, as_text
from verifier.words import counted, interval


def _class_lines(matrix: Matrix, measurements: dict[str, Result]) -> Iterator[str]:
    yield ""
    yield as_text(matrix)
    yield from table_lines(
        [
            (
                f"{name} = {r.lower}",
                f"lower bound {r.assurance.lower}, upper bound {r.assurance.upper}",
            )
            for name, r in measurements.items()
        ]
    )


def _size(matrix: Matrix) -> str:
    return f"{counted(len(matrix[0]), 'point')} and {counted(len(matrix), 'concept')}"


def refute_lines(result: RefuteResult) -> Iterator[str]:
    basis = MEANINGS[result.assurance]
    searched = f"at most {counted(result.searched_points, 'point')}"
    if result.max_concepts is not None:
        searched += f" and at most {counted(result.max_concepts, 'concept')}"
    yield f"Claim: {result.claim}"
    if result.counterexample is not None:
        yield f"FALSE. A counterexample has {_size(result.counterexample)}."
        if result.minimal:
            among = (
                ""
                if result.max_concepts is None
                else f" with at most {result.max_concepts} concepts"
            )
            yield f"No class{among} is smaller, by points and then concepts ({basis})."
        else:
            yield f"It may not be the smallest, but there is none with {searched} ({basis})."
        yield from _class_lines(result.counterexample, result.measurements)
    elif result.any_size:
        why = "no values of its quantities break it; " if result.assurance == UNCHECKED else ""
        yield f"TRUE for classes of every size ({why}{basis})."
    else:
        yield f"NO COUNTEREXAMPLE with {searched} ({basis})."
        yield "Larger classes are undecided." + (
            " The search was cut short." if result.stopped else ""
        )


def extremal_lines(result: ExtremalResult) -> Iterator[str]:
    allowed = f"half-graphs ({result.convention}) of size at most {result.halfgraph}"
    yield f"Largest Ldim with {allowed}: {interval(result.lower, result.upper)}"
    yield f"  at least {result.lower}: the class below, with {_size(result.example)}"
    if result.upper_by != "hodges":
        yield f"  at most {result.upper}: for every size ({MEANINGS[result.upper_by]})"
        yield f"  the Hodges bound is {result.hodges_bound}"
    else:
        yield f"  at most {result.upper}: the Hodges bound"
        searched = counted(result.searched_points, "point")
        yield f"  no class on at most {searched} does better ({MEANINGS[UNCHECKED]})"
    yield from _class_lines(result.example, result.measurements)
