"""How much a learner's output depends on its sample: by enumeration, or by simulation."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from verifier.learning.batch_learners import BatchLearner, Output, Posterior
from verifier.learning.distribution import Distribution
from verifier.learning.intervals import RISK_PER_END, Figure, binary_entropy, exactly, mean_of
from verifier.learning.outcome import Outcome, reporting
from verifier.learning.privacy import Privacy, Sample, measure_privacy, sample_count
from verifier.learning.spaces import concept
from verifier.model.concept_class import storage_of
from verifier.runtime.errors import TooLargeError

_MAX_STEPS = 10_000_000


@dataclass(frozen=True, kw_only=True)
class StabilityResult(Outcome):
    """Information is in bits. `trials` is None if every sample was enumerated."""

    learner: str
    size: int
    batch: int | None
    batches: int | None
    target: int
    trials: int | None
    loss: Figure
    max_loss: Fraction
    confidence: Figure
    frequency: Figure
    frequent_output: tuple[int, ...] = field(repr=False)
    frequent_output_loss: float
    mutual_information: Figure
    kl_to_prior: Figure
    delta: Fraction
    privacy: Privacy
    nominal_epsilon: float | None
    holds: bool | None


@dataclass(frozen=True)
class Figures:
    trials: int | None
    loss: Figure
    confidence: Figure
    frequency: Figure
    frequent_output: Output
    mutual_information: Figure
    kl_to_prior: Figure


class Experiment:
    """Samples of `size` points, labelled by the target. The prior is uniform unless given."""

    def __init__(
        self,
        learner: BatchLearner,
        size: int,
        points: Distribution,
        target: int,
        prior: Distribution | None,
        max_loss: Fraction,
        rng: np.random.Generator,
        tick: Callable[[], None],
    ) -> None:
        self._learner, self._size, self._points, self._prior = learner, size, points, prior
        self._max_loss, self._rng, self._tick = max_loss, rng, tick
        data = learner.data
        self._row, self._target = target, concept(data, target)
        self._output_bits = math.log2(data.concepts) if learner.picks_concepts else data.points
        self._loss = cache(lambda output: points.mass(learner.labels(output) != self._target))

    def run(self, name: str, delta: Fraction, trials: int, may_enumerate: bool) -> StabilityResult:
        learner, privacy = self._learner, Privacy(0.0, False, None)
        figures: Figures | None = None

        def result() -> StabilityResult:
            assert figures is not None
            nominal = learner.nominal_epsilon
            within_nominal = None if nominal is None else privacy.epsilon <= round(nominal, 12)
            return StabilityResult(
                learner=name,
                size=self._size,
                batch=learner.batch,
                batches=learner.batches,
                target=self._row,
                trials=figures.trials,
                loss=figures.loss,
                max_loss=self._max_loss,
                confidence=figures.confidence,
                frequency=figures.frequency,
                frequent_output=tuple(learner.labels(figures.frequent_output).tolist()),
                frequent_output_loss=float(self._loss(figures.frequent_output)),
                mutual_information=figures.mutual_information,
                kl_to_prior=figures.kl_to_prior,
                delta=delta,
                privacy=privacy,
                nominal_epsilon=nominal,
                holds=None if within_nominal and not privacy.exact else within_nominal,
                _data=learner.data,
            )

        with reporting(lambda: result() if figures else None):
            for better in self._measure(trials, may_enumerate):
                figures = better
            for larger in measure_privacy(
                learner, self._size, float(delta), self._typical_sample, self._rng, self._tick
            ):
                privacy = larger
        return result()

    def _typical_sample(self) -> Sample:
        return self._labelled(self._points.draw(self._rng, self._size))

    def _measure(self, trials: int, may_enumerate: bool) -> Iterator[Figures]:
        """Ever better figures. Summing up is as dear as the trials, so they double in between."""
        count = sample_count(self._learner, len(self._points.support), self._size)
        if may_enumerate and count * self._learner.cost(self._size) <= _MAX_STEPS:
            with suppress(TooLargeError):
                yield self._enumerate()
                return
        posteriors = [self._trial()]
        for done in range(2, trials + 1):
            posteriors.append(self._trial())
            if done == trials or done.bit_count() == 1:
                yield self._estimate(posteriors)

    def _enumerate(self) -> Figures:
        weighted = [(chance, self._learner.posterior(s)) for chance, s in self._all_samples()]
        mean = _mixture(weighted)
        top = max(mean, key=mean.__getitem__)
        to_prior = math.fsum(chance * _divergence(p, self._prior_bits) for chance, p in weighted)
        return Figures(
            trials=None,
            loss=exactly(self._expected_loss(mean)),
            confidence=exactly(self._chance_of_success(mean)),
            frequency=exactly(min(1.0, mean[top])),
            frequent_output=top,
            mutual_information=exactly(_information(weighted)),
            kl_to_prior=exactly(max(0.0, to_prior)),
        )

    def _estimate(self, posteriors: Sequence[Posterior]) -> Figures:
        trials, mean = len(posteriors), _mean(posteriors)
        top = max(mean, key=mean.__getitem__)
        # A guess made on one half is tested on the other, where it has had no luck.
        guide, held_out = _mean(posteriors[: trials // 2]), posteriors[trials // 2 :]
        guess = max(guide, key=guide.__getitem__)
        seen = mean_of([posterior.get(top, 0.0) for posterior in posteriors])
        least = mean_of([posterior.get(guess, 0.0) for posterior in held_out]).lower
        ceiling = self._information_ceiling(guide, held_out)
        if self._learner.simulated_by_draws:
            # Draws show the output's entropy, which bounds the information from above only.
            information = Figure(None, 0.0, ceiling, False)
            to_prior = Figure(None, self._output_bits - ceiling, self._output_bits, False)
        else:
            information = _estimated_information(posteriors, ceiling)
            to_prior = mean_of(
                [_divergence(posterior, self._prior_bits) for posterior in posteriors],
                max(map(self._prior_bits, storage_of(self._learner.data).distinct.tolist())),
            )
        return Figures(
            trials=trials,
            loss=mean_of([self._expected_loss(posterior) for posterior in posteriors]),
            confidence=mean_of([self._chance_of_success(posterior) for posterior in posteriors]),
            frequency=Figure(seen.value, min(least, mean[top]), seen.upper, False),
            frequent_output=top,
            mutual_information=information,
            kl_to_prior=to_prior,
        )

    def _information_ceiling(self, guide: Posterior, held_out: Sequence[Posterior]) -> float:
        """The information is the least expected divergence to any prior, so one prior bounds
        it. Mixing the uniform one into the guide keeps each divergence bounded."""
        share = 1 / (2 * len(held_out))
        most = self._output_bits - math.log2(share)

        def bits(output: Output) -> float:
            chance = guide.get(output, 0.0)
            return min(most, -math.log2((1 - share) * chance)) if chance > 1e-200 else most

        divergences = [max(0.0, _divergence(posterior, bits)) for posterior in held_out]
        return min(self._output_bits, mean_of(divergences, most).upper)

    def _trial(self) -> Posterior:
        self._tick()
        if self._learner.simulated_by_draws:
            return {self._learner.draw(self._typical_sample(), self._rng): 1.0}
        return self._learner.posterior(self._typical_sample())

    def _all_samples(self) -> Iterator[tuple[float, Sample]]:
        support, size = self._points.support.tolist(), self._size
        unordered = self._learner.picks_concepts
        for points in (
            combinations_with_replacement(support, size)
            if unordered
            else product(support, repeat=size)
        ):
            self._tick()
            chance, placed = Fraction(1), 0
            for point, times in Counter(points).items():
                placed += times
                orders = math.comb(placed, times) if unordered else 1
                chance *= orders * self._points.probability(point) ** times
            yield float(chance), self._labelled(points)

    def _labelled(self, points: Sequence[int]) -> Sample:
        return tuple(zip(points, self._target[list(points)].tolist(), strict=True))

    def _prior_bits(self, output: Output) -> float:
        if self._prior is None or not isinstance(output, int):
            return self._output_bits
        return -math.log2(self._prior.probabilities[output])

    def _expected_loss(self, posterior: Posterior) -> float:
        return math.fsum(chance * float(self._loss(h)) for h, chance in posterior.items())

    def _chance_of_success(self, posterior: Posterior) -> float:
        return min(
            1.0, math.fsum(p for h, p in posterior.items() if self._loss(h) <= self._max_loss)
        )


def _mixture(weighted: Iterable[tuple[float, Posterior]]) -> Posterior:
    mixture: Posterior = defaultdict(float)
    for weight, posterior in weighted:
        for output, chance in posterior.items():
            mixture[output] += weight * chance
    return dict(mixture)


def _mean(posteriors: Sequence[Posterior]) -> Posterior:
    return _mixture((1 / len(posteriors), posterior) for posterior in posteriors)


def _entropy(posterior: Posterior) -> float:
    return -math.fsum(chance * math.log2(chance) for chance in posterior.values() if chance > 0)


def _divergence(posterior: Posterior, prior_bits: Callable[[Output], float]) -> float:
    cost = math.fsum(chance * prior_bits(output) for output, chance in posterior.items())
    return cost - _entropy(posterior)


def _information(weighted: Sequence[tuple[float, Posterior]]) -> float:
    given_sample = math.fsum(weight * _entropy(posterior) for weight, posterior in weighted)
    return max(0.0, _entropy(_mixture(weighted)) - given_sample)


def _estimated_information(posteriors: Sequence[Posterior], ceiling: float) -> Figure:
    """The estimate is too low on average, as entropy is concave. One trial of T moves it by
    at most the binary entropy of 1/T, so McDiarmid's inequality gives the lower end."""
    trials = len(posteriors)
    value = _information([(1 / trials, posterior) for posterior in posteriors])
    slack = binary_entropy(1 / trials) * math.sqrt(-trials * math.log(RISK_PER_END) / 2)
    return Figure(value, max(0.0, value - slack), max(value, ceiling), False)
