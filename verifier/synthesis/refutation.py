"""Smallest counterexamples to claims. "Holds up to a size" must never read as "holds"."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from concept_encodings.claims.one_size import MAX_POINTS
from verifier.arguments import require_integer
from verifier.assurance import MEANINGS, UNCHECKED, Level
from verifier.bundles.writing import Bundle
from verifier.clock import Deadline, time_limited
from verifier.concept_class import from_dense
from verifier.files import PathLike
from verifier.plain import Json
from verifier.render.text import Shown
from verifier.result import Result
from verifier.synthesis.claims import parse_claim
from verifier.synthesis.search import Scope, Search
from verifier.synthesis.session import Session, class_lines, is_certified, remeasure, size_phrase
from verifier.theorems.small_classes import Matrix
from verifier.words import counted

_DEFAULT_EXACT_POINTS = 5


@dataclass(frozen=True, kw_only=True)
class RefuteResult(Shown):
    """`holds` speaks of classes within the size limits only, unless `any_size` is true.

    No class on `searched_points` points or fewer, with at most `max_concepts` concepts, breaks
    the claim, other than those as large as the counterexample. `assurance` says why.
    """

    claim: str
    status: Literal["refuted", "holds", "unknown"]
    counterexample: Matrix | None
    minimal: bool
    any_size: bool
    values: dict[str, int]
    searched_points: int
    max_concepts: int | None
    assurance: Level
    stopped: str | None
    seconds: float
    measurements: dict[str, Result] = field(repr=False)

    def _lines(self) -> Iterator[str]:
        basis = MEANINGS[self.assurance]
        searched = f"at most {counted(self.searched_points, 'point')}"
        most = self.max_concepts and f"at most {counted(self.max_concepts, 'concept')}"
        searched += f" and {most}" if most else ""
        yield f"Claim: {self.claim}"
        if self.counterexample is not None:
            yield f"FALSE. A counterexample has {size_phrase(self.counterexample)}."
            if self.minimal:
                among = f" with {most}" if most else ""
                yield f"No class{among} is smaller, by points and then concepts ({basis})."
            else:
                yield f"It may not be the smallest, but there is none with {searched} ({basis})."
            yield from class_lines(self.counterexample, self.measurements)
        elif self.any_size:
            why = "no values of its quantities break it; " if self.assurance == UNCHECKED else ""
            yield f"TRUE for classes of every size ({why}{basis})."
        else:
            yield f"NO COUNTEREXAMPLE with {searched} ({basis})."
            cut_short = " The search was cut short." if self.stopped else ""
            yield f"Larger classes are undecided.{cut_short}"


@time_limited
def refute(
    claim: str,
    *,
    max_points: int | None = None,
    max_concepts: int | None = None,
    time_limit: float | None = None,
    prove: bool = False,
    seed: int = 0,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> RefuteResult:
    """The class with fewest points, then fewest concepts, that breaks the claim.

    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    start, parsed = time.perf_counter(), parse_claim(claim)
    for name, limit in (("points", max_points), ("concepts", max_concepts)):
        require_integer(f"the most {name}", 1 if limit is None else limit, 1)
    wanted = max_points or _DEFAULT_EXACT_POINTS
    scope = Scope(
        min(wanted, MAX_POINTS),
        max_points,
        max_concepts,
        persist=Deadline.after(time_limit).seconds() is not None and max_points is None,
        prove=prove or certificates is not None,
        keep_proofs=certificates is not None,
        seed=require_integer("the seed", seed, 0),
    )
    bundle = None if certificates is None else Bundle(certificates, (checkpoint,))
    with Session(checkpoint, jobs, cluster, progress) as session:
        search = session.search(parsed, scope)
    values, measurements = remeasure(parsed, search.best) if search.best else ({}, {})
    if bundle is not None:
        _write(bundle, search, measurements)
    holds = search.any_size or search.settled_points >= wanted
    return RefuteResult(
        claim=parsed.text,
        status="refuted" if search.best else "holds" if holds else "unknown",
        counterexample=search.best,
        minimal=search.minimal,
        any_size=search.any_size,
        values=values,
        searched_points=search.settled_points,
        max_concepts=max_concepts,
        assurance=search.assurance,
        stopped=session.stop.reason or (None if search.best or holds else "size"),
        seconds=time.perf_counter() - start,
        measurements=measurements,
    )


def _write(bundle: Bundle, search: Search, measurements: dict[str, Result]) -> None:
    about = {"claim": search.claim.text, "among": search.scope.kind}
    if search.best is not None:
        matrix, files = bundle.add_matrix(from_dense(search.best)), bundle.add_results(measurements)
        if all(is_certified(result) for result in measurements.values()):
            bundle.add_theorem("counterexample", **about, matrix=matrix, certificates=files)
    if search.any_size and search.tree_cases:
        bundle.add_theorem(
            "every-size", claim=search.claim.text, cases=bundle.add_cases(search.tree_cases)
        )
    elif search.size_cases and search.settled_points:
        extent: Json = {"matrix": matrix} if search.minimal else {"points": search.settled_points}
        cases = bundle.add_cases(search.size_cases)
        kind = "smallest" if search.minimal else "up-to"
        bundle.add_theorem(kind, **about, **extent, most=search.scope.max_concepts, cases=cases)
    bundle.finish()
