import itertools
import math
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx

import oracle
import verifier
from verifier import learn
from verifier.api.learning_inputs import Setting
from verifier.api.learning_options import private_plan
from verifier.learning.noise import ExactNoise, SeededNoise
from verifier.learning.private import PrivateLearner
from verifier.learning.soa import Soa

COIN = [[0], [1]]
TRAP = oracle.from_strings("00", "10", "01")
THRESHOLDS = verifier.generate("thresholds", 15)


def normalised(weights):
    return [weight / sum(weights) for weight in weights]


@cache
def noise_chances(scale):
    values = range(-200, 201)
    return dict(zip(values, normalised([math.exp(-abs(z) / scale) for z in values]), strict=True))


@cache
def tail(least, scale):
    return sum(chance for z, chance in noise_chances(scale).items() if z >= least)


class EveryPath:
    """Stands in for the coins and the noise, and takes the learner down each of its paths."""

    def distribution(self, run):
        outputs, self.waiting = defaultdict(float), [()]
        while self.waiting:
            self.script, self.taken, self.chance = self.waiting.pop(), (), 1.0
            output = run()
            outputs[output] += self.chance
        return outputs

    def fork(self, chances):
        if len(self.taken) < len(self.script):
            choice = self.script[len(self.taken)]
        else:
            choice = 0
            self.waiting += [(*self.taken, other) for other in range(1, len(chances))]
        self.taken += (choice,)
        self.chance *= chances[choice]
        return choice

    def spawn(self, count):
        return [self] * count

    def integers(self, count):
        return self.fork([1 / count] * count)

    def choose(self, errors, scale):
        return self.fork(normalised([math.exp(-count / scale) for count in errors]))

    def perturb(self, counts, scale):
        return [NoisyCount(self, count, scale) for count in counts]


class NoisyCount:
    """It can only be compared, once, so its infinitely many values make two paths."""

    def __init__(self, paths, count, scale):
        self.unused = [(paths, count, scale)]

    def __ge__(self, threshold):
        paths, count, scale = self.unused.pop()
        chance = tail(threshold - count, scale)
        return bool(paths.fork([1 - chance, chance]))


def learner_for(matrix, plan, size):
    return PrivateLearner(Soa(Setting(matrix, None).spaces()), plan, size)


def distributions(learner, size):
    paths, examples = EveryPath(), list(product(range(learner.data.points), (0, 1)))
    return {
        sample: paths.distribution(lambda sample=sample: learner.release(sample, paths, paths))
        for sample in product(examples, repeat=size)
    }


def least_delta(outputs, epsilon):
    """By the definition: over all neighbours, the event on which one most exceeds the other."""
    return max(
        sum(max(0, p - math.exp(epsilon) * outputs[other].get(h, 0)) for h, p in first.items())
        for sample, first in outputs.items()
        for other in outputs
        if sum(a != b for a, b in zip(sample, other, strict=True)) == 1
    )


@pytest.mark.parametrize(
    ("matrix", "size", "batches", "hold_out"),
    [(COIN, 5, 5, 0), (COIN, 5, 3, 2), (TRAP, 3, 2, 1), (TRAP, 4, 1, 1), (TRAP, 1, 3, 0)],
)
def test_private_on_all_neighbours_and_audited_alike(matrix, size, batches, hold_out):
    learner = learner_for(matrix, private_plan(2, "0.1", batches, 1, hold_out), size)
    outputs = distributions(learner, size)
    assert least_delta(outputs, 2) <= 0.1
    for sample, chances in outputs.items():
        assert learner.posterior(sample) == approx(dict(chances))
    options = {"batches": batches, "step": 1, "hold_out": hold_out}
    audit = learn.stability(matrix, "private", size, epsilon=2, delta="0.1", **options)
    assert audit.holds and audit.privacy.exact
    at_least = least_delta(outputs, audit.privacy.epsilon)
    assert at_least == approx(0.1) if audit.privacy.epsilon else at_least <= 0.1


def test_not_private_with_half_the_noise_or_a_lower_threshold():
    plan = private_plan(2, "0.1", 5, 1, 0)
    for weaker in (
        replace(plan, scale=plan.scale / 2),
        replace(plan, threshold=plan.threshold - 1),
    ):
        assert least_delta(distributions(learner_for(COIN, weaker, 5), 5), 2) > 0.1


@pytest.mark.parametrize(
    ("epsilon", "delta"), [(1, "1e-6"), ("0.3", "1e-9"), ("3/7", "0.01"), (9, "1e-30"), (1, "0.9")]
)
def test_the_threshold_is_the_least_that_keeps_delta(epsilon, delta):
    plan = private_plan(epsilon, delta, None, None, None)
    assert 2 / Fraction(epsilon) <= Fraction(plan.scale) == approx(2 / Fraction(epsilon))
    assert tail(plan.threshold - 1, plan.scale) <= float(delta)
    assert plan.threshold == 1 or tail(plan.threshold - 2, plan.scale) > float(delta)


