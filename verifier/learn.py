"""The learning side of the theorem, on a finite class. docs/learning.md explains each function.

Points and concepts are given by name or by number. Examples and weights may be a file's path.
A time limit that is reached raises `TimeoutError`, whose `partial` has any figures so far.
"""

from fractions import Fraction

import numpy as np

from verifier.api.learning_inputs import (
    Examples,
    Number,
    Setting,
    Weights,
    below,
    generator,
    opened,
)
from verifier.api.learning_options import batch_learner, chosen_majority, private_plan
from verifier.learning.adversary import AdversaryResult, OnlineLearner, play_tree
from verifier.learning.agnostic import AgnosticResult, run_agnostic
from verifier.learning.cover import CoverResult, answers, build_cover
from verifier.learning.largeness import (
    MOST_CONCEPTS_EXHAUSTED,
    Examination,
    LargenessResult,
    OwnRelation,
)
from verifier.learning.majority import MajorityResult, compare_majorities
from verifier.learning.noise import ExactNoise, SeededNoise
from verifier.learning.outcome import reporting
from verifier.learning.pac import ErmTrials, PacResult, sample_sizes
from verifier.learning.pec import PecResult, simulate_pec
from verifier.learning.private_runs import (
    PrivateResult,
    announce,
    discreetly,
    release_hypothesis,
    simulate_private,
    with_hypothesis,
)
from verifier.learning.randomized import RandomizedResult, play_randomized, run_randomized
from verifier.learning.sampling import SampleResult, simulate_sampling
from verifier.learning.soa import DefineResult, Soa, SoaResult, define_concepts, run_stream
from verifier.learning.stability import Experiment, StabilityResult
from verifier.model.names import Member, Members
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import time_limited
from verifier.runtime.errors import InputError

__all__ = [
    "AdversaryResult",
    "AgnosticResult",
    "CoverResult",
    "DefineResult",
    "LargenessResult",
    "MajorityResult",
    "OnlineLearner",
    "PacResult",
    "PecResult",
    "PrivateResult",
    "RandomizedResult",
    "SampleResult",
    "SoaResult",
    "StabilityResult",
    "adversary",
    "agnostic",
    "cover",
    "define",
    "expert",
    "largeness",
    "majority",
    "pac",
    "pec",
    "private",
    "sample",
    "soa",
    "stability",
]

_MAX_TRIALS = 10**7


@time_limited
def soa(
    data: object,
    examples: Examples,
    *,
    eager: bool = False,
    randomized: bool = False,
    time_limit: float | None = None,
) -> SoaResult | RandomizedResult:
    """The SOA on a stream of (point, label). It updates only after a mistake, unless `eager`.

    With `randomized` it is the optimal learner with coins, which is always eager.
    """
    with opened(data, time_limit) as setting:
        spaces, stream = setting.stream(examples)
        if randomized:
            return run_randomized(setting.randomized(spaces), stream)
        return run_stream(Soa(spaces, eager), stream)


@time_limited
def adversary(
    data: object,
    learner: str | OnlineLearner = "soa",
    *,
    randomized: bool = False,
    time_limit: float | None = None,
) -> AdversaryResult | RandomizedResult:
    """Force Ldim mistakes from `soa`, `halving`, `erm`, or a learner of your own.

    With `randomized`, force the randomized dimension in expectation; `soa` then has coins.
    """
    with opened(data, time_limit) as setting:
        if randomized:
            return play_randomized(setting.randomized(setting.spaces()), learner)
        return play_tree(setting.spaces(), learner)


@time_limited
def pec(
    data: object,
    *,
    target: Member | None = None,
    distribution: Weights | None = None,
    eager: bool = False,
    trials: int = 200,
    seed: int = 0,
    time_limit: float | None = None,
) -> PecResult:
    """The SOA's mind changes, and its time to loss 0. Without a target each trial draws one."""
    trials, rng = require_integer("trials", trials, 1, _MAX_TRIALS), generator(seed)
    with opened(data, time_limit) as setting:
        points, row = setting.distribution(distribution), setting.target(target)
        return simulate_pec(Soa(setting.spaces(), eager), points, row, trials, rng)


