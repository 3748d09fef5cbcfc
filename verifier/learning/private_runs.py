"""The private learner on a user's examples, or on simulated ones, and what each may reveal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from verifier.learning.batch_learners import Output
from verifier.learning.distribution import Distribution
from verifier.learning.noise import Noise, SeededNoise
from verifier.learning.outcome import Example, Outcome, reporting
from verifier.learning.private import Plan, PrivateLearner
from verifier.learning.soa import Soa
from verifier.learning.spaces import concept, first_row
from verifier.runtime.clock import TIME_IS_UP
from verifier.runtime.errors import OutOfTimeError, Overtime


@dataclass(frozen=True)
class TheoremSizes:
    """Powers of 2, by their exponents: the numbers themselves can be too long to write."""

    log2_batches: int
    log2_steps_per_batch: int


@dataclass(frozen=True)
class Simulation:
    """What only a run on made-up examples may show. The last three are None if it was stopped."""

    target: int
    size: int
    batch_size: int
    step: int
    hold_out: int
    target_count: int | None = None
    kept: int | None = None
    loss: float | None = None


@dataclass(frozen=True, kw_only=True)
class PrivateResult(Outcome):
    """Outside `simulation`, only `hypothesis` and what follows from it depend on the sample."""

    ldim: int
    private: bool
    epsilon: Fraction
    delta: Fraction
    threshold: int
    batches: int
    theorem: TheoremSizes
    hypothesis: tuple[int, ...] | None = field(default=None, repr=False)
    equals_concept: int | None = None
    equals_fallback: bool | None = None
    simulation: Simulation | None = None


def announce(soa: Soa, plan: Plan, *, private: bool) -> PrivateResult:
    """All that can be said without the sample."""
    ldim = soa.spaces.ldim
    # Some output has frequency 2^-rarity / (Ldim + 1), and should expect twice the threshold.
    rarity = 2 ** (ldim + 2) + 1
    log2_batches = rarity + (2 * plan.threshold * (ldim + 1) - 1).bit_length()
    return PrivateResult(
        ldim=ldim,
        private=private,
        epsilon=plan.epsilon,
        delta=plan.delta,
        threshold=plan.threshold,
        batches=plan.batches,
        theorem=TheoremSizes(log2_batches, rarity + 2 * (ldim + 1)),
        _data=soa.spaces.data,
    )


@contextmanager
def discreetly() -> Iterator[None]:
    """The error at a time limit does not say how far the work had come."""
    with suppress(OutOfTimeError, Overtime):
        yield
        return
    raise OutOfTimeError(TIME_IS_UP)


def release_hypothesis(
    soa: Soa, plan: Plan, sample: Sequence[Example], coins: np.random.Generator, noise: Noise
) -> Output:
    """A file may be sorted. A shuffle that is blind to the examples keeps neighbours neighbours."""
    shuffled = [sample[position] for position in coins.permutation(len(sample)).tolist()]
    return PrivateLearner(soa, plan, len(sample)).release(shuffled, coins, noise)


def with_hypothesis(result: PrivateResult, soa: Soa, hypothesis: Output) -> PrivateResult:
    assert isinstance(hypothesis, bytes)
    equal = soa.spaces.fitting(enumerate(hypothesis))
    return replace(
        result,
        hypothesis=tuple(hypothesis),
        equals_concept=first_row(equal) if equal else None,
        equals_fallback=hypothesis == soa.start().hypothesis,
    )


def simulate_private(
    soa: Soa, plan: Plan, points: Distribution, row: int, size: int, rng: np.random.Generator
) -> PrivateResult:
    learner, target = PrivateLearner(soa, plan, size), concept(soa.spaces.data, row)
    run = Simulation(row, size, learner.batch_size, learner.step, learner.hold_out)
    result = replace(announce(soa, plan, private=False), simulation=run)
    with reporting(lambda: result):
        drawn = points.draw(rng, size)
        sample = list(zip(drawn, target[drawn].tolist(), strict=True))
        histogram = learner.count(sample, rng)
        output, kept = learner.select(histogram, sample, SeededNoise(rng))
    count = dict(histogram).get(target.tobytes(), 0)
    loss = float(points.mass(learner.labels(output) != target))
    run = replace(run, target_count=count, kept=kept, loss=loss)
    return with_hypothesis(replace(result, simulation=run), soa, output)
