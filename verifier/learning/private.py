"""The private learner of Theorem A, after Bun, Livni and Moran.

1. The sample is cut by position into batches and a hold-out. The globally stable learner runs
   on each batch, whether or not a concept fits it.
2. Equal outputs are counted. Each count gets two-sided geometric noise of scale 2/epsilon, and
   the outputs that reach a threshold are kept.
3. The exponential mechanism picks a kept output by its errors on the hold-out. If none is kept,
   the answer is the SOA's first hypothesis.

Why it is private: a replaced example lies in one batch or in the hold-out. In a batch it moves
at most two counts by 1, which costs epsilon/2 each, and an output that only one of the two samples
has is kept with chance at most delta. In the hold-out it moves each error count by at most 1.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import compress, pairwise, product

import numpy as np

from verifier.learning.batch_learners import BatchLearner, Output, Posterior
from verifier.learning.globally_stable import GloballyStable
from verifier.learning.noise import Noise, SeededNoise, chance_of_at_least, chances_of_choice
from verifier.learning.outcome import Example
from verifier.learning.soa import Soa
from verifier.runtime.errors import TooLargeError

Histogram = tuple[tuple[Output, int], ...]  # sorted, so that its order tells nothing of the sample

_MAX_CASES = 4096  # that one posterior may go through
_BATCHES_PER_THRESHOLD = 4
_STEPS_PER_BATCH = 4
_HOLD_OUT_SHARE = 10


@dataclass(frozen=True)
class Plan:
    """All that is fixed before the sample is seen. None stands for a share of its size."""

    epsilon: Fraction
    delta: Fraction
    scale: float
    threshold: int
    batches: int
    step: int | None
    hold_out: int | None


def make_plan(
    epsilon: Fraction, delta: Fraction, batches: int | None, step: int | None, hold_out: int | None
) -> Plan:
    # The sampler takes a float, so the scale is rounded up, and the threshold is for that float.
    scale = float(2 / epsilon)
    scale = scale if scale >= 2 / epsilon else math.nextafter(scale, math.inf)
    threshold = _threshold(scale, delta)
    batches = _BATCHES_PER_THRESHOLD * threshold if batches is None else batches
    return Plan(epsilon, delta, scale, threshold, batches, step, hold_out)


def _threshold(scale: float, delta: Fraction) -> int:
    """A count of 1 reaches 1 + t with chance q^t / (1 + q), which must be at most delta."""
    with localcontext(Context(prec=200)):
        q = (-1 / Decimal(scale)).exp()
        least = Decimal(scale) * (delta.denominator / ((1 + q) * delta.numerator)).ln()
        return 1 + max(0, int((least + Decimal("1e-150")).to_integral(ROUND_CEILING)))


class PrivateLearner(BatchLearner):
    """For samples of one size. No size and no sample makes `release` fail."""

    simulated_by_draws = True

    def __init__(self, soa: Soa, plan: Plan, size: int) -> None:
        super().__init__(soa.spaces.data)
        self.plan, self.nominal_epsilon, self.batches = plan, float(plan.epsilon), plan.batches
        self.hold_out = min(
            size, size // _HOLD_OUT_SHARE if plan.hold_out is None else plan.hold_out
        )
        self._cuts = [(size - self.hold_out) * i // plan.batches for i in range(plan.batches + 1)]
        self.batch_size = self._cuts[1]
        self.step = plan.step or max(1, self.batch_size // _STEPS_PER_BATCH)
        self.fallback, self._tick = soa.start().hypothesis, soa.spaces.tick
        self._stable = GloballyStable(soa, self.step)
        self._stable_posterior = lru_cache(_MAX_CASES)(self._stable.posterior)
        self._kept_sets = lru_cache(256)(self._chances_of_kept_sets)

    def release(
        self, sample: Sequence[Example], coins: np.random.Generator, noise: Noise
    ) -> Output:
        """The output. It is private for every value of the coins, as each batch has its own."""
        return self.select(self.count(sample, coins), sample, noise)[0]

    def count(self, sample: Sequence[Example], coins: np.random.Generator) -> Histogram:
        counts = Counter(
            self._stable.draw(batch, *coins.spawn(1)) for batch in self._batches(sample)
        )
        return tuple(sorted(counts.items()))

    def select(
        self, histogram: Histogram, sample: Sequence[Example], noise: Noise
    ) -> tuple[Output, int]:
        """The output, and how many were kept."""
        outputs, counts = zip(*histogram, strict=True)
        noisy = noise.perturb(counts, self.plan.scale)
        kept = list(compress(outputs, (count >= self.plan.threshold for count in noisy)))
        if not kept:
            return self.fallback, 0
        return kept[noise.choose(self._errors(kept, sample), self.plan.scale)], len(kept)

    def draw(self, sample: Sequence[Example], rng: np.random.Generator) -> Output:
        return self.release(sample, rng, SeededNoise(rng))

    def posterior(self, sample: Sequence[Example]) -> Posterior:
        histograms = self._chances_of_histograms(sample)
        _require_few(sum(1 << len(histogram) for histogram in histograms))
        kept_sets: dict[tuple[Output, ...], float] = defaultdict(float)
        for histogram, chance in histograms.items():
            for kept, further in self._kept_sets(histogram):
                kept_sets[kept] += chance * further
        posterior: Posterior = defaultdict(float, {self.fallback: kept_sets.pop((), 0.0)})
        for kept, chance in kept_sets.items():
            shares = chances_of_choice(self._errors(kept, sample), self.plan.scale).tolist()
            for output, share in zip(kept, shares, strict=True):
                posterior[output] += chance * share
        return {output: chance for output, chance in posterior.items() if chance > 0}

    def cost(self, size: int) -> int:
        return 8 * (size + self.plan.batches) + 128

    def _batches(self, sample: Sequence[Example]) -> Iterator[Sequence[Example]]:
        for start, end in pairwise(self._cuts):
            self._tick()
            yield sample[start:end]

    def _errors(self, outputs: Sequence[Output], sample: Sequence[Example]) -> list[int]:
        points, labels = np.array(sample[self._cuts[-1] :], dtype=np.int64).reshape(-1, 2).T
        return [int((self.labels(output)[points] != labels).sum()) for output in outputs]

    def _chances_of_histograms(self, sample: Sequence[Example]) -> dict[Histogram, float]:
        histograms: dict[Histogram, float] = {(): 1.0}
        work = 0
        for batch in self._batches(sample):
            outputs = self._stable_posterior(tuple(batch))
            _require_few(work := work + len(histograms) * len(outputs))
            before, histograms = histograms, defaultdict(float)
            for (histogram, chance), (output, further) in product(before.items(), outputs.items()):
                counts = dict(histogram)
                counts[output] = counts.get(output, 0) + 1
                histograms[tuple(sorted(counts.items()))] += chance * further
        return histograms

    def _chances_of_kept_sets(self, histogram: Histogram) -> list[tuple[tuple[Output, ...], float]]:
        sets: list[tuple[tuple[Output, ...], float]] = [((), 1.0)]
        for output, count in histogram:
            gap = self.plan.threshold - count
            keep, drop = (chance_of_at_least(z, self.plan.scale) for z in (gap, 1 - gap))
            sets = [
                case for kept, p in sets for case in ((kept, p * drop), ((*kept, output), p * keep))
            ]
        return sets


def _require_few(cases: int) -> None:
    if cases > _MAX_CASES:
        raise TooLargeError("the learner has too many outcomes to enumerate")