@time_limited
def define(
    data: object, concept: Member | None = None, *, time_limit: float | None = None
) -> DefineResult:
    """For one concept or all, at most Ldim examples from which the SOA rebuilds it."""
    with opened(data, time_limit) as setting:
        row = setting.target(concept)
        return define_concepts(setting.spaces(), range(setting.data.rows) if row is None else [row])


@time_limited
def cover(
    data: object,
    length: int | None = None,
    *,
    examples: Examples | None = None,
    verify: bool | None = None,
    listed: bool = False,
    time_limit: float | None = None,
) -> CoverResult:
    """The experts for sequences of this length, and the one that follows `examples`.

    By default the cover is verified if that is quick.
    """
    if length is None and examples is None:
        raise InputError("a cover needs a length, or examples to take it from")
    with opened(data, time_limit) as setting:
        spaces, stream = (setting.spaces(), None) if examples is None else setting.stream(examples)
        given = len(stream or ())
        length = require_integer(
            "the length", given if length is None else length, given, max(given, 10**6)
        )
        return build_cover(spaces, length, stream, verify, listed)


@time_limited
def expert(
    data: object, rounds: tuple[int, ...], points: Members, *, time_limit: float | None = None
) -> list[int]:
    """The labels that the cover's expert for these rounds gives to a sequence of points."""
    flips = {require_integer("a round", number, 1) for number in rounds}
    with opened(data, time_limit) as setting:
        return answers(setting.spaces(), flips, [setting.points.number(point) for point in points])


@time_limited
def sample(
    data: object,
    *,
    length: int = 10_000,
    size: int = 100,
    delta: Number = "0.05",
    trials: int = 1000,
    seed: int = 0,
    time_limit: float | None = None,
) -> SampleResult:
    """How far a uniform sample of `size` strays from an adaptive stream of `length`."""
    length = require_integer("the length", length, 1, 10**9 - 1)
    size = require_integer("the sample size", size, 1, length)
    risk, trials = below(1, delta, "delta"), require_integer("trials", trials, 1, _MAX_TRIALS)
    rng = generator(seed)
    with opened(data, time_limit) as setting:
        return simulate_sampling(setting.spaces(), length, size, risk, trials, rng)


@time_limited
def majority(data: object, *, time_limit: float | None = None) -> MajorityResult:
    """The sides of points that keep the dimension, beside those that hold most concepts."""
    with opened(data, time_limit) as setting:
        return compare_majorities(setting.spaces())


