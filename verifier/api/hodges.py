"""The Hodges bounds, tested on one class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from verifier.api import questions
from verifier.api.asking import QuestionOptions, ask_in_turn
from verifier.api.reading import read
from verifier.assurance import UNCHECKED, Level
from verifier.clock import Deadline, time_limited
from verifier.result import Json, Result, ShownInNotebooks
from verifier.theorems.cross_validation import convert_witnesses
from verifier.theorems.inequalities import BoundStatus, evaluate, halfgraph_name


@dataclass(frozen=True)
class HodgesResult(ShownInNotebooks):
    ldim: Result
    dual_ldim: Result
    halfgraph: Result
    bounds: tuple[BoundStatus, ...]
    tree_from_halfgraph: Json = field(repr=False)
    halfgraph_from_tree: Json = field(repr=False)  # in the convention `chain`
    assurance: Level = UNCHECKED  # of these two

    @property
    def holds(self) -> bool | None:
        return all_hold(self.bounds)

    @property
    def stopped(self) -> str | None:
        return first_stop(self.ldim, self.dual_ldim, self.halfgraph)

    def to_json(self) -> Json:
        return {
            "holds": self.holds,
            "ldim": self.ldim.to_json(),
            "dual_ldim": self.dual_ldim.to_json(),
            "halfgraph": self.halfgraph.to_json(),
            "bounds": [bound.to_json() for bound in self.bounds],
            "tree_from_halfgraph": self.tree_from_halfgraph,
            "halfgraph_from_tree": self.halfgraph_from_tree,
            "stopped": self.stopped,
        }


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
    progress: Callable[[str, int, int], None] | None = None,
) -> HodgesResult:
    """Compute Ldim, its dual and the largest half-graph apart, and test the bounds between them.

    Ctrl-C ends the work early; the result's `stopped` then says "interrupt".
    """
    deadline = Deadline.after(time_limit)
    matrix = read(data)
    options = QuestionOptions(engine=engine, solver=solver, prove=prove, threads=threads, seed=seed)
    half = halfgraph_name(convention)
    asks: dict[str, Callable[..., Result]] = {
        "ldim": partial(questions.ldim, matrix, **options),
        "dual_ldim": partial(questions.ldim, matrix, dual=True, **options),
        half: partial(questions.halfgraph, matrix, convention=convention, **options),
    }
    results = ask_in_turn(asks, deadline, progress)
    converted = convert_witnesses(matrix._table, results["ldim"], results[half])
    bounds = bounds_between(results, matrix.concepts)
    return HodgesResult(results["ldim"], results["dual_ldim"], results[half], bounds, *converted)


def bounds_between(results: Mapping[str, Result], concepts: int) -> tuple[BoundStatus, ...]:
    known = {name: (result.lower, result.upper) for name, result in results.items()}
    return evaluate(known | {"concepts": (concepts, concepts)})


def all_hold(bounds: tuple[BoundStatus, ...]) -> bool | None:
    """None if none is violated, but the intervals leave one open."""
    statuses = {bound.status for bound in bounds}
    return False if "violated" in statuses else None if "open" in statuses else True


def first_stop(*results: Result) -> str | None:
    reasons = {result.stopped for result in results}
    return next((reason for reason in ("interrupt", "time", "memory") if reason in reasons), None)
