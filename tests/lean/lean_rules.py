"""Lean alone against brute force. Its proofs rule out false bounds only if the definitions are
right, and do not say that it accepts true ones."""

import itertools
import random
from fractions import Fraction

import pytest
from alone import shows, shows_at_most

import oracle
import verifier
from verifier.lean import statements, supports

pytestmark = pytest.mark.usefixtures("one_worker")

ENUMERATION = {"kind": "enumeration"}


def asked(matrix, dual):
    return oracle.transpose(matrix) if dual else matrix


def assert_exact(matrix, question, quantity, value, evidence, dual=False):
    for upper in range(max(0, value - 2), value + 2):
        accepted = shows_at_most(matrix, question, quantity, upper, evidence, dual)
        assert accepted == (upper >= value), (matrix, upper)


@pytest.mark.parametrize("seed", range(60))
def test_the_searches_find_the_true_value(seed):
    matrix, dual = oracle.random_class(seed, 14, 7), seed % 3 == 0
    assert_exact(matrix, "vc", statements.VC, oracle.vc(asked(matrix, dual)), ENUMERATION, dual)
    for convention in statements.CONVENTIONS:
        value = oracle.halfgraph(asked(matrix, dual), convention)
        quantity = statements.halfgraph(convention)
        assert_exact(matrix, "halfgraph", quantity, value, ENUMERATION, dual)


@pytest.mark.parametrize("seed", range(12))
def test_symmetries_hide_no_shattered_set(seed):
    rng, points = random.Random(seed), 9 + seed % 3
    seeds = [[int(rng.random() < 0.4) for _ in range(points)] for _ in range(1 + seed % 2)]
    turned = [row[i:] + row[:i] for row in seeds for i in range(points)]
    matrix = turned + [row[::-1] for row in turned]
    matrix += [[1 - entry for entry in row] for row in matrix]
    symmetries = [
        [[x, (x + 1) % points, 0] for x in range(points)],
        [[x, points - 1 - x, 1] for x in range(points)],
    ]
    evidence = {"kind": "symmetric-enumeration", "symmetries": symmetries}
    assert_exact(matrix, "vc", statements.VC, oracle.vc(matrix), evidence)


def test_a_map_that_is_no_symmetry_is_rejected():
    intervals = [
        [int(a <= x < b) for x in range(6)] for a, b in itertools.combinations(range(7), 2)
    ]
    for images, is_symmetry in (([5, 4, 3, 2, 1, 0], True), ([1, 2, 3, 4, 5, 0], False)):
        pairs = [[x, y, 0] for x, y in enumerate(images)]
        evidence = {"kind": "symmetric-enumeration", "symmetries": [pairs]}
        assert shows_at_most(intervals, "vc", statements.VC, 2, evidence) == is_symmetry


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_the_degree_test_is_that_of_the_reference(convention):
    quantity, evidence, seen = statements.halfgraph(convention), {"kind": "degrees"}, set()
    for seed in range(30):
        matrix = oracle.random_class(seed)
        weakest = verifier.halfgraph(matrix, False, 0, prove=True, convention=convention)
        for upper in range(weakest.lower, 7):
            claim = weakest.certificate | {"upper": upper, "upper_evidence": evidence}
            expected = bool(verifier.check(matrix, claim, checker="python"))
            assert shows_at_most(matrix, "halfgraph", quantity, upper, evidence) == expected
            seen.add(expected)
    assert seen == {True, False}


@pytest.mark.parametrize("epsilon", [Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)])
def test_good_means_what_the_definition_says(epsilon):
    matrix, quantity = oracle.clustered_class(1, 4, 6), statements.good(epsilon, None)
    table = verifier.read(matrix)._table
    for points in itertools.chain(*(itertools.combinations(range(6), n) for n in range(1, 7))):
        support = supports.of_witness("good", {}, table, len(points), {"points": list(points)})
        accepted = shows(matrix, statements.at_least(quantity, len(points)), support)
        assert accepted == oracle.is_good(matrix, points, epsilon), points


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_a_witness_counts_only_in_its_own_convention(convention):
    matrix = [[int(x < h) for x in range(4)] for h in range(5)]
    table, quantity = verifier.read(matrix)._table, statements.halfgraph(convention)
    for other, concepts in (("lt", [0, 1, 2]), ("le", [1, 2, 3]), ("chain", [0, 1, 2, 3])):
        witness = {"points": [0, 1, 2], "concepts": concepts}
        support = supports.of_witness("halfgraph", {"convention": other}, table, 3, witness)
        holds = other == convention or (other, convention) == ("chain", "lt")
        assert shows(matrix, statements.at_least(quantity, 3), support) == holds
        assert not shows(matrix, statements.at_least(quantity, 4), support)