@time_limited
def stability(
    data: object,
    learner: str,
    size: int,
    *,
    target: Member = 0,
    distribution: Weights | None = None,
    prior: Weights | None = None,
    max_loss: Number = "0.1",
    delta: Number = 0,
    epsilon: Number | None = None,
    batch: int | None = None,
    batches: int | None = None,
    step: int | None = None,
    hold_out: int | None = None,
    trials: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> StabilityResult:
    """The stability of `soa`, `erm`, `exponential`, `stable` or `private` on samples of this size.

    Small cases are enumerated, unless `trials` asks for a simulation.
    """
    size, rng = require_integer("the sample size", size, 1, 10**6), generator(seed)
    allowed, slack = below(1, max_loss, "the loss", zero=True), below(1, delta, "delta", zero=True)
    runs = require_integer("trials", 1000 if trials is None else trials, 2, _MAX_TRIALS)
    with opened(data, time_limit) as setting:
        points, row = setting.distribution(distribution), setting.concepts.number(target)
        rule = batch_learner(
            setting,
            learner,
            size,
            epsilon=epsilon,
            delta=delta,
            batch=batch,
            batches=batches,
            step=step,
            hold_out=hold_out,
        )
        if prior is not None and not rule.picks_concepts:
            raise InputError(
                f"a prior on concepts does not suit {learner}, which may output others"
            )
        belief, tick = None if prior is None else setting.prior(prior), setting.deadline.tick
        experiment = Experiment(rule, size, points, row, belief, allowed, rng, tick)
        return experiment.run(learner, slack, runs, may_enumerate=trials is None)


@time_limited
def agnostic(
    data: object, examples: Examples, *, prune: bool = False, time_limit: float | None = None
) -> AgnosticResult:
    """The expected regret of exponential weights on any stream, over the cover and the concepts.

    `prune` drops an expert once no concept fits the answers in which it contradicts the SOA.
    """
    with opened(data, time_limit) as setting:
        stream = setting.examples(examples)
        return run_agnostic(setting.data, setting.spaces, stream, prune, setting.deadline.tick)


@time_limited
def private(
    data: object,
    epsilon: Number,
    delta: Number,
    *,
    examples: Examples | None = None,
    target: Member | None = None,
    size: int | None = None,
    distribution: Weights | None = None,
    batches: int | None = None,
    step: int | None = None,
    hold_out: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> PrivateResult:
    """An (epsilon, delta)-private hypothesis for `examples`.

    With a seed, or with a `target` and a `size` instead, it is a simulation and is not private.
    """
    plan = private_plan(epsilon, delta, batches, step, hold_out)
    if examples is None:
        if target is None or size is None:
            raise InputError("give examples, or a target and a size to simulate")
        size, rng = require_integer("the sample size", size, 1, 10**7), generator(seed or 0)
        with opened(data, time_limit) as setting:
            points, row = setting.distribution(distribution), setting.concepts.number(target)
            return simulate_private(Soa(setting.spaces()), plan, points, row, size, rng)
    if any(option is not None for option in (target, size, distribution)):
        raise InputError("a target, a size and a distribution are for a simulation, not examples")
    coins = np.random.default_rng() if seed is None else generator(seed)
    noise = ExactNoise() if seed is None else SeededNoise(coins)
    with opened(data, time_limit) as setting:
        lazy = Soa(setting.spaces())
        public = announce(lazy, plan, private=seed is None)
        with reporting(lambda: public), discreetly():
            sample = setting.secret_examples(examples)
            return with_hypothesis(
                public, lazy, release_hypothesis(lazy, plan, sample, coins, noise)
            )


@time_limited
def largeness(
    data: object,
    majority: str | OwnRelation = "ldim",
    *,
    max_chain: int | None = None,
    trials: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> LargenessResult:
    """Test the axioms of largeness for `ldim`, `counting`, `FILE.py:function` or a function.

    A function takes the part and the whole, as frozensets of concepts, each a frozenset of column
    numbers. Small classes are exhausted, unless `trials` asks for sampling.
    """
    runs = require_integer("trials", 1000 if trials is None else trials, 1, _MAX_TRIALS)
    rng, (build, context) = generator(seed), chosen_majority(majority, max_chain)
    with opened(data, time_limit) as setting:
        spaces = setting.spaces()
        examination = Examination(spaces, build(spaces))
        with context:
            if trials is None and setting.data.concepts <= MOST_CONCEPTS_EXHAUSTED:
                return examination.exhaust()
            return examination.sample(runs, rng)


@time_limited
def pac(
    data: object,
    epsilon: Number,
    delta: Number,
    *,
    simulate: bool = False,
    size: int | None = None,
    noise: Number = 0,
    target: Member | None = None,
    distribution: Weights | None = None,
    trials: int = 200,
    seed: int = 0,
    time_limit: float | None = None,
) -> PacResult:
    """Three sample sizes that suffice. `simulate` runs ERM up to `size`, by default its own."""
    setting = Setting(data, time_limit)
    result = sample_sizes(setting.data, below(1, epsilon, "epsilon"), below(1, delta, "delta"))
    if not simulate:
        return result
    size = require_integer("the sample size", result.erm if size is None else size, 1, 10**15)
    trials = require_integer("trials", trials, 1, _MAX_TRIALS)
    flips = below(Fraction(1, 2), noise, "the noise", zero=True)
    points, row = setting.distribution(distribution), setting.target(target)
    erm = ErmTrials(setting.data, points, row, flips, generator(seed))
    return erm.measure(result, size, trials, setting.deadline)
