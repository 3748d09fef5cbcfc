"""Lean alone against brute force. Its proofs rule out false bounds only if the definitions are
right, and do not say that it accepts true ones."""

import copy
import itertools
import random
from fractions import Fraction

import pytest
from alone import shows, shows_at_most

import oracle
import verifier
from verifier.checking.reference import Checker, RejectedError, Table
from verifier.checking.tables import table_of
from verifier.lean import statements, supports

pytestmark = pytest.mark.usefixtures("one_worker")

ENUMERATION = {"kind": "enumeration"}


def asked(matrix, dual):
    return oracle.transpose(matrix) if dual else matrix


def assert_exact(matrix, convention, value, evidence, dual=False):
    for upper in range(max(0, value - 2), value + 2):
        accepted = shows_at_most(matrix, convention, upper, evidence, dual)
        assert accepted == (upper >= value), (matrix, upper)


@pytest.mark.parametrize("seed", range(30))
def test_the_searches_find_the_true_value(seed):
    matrix, dual = oracle.random_class(seed, 14, 7), seed % 3 == 0
    assert_exact(matrix, None, oracle.vc(asked(matrix, dual)), ENUMERATION, dual)
    for convention in statements.CONVENTIONS:
        value = oracle.halfgraph(asked(matrix, dual), convention)
        assert_exact(matrix, convention, value, ENUMERATION | {"side": seed % 2}, dual)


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
    assert_exact(matrix, None, oracle.vc(matrix), evidence)


def test_a_map_that_is_no_symmetry_is_rejected():
    intervals = [
        [int(a <= x < b) for x in range(6)] for a, b in itertools.combinations(range(7), 2)
    ]
    for images, is_symmetry in (([5, 4, 3, 2, 1, 0], True), ([1, 2, 3, 4, 5, 0], False)):
        pairs = [[x, y, 0] for x, y in enumerate(images)]
        evidence = {"kind": "symmetric-enumeration", "symmetries": [pairs]}
        assert shows_at_most(intervals, None, 2, evidence) == is_symmetry


def reference_shows(matrix, convention, upper, evidence):
    table = table_of(verifier.read(matrix))
    checker = Checker(
        Table(table.rows, table.points), "halfgraph", {"convention": convention}, None
    )
    try:
        return checker.check_refutation(upper, evidence) == "checked"
    except RejectedError:
        return False


def least_bound(shown, matrix, convention, evidence):
    return next(upper for upper in itertools.count() if shown(matrix, convention, upper, evidence))


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
@pytest.mark.parametrize(
    "evidence",
    [
        *({"kind": kind} for kind in ("size", "degrees", "rank", "intersections")),
        {"kind": "odd-rank", "prime": 3},
        {"kind": "odd-rank", "prime": 13},
    ],
    ids=lambda evidence: "-".join(map(str, evidence.values())),
)
def test_a_bound_by_structure_is_true_and_as_tight_as_the_reference(convention, evidence):
    for seed in range(12):
        matrix = oracle.random_class(seed, 9, 8)
        upper = least_bound(reference_shows, matrix, convention, evidence)
        assert shows_at_most(matrix, convention, upper, evidence), matrix
        if value := oracle.halfgraph(matrix, convention):
            assert not shows_at_most(matrix, convention, value - 1, evidence), matrix


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_bicliques_get_the_reference_verdict(convention):
    rng, seen = random.Random(0), set()
    for seed in range(60):
        matrix, sizes = oracle.random_class(seed, 9, 8), [rng.randint(1, 3) for _ in range(2)]
        evidence = {"kind": "biclique", "label": seed % 2, "concepts": sizes[0], "points": sizes[1]}
        upper = max(0, sum(sizes) - rng.randint(1, 3))
        by_size = reference_shows(matrix, convention, upper, {"kind": "size"})
        expected = reference_shows(matrix, convention, upper, evidence)
        assert by_size or shows_at_most(matrix, convention, upper, evidence) == expected, matrix
        seen |= set() if by_size else {expected}
    assert seen == {True, False}


@pytest.mark.usefixtures("ends")
@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_ends_are_followed_as_the_reference_follows_them(convention):
    rng, seen = random.Random(0), set()
    for seed in range(6):
        matrix = oracle.random_graph(seed, 26)
        result = verifier.halfgraph(matrix, prove=True, convention=convention)
        genuine = result.certificate["upper_evidence"]
        assert shows_at_most(matrix, convention, result.upper, genuine)
        if not (branching := [n for n, node in enumerate(genuine.get("nodes", [])) if node[3]]):
            continue
        shorter = copy.deepcopy(genuine)
        for node in shorter["nodes"]:
            node[0] = max(1, node[0] - 2)
        assert not shows_at_most(matrix, convention, result.upper - 1, shorter)
        for _ in range(5):
            forged = copy.deepcopy(genuine)
            case = rng.choice(forged["nodes"][rng.choice(branching)][3])
            case[0] += rng.choice([0, 1, 1])
            del case[rng.choice([2, 99]) :]
            expected = reference_shows(matrix, convention, result.upper, forged)
            assert shows_at_most(matrix, convention, result.upper, forged) == expected, matrix
            seen.add(expected)
    assert seen == {True, False}


@pytest.mark.parametrize("epsilon", [Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)])
def test_good_means_what_the_definition_says(epsilon):
    matrix, quantity = oracle.clustered_class(1, 4, 6), statements.good(epsilon, None)
    table = table_of(verifier.read(matrix))
    for points in itertools.chain(*(itertools.combinations(range(6), n) for n in range(1, 7))):
        support = supports.of_witness("good", {}, table, len(points), {"points": list(points)})
        accepted = shows(matrix, statements.at_least(quantity, len(points)), support)
        assert accepted == oracle.is_good(matrix, points, epsilon), points


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_a_witness_counts_only_in_its_own_convention(convention):
    matrix = [[int(x < h) for x in range(4)] for h in range(5)]
    table, quantity = table_of(verifier.read(matrix)), statements.halfgraph(convention)
    for other, concepts in (("lt", [0, 1, 2]), ("le", [1, 2, 3]), ("chain", [0, 1, 2, 3])):
        witness = {"points": [0, 1, 2], "concepts": concepts}
        support = supports.of_witness("halfgraph", {"convention": other}, table, 3, witness)
        holds = other == convention or (other, convention) == ("chain", "lt")
        assert shows(matrix, statements.at_least(quantity, 3), support) == holds
        assert not shows(matrix, statements.at_least(quantity, 4), support)
