"""Testing a claim on given classes."""

import time
from collections.abc import Callable

from concept_encodings.claims.terms import Claim
from verifier.bundles.writing import bundle_if_asked
from verifier.checking.assurance import Level, weakest
from verifier.engines.result import Result
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import flags_of, needs_bits
from verifier.runtime.clock import Deadline, begin_delivery
from verifier.runtime.errors import InputError, Stop
from verifier.runtime.files import PathLike
from verifier.runtime.jobs.worker import shared_worker
from verifier.runtime.plain import Json
from verifier.sources import expand, input_file, listed
from verifier.synthesis.claims import judge
from verifier.synthesis.result import RefuteResult
from verifier.synthesis.session import add_counterexample, remeasure

_MOST_CELLS_RETURNED = 1 << 16


def refute_among(
    claim: Claim,
    among: object,
    reading: ReadOptions,
    every: bool,
    prove: bool | None,
    seed: int,
    certificates: PathLike | None,
    progress: Callable[[str], None] | None,
) -> RefuteResult:
    start, stop, tried = time.perf_counter(), Stop(), 0
    deadline, about = Deadline.after(None).for_search(), {"claim": claim.text, "among": "matrix"}
    members = expand(among, reading, seed=seed)
    inputs = tuple(map(input_file, listed(among)))
    found: list[Json] = []
    levels: set[Level] = set()
    first: tuple[ConceptClass, dict[str, Result]] | None = None
    with bundle_if_asked(certificates, inputs) as bundle:
        with shared_worker(), stop.catching_failed_writes(), stop.catching():
            for member in members:
                deadline.tick()
                if member.data and flags_of(member.data):
                    raise InputError(f"{member.name}: {needs_bits('refute')}")
                if member.data is None:  # what was not tried must not count as a class that holds
                    if not found:
                        raise InputError(f"{member.name}: {member.error}")
                    stop.notes.append(f"{member.name} was not tried: {member.error}")
                    continue
                is_broken, results = judge(claim.term, member.data, deadline, prove)
                levels.update(level for r in results for level in vars(r.assurance).values())
                if is_broken:
                    values, measurements = remeasure(claim, member.data)
                    found.append({"source": member.name, "values": values})
                    first = first or (member.data, measurements)
                tried += 1
                if is_broken and bundle is not None:
                    add_counterexample(bundle, about, member.data, measurements, member.name)
                if found and not every:
                    break
                if progress is not None:
                    progress(f"{tried:,} tried, {len(found):,} found")
        begin_delivery()
        if bundle is not None:
            with stop.catching_failed_writes():
                bundle.finish()
    data, measurements = first or (None, {})
    is_small = data is not None and data.rows * data.points <= _MOST_CELLS_RETURNED
    result = RefuteResult(
        claim=claim.text,
        status="refuted" if found else "unknown" if stop.reason else "holds",
        counterexample=data.to_array().tolist() if data and is_small else None,
        minimal=False,
        any_size=False,
        values=found[0]["values"] if found else {},
        searched_points=0,
        max_concepts=None,
        assurance=weakest(*levels),
        stopped=stop.reason,
        seconds=time.perf_counter() - start,
        measurements=measurements,
        tried=tried,
        source=found[0]["source"] if found else None,
        counterexamples=tuple(found),
        notes=(*stop.notes, *(bundle.notes if bundle else ())),
    )
    return stop.delivered(result)