@pytest.mark.parametrize("make", [ExactNoise, lambda: SeededNoise(np.random.default_rng(0))])
def test_the_samplers_have_the_stated_distributions(make):
    # OpenDP takes no seed. By Hoeffding's bound these margins fail less than once in 10^8 runs.
    noise = make()
    seen = Counter(noise.perturb([7] * 20_000, 2.0))
    for z in range(-4, 5):
        assert seen[7 + z] / 20_000 == approx(noise_chances(2.0)[z], abs=0.025)
    # Permute-and-flip would take the first with chance 0.76, and half the scale with 0.78.
    first = sum(noise.choose([3, 5, 5], 2.0) == 0 for _ in range(2500)) / 2500
    assert first == approx(1 / (1 + 2 / math.e), abs=0.065)


def test_thresholds_are_learned():
    matrix = THRESHOLDS.to_array()
    for seed in range(10):
        result = learn.private(THRESHOLDS, 1, 1e-6, target=seed + 3, size=200_000, seed=seed)
        assert result.hypothesis == tuple(matrix[seed + 3]) and result.equals_concept == seed + 3
        assert not result.private and result.simulation.loss == 0


def test_sorted_examples_are_learned_with_exact_noise(monkeypatch):
    scales, perturb, choose = [], ExactNoise.perturb, ExactNoise.choose
    monkeypatch.setattr(ExactNoise, "perturb", lambda *a: scales.append(a[2]) or perturb(*a))
    monkeypatch.setattr(ExactNoise, "choose", lambda *a: scales.append(a[2]) or choose(*a))
    examples = [(point, int(point < 3)) for point in range(15) for _ in range(4000)]
    result = learn.private(THRESHOLDS, 1, 1e-6, examples=examples)
    assert result.private and result.equals_concept == 3 and scales == [2, 2]


@pytest.fixture
def private(cli, matrix_file):
    file = matrix_file(TRAP)

    def run(text, *flags):
        (examples := file.with_name("examples.csv")).write_text(text)
        privacy = ("--epsilon", 1, "--delta", "1e-12")
        return cli("learn", "private", file, *privacy, "--examples", examples, *flags)

    return run


@pytest.mark.parametrize("flags", [[], ["--json"], ["--seed", 1], ["--hold-out", 50, "--step", 9]])
def test_samples_with_one_hypothesis_print_alike(private, flags):
    # One example; contradictions; labels that no concept fits; many that fit.
    texts = ["0,1\n", "0,0\n0,1\n", "0,1\n1,1\n1,1\n", "0,0\n1,0\n" * 900]
    first, *others = (private(text, *flags) for text in texts)
    assert (first.code, first.err) == (0, "") and others == [first] * 3


def test_bad_examples_are_refused_alike(private):
    first, *others = map(private, ["", "0,1\nAlice,1\n", "0,secret\n", "0,1\n\n1,0,0\n", '"0,1\n'])
    assert (first.code, first.out) == (2, "") and others == [first] * 4
    with pytest.raises(verifier.InputError) as caught:
        learn.private(TRAP, 1, 0.1, examples=[("Alice", 1)])
    assert "Alice" not in str(caught.value) and caught.value.__context__ is None
    with pytest.raises(verifier.InputError, match="no such file"):
        learn.private(TRAP, 1, 0.1, examples="absent.csv")


def test_only_unseeded_noise_is_called_private(private, monkeypatch):
    assert "Differentially private" in private("0,1\n").out
    monkeypatch.setitem(sys.modules, "opendp.prelude", None)
    assert "needs the extra 'private'" in private("0,1\n").err
    assert "It is not private" in private("0,1\n", "--seed", 0).out
    assert private("0,1\n", "--seed", 0, "--json").json["private"] is False


def test_whether_an_example_can_be_read_does_not_depend_on_the_others(tmp_path):
    (tmp_path / "class.csv").write_text(',"fever; cough",é,rash\na,0,0,1\nb,1,0,1\nc,1,1,0\n')
    points = Setting(tmp_path / "class.csv", None)
    lines = {"fever; cough,1": (0, 1), "rash;0": (2, 0), "é\t-1": (1, 0), '"rash", yes': (2, 1)}
    for header in ("", "\ufeffpoint,label\r\n", "# ward 3\n"):
        for chosen in itertools.product(lines, repeat=2):
            (tmp_path / "examples.csv").write_text(header + "\n".join(chosen))
            assert points.secret_examples(tmp_path / "examples.csv") == list(map(lines.get, chosen))
    (tmp_path / "examples.csv").write_text("label,point\n1,rash\n", encoding="utf-16")
    assert points.secret_examples(tmp_path / "examples.csv") == [(2, 1)]
