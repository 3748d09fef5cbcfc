"""The bounds and the constructions, on one class."""

from collections.abc import Mapping
from typing import TypeVar

from verifier.api.reading import read
from verifier.bundles.writing import Bundle, bundle_if_asked, proves
from verifier.engines.certificates import save_certificate
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.engines.several import NamedProgress
from verifier.model.names import Members
from verifier.questions.excellent import Excellent
from verifier.questions.good import Good
from verifier.runtime.arguments import Epsilon, parse_epsilon, require_integer
from verifier.runtime.clock import Deadline, begin_delivery, time_limited
from verifier.runtime.errors import Stop
from verifier.runtime.files import PathLike, require_writable
from verifier.theorems.hodges import HodgesResult, cross_validate
from verifier.theorems.report import Report, survey
from verifier.theorems.splitting import (
    ExcellentSplitResult,
    PartitionResult,
    SplitResult,
    partition,
    split,
    split_concepts,
)

Value = TypeVar("Value")


@time_limited
def hodges(
    data: object,
    *,
    convention: str = "lt",
    time_limit: float | None = 60,
    engine: str = "auto",
    solver: str | None = None,
    prove: bool | None = None,
    threads: int | None = None,
    seed: int = 0,
    certificates: PathLike | None = None,
    progress: NamedProgress | None = None,
) -> HodgesResult:
    """Compute Ldim, its dual and the largest half-graph apart, and test the bounds between them.

    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    prove, matrix = proves(certificates, prove), read(data)
    options = Options(engine=engine, solver=solver, prove=prove, threads=threads, seed=seed)
    with bundle_if_asked(certificates, (matrix,)) as bundle:
        result = cross_validate(matrix, convention, options, progress)
        return _delivered(result, bundle, result._results)


@time_limited
def report(
    data: object,
    *,
    epsilon: Epsilon = "1/4",
    all: bool = False,
    time_limit: float | None = 60,
    prove: bool | None = None,
    threads: int | None = None,
    seed: int = 0,
    certificates: PathLike | None = None,
    progress: NamedProgress | None = None,
) -> Report:
    """The main quantities, or `all`, and the bounds between them.

    Ctrl-C ends the work early; the report's `stopped` then says "interrupt".
    """
    prove, matrix = proves(certificates, prove), read(data)
    options = Options(prove=prove, threads=threads, seed=seed)
    with bundle_if_asked(certificates, (matrix,)) as bundle:
        result = survey(matrix, parse_epsilon(epsilon), all, options, progress)
        return _delivered(result, bundle, result.results)


def _delivered(result: Value, bundle: Bundle | None, results: Mapping[str, Result]) -> Value:
    begin_delivery()
    stop = Stop()
    if bundle is not None:
        with stop.catching_failed_writes():
            bundle.add_results(results)
            bundle.finish()
    return stop.delivered(result)


@time_limited
def good_by_splitting(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    within: Members | None = None,
    dual_ldim_at_most: int | None = None,
) -> SplitResult:
    """A good set of at least ε^D of the points, for any true bound D on the dual's dimension."""
    if dual_ldim_at_most is not None:
        require_integer("the bound on the dual's dimension", dual_ldim_at_most, 0)
    question = Good(read(data), dual, epsilon=epsilon, within=within)
    return split(question, dual_ldim_at_most, Deadline.after(time_limit))


@time_limited
def excellent_by_splitting(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    ldim_at_most: int | None = None,
    certificate: PathLike | None = None,
) -> ExcellentSplitResult:
    """An excellent set of at least (ε(1 - 2ε))^d of the concepts, for any true bound d on Ldim."""
    if ldim_at_most is not None:
        require_integer("the bound on the dimension", ldim_at_most, 0)
    if certificate is not None:
        require_writable(certificate, inputs=(data,))
    question = Excellent(read(data), dual, epsilon=epsilon)
    result = split_concepts(question, ldim_at_most, Deadline.after(time_limit))
    if certificate is not None:
        save_certificate(result.certificate, certificate)
    return result


@time_limited
def good_partition(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    within: Members | None = None,
) -> PartitionResult:
    """Take out a large good set, and repeat on the rest. The parts need not be the fewest."""
    question = Good(read(data), dual, epsilon=epsilon, within=within)
    return partition(question, Deadline.after(time_limit))
