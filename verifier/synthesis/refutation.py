"""Smallest counterexamples to claims."""

import time
from collections.abc import Callable

from concept_encodings.claims.one_size import MAX_POINTS
from verifier.bundles.writing import Bundle, bundle_if_asked
from verifier.engines.result import Result
from verifier.formats.options import ReadOptions
from verifier.formats.writers import WRITERS
from verifier.model.concept_class import from_dense
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import Deadline, begin_delivery, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json
from verifier.synthesis.among import refute_among
from verifier.synthesis.claims import parse_claim
from verifier.synthesis.kinds import Graphs, Matrices
from verifier.synthesis.result import RefuteResult
from verifier.synthesis.search import Scope, Search
from verifier.synthesis.session import Session, add_counterexample, remeasure

_CLOSED = "this is the adjacency matrix; the values are those with --closed"


@time_limited
def refute(
    claim: str,
    *,
    graphs: bool = False,
    closed: bool = False,
    among: object = None,
    all: bool = False,
    max_points: int | None = None,
    max_concepts: int | None = None,
    time_limit: float | None = None,
    prove: bool | None = None,
    seed: int = 0,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> RefuteResult:
    """The class with fewest points, then fewest concepts, that breaks the claim.

    With `graphs`, the graph with fewest vertices, then fewest edges. With `among`, the first class
    of these sources that breaks it, or `all` that do.
    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    start, parsed = time.perf_counter(), parse_claim(claim)
    require_integer("the seed", seed, 0)
    if among is not None:
        unused = (max_points, max_concepts, checkpoint, jobs, cluster)
        if graphs or unused != (None,) * len(unused):
            raise InputError(
                "--among takes no --graphs, --max-*, --checkpoint, --jobs or --cluster"
            )
        return refute_among(
            parsed, among, ReadOptions(closed=closed), all, prove, seed, certificates, progress
        )
    if all or (closed and not graphs):
        raise InputError("--all needs --among" if all else "--closed needs --graphs or --among")
    if graphs and max_concepts is not None:
        raise InputError("--max-concepts does not apply to graphs")
    kind = Graphs(closed) if graphs else Matrices()
    for name, limit in (("points", max_points), ("concepts", max_concepts)):
        require_integer(f"the most {name}", 1 if limit is None else limit, 1)
    wanted = max_points or kind.default_points
    scope = Scope(
        min(wanted, MAX_POINTS),
        max_points,
        max_concepts,
        persist=Deadline.after(time_limit).seconds() is not None and max_points is None,
        prove=bool(prove or certificates is not None),
        keep_proofs=certificates is not None,
        seed=seed,
        kind=kind,
    )
    with bundle_if_asked(certificates, (checkpoint,)) as bundle:
        with Session(checkpoint, jobs, cluster, progress) as session:
            search = session.search(parsed, scope)
            if prove is None:
                session.confirm(search)
            begin_delivery()
        best = search.best
        values, measurements = remeasure(parsed, from_dense(best)) if best else ({}, {})
        if bundle is not None:
            with session.stop.catching_failed_writes():
                _write(bundle, search, measurements)
    holds = search.any_size or search.settled_points >= wanted
    found, graph6 = search.best, None
    if graphs and found:
        found = [[cell * (u != v) for v, cell in enumerate(row)] for u, row in enumerate(found)]
        graph6 = WRITERS["graph6"](from_dense(found)).decode().strip()
    notes = (*[_CLOSED] * bool(closed and found), *session.notes, *(bundle.notes if bundle else ()))
    unsettled = None if search.best or holds else "memory" if search.notes else "size"
    result = RefuteResult(
        claim=parsed.text,
        status="refuted" if search.best else "holds" if holds else "unknown",
        counterexample=found,
        minimal=search.minimal,
        any_size=search.any_size,
        values=values,
        searched_points=search.settled_points,
        max_concepts=max_concepts,
        assurance=search.assurance,
        stopped=session.stop.reason or unsettled,
        seconds=time.perf_counter() - start,
        measurements=measurements,
        graph6=graph6,
        notes=tuple(dict.fromkeys(notes)),
        _kind=kind,
    )
    return session.stop.delivered(result)


def _write(bundle: Bundle, search: Search, measurements: dict[str, Result]) -> None:
    about = {"claim": search.claim.text, "among": search.scope.kind.name}
    if search.best is not None:
        source = "the counterexample that the search found"
        matrix = add_counterexample(bundle, about, from_dense(search.best), measurements, source)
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
