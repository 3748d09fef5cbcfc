"""Whether one entrant is faster than another, on the instances that both ran."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from verifier.benchmarking.scores import has_bad_proof, seconds_of
from verifier.runtime.plain import Json

NO_CLEAR_DIFFERENCE = "no clear difference"
CONFIDENCE = 0.95
FEWEST_INSTANCES = 6  # below this, even winning them all is not rare enough to tell

_SHORTEST = 0.01  # seconds; the ratio of shorter times is noise
_TIE = 1.1
_MARGIN = 1.02  # a machine can favour one entrant by a little, which resampling cannot see

_Runs = dict[str, list[float | None]]  # instance -> the seconds of each run, or None if unsolved


@dataclass(frozen=True)
class Comparison:
    """Wins and losses are those of `first`, and `ratio` is its time over that of `second`."""

    first: str
    second: str
    wins: int
    losses: int
    ties: int
    unsolved: int  # by both, and so left out
    ratio: float | None
    interval: tuple[float, float] | None
    faster: str | None
    verdict: str


def comparisons(records: Sequence[Json], limit: float) -> list[Comparison]:
    """Of each two entrants that share an instance."""
    runs: dict[str, _Runs] = {}
    for record in records:
        own = runs.setdefault(record["entrant"], {})
        own.setdefault(record["instance"], []).append(seconds_of(record))
    wrong = {r["entrant"] for r in records if r["correct"] is False or has_bad_proof(r)}
    return [
        _compare(first, second, runs, limit, bool(wrong & {first, second}))
        for first, second in combinations(runs, 2)
        if runs[first].keys() & runs[second].keys()
    ]


def _compare(
    first: str, second: str, runs: dict[str, _Runs], limit: float, any_wrong: bool
) -> Comparison:
    pairs = [(runs[first][i], runs[second][i]) for i in sorted(runs[first].keys() & runs[second])]
    # Runs of one instance are not independent, so each instance gives one figure. One that
    # neither solves tells nothing, and would pull the ratio towards 1.
    gaps = [
        _mean_logarithm(ours, limit) - _mean_logarithm(theirs, limit)
        for ours, theirs in pairs
        if any(seconds is not None for seconds in ours + theirs)
    ]
    wins = sum(gap < -math.log(_TIE) for gap in gaps)
    losses = sum(gap > math.log(_TIE) for gap in gaps)
    interval = _interval(gaps) if len(gaps) >= FEWEST_INSTANCES else None
    faster, verdict = None, NO_CLEAR_DIFFERENCE
    if any_wrong:
        verdict = "not ranked, for a wrong answer or proof"
    elif interval and interval[1] < 1 / _MARGIN:
        faster, verdict = first, "the first is faster"
    elif interval and interval[0] > _MARGIN:
        faster, verdict = second, "the second is faster"
    ties, unsolved = len(gaps) - wins - losses, len(pairs) - len(gaps)
    ratio = math.exp(fmean(gaps)) if gaps else None
    return Comparison(first, second, wins, losses, ties, unsolved, ratio, interval, faster, verdict)


def _mean_logarithm(runs: Sequence[float | None], limit: float) -> float:
    """An unsolved run counts as the limit. A penalty would make a gap of a near miss."""
    return fmean(math.log(max(limit if each is None else each, _SHORTEST)) for each in runs)


def _interval(gaps: Sequence[float]) -> tuple[float, float]:
    import numpy as np
    from scipy import stats

    # Percentiles of few instances lie too close together, so they are taken as far out as
    # Student's t asks (the expanded percentile interval).
    count = len(gaps)
    reach = math.sqrt(count / (count - 1)) * stats.t.ppf((1 + CONFIDENCE) / 2, count - 1)
    low, high = stats.bootstrap(
        (gaps,),
        np.mean,
        confidence_level=2 * stats.norm.cdf(reach) - 1,
        method="percentile",
        batch=1000,
        random_state=np.random.default_rng(0),
    ).confidence_interval
    return math.exp(low), math.exp(high)
