"""PEC learning by simulation: the SOA on endless random examples."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from statistics import fmean, median

import numpy as np

from verifier.learning.distribution import Distribution
from verifier.learning.outcome import Curve, Outcome
from verifier.learning.soa import Soa
from verifier.learning.spaces import as_array, concept

_CURVE_POINTS = 40


@dataclass(frozen=True, kw_only=True)
class PecResult(Outcome):
    ldim: int
    eager: bool
    trials: int
    most_mind_changes: int
    mean_mind_changes: float
    mean_time: float
    median_time: float
    longest_time: int
    mean_time_bound: float | None
    holds: bool
    curve: Curve = field(repr=False)


@dataclass
class _Run:
    """The example at which each hypothesis was adopted, and its loss. The last loss is 0."""

    times: list[int]
    losses: list[float]

    @property
    def settled(self) -> int:
        """From here on the loss is exactly 0."""
        last_wrong = max((i for i, loss in enumerate(self.losses) if loss > 0), default=-1)
        return self.times[last_wrong + 1]

    def loss_at(self, time: int) -> float:
        return self.losses[bisect_right(self.times, time) - 1]


def simulate_pec(
    soa: Soa, points: Distribution, target: int | None, trials: int, rng: np.random.Generator
) -> PecResult:
    data, ldim = soa.spaces.data, soa.spaces.ldim
    rows = rng.choice(data._distinct, trials).tolist() if target is None else [target] * trials
    runs = [_run(soa, points, row, rng) for row in rows]
    changes, times = [len(run.times) - 1 for run in runs], [run.settled for run in runs]
    last = max(*times, 1)
    steps = sorted({0, last, *(int(last ** (i / _CURVE_POINTS)) for i in range(_CURVE_POINTS))})
    # Each of at most Ldim mistakes is awaited no longer, on average, than the rarest point.
    wait = 1 / float(points.probabilities[points.support].min())
    return PecResult(
        ldim=ldim,
        eager=soa.eager,
        trials=trials,
        most_mind_changes=max(changes),
        mean_mind_changes=fmean(changes),
        mean_time=fmean(times),
        median_time=median(times),
        longest_time=max(times),
        mean_time_bound=None if soa.eager else ldim * wait,
        holds=soa.eager or max(changes) <= ldim,
        curve={
            "examples": list(steps),
            "mean loss": [fmean(run.loss_at(step) for run in runs) for step in steps],
            "share of runs not yet at 0": [fmean(time > step for time in times) for step in steps],
        },
        _data=data,
    )


def _run(soa: Soa, points: Distribution, row: int, rng: np.random.Generator) -> _Run:
    """Skips to the next example that changes the state. The wait for it is geometric, so
    this is the endless run exactly, with no horizon."""
    target, state, time = concept(soa.spaces.data, row), soa.start(), 0
    wrong = as_array(state.hypothesis) != target
    run = _Run([0], [float(points.mass(wrong))])
    while True:
        soa.spaces.tick()
        telling = soa.spaces.ones(state.space) % state.space.bit_count() > 0 if soa.eager else wrong
        chance = float(points.mass(telling))
        if chance == 0:
            return run
        time += 1 if chance == 1 else 1 + int(math.log1p(-rng.random()) / math.log1p(-chance))
        point = points.draw_among(rng, telling)
        before, state = state.hypothesis, soa.step(state, point, int(target[point]))
        if state.hypothesis != before:
            wrong = as_array(state.hypothesis) != target
            run.times.append(time)
            run.losses.append(float(points.mass(wrong)))
