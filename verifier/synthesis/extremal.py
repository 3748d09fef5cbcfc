"""The largest Ldim that small half-graphs allow."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from concept_encodings.claims.one_size import MAX_POINTS
from verifier.arguments import require_integer
from verifier.assurance import MEANINGS, UNCHECKED, Level
from verifier.bundles.writing import Bundle
from verifier.clock import time_limited
from verifier.concept_class import from_dense
from verifier.files import PathLike
from verifier.questions.halfgraph import halfgraph_name
from verifier.render.text import Shown
from verifier.result import Result
from verifier.synthesis.claims import parse_claim
from verifier.synthesis.search import Scope
from verifier.synthesis.session import Session, class_lines, is_certified, remeasure, size_phrase
from verifier.theorems.small_classes import Matrix
from verifier.words import counted, interval


@dataclass(frozen=True, kw_only=True)
class ExtremalResult(Shown):
    """`upper` rests on a verified proof about the tree matrix, or else on the Hodges bound.

    If it exceeds `lower`, no class on `searched_points` points or fewer beats the example.
    """

    halfgraph: int
    convention: str
    lower: int
    upper: int
    example: Matrix
    hodges_bound: int
    upper_by: Level | Literal["hodges"]
    searched_points: int
    stopped: str | None
    seconds: float
    measurements: dict[str, Result] = field(repr=False)

    def _lines(self) -> Iterator[str]:
        allowed = f"half-graphs ({self.convention}) of size at most {self.halfgraph}"
        yield f"Largest Ldim with {allowed}: {interval(self.lower, self.upper)}"
        yield f"  at least {self.lower}: the class below, with {size_phrase(self.example)}"
        if self.upper_by != "hodges":
            yield f"  at most {self.upper}: for every size ({MEANINGS[self.upper_by]})"
            yield f"  the Hodges bound is {self.hodges_bound}"
        else:
            yield f"  at most {self.upper}: the Hodges bound"
            searched = counted(self.searched_points, "point")
            yield f"  no class on at most {searched} does better ({MEANINGS[UNCHECKED]})"
        yield from class_lines(self.example, self.measurements)


@time_limited
def extremal(
    halfgraph: int,
    *,
    convention: str = "lt",
    max_points: int = 8,
    time_limit: float | None = 120,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> ExtremalResult:
    """The largest Ldim of a class whose half-graphs have at most this size."""
    start, size = time.perf_counter(), require_integer("the half-graph size", halfgraph, 0, 30)
    # Flipping every entry keeps Ldim and swaps `lt` with `le`, where the search is faster.
    flipped = convention == "lt"
    hypothesis = f"{halfgraph_name('le' if flipped else convention)} <= {size}"
    scope = Scope(
        require_integer("the most points", max_points, 1, MAX_POINTS),
        smallest=False,
        persist=True,
        keep_proofs=certificates is not None,
    )
    hodges_bound = (2 << size) - 2
    example, lower, proved, searched = [[0]], 0, False, 0  # it has no half-graph at all
    bundle = None if certificates is None else Bundle(certificates, (checkpoint,))
    with Session(checkpoint, jobs, cluster, progress) as session:
        while not (proved or session.stop.reason):
            claim = parse_claim(f"{hypothesis} -> ldim <= {lower}")
            search = session.search(claim, scope)
            proved, searched = search.any_size, search.settled_points
            if search.best is None:
                break
            example, lower, searched = search.best, remeasure(claim, search.best)[0]["ldim"], 0
    example = [[entry ^ flipped for entry in row] for row in example]
    asked = parse_claim(f"{halfgraph_name(convention)} <= {size} -> ldim < {lower}")
    _, measurements = remeasure(asked, example)
    upper = lower if proved else hodges_bound
    if bundle is not None:
        base = {"convention": "le" if flipped else convention, "halfgraph": size, "ldim": lower}
        files = bundle.add_results(measurements)
        if all(map(is_certified, measurements.values())):
            bundle.add_theorem(
                "extremal",
                halfgraph=size,
                convention=convention,
                lower=lower,
                upper=upper if proved else None,
                matrix=bundle.add_matrix(from_dense(example)),
                certificates=files,
                base=base | {"cases": bundle.add_cases(search.tree_cases)} if proved else None,
            )
        bundle.finish()
    return ExtremalResult(
        halfgraph=size,
        convention=convention,
        lower=lower,
        upper=upper,
        example=example,
        hodges_bound=hodges_bound,
        upper_by=search.assurance if proved else "hodges",
        searched_points=searched,
        stopped=session.stop.reason or (None if lower == upper else "size"),
        seconds=time.perf_counter() - start,
        measurements=measurements,
    )
