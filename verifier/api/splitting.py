"""Good sets without a solver: the splitting construction, and partitions."""

from dataclasses import asdict, dataclass

import numpy as np

from verifier.api.asking import require_integer
from verifier.api.reading import read
from verifier.assurance import UNCHECKED, Level, weakest
from verifier.checker import Checker, RejectedError, Table
from verifier.clock import Deadline, time_limited
from verifier.concept_class import ConceptClass
from verifier.errors import EngineError, Stop
from verifier.names import Members, resolve
from verifier.questions import good_heuristics
from verifier.questions.formulas import rebuild_clauses
from verifier.questions.good import Good
from verifier.questions.majorities import Epsilon, parse_epsilon
from verifier.result import Json
from verifier.theorems.inequalities import guarantee


@dataclass(frozen=True)
class SplitResult:
    """A checked good set, or else a checked tree of the dual that refutes the bound given."""

    epsilon: str
    points: tuple[int, ...] | None
    tree: Json | None
    dual_ldim_at_most: int | None
    guarantee: int | None
    assurance: Level = UNCHECKED

    def to_json(self) -> Json:
        return {"question": "good_split", **asdict(self)}


@dataclass(frozen=True)
class PartitionResult:
    """Checked good parts, largest first. If `stopped`, the points left over are parts alone."""

    epsilon: str
    parts: tuple[tuple[int, ...], ...]
    stopped: str | None
    assurance: Level = UNCHECKED

    def to_json(self) -> Json:
        return {"question": "good_partition", **asdict(self)}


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
    deadline, bound = Deadline.after(time_limit), dual_ldim_at_most
    if bound is not None:
        require_integer("the bound on the dual's dimension", bound, 0)
    question = _question(read(data), epsilon, dual, within)
    splitting = good_heuristics.split(question.majorities, question.ground, bound, deadline.tick)
    promised = None if bound is None else guarantee(question.epsilon, bound, len(question.ground))
    if splitting.part is None:
        level = _check(
            question.table.transposed(), "ldim", {}, [((bound or 0) + 1, splitting.tree)]
        )
        return SplitResult(str(question.epsilon), None, splitting.tree, bound, None, level)
    points = splitting.part.tolist()
    level = _check(question.table, "good", question.parameters, [(len(points), {"points": points})])
    return SplitResult(str(question.epsilon), tuple(points), None, bound, promised, level)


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
    deadline = Deadline.after(time_limit)
    question = _question(read(data), epsilon, dual, within)
    rest, parts, stop = question.ground, [], Stop()
    tick = deadline.share(0.8).tick
    with stop.catching():
        while len(rest):
            parts.append(good_heuristics.quick_good_set(question.majorities, rest, tick).tolist())
            rest = np.setdiff1d(rest, parts[-1], assume_unique=True)
    taken = {point for part in parts for point in part}
    parts += [[point] for point in question.ground.tolist() if point not in taken]
    level = _check(
        question.table,
        "good",
        question.parameters,
        [(len(part), {"points": part}) for part in parts],
    )
    return PartitionResult(
        str(question.epsilon),
        tuple(sorted(map(tuple, parts), key=len, reverse=True)),
        stop.reason,
        level,
    )


def _question(matrix: ConceptClass, epsilon: Epsilon, dual: bool, within: Members | None) -> Good:
    matrix = matrix.dual() if dual else matrix
    ground = None if within is None else resolve(within, matrix.point_names, matrix.points, "point")
    return Good(matrix, parse_epsilon(epsilon), ground)


def _check(
    table: Table, question: str, parameters: Json, claims: list[tuple[int, Json | None]]
) -> Level:
    checker = Checker(table, question, parameters, rebuild_clauses)
    try:
        return weakest(*(checker.check_lower(size, witness) for size, witness in claims))
    except RejectedError as error:
        raise EngineError(f"the checker rejected a construction: {error}") from None
