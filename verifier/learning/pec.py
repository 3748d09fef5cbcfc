"""PEC learning by simulation: the SOA on endless random examples."""

import math
from array import array
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verifier.learning.distribution import Distribution
from verifier.learning.outcome import Curve, Outcome, reporting
from verifier.learning.soa import Soa
from verifier.learning.spaces import as_array, concept
from verifier.model.concept_class import storage_of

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
    holds: bool | None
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


class _Runs:
    """Flat records, which are summed up in far less time than they took to make."""

    def __init__(self) -> None:
        self.times: list[int] = []
        self._changes = array("q")
        self._drops = array("d")  # a time, and by how much the loss fell then

    def add(self, run: _Run) -> None:
        self._changes.append(len(run.times) - 1)
        for time, (before, after) in zip(run.times[1:], pairwise(run.losses), strict=True):
            self._drops.extend((time, before - after))
        self.times.append(run.settled)

    def changes(self) -> NDArray[np.int64]:
        return np.array(self._changes[: len(self.times)])

    def curve(self) -> Curve:
        last, trials = max(max(self.times), 1), len(self.times)
        steps = sorted({0, last, *(int(last ** (i / _CURVE_POINTS)) for i in range(_CURVE_POINTS))})

        def mean_after(times: ArrayLike, amounts: ArrayLike | None) -> list[float]:
            places = np.searchsorted(np.array(steps, dtype=float), np.asarray(times, dtype=float))
            later = np.bincount(places, amounts, len(steps) + 1)[:0:-1].cumsum()[::-1]
            # Rounding must not leave a trace where every run is at 0.
            return [*np.maximum(later[:-1] / trials, 0).tolist(), 0.0]

        times, drops = np.array(self._drops[: 2 * self.changes().sum()]).reshape(-1, 2).T
        return {
            "examples": list(steps),
            "mean loss": mean_after(times, drops),
            "share of runs not yet at 0": mean_after(self.times, None),
        }


def simulate_pec(
    soa: Soa, points: Distribution, target: int | None, trials: int, rng: np.random.Generator
) -> PecResult:
    data, ldim, runs = soa.spaces.data, soa.spaces.ldim, _Runs()
    # Each of at most Ldim mistakes is awaited no longer, on average, than the rarest point.
    wait = 1 / float(points.probabilities[points.support].min())

    def result() -> PecResult:
        changes, times = runs.changes(), runs.times
        return PecResult(
            ldim=ldim,
            eager=soa.eager,
            trials=len(times),
            most_mind_changes=int(changes.max()),
            mean_mind_changes=float(changes.mean()),
            mean_time=fmean(times),
            median_time=median(times),
            longest_time=max(times),
            mean_time_bound=None if soa.eager else ldim * wait,
            holds=soa.eager or int(changes.max()) <= ldim,
            curve=runs.curve(),
            _data=data,
        )

    with reporting(lambda: result() if runs.times else None):
        for _ in range(trials):
            row = int(rng.choice(storage_of(data).distinct)) if target is None else target
            runs.add(_run(soa, points, row, rng))
    return result()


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
