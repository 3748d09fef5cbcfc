"""Weighted counting and symmetric samples, for nctd."""

import copy
import itertools
import random

import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from verifier.questions.nctd import symmetric

pytestmark = pytest.mark.usefixtures("one_worker")
# No two of the 16 words of even weight on 5 points are neighbours.
EVEN = [list(word) for word in itertools.product((0, 1), repeat=5) if sum(word) % 2 == 0]


def with_weights(data, lower, pairs):
    weakest = verifier.nctd(data, at_least=0, time_limit=0, prove=True).certificate
    evidence = {"kind": "weighted-pairs", "pairs": pairs}
    return weakest | {"version": 3, "lower": lower, "lower_evidence": evidence}


@pytest.mark.parametrize("copies", [1, 3])
def test_weights_show_what_neighbours_cannot(copies):
    """Equal and opposite columns serve the same pairs, and must not count twice."""
    even = [list(word) for word in itertools.product((0, 1), repeat=7) if sum(word) % 2 == 0]
    matrix = np.hstack([np.array(even) ^ (copy % 2) for copy in range(copies)])
    result = verifier.nctd(matrix, at_least=2, prove=True)
    assert (result.answer, result.certificate["lower_evidence"]["kind"]) == (True, "weighted-pairs")
    assert verifier.check(matrix, result.certificate, checker="python").lower >= 2
    assert not verifier.check(matrix, result.certificate | {"version": 2})


def test_no_weights_show_a_false_bound():
    rng, accepted = random.Random(0), 0
    for seed in range(30):
        words = list(itertools.product((0, 1), repeat=3))
        matrix = [[*word, 1 - word[0]] for word in rng.choices(words, k=6 + seed)]
        data, value = verifier.read(matrix), oracle.nctd(matrix)
        distances = np.count_nonzero(np.array(matrix)[:, None, :3] ^ np.array(matrix)[:, :3], 2)
        claim = with_weights(data, 0, [])
        firsts = [matrix.index(row) == h for h, row in enumerate(matrix)]
        near = np.argwhere((distances == 1) & np.outer(firsts, firsts)).tolist()
        for lower in [value, value + 1] * 15:
            forged = copy.deepcopy(claim) | {"lower": lower}
            forged["lower_evidence"]["pairs"] = [[h, g, rng.randint(8, 9)] for h, g in near]
            for _ in range(rng.randrange(3)):
                mutate(forged["lower_evidence"], rng)
            if verifier.check(data, forged):
                assert lower == value
                accepted += lower > 1
    assert accepted > 20


@pytest.mark.parametrize(
    ("pairs", "reason"),
    [
        ([], "may serve all"),
        ([[0, 1, 1]], "may serve all"),
        ([[0, 0, 1]], "two different"),
        ([[0, 16, 1]], "two different"),
        ([[0, 1, -1]], "a weight"),
    ],
)
def test_faulty_weights_are_named(pairs, reason):
    matrix = [*EVEN, EVEN[0]]
    assert reason in verifier.check(matrix, with_weights(matrix, 2, pairs)).reason


@pytest.mark.slow
@pytest.mark.parametrize(("family", "size", "value"), [("paley", 23, 1), ("powerset", 8, 4)])
def test_symmetry_finds_tight_samples(family, size, value):
    rng = np.random.default_rng(0)
    matrix = rng.permutation(rng.permutation(verifier.generate(family, size).to_array()), axis=1)
    result = verifier.nctd(matrix, prove=True)
    assert verifier.check(matrix, result.certificate, checker="python").value == value


def test_symmetric_samples_agree_with_the_whole_formula():
    found = 0
    for seed in range(8):
        words = np.random.default_rng(seed).integers(2, size=(4, 7))
        matrix = np.unique([np.roll(word, i) for word in words for i in range(7)], axis=0)
        value = verifier.nctd(matrix, encoding="samples", prove=False).value
        assert verifier.nctd(matrix, prove=False).value == value
        symmetries = symmetric.generators(matrix.astype(bool), lambda: None)
        if symmetries:
            asked = matrix.astype(bool), symmetries
            assert symmetric.symmetric_samples(*asked, value - 1, 0) is None
            found += symmetric.symmetric_samples(*asked, value, 0) is not None
    assert found > 3
