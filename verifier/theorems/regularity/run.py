"""One run: search, gather the evidence, and have the checker judge the whole certificate."""

import time
from collections.abc import Callable

import numpy as np

from verifier.assurance import UNCHECKED, Assurance
from verifier.checker import check_certificate
from verifier.clock import Deadline
from verifier.engines.certificates import certificate_of
from verifier.engines.formulas import rebuild_clauses
from verifier.errors import Stop
from verifier.graphs import require_graph
from verifier.jobs.worker import shared_worker
from verifier.questions.good.majorities import Points
from verifier.solvers.backend import Solver
from verifier.theorems.regularity.excellence import evidence_of_excellence
from verifier.theorems.regularity.graph import Graph
from verifier.theorems.regularity.question import Regularity
from verifier.theorems.regularity.result import RegularityResult
from verifier.theorems.regularity.search import Search
from verifier.theorems.splitting import accepted_construction

# Of a time limit. The rest is for evidence and checking.
_SEARCH_SHARE = 0.85
_SEARCH_SHARE_BEFORE_PROOFS = 0.7
_PROOF_SHARE = 0.45  # of what is left, as the proofs are checked twice
# Unless proofs are asked for or turned off, they are tried this long on graphs this small.
_SECONDS_TO_PROVE = 5
_MOST_VERTICES_TO_PROVE = 100


def find_partition(
    question: Regularity,
    seed: int,
    solver: Solver,
    prove: bool | None,
    deadline: Deadline,
    progress: Callable[[int, int], None] | None,
) -> RegularityResult:
    require_graph(question.data, question.name)
    graph, equitable = Graph(question.data, question.epsilon), question.parameters["equitable"]
    may_prove = graph.order <= _MOST_VERTICES_TO_PROVE if prove is None else prove
    searching = deadline.share(_SEARCH_SHARE_BEFORE_PROOFS if may_prove else _SEARCH_SHARE)

    def tick() -> None:
        if progress is not None:
            progress(search.lower[0], len(search.best))
        searching.tick()

    start, stop = time.perf_counter(), Stop()
    search = Search(graph, equitable, seed, solver, tick)
    with shared_worker():
        with stop.catching():
            search.run(endless=deadline.seconds() is not None)
        if stop.reason == "time" and search.has_done_enough:
            stop = Stop()  # that is how a longer search is meant to end
        seconds, parts = time.perf_counter() - start, _in_order(graph, search.best, equitable)
        proving = Deadline.after(None if prove else _SECONDS_TO_PROVE)
        proving = Deadline(min(proving.end, deadline.share(_PROOF_SHARE).end))
        may_prove = may_prove and stop.reason != "interrupt"
        excellent = evidence_of_excellence(graph, parts, proving if may_prove else None, stop)

    listed, needed = [part.tolist() for part in parts], search.needed_by_degrees
    dense = graph.dense_to(parts)
    witness = {"parts": listed, "dense": dense, "excellent": excellent}
    for_lower = {"kind": "degrees" if needed > 1 else "size"}
    certificate = certificate_of(question, witness, (needed, for_lower), (len(parts), None))
    with accepted_construction():
        verdict = check_certificate(question.data._table, certificate, rebuild_clauses)
    lower, reason = search.lower
    triviality = _triviality(graph, parts)
    notes = [f"this is trivial: {triviality}"] if triviality else []
    if not triviality and not any(dense):
        notes.append("no pair is dense, so the reduced graph has no edge")
    return RegularityResult(
        **question.parameters,
        parts=tuple(map(tuple, listed)),
        lower=lower,
        upper=len(parts),
        assurance=Assurance(
            verdict.lower_assurance if lower == needed else UNCHECKED, verdict.upper_assurance
        ),
        lower_reason=reason,
        excellent=verdict.side_assurance,
        trivial=triviality is not None,
        seconds=round(seconds, 6),
        stopped=stop.reason,
        notes=(*notes, *stop.notes),
        certificate=certificate,
        _question=question,
    )


def _in_order(graph: Graph, parts: list[Points], equitable: bool) -> list[Points]:
    """Unequal parts go by size. Parts that are dense to the same parts come together."""
    keys = [
        (0 if equitable else -len(part), not dense, dense, int(part.min()))
        for part, dense in zip(parts, graph.dense_to(parts), strict=True)
    ]
    return [np.sort(parts[number]) for number in sorted(range(len(parts)), key=keys.__getitem__)]


def _triviality(graph: Graph, parts: list[Points]) -> str | None:
    if len(parts) == graph.order:
        return "each vertex is a part by itself, which every graph allows"
    if len(parts) == 1:
        return "each vertex is joined to almost none or almost all; a smaller epsilon shows more"
    if graph.budget(max(map(len, parts))) == 0:
        return "the parts are too small to have exceptions, so each is one vertex or some twins"
    return None
