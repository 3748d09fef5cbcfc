"""Evidence that every part is excellent: from counts if they do, and otherwise a refutation."""

import numpy as np

from verifier.checking.assurance import Level
from verifier.engines import tuning
from verifier.engines.driver import answer
from verifier.engines.findings import accepted_construction
from verifier.engines.options import Options
from verifier.questions.excellent import Excellent, counting
from verifier.questions.regularity.graph import Graph
from verifier.questions.regularity.question import Regularity
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import LimitError, Stop
from verifier.runtime.plain import Json

# Unless proofs are asked for or turned off, they are tried this long on graphs this small.


def shown_excellent(
    question: Regularity, witness: Json, prove: bool | None, deadline: Deadline, stop: Stop
) -> tuple[Json, Level | None] | None:
    """The witness with that evidence, and its level. Otherwise it leaves a note in `stop`."""
    proving = deadline.for_search() if prove else None
    if prove is None and question.graph.order <= tuning.Regularity.MOST_VERTICES_TO_PROVE:
        proving = Deadline.after(
            min(tuning.Regularity.SECONDS_TO_PROVE, deadline.for_search().remaining())
        )
    try:
        evidence = _evidence(question.graph, witness["parts"], deadline, proving)
        if isinstance(evidence, str):
            stop.notes.append(evidence)
            return None
        witness = witness | {"excellent": evidence}
        with accepted_construction():
            return witness, question.checker(deadline.tick).check_side_claims(witness)
    except LimitError:
        stop.notes.append("the parts were not shown excellent within the limits")
        return None


def _evidence(
    graph: Graph, parts: list[list[int]], deadline: Deadline, proving: Deadline | None
) -> list[Json] | str:
    """Or else why there is none."""
    evidence, share = [counting.evidence() for _ in parts], counting.share(graph.epsilon)
    for number, part in enumerate(parts):
        deadline.tick()
        if len(part) == 1 or graph.evenest_cut(np.array(part), share) is None:
            continue
        if proving is None:
            return "counts do not show that the parts are excellent; --prove would go on"
        question = Excellent(graph.data, epsilon=graph.epsilon, test=part)
        result = answer(question, Options(prove=True), proving)
        if result.answer is False:
            return f"part {number} is not excellent"
        if not (result.certificate and result.certificate["lower_evidence"]):
            return f"part {number} was not shown excellent within the limits"
        evidence[number] = result.certificate["lower_evidence"]
    return evidence
