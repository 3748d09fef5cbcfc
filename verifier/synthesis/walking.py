"""Local search for a shattered tree whose leaves keep a claim's limits. It only finds examples."""

from math import comb

from concept_encodings.claims.every_size import TreeProblem
from verifier import _kernel
from verifier.engines.tuning import Walk
from verifier.runtime.clock import NEVER
from verifier.runtime.plain import Json

_Forbidden = tuple[int, int, int, bool]  # as in kernel/tree_walk/windows.hpp

_MOST_POINTS_IN_A_WINDOW = 6
_MOST_POINTS = 20


def _forbidden(name: str, k: int) -> _Forbidden | None:
    """A witness of size k, by its points and the levels of its patterns."""
    found = {
        "vc": (k, 0, k, True),
        "halfgraph_chain": (k, 0, k, False),
        "dual_halfgraph_chain": (k + 1, 1, k, False),
        **dict.fromkeys(("halfgraph", "dual_halfgraph"), (k, 0, k - 1, False)),
        **dict.fromkeys(("halfgraph_le", "dual_halfgraph_le"), (k, 1, k, False)),
    }.get(name)
    return found if found and found[0] <= _MOST_POINTS_IN_A_WINDOW else None


def _limits(problem: TreeProblem) -> list[_Forbidden]:
    return list(filter(None, (_forbidden(name, most + 1) for name, most in problem.limits)))


def suits(problem: TreeProblem, points: int) -> bool:
    limits = _limits(problem)
    windows = sum(comb(points, each[0]) for each in limits)
    fits = 2 <= problem.depth <= points <= _MOST_POINTS and windows <= Walk.MOST_WINDOWS
    return fits and len(limits) == len(problem.limits)


def sizes(problem: TreeProblem, batch: int) -> list[int]:
    """The numbers of points for a batch of runs. The smallest known examples for chains have about
    three points for two levels, so half of the runs take that many."""
    usual = (3 * problem.depth - 1) // 2
    return [usual, usual, usual + 1, usual + (-1, 2, 3)[batch % 3]]


def walk(problem: TreeProblem, points: int, seed: int, batch: int) -> Json:
    """A larger tree needs more steps for each of its entries. Later batches cool more slowly."""
    seats = 1 + sum(comb(points - 1, each[0] - 1) for each in _limits(problem))
    steps = min(Walk.STEPS * points * 4**problem.depth, Walk.MOST_WORK // seats)
    steps *= 1 + batch // Walk.BATCHES_OF_ONE_LENGTH
    period = (Walk.SWEEPS_PER_WEIGHING * points << problem.depth, Walk.WEIGHINGS_PER_RELAXING)
    schedule = _kernel.Schedule(steps, steps // Walk.COOLING_DIVISOR, *Walk.HEAT, *period)
    rows, cost = _kernel.walk_on_a_tree(
        points, problem.depth, _limits(problem), seed % 2**64, schedule, NEVER.tick
    )
    if rows is None:
        return {"status": "open", "cost": cost}
    matrix = [[row >> x & 1 for x in range(points)] for row in rows]
    turned = [list(column) for column in zip(*matrix, strict=True)]
    return {"status": "found", "matrix": turned if problem.transposed else matrix}
