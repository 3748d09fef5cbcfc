"""Evidence that every part is excellent: from counts if they do, and otherwise a refutation."""

from verifier.clock import Deadline
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.errors import Stop
from verifier.plain import Json
from verifier.questions.excellent import Excellent, counting
from verifier.questions.good.majorities import Points
from verifier.theorems.regularity.graph import Graph


def evidence_of_excellence(
    graph: Graph, parts: list[Points], proving: Deadline | None, stop: Stop
) -> list[Json] | None:
    """If it has none for some part, it leaves a note in `stop`. Only Ctrl-C is a reason to stop."""
    evidence = [counting.evidence() for _ in parts]
    share = counting.share(graph.epsilon)
    left = [n for n, part in enumerate(parts) if graph.evenest_cut(part, share) is not None]
    if left and proving is None:
        stop.notes.append("counts do not show that the parts are excellent; --prove asks a solver")
        return None
    for number in left:
        attempt, result = Stop(), None
        with attempt.catching():
            question = Excellent(graph.data, epsilon=graph.epsilon, test=parts[number].tolist())
            result = answer(question, Options(prove=True), proving or Deadline())
        if result and result.certificate and result.certificate["lower_evidence"]:
            evidence[number] = result.certificate["lower_evidence"]
            continue
        if attempt.reason == "interrupt":
            stop.reason = attempt.reason
        is_split = result is not None and result.answer is False
        outcome = "is not excellent" if is_split else "was not shown excellent within the limits"
        stop.notes.append(f"part {number} {outcome}")
        return None
    return evidence
