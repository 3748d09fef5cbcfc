"""One run: the driver finds and checks a partition, and then its parts are shown excellent."""

from dataclasses import replace
from typing import cast

from verifier.checking.assurance import Level
from verifier.checking.reference import least_version
from verifier.engines.bounds import Progress
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Interrupted
from verifier.model.concept_class import require_graph
from verifier.questions.regularity.excellence import shown_excellent
from verifier.questions.regularity.question import Regularity
from verifier.questions.regularity.result import RegularityResult
from verifier.runtime.clock import Deadline, begin_delivery
from verifier.runtime.errors import Stop
from verifier.runtime.jobs.worker import shared_worker
from verifier.runtime.plain import Json


def find_partition(
    question: Regularity, options: Options, deadline: Deadline, progress: Progress | None
) -> RegularityResult:
    """`options.prove` speaks of excellence alone. The number of parts is always checked."""
    require_graph(question.data, question.name)
    stop, shown = Stop(), None
    with shared_worker():
        try:
            result = answer(question, replace(options, prove=True), deadline, None, progress)
        except Interrupted as interruption:
            result = interruption.result
        with stop.catching():
            if result.stopped != "interrupt":
                shown = shown_excellent(question, result.witness, options.prove, deadline, stop)
    begin_delivery()
    return _completed(cast(RegularityResult, result), shown, stop)


def _completed(
    result: RegularityResult, shown: tuple[Json, Level | None] | None, stop: Stop
) -> RegularityResult:
    witness, level = shown or (result.witness, None)
    certificate: Json = cast(Json, result.certificate) | {"witness": witness}
    needed = least_version(result.question, result.parameters, witness)
    return replace(
        result,
        witness=witness,
        excellent=level,
        certificate=certificate | {"version": max(certificate["version"], needed)},
        # The partition stands without its excellence, so there only Ctrl-C counts as stopping.
        stopped=stop.reason if stop.reason == "interrupt" else result.stopped,
        notes=tuple(dict.fromkeys([*result.remarks, *result.notes, *stop.notes])),
    )
