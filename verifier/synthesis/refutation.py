"""Smallest counterexamples to claims."""

import time
from collections.abc import Callable

from concept_encodings.claims.one_size import MAX_POINTS
from concept_encodings.claims.terms import Claim
from verifier.bundles.writing import Bundle, bundle_if_asked, proves
from verifier.checking.assurance import UNCHECKED
from verifier.engines.result import Result
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import from_dense
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import Deadline, begin_delivery, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json
from verifier.synthesis import enumerating
from verifier.synthesis.among import refute_among
from verifier.synthesis.claims import parse_claim
from verifier.synthesis.kinds import Graphs, Matrices
from verifier.synthesis.one_size import OneSizeSearch, Space
from verifier.synthesis.result import RefuteResult
from verifier.synthesis.search import Scope, Search
from verifier.synthesis.session import Session, add_counterexample, remeasure

_SOURCE = "the counterexample that the search found"


@time_limited
def refute(
    claim: str,
    *,
    graphs: bool = False,
    closed: bool = False,
    among: object = None,
    all: bool = False,
    points: int | None = None,
    group: str | None = None,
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
    of these sources that breaks it, or `all` that do. With `points`, any class on exactly so many,
    and with `group` one that the group preserves.
    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    start, parsed = time.perf_counter(), parse_claim(claim)
    require_integer("the seed", seed, 0)
    if among is not None:
        unused = (points, group, max_points, max_concepts, checkpoint, jobs, cluster)
        if graphs or unused != (None,) * len(unused):
            raise InputError(
                "--among takes no --graphs, --points, --group, --max-*, --checkpoint, --jobs or "
                "--cluster"
            )
        return refute_among(
            parsed, among, ReadOptions(closed=closed), all, prove, seed, certificates, progress
        )
    if all or (closed and not graphs):
        raise InputError("--all needs --among" if all else "--closed needs --graphs or --among")
    if graphs and max_concepts is not None:
        raise InputError("--max-concepts does not apply to graphs")
    kind = Graphs(closed) if graphs else Matrices()
    if points is not None or group is not None:
        if points is None or (max_points, max_concepts) != (None, None):
            raise InputError("--group needs --points, and neither goes with --max-*")
        space, prove = Space.of(kind, points, group), proves(certificates, prove)
        with bundle_if_asked(certificates, (checkpoint,)) as bundle:
            session = Session(checkpoint, jobs, cluster, progress)
            return _of_one_size(parsed, space, session, prove, seed, bundle)
    for name, limit in (("points", max_points), ("concepts", max_concepts)):
        require_integer(f"the most {name}", 1 if limit is None else limit, 1)
    is_enumerated = enumerating.is_needed(parsed.term)
    wanted = max_points or (kind.listed_points if is_enumerated else kind.default_points)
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
            if prove is None and search.size_cases and not search.any_size:
                session.confirm(search)
            begin_delivery()
        best = search.best
        values, measurements = remeasure(parsed, from_dense(best)) if best else ({}, {})
        if bundle is not None:
            with session.stop.catching_failed_writes():
                _write(bundle, search, measurements)
    holds = search.any_size or search.settled_points >= wanted
    found, graph6 = kind.shown(search.best)
    listed = [enumerating.note_on(parsed.term)] * (is_enumerated and not search.any_size)
    notes = (*kind.notes(found), *listed, *session.notes, *(bundle.notes if bundle else ()))
    unsettled = None if search.best or holds else "memory" if session.rounds.notes else "size"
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


def _of_one_size(
    claim: Claim,
    space: Space,
    session: Session,
    prove: bool | None,
    seed: int,
    bundle: Bundle | None,
) -> RefuteResult:
    start = time.perf_counter()
    with session:
        search = OneSizeSearch(claim, space, session.rounds, bool(prove), bundle is not None, seed)
        session.run(search.run)
        if prove is None and search.holds:
            session.confirm(search)
        begin_delivery()
    data = from_dense(search.found) if search.found else None
    values, measurements = remeasure(claim, data) if data else ({}, {})
    if bundle is not None:
        with session.stop.catching_failed_writes():
            if data is not None:
                about = {"claim": claim.text, "among": space.kind.name}
                add_counterexample(bundle, about, data, measurements, _SOURCE)
            elif search.holds:
                search.add_theorem(bundle)
            bundle.finish()
    found, graph6 = space.kind.shown(search.found)
    result = RefuteResult(
        claim=claim.text,
        status="refuted" if found else "holds" if search.holds else "unknown",
        counterexample=found,
        minimal=False,
        any_size=False,
        values=values,
        searched_points=0,
        max_concepts=None,
        assurance=search.assurance if search.holds else UNCHECKED,
        stopped=session.stop.reason,
        seconds=time.perf_counter() - start,
        measurements=measurements,
        graph6=graph6,
        points=space.points,
        group=space.generators,
        notes=(
            *space.kind.notes(found),
            *search.notes,
            *session.notes,
            *(bundle.notes if bundle else ()),
        ),
        _kind=space.kind,
        _size=space.phrase,
    )
    return session.stop.delivered(result)


def _write(bundle: Bundle, search: Search, measurements: dict[str, Result]) -> None:
    about = {"claim": search.claim.text, "among": search.scope.kind.name}
    if search.best is not None:
        matrix = add_counterexample(bundle, about, from_dense(search.best), measurements, _SOURCE)
    if search.any_size and search.tree_cases:
        bundle.add_theorem(
            "every-size", claim=search.claim.text, cases=bundle.add_cases(search.tree_cases)
        )
    elif search.size_cases and search.settled_points and not search.is_enumerated:
        extent: Json = {"matrix": matrix} if search.minimal else {"points": search.settled_points}
        cases = bundle.add_cases(search.size_cases)
        kind = "smallest" if search.minimal else "up-to"
        bundle.add_theorem(kind, **about, **extent, most=search.scope.max_concepts, cases=cases)
    bundle.finish()
