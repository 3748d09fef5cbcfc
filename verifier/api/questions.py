"""The questions that can be asked of a class."""

from typing import Unpack

from verifier.api.asking import QuestionOptions, ask
from verifier.questions.ldim import Ldim
from verifier.result import Result


def ldim(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The Littlestone dimension, with a shattered tree. Both bounds are checked by default."""
    return ask(Ldim, data, dual, time_limit, **options)
