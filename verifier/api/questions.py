"""The questions that can be asked of a class."""

from typing import Unpack

from verifier.api.asking import QuestionOptions, ask
from verifier.clock import time_limited
from verifier.questions.halfgraph import Halfgraph
from verifier.questions.ldim import Ldim
from verifier.questions.vc import Vc
from verifier.result import Result


@time_limited
def ldim(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The Littlestone dimension, with a shattered tree. Both bounds are checked by default."""
    return ask(Ldim, data, dual, time_limit, **options)


@time_limited
def vc(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The VC dimension, with a shattered set."""
    return ask(Vc, data, dual, time_limit, **options)


@time_limited
def halfgraph(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    convention: str = "lt",
    **options: Unpack[QuestionOptions],
) -> Result:
    """The largest half-graph: x_i in h_j iff i < j (`lt`), iff i <= j (`le`), or the latter
    with one more concept h_0 (`chain`)."""
    return ask(lambda matrix: Halfgraph(matrix, convention), data, dual, time_limit, **options)
