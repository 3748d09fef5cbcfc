"""The questions that one formula decides, by name."""

from collections.abc import Sequence

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.questions.good import Good
from verifier.questions.halfgraph import Halfgraph
from verifier.questions.ldim import Ldim
from verifier.questions.majorities import Epsilon, parse_epsilon
from verifier.questions.question import Question
from verifier.questions.vc import Vc

_PARAMETERS = {"ldim": (), "vc": (), "halfgraph": ("convention",), "good": ("epsilon", "within")}


def pose(
    name: str,
    data: ConceptClass,
    *,
    convention: str | None = None,
    epsilon: Epsilon | None = None,
    within: Sequence[int] | None = None,
) -> Question:
    if name not in _PARAMETERS:
        raise InputError(
            f"the question {name!r} has no formula; choose from {', '.join(_PARAMETERS)}"
        )
    for parameter, value in (("convention", convention), ("epsilon", epsilon), ("within", within)):
        if value is not None and parameter not in _PARAMETERS[name]:
            raise InputError(f"--{parameter} does not apply to {name}")
    if name == "good":
        if epsilon is None:
            raise InputError("good needs --epsilon")
        return Good(data, parse_epsilon(epsilon), within)
    if name == "halfgraph":
        return Halfgraph(data, convention or "lt")
    return Ldim(data) if name == "ldim" else Vc(data)
