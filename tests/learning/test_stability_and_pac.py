import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from pytest import approx

import oracle
import verifier
from verifier import learn
from verifier.api.learning_inputs import Setting
from verifier.learning.globally_stable import GloballyStable
from verifier.learning.intervals import mean_of
from verifier.learning.privacy import least_epsilon
from verifier.learning.soa import Soa

TRAP = oracle.from_strings("00", "10", "01")
FIGURES = ("loss", "confidence", "frequency", "mutual_information", "kl_to_prior")


def entropy(*chances):
    return -sum(chance * math.log2(chance) for chance in chances)


def exact_values(result):
    assert result.trials is None and all(getattr(result, name).exact for name in FIGURES)
    return [getattr(result, name).value for name in FIGURES]


@pytest.mark.parametrize(("learner", "outputs"), [("soa", 4), ("erm", 3)])
def test_deterministic_learners_on_paper(learner, outputs):
    # Both output 00 until they see the target 10 at x0, which two draws miss with chance 1/4.
    result = learn.stability(TRAP, learner, 2, target=1)
    assert exact_values(result) == approx(
        [1 / 8, 3 / 4, 3 / 4, entropy(1 / 4, 3 / 4), math.log2(outputs)]
    )
    assert (result.frequent_output, result.frequent_output_loss) == ((1, 0), 0)
    assert (result.privacy.epsilon, result.privacy.exact) == (math.inf, True)


def test_weights_and_a_prior_on_paper():
    # x0 is missed twice with chance 4/9, and then the loss is exactly 1/3.
    options = {"target": 1, "distribution": {0: 1, 1: 2}, "prior": {0: 1, 1: 2, 2: 1}}
    result = learn.stability(TRAP, "erm", 2, **options)
    assert exact_values(result) == approx(
        [4 / 27, 5 / 9, 5 / 9, entropy(4 / 9, 5 / 9), 4 / 9 * 2 + 5 / 9]
    )
    assert learn.stability(TRAP, "erm", 2, max_loss="1/3", **options).confidence.value == approx(1)


def test_the_exponential_mechanism_on_paper():
    # At epsilon = 2 ln 2 an error halves a weight. For the target 00, the example (x0, 0) gives
    # (2, 1, 2)/5 and (x1, 0) gives (2, 2, 1)/5. The example (x0, 1) gives (1, 2, 1)/4.
    epsilon = 2 * math.log(2)
    result = learn.stability(TRAP, "exponential", 1, epsilon=epsilon)
    posterior = entropy(0.4, 0.2, 0.4)
    assert exact_values(result) == approx(
        [0.3, 0.4, 0.4, entropy(0.4, 0.3, 0.3) - posterior, math.log2(3) - posterior]
    )
    assert (result.privacy.epsilon, result.privacy.exact) == (approx(math.log(0.5 / 0.2)), True)
    relaxed = learn.stability(TRAP, "exponential", 1, epsilon=epsilon, delta="0.1")
    assert relaxed.privacy.epsilon == approx(math.log((0.5 - 0.1) / 0.2))


