"""Every quantity and bound of a class, under one time limit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from verifier.api import good_sets, questions
from verifier.api.asking import QuestionOptions, ask_in_turn
from verifier.api.hodges import all_hold, bounds_between, first_stop
from verifier.api.reading import read
from verifier.clock import Deadline, time_limited
from verifier.questions.halfgraph import CONVENTIONS
from verifier.questions.majorities import Epsilon, parse_epsilon
from verifier.result import Json, Result, ShownInNotebooks
from verifier.theorems.inequalities import BoundStatus, good_set_bound, halfgraph_name


@dataclass(frozen=True)
class Report(ShownInNotebooks):
    results: dict[str, Result]
    bounds: tuple[BoundStatus, ...]

    @property
    def holds(self) -> bool | None:
        return all_hold(self.bounds)

    @property
    def stopped(self) -> str | None:
        return first_stop(*self.results.values())

    def to_json(self) -> Json:
        results = {name: result.to_json() for name, result in self.results.items()}
        return results | {
            "bounds": [b.to_json() for b in self.bounds],
            "holds": self.holds,
            "stopped": self.stopped,
        }


@time_limited
def report(
    data: object,
    *,
    epsilon: Epsilon = "1/4",
    time_limit: float | None = 60,
    prove: bool | None = None,
    threads: int | None = None,
    seed: int = 0,
    progress: Callable[[str, int, int], None] | None = None,
) -> Report:
    """Ctrl-C ends the work early; the report's `stopped` then says "interrupt"."""
    deadline, fraction = Deadline.after(time_limit), parse_epsilon(epsilon)
    matrix = read(data)
    options = QuestionOptions(prove=prove, threads=threads, seed=seed)
    # Usually fastest first, so that the slow ones inherit the time that is left.
    asks: dict[str, Callable[..., Result]] = {
        "ldim": questions.ldim,
        "dual_ldim": partial(questions.ldim, dual=True),
        "vc": questions.vc,
        "dual_vc": partial(questions.vc, dual=True),
        **{halfgraph_name(c): partial(questions.halfgraph, convention=c) for c in CONVENTIONS},
        "good": partial(good_sets.good, epsilon=fraction),
        "excellent": partial(good_sets.excellent, epsilon=fraction),
    }
    results = ask_in_turn(
        {name: partial(ask, matrix, **options) for name, ask in asks.items()}, deadline, progress
    )
    good, dual = results["good"], results["dual_ldim"]
    majorities = good_set_bound(
        fraction, matrix.points, (dual.lower, dual.upper), (good.lower, good.upper)
    )
    return Report(results, (*bounds_between(results, matrix.concepts), majorities))
