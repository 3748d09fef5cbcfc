"""A function for each question of the catalogue."""

from fractions import Fraction
from typing import Any, Protocol, TypedDict, Unpack

from verifier.api.reading import read
from verifier.catalogue import QUESTIONS
from verifier.checking.reference import Value, rules_of
from verifier.engines.bounds import Progress
from verifier.engines.certificates import save_certificate
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Interrupted, Result, packed_certificate
from verifier.questions import declaration, pose
from verifier.runtime.arguments import Epsilon, exact_fraction, require_integer
from verifier.runtime.clock import begin_delivery, limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, require_writable
from verifier.runtime.signatures import require_kinds


class QuestionOptions(TypedDict, total=False):
    """The keyword arguments of every question; docs/api.md explains them."""

    at_least: int | None
    engine: str
    solver: str | None
    encoding: str | None
    prove: bool | None
    certificate: PathLike | None
    threads: int | None
    seed: int
    symmetry: bool
    progress: Progress | None


class QuestionFunction(Protocol):
    def __call__(
        self,
        data: object,
        dual: bool = False,
        time_limit: float | None = None,
        **options: Unpack[QuestionOptions],
    ) -> Result: ...


def ask(
    name: str,
    data: object,
    dual: bool,
    time_limit: float | None,
    /,
    *,
    at_least: int | None = None,
    certificate: PathLike | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Result:
    given = {each.name: keywords.pop(each.name, None) for each in declaration(name).takes}
    is_fraction = at_least is not None and not rules_of(name).is_whole
    common = {
        "at_least": None if is_fraction else at_least,
        "certificate": certificate,
        "progress": progress,
    }
    require_kinds(keywords | common, QuestionOptions.__annotations__)
    takes = [each for each in declaration(name).takes if each.is_switch or each.choices]
    kinds = {each.name: bool | None if each.is_switch else str | None for each in takes}
    require_kinds(given | {"dual": dual}, kinds | {"dual": bool})
    if at_least is not None:
        at_least = _threshold(at_least) if is_fraction else require_integer("at_least", at_least, 0)
        if given.get("test") is not None:
            raise InputError("--test and --at-least are different questions; give one")
    if certificate is not None:
        if keywords.get("prove") is False:
            raise InputError("a certificate needs the proof that --no-prove turns off")
        require_writable(certificate, inputs=(data,))
        keywords["prove"] = True
    with limited(time_limit) as deadline:
        options, question = Options(**keywords), pose(name, read(data), dual, **given)
        try:
            result = answer(question, options, deadline, at_least, progress)
        except Interrupted as interruption:
            _save(interruption.result, certificate)
            raise
        _save(result, certificate)
    return result


def _threshold(given: Epsilon) -> Value:
    value = given if isinstance(given, Fraction) else exact_fraction(given, "at_least")
    if value < 0:
        raise InputError(f"at_least must be 0 or more, not {value}")
    return value if value.denominator > 1 else int(value)


def _save(result: Result, path: PathLike | None) -> None:
    if path is not None:
        begin_delivery()
        save_certificate(packed_certificate(result), path)


def ldim(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    errors: int = 0,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The Littlestone dimension. With `errors`, the concept may contradict so many answers."""
    return ask("ldim", data, dual, time_limit, errors=errors, **options)


def randomized(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    errors: int = 0,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The randomized Littlestone dimension, as a `Fraction`."""
    return ask("randomized", data, dual, time_limit, errors=errors, **options)


def compression(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    unlabelled: bool = False,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The size of the smallest sample compression scheme."""
    return ask("compression", data, dual, time_limit, unlabelled=unlabelled, **options)


def nctd(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    positive: bool = False,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The no-clash teaching dimension. If `positive`, a sample lies inside its concept."""
    return ask("nctd", data, dual, time_limit, positive=positive, **options)


def halfgraph(
    data: object,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    convention: str = "lt",
    distinct: bool = False,
    **options: Unpack[QuestionOptions],
) -> Result:
    """The largest half-graph: x_i in h_j iff i < j (`lt`), iff i <= j (`le`), or the latter
    with one more concept h_0 (`chain`). With `distinct`, no vertex of a graph is on both sides."""
    return ask(
        "halfgraph", data, dual, time_limit, convention=convention, distinct=distinct, **options
    )


def __getattr__(name: str) -> QuestionFunction:
    """Only a question with parameters has its function written out, to give them types."""
    if name not in QUESTIONS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def function(
        data: object,
        dual: bool = False,
        time_limit: float | None = None,
        **options: Unpack[QuestionOptions],
    ) -> Result:
        return ask(name, data, dual, time_limit, **options)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = QUESTIONS[name]
    globals()[name] = function
    return function