def test_the_stable_learner_on_paper():
    # The target is 10, and the three examples are a, b and c. Level 0 outputs 10 if c is x0,
    # and else 00. Level 1 does the same if a = b, as it cannot redraw. Otherwise 10 meets 00
    # at x0. Label 1 turns 00 into 10. Label 0 turns 10 into 00, and c = x0 turns it back.
    # So 10 has chance 1/2 * 1/2 + 1/2 * (1/2 * 1/2 + 1/2 * 3/4) = 9/16, and the posterior is
    # uncertain, at (1/4, 3/4), only on the quarter of samples with a != b and c = x1.
    result = learn.stability(TRAP, "stable", 3, target=1, batch=1)
    doubt = entropy(1 / 4, 3 / 4) / 4
    assert exact_values(result) == approx(
        [7 / 32, 9 / 16, 9 / 16, entropy(9 / 16, 7 / 16) - doubt, 2 - doubt]
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_stable_learner_draws_from_its_posterior(seed):
    rng = np.random.default_rng(seed)
    learner = GloballyStable(Soa(Setting(verifier.generate("powerset", 3), None).spaces()), 1)
    sample = [(int(point), 0) for point in rng.integers(3, size=40)]
    posterior = learner.posterior(sample)
    drawn = Counter(learner.draw(sample, rng) for _ in range(1500))
    assert sum(posterior.values()) == approx(1)
    assert len(posterior) > 1 and set(drawn) <= set(posterior)
    assert {output: drawn[output] / 1500 for output in posterior} == approx(posterior, abs=0.05)


@pytest.mark.parametrize("seed", range(40))
def test_the_exponential_mechanism_keeps_its_promise(seed):
    matrix, size = oracle.random_class(seed, 6, 3), seed % 3 + 1
    epsilon = (0.01, 0.5, 1, 4, 60)[seed % 5]
    result = learn.stability(matrix, "exponential", size, epsilon=epsilon)

    def posterior(sample):
        rows = sorted(set(map(tuple, matrix)))
        weights = [math.exp(-epsilon / 2 * sum(row[x] != y for x, y in sample)) for row in rows]
        return [weight / sum(weights) for weight in weights]

    examples = list(product(range(len(matrix[0])), (0, 1)))
    by_definition = max(
        math.log(p / q)
        for sample in product(examples, repeat=size)
        for other in examples
        for p, q in zip(posterior(sample), posterior((other, *sample[1:])), strict=True)
    )
    assert result.privacy.exact and result.holds
    assert result.privacy.epsilon == approx(by_definition, abs=1e-9)
    assert result.privacy.epsilon <= epsilon


@pytest.mark.parametrize("epsilon", [1, 99])
def test_privacy_on_large_samples_is_a_lower_bound(epsilon):
    intervals = verifier.generate("intervals", 8)
    result = learn.stability(intervals, "exponential", 300, epsilon=epsilon, trials=20)
    assert not result.privacy.exact and result.holds is None
    assert 0 < result.privacy.epsilon <= epsilon


@pytest.mark.parametrize("seed", range(20))
def test_the_least_epsilon_is_that_of_the_worst_event(seed):
    rng = np.random.default_rng(seed)
    first, second = (dict(enumerate(rng.dirichlet([1] * 5))) for _ in range(2))
    delta = rng.random() / 4
    ratio = max(
        (sum(first[h] for h in event) - delta) / sum(second[h] for h in event)
        for event in oracle.subsets(range(5))
    )
    assert least_epsilon(first, second, delta) == approx(math.log(max(1, ratio)))


@pytest.mark.parametrize("learner", ["soa", "erm", "exponential", "stable"])
def test_intervals_hold_the_exact_figures(learner):
    thresholds = verifier.generate("thresholds", 3)
    exact = learn.stability(thresholds, learner, 4, target=1)
    estimated = learn.stability(thresholds, learner, 4, target=1, trials=3000)
    for name, value in zip(FIGURES, exact_values(exact), strict=True):
        figure = getattr(estimated, name)
        assert not figure.exact
        assert figure.lower - 1e-9 <= value <= figure.upper + 1e-9
        assert figure.value is None or figure.value == approx(value, abs=0.05)


def test_an_interval_after_no_failure():
    figure = mean_of([0] * 100)
    assert (figure.lower, figure.upper) == (0, approx(1 - 0.025 ** (1 / 100)))


def test_pac_sizes_count_distinct_concepts_and_round_exactly():
    result = learn.pac(TRAP * 2, 0.1, 0.3)  # in floating point, 3 / (0.3 * 0.1**2) is not 1000
    assert (result.concepts, result.chebyshev) == (3, 1000)
    assert (result.hoeffding, result.erm) == (150, 600)  # ln 20 = 2.9957
    assert learn.pac(TRAP, "1e-9", "0.3").hoeffding == 1497866136776995497


@pytest.mark.slow
def test_erm_is_measured_against_cases_on_paper():
    missed = learn.pac(TRAP, 0.1, 0.1, simulate=True, size=2, target=1, trials=4000).simulation
    assert missed.failure_rate.value == approx(1 / 4, abs=0.03)
    # One noisy example misleads with chance 1/5, and the wrong concept costs 1 - 2/5 more.
    options = {"simulate": True, "size": 1, "noise": 0.2, "trials": 4000}
    noisy = learn.pac([[0], [1]], 0.1, 0.1, **options).simulation
    assert noisy.failure_rate.value == approx(0.2, abs=0.03)
    assert noisy.excess_risk.value == approx(0.6 * noisy.failure_rate.value)
    assert learn.pac([[0], [1]], 0.6, 0.1, **options).simulation.failure_rate.value == 0
