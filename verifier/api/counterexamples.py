"""Smallest counterexamples to claims, and exact Hodges numbers."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from verifier.api.asking import require_integer
from verifier.assurance import Level
from verifier.clock import NEVER, TIME_IS_UP, Deadline, time_limited
from verifier.concept_class import from_dense
from verifier.errors import EngineError, InputError, OutOfTimeError, Stop
from verifier.files import PathLike, write_atomically
from verifier.jobs.journal import open_journal
from verifier.jobs.runner import open_runner
from verifier.questions.halfgraph import require_convention
from verifier.result import Json, Result, ShownInNotebooks
from verifier.synthesis.claim import Claim, Undefined, substitute
from verifier.synthesis.fixed_size import MAX_POINTS
from verifier.synthesis.parser import parse_claim
from verifier.synthesis.quantities import quantity
from verifier.synthesis.search import CHECKPOINT, Scope, Search
from verifier.theorems.inequalities import halfgraph_name
from verifier.theorems.small_classes import Matrix, as_strings

_DEFAULT_EXACT_POINTS = 5
_SECONDS_FOR_PROOFS = 10
_SECONDS_OF_GRACE = 0.1
_SEARCH_SHARE = 0.95  # the rest of a time limit is for measuring the example


@dataclass(frozen=True, kw_only=True)
class RefuteResult(ShownInNotebooks):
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

    def to_json(self) -> Json:
        return vars(self) | {
            "measurements": {name: r.to_json() for name, r in self.measurements.items()}
        }


@dataclass(frozen=True, kw_only=True)
class ExtremalResult(ShownInNotebooks):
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

    def to_json(self) -> Json:
        return vars(self) | {
            "measurements": {name: r.to_json() for name, r in self.measurements.items()}
        }


@time_limited
def refute(
    claim: str,
    *,
    max_points: int | None = None,
    max_concepts: int | None = None,
    time_limit: float | None = None,
    prove: bool = False,
    seed: int = 0,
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
        prove=prove,
        seed=require_integer("the seed", seed, 0),
    )
    with _session(time_limit, checkpoint, jobs, cluster, progress) as session:
        search = session.search(parsed, scope)
    values, measurements = _remeasure(parsed, search.best) if search.best else ({}, {})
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


@time_limited
def extremal(
    halfgraph: int,
    *,
    convention: str = "lt",
    max_points: int = 8,
    time_limit: float | None = 120,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> ExtremalResult:
    """The largest Ldim of a class whose half-graphs have at most this size."""
    start, size = time.perf_counter(), require_integer("the half-graph size", halfgraph, 0, 30)
    require_convention(convention)
    # Flipping every entry keeps Ldim and swaps `lt` with `le`, where the search is faster.
    flipped = convention == "lt"
    hypothesis = f"{halfgraph_name('le' if flipped else convention)} <= {size}"
    scope = Scope(
        require_integer("the most points", max_points, 1, MAX_POINTS), smallest=False, persist=True
    )
    hodges_bound = (2 << size) - 2
    example, lower, proved, searched = [[0]], 0, False, 0  # it has no half-graph at all
    with _session(time_limit, checkpoint, jobs, cluster, progress) as session:
        while not (proved or session.stop.reason):
            claim = parse_claim(f"{hypothesis} -> ldim <= {lower}")
            search = session.search(claim, scope)
            proved, searched = search.any_size, search.settled_points
            if search.best is None:
                break
            example, lower, searched = search.best, _remeasure(claim, search.best)[0]["ldim"], 0
    example = [[entry ^ flipped for entry in row] for row in example]
    asked = parse_claim(f"{halfgraph_name(convention)} <= {size} -> ldim < {lower}")
    _, measurements = _remeasure(asked, example)
    upper = lower if proved else hodges_bound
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


@dataclass
class _Session:
    start: Callable[[Claim, Scope], Search]
    stop: Stop = field(default_factory=Stop)

    def search(self, claim: Claim, scope: Scope) -> Search:
        search = self.start(claim, scope)
        with self.stop.catching():
            search.run()
        return search


@contextmanager
def _session(
    time_limit: float | None,
    checkpoint: PathLike | None,
    jobs: int | None,
    cluster: str | None,
    progress: Callable[[str], None] | None,
) -> Iterator[_Session]:
    deadline = Deadline.after(time_limit).share(_SEARCH_SHARE)
    with (
        open_journal(checkpoint, CHECKPOINT) as journal,
        open_runner(jobs, cluster) as runner,
    ):

        def start(claim: Claim, scope: Scope) -> Search:
            def tick() -> None:
                if progress is not None:
                    progress(
                        f"{search.settled_points} points settled, {len(journal.records)} jobs done"
                    )
                deadline.tick()

            search = Search(claim, scope, runner, journal, tick)
            return search

        yield _Session(start)


def _remeasure(claim: Claim, matrix: Matrix) -> tuple[dict[str, int], dict[str, Result]]:
    """The class's values by the ordinary engines, with evidence. They must break the claim."""
    data, values, measurements = from_dense(matrix), {}, {}
    for name in claim.names:
        measured = quantity(name)
        if measured.count is not None:
            values[name] = measured.count(data)
            continue
        result = measured.measure(
            data, Deadline.after(_SECONDS_FOR_PROOFS).at_least(_SECONDS_OF_GRACE), prove=True
        )
        measurements[name] = result if result.value is not None else measured.measure(data, NEVER)
        if measurements[name].value is None:
            raise OutOfTimeError(f"{TIME_IS_UP} before a counterexample was confirmed")
        values[name] = measurements[name].lower
    verdict = substitute(claim.term, values)
    if isinstance(verdict, Undefined):
        where = ", ".join(f"{name} = {value}" for name, value in values.items())
        raise InputError(
            f"the claim is undefined for the class {as_strings(matrix)} ({where}), "
            f"as {verdict.why}; guard it, as in 'ldim >= 1 -> ...'"
        )
    if verdict:
        raise EngineError("the ordinary engines do not confirm the counterexample")
    return values, measurements


def save_certificates(measurements: dict[str, Result], folder: PathLike) -> None:
    for name, result in measurements.items():
        if result.certificate is not None:
            stem = re.sub(r"\W+", "_", name).strip("_")
            write_atomically(Path(folder, f"{stem}.json"), json.dumps(result.certificate) + "\n")
