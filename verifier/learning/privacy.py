"""The least epsilon at which a learner is (epsilon, delta)-differentially private.

Two samples are neighbours if they differ in one example. Privacy is a worst case, so every
labelled example counts, whatever the distribution and whether or not a concept fits.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, permutations, product

import numpy as np

from verifier.learning.batch_learners import BatchLearner, Posterior
from verifier.learning.outcome import Example
from verifier.runtime.errors import TooLargeError

_MAX_STEPS = 20_000_000
_PROBES = 200
_WALKS = 5
_ROUNDING = 1e-12
# A neighbour's chance of an output this rare may have underflowed, so it is left out.
_RAREST = 1e-200

Sample = tuple[Example, ...]


@dataclass(frozen=True)
class Privacy:
    """Unless `exact`, `epsilon` is a lower bound. `neighbours` are two samples that need it."""

    epsilon: float
    exact: bool
    neighbours: tuple[Sample, Sample] | None


def least_epsilon(first: Posterior, second: Posterior, delta: float) -> float:
    """The least epsilon with first(E) <= e^epsilon second(E) + delta for every event E.

    The worst event takes the outputs in order of their ratio, so only its prefixes are tried.
    """
    chances = [(p, second.get(output, 0.0)) for output, p in first.items() if p > _RAREST]
    ratio, here, there = 1.0, 0.0, 0.0
    for p, q in sorted(chances, key=lambda pair: pair[1] / pair[0]):
        here, there = here + p, there + q
        if here > delta * (1 + _ROUNDING):
            ratio = max(ratio, (here - delta) / there if there else math.inf)
    return round(math.log(ratio), 12)


def measure_privacy(
    learner: BatchLearner,
    size: int,
    delta: float,
    typical: Callable[[], Sample],
    rng: np.random.Generator,
    tick: Callable[[], None],
) -> Iterator[Privacy]:
    """Ever larger lower bounds. The last is exact if the neighbours can be enumerated, or if
    some pair allows no epsilon at all."""
    examples = 2 * learner.data.points
    best = Privacy(0.0, False, None)

    def try_groups(groups: Iterable[list[Sample]]) -> Iterator[Privacy]:
        nonlocal best
        for group in () if best.exact else groups:
            tick()
            posteriors = {frozenset(learner.posterior(s).items()): s for s in group}
            tables = [(dict(posterior), sample) for posterior, sample in posteriors.items()]
            for (first, one), (second, other) in permutations(tables, 2):
                if (epsilon := least_epsilon(first, second, delta)) > best.epsilon:
                    best = Privacy(epsilon, epsilon == math.inf, (one, other))
                    yield best
            if best.exact:
                return

    if sample_count(learner, examples, size - 1) * _group_cost(learner, size) <= _MAX_STEPS:
        with suppress(TooLargeError):
            yield from try_groups(_all_groups(learner, size))
            yield replace(best, exact=best.exact or not learner.may_underflow(size))
            return
    with suppress(TooLargeError):
        yield from try_groups(_steepest_step(learner, typical(), tick) for _ in range(_WALKS))
    with suppress(TooLargeError):
        yield from try_groups(_probe(typical(), learner.data.points, rng) for _ in range(_PROBES))


def sample_count(learner: BatchLearner, examples: int, size: int) -> float:
    """How many samples the learner can tell apart, or infinity if far too many."""
    if min(examples - 1, size) > 64 or (examples > 1 and size > 64 and not learner.picks_concepts):
        return math.inf
    count = math.comb(examples + size - 1, size) if learner.picks_concepts else examples**size
    return count if count < 2**62 else math.inf


def _group_cost(learner: BatchLearner, size: int) -> int:
    examples = 2 * learner.data.points
    positions = 1 if learner.picks_concepts else size
    return positions * examples * (learner.cost(size) + examples * learner.outputs_per_sample)


def _all_groups(learner: BatchLearner, size: int) -> Iterator[list[Sample]]:
    """Each group holds the samples that agree everywhere but at one position."""
    examples = [(point, label) for point in range(learner.data.points) for label in (0, 1)]
    if learner.picks_concepts:
        for rest in combinations_with_replacement(examples, size - 1):
            yield [(*rest, example) for example in examples]
        return
    for rest in product(examples, repeat=size - 1):
        for position in range(size):
            yield [(*rest[:position], example, *rest[position:]) for example in examples]


def _steepest_step(learner: BatchLearner, sample: Sample, tick: Callable[[], None]) -> list[Sample]:
    """Flip the labels one by one, and bisect for a step at which the posterior moves far."""

    def flipped(count: int) -> Sample:
        return (*((point, 1 - label) for point, label in sample[:count]), *sample[count:])

    def overlap(first: Posterior, second: Posterior) -> float:
        return sum(min(chance, second.get(output, 0.0)) for output, chance in first.items())

    low, high = 0, len(sample)
    while high - low > 1:
        tick()
        middle = (low + high) // 2
        before, at, after = (learner.posterior(flipped(count)) for count in (low, middle, high))
        low, high = (low, middle) if overlap(before, at) <= overlap(at, after) else (middle, high)
    return [flipped(low), flipped(high)]


def _probe(sample: Sample, points: int, rng: np.random.Generator) -> list[Sample]:
    position, point = int(rng.integers(len(sample))), int(rng.integers(points))
    replacements = (sample[position], (point, 0), (point, 1))
    return [(*sample[:position], example, *sample[position + 1 :]) for example in replacements]
