"""ε-good sets of points and ε-excellent sets of concepts."""

from typing import Unpack, cast

from verifier.api.questions import QuestionOptions, ask
from verifier.model.names import Members
from verifier.questions.good.result import SetResult
from verifier.runtime.arguments import Epsilon


def good(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    within: Members | None = None,
    test: Members | None = None,
    **options: Unpack[QuestionOptions],
) -> SetResult:
    """The largest ε-good set among the points `within`, or whether the set `test` is good.

    A point is given by its name as a string, or by its zero-based number as an integer.
    """
    result = ask(
        "good", data, dual, time_limit, epsilon=epsilon, within=within, test=test, **options
    )
    return cast(SetResult, result)


def excellent(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    test: Members | None = None,
    **options: Unpack[QuestionOptions],
) -> SetResult:
    """The largest ε-excellent set of concepts, or whether the set `test` is excellent."""
    result = ask("excellent", data, dual, time_limit, epsilon=epsilon, test=test, **options)
    return cast(SetResult, result)
