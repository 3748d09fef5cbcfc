"""Stable regular partitions."""

from typing import cast

from verifier.api.reading import read
from verifier.engines.bounds import Progress
from verifier.engines.certificates import save_certificate
from verifier.engines.options import Options
from verifier.questions.regularity.question import Regularity
from verifier.questions.regularity.result import RegularityResult
from verifier.questions.regularity.run import find_partition
from verifier.runtime.arguments import Epsilon
from verifier.runtime.clock import Deadline, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, require_writable
from verifier.runtime.plain import Json
from verifier.solvers.registry import DEFAULTS, find_solver


@time_limited
def regularity(
    data: object,
    epsilon: Epsilon,
    *,
    equitable: bool = True,
    time_limit: float | None = None,
    certificate: PathLike | None = None,
    prove: bool | None = None,
    solver: str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> RegularityResult:
    """A partition of a graph into few ε-good parts, with no irregular pair.

    It looks for fewer parts until the time limit, or without one for a fixed amount of work.
    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    if find_solver(solver or DEFAULTS["ilp"]).engine != "ilp":
        raise InputError(f"regularity takes an ILP solver, and {solver} is none")
    if certificate is not None:
        require_writable(certificate, inputs=(data,))
    question = Regularity(read(data), epsilon=epsilon, equitable=equitable)
    options = Options(solver=solver, prove=prove, seed=seed)
    result = find_partition(question, options, Deadline.after(time_limit), progress)
    if certificate is not None:
        save_certificate(cast(Json, result.certificate), certificate)
    return result
