"""The optimal randomized learner and its adversary."""

import itertools
from fractions import Fraction

import pytest

import oracle
import verifier
from verifier import learn

CLASSES = [*oracle.EDGE_CASES, *(oracle.random_class(seed, 10, 4) for seed in range(12))]


def test_the_worst_stream_costs_the_learner_just_the_dimension():
    for matrix in CLASSES[4:14]:
        orders = itertools.permutations(range(len(matrix[0])))
        streams = [[(x, h[x]) for x in order] for order in orders for h in oracle.distinct(matrix)]
        results = [learn.soa(matrix, stream, randomized=True) for stream in streams[:40]]
        results.append(learn.adversary(matrix, randomized=True))
        assert max(r.expected_mistakes for r in results) == oracle.randomized(matrix)
        assert all(result.holds for result in results)


class Coin:
    def __init__(self, chance):
        self.chance = chance

    def predict(self, point):
        return self.chance

    def update(self, point, label):
        pass


@pytest.mark.parametrize("learner", ["halving", "erm", Coin(0.5), Coin(Fraction(1, 3)), Coin(True)])
def test_the_adversary_costs_every_learner_as_much(learner):
    for matrix in CLASSES:
        result = learn.adversary(matrix, learner, randomized=True)
        assert result.holds and result.expected_mistakes >= oracle.randomized(matrix)
        assert all(matrix[result.concept][x] == y for x, y in result.examples)


@pytest.mark.parametrize("chance", [1.5, -1, None, "heads"])
def test_a_prediction_must_be_a_chance(chance):
    with pytest.raises(verifier.InputError, match="predict"):
        learn.adversary([[0], [1]], Coin(chance), randomized=True)


def test_the_command_shows_the_mistakes_beside_the_bound(cli, matrix_file):
    printed = cli("learn", "adversary", matrix_file([[0, 0], [0, 1], [1, 1]]), "--randomized").out
    assert "expected mistakes 3/4 exactly 3/4" in " ".join(printed.split())
