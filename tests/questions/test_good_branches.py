"""The branch and bound for good sets, and the checker's rule for its trees."""

import copy
import random
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from verifier.checking.tables import table_of

EPSILONS = ["7/25", "1/2", "1/3", "2/5", "3/7", "1/4", "49/100", "1/6"]
KARATE = nx.to_numpy_array(nx.karate_club_graph(), weight=None)


def seeded(seed, points=12):
    """Sparse, dense or mixed, and often with equal columns."""
    rng = np.random.default_rng(seed)
    rows = rng.integers(2, 20)
    density = rng.choice([0.15, 0.3, 0.5, 0.85], size=(rows, 1) if seed % 2 else None)
    matrix = rng.random((rows, points)) < density
    columns = rng.integers(points, size=points) if seed % 3 == 0 else np.arange(points)
    return matrix[:, columns].astype(int), EPSILONS[seed % len(EPSILONS)]


def evidence_for(matrix, epsilon):
    return verifier.good(matrix, epsilon, prove=True).certificate


def all_nodes(certificate):
    return [n for _, tree in certificate["upper_evidence"].get("ranges", ()) for n in tree or ()]


@pytest.fixture
def no_heuristics(monkeypatch):
    """They would often leave the engine nothing to find."""
    monkeypatch.setattr("verifier.questions.good.Good.presolve", lambda *_: ())


@pytest.mark.usefixtures("no_heuristics")
def test_the_engine_equals_brute_force():
    keys = set()
    for seed in range(240):
        matrix, epsilon = seeded(seed)
        sizes = oracle.good_sizes(matrix, epsilon)
        result = verifier.good(matrix, epsilon, prove=True)
        assert (result.value, result.solver) == (max(sizes), "glop"), seed
        verdict = verifier.check(matrix, result.certificate, checker="python")
        assert (verdict.value, verdict.assurance.upper) == (max(sizes), "checked")
        keys |= {key for node in all_nodes(result.certificate) for key in node}
        asked = seed % 12 + 1
        assert verifier.good(matrix, epsilon, at_least=asked).answer == (max(sizes) >= asked)
    assert keys == {"concept", "points", "most", "scale", "multipliers"}


@pytest.mark.usefixtures("no_heuristics")
def test_within_and_dual_are_checked_too():
    for seed in range(48):
        matrix, epsilon = seeded(seed, 15)
        within = sorted(random.Random(seed).sample(range(15), 11))
        result = verifier.good(matrix.T, epsilon, dual=True, within=within, prove=True)
        assert result.value == max(oracle.good_sizes(matrix[:, within], epsilon))
        assert verifier.check(matrix.T, result.certificate).assurance.upper == "checked"


@pytest.mark.slow
@pytest.mark.usefixtures("one_worker")
def test_a_named_solver_decides_and_the_tree_is_the_evidence():
    for seed in range(16):
        matrix, epsilon = seeded(seed, 30)
        result = verifier.good(matrix, epsilon, solver="cpsat", prove=True)
        assert (result.solver, result.assurance.upper) == ("cpsat", "checked")
        assert result.value == verifier.good(matrix, epsilon, solver="glop").value


@pytest.mark.slow
def test_no_damaged_tree_is_accepted_for_a_false_bound():
    """Each tree is moved to a nearby class with a larger good set, or claims one point less."""
    rng, tried = random.Random(0), 0
    for seed in range(60):
        matrix, epsilon = seeded(seed, 10)
        genuine = evidence_for(matrix, epsilon)
        if not all_nodes(genuine):
            continue
        for _ in range(6):
            nearby = matrix.copy()
            for _ in range(rng.choice([0, 1, 3, 8])):
                nearby[rng.randrange(len(matrix)), rng.randrange(10)] ^= 1
            data, value = verifier.read(nearby), max(oracle.good_sizes(nearby, epsilon))
            claim = {"lower": 1, "witness": {"points": [0]}, "upper": value - 1}
            for _ in range(12 * (value > 1)):
                forged = copy.deepcopy(genuine) | claim | {"matrix": table_of(data).fingerprint()}
                last = forged["upper_evidence"]["ranges"][-1]
                last[0] = min(last[0], value)
                for _ in range(rng.randrange(4)):
                    mutate(forged["upper_evidence"], rng)
                assert not verifier.check(data, forged), (seed, forged)
                tried += 1
    assert tried > 1000


@pytest.mark.slow
def test_no_choice_of_multipliers_rules_out_a_set_that_exists():
    """The concept {0, 1, 2} of 5 points has the 1/3-good set {0, 1, 2, 3}."""
    matrix, rng = verifier.read([[1, 1, 1, 0, 0]]), random.Random(0)
    genuine = evidence_for(matrix, "1/3")

    def tree(depth):
        if depth == 3 or rng.random() < 0.2:
            pairs = [[each, rng.randint(-1, 3)] for each in range(depth) if rng.random() < 0.6]
            return [{"scale": rng.randint(-1, 2), "multipliers": pairs}]
        count = {"points": rng.choices(range(5), k=rng.randint(1, 3)), "most": rng.randrange(3)}
        return [rng.choice([{"concept": 0}, count]), *tree(depth + 1), *tree(depth + 1)]

    accepted = {3: 0, 4: 0}
    for upper in [3, 4] * 4000:
        evidence = {"kind": "branches", "ranges": [[upper + 1, tree(0)]]}
        claim = {"lower": 1, "witness": {"points": [0]}, "upper": upper, "upper_evidence": evidence}
        accepted[upper] += bool(verifier.check(matrix, genuine | claim))
    assert accepted[3] == 0 < accepted[4]


def leaf(*multipliers, scale=1):
    return {"scale": scale, "multipliers": list(multipliers)}


SPLIT, ONE = {"concept": 0}, leaf([0, 1])
# Halves of 8 points at ε = 1/4: from 6 to 8 the budget is 1, and so it is at 5, which is good.
HALVES = [[1] * 4 + [0] * 4]


@pytest.mark.parametrize(
    ("upper", "ranges", "reason"),
    [
        (5, [[6, [SPLIT, ONE, ONE]]], None),
        (5, [[8, [SPLIT, ONE, ONE]], [6, [SPLIT, ONE, ONE]]], None),
        (4, [[5, [SPLIT, ONE, ONE]]], "does not rule out 5"),
        (4, [[6, [SPLIT, ONE, ONE]]], "no range has the size 5"),
        (4, [[6, [SPLIT, ONE, ONE]], [5, None]], "sets of 5 points need a tree"),
        (5, [], "no range has the size 8"),
        (5, [[6, [SPLIT, ONE, ONE]], [7, [SPLIT, ONE, ONE]]], "must descend"),
        (5, [[6, []]], "has no leaf"),
        (5, [[6, [SPLIT, ONE]]], "has no leaf"),
        (5, [[6, [SPLIT, ONE, ONE, ONE]]], "after its last leaf"),
        (5, [[6, [ONE]]], "an inequality's place"),
        (5, [[6, [SPLIT, ONE, leaf([0, -1])]]], "a multiplier must be"),
        (5, [[6, [SPLIT, ONE, leaf([0, 1.0])]]], "a multiplier must be"),
        (5, [[6, [SPLIT, ONE, leaf(scale=0)]]], "does not rule out 6"),
        (5, [[6, [SPLIT, ONE, leaf([0, 1], scale=2)]]], "does not rule out 6"),
        (5, [[6, [{"concept": 1}, ONE, ONE]]], "a branch's concept"),
        (5, [[6, [{"points": [0, 0], "most": 1}, ONE, ONE]]], "must not repeat"),
        (5, [[6, [{"points": [0, 1, 2, 3], "most": 1}, ONE, ONE]]], "does not rule out 6"),
    ],
)
def test_faulty_ranges_are_named(upper, ranges, reason):
    evidence = {"kind": "branches", "ranges": ranges}
    claim = {"lower": 1, "witness": {"points": [0]}, "upper": upper, "upper_evidence": evidence}
    verdict = verifier.check(HALVES, evidence_for(HALVES, "1/4") | claim)
    assert verdict.accepted if reason is None else reason in verdict.reason


def test_equal_columns_are_counted_where_the_budget_is_zero():
    genuine = evidence_for(HALVES, "1/10")
    evidence = {"kind": "branches", "ranges": [[4, None]]}
    claim = {"lower": 1, "witness": {"points": [0]}, "upper": 3, "upper_evidence": evidence}
    assert "4 columns are equal" in verifier.check(HALVES, genuine | claim).reason


def test_every_range_and_every_leaf_of_a_real_tree_is_needed():
    genuine = evidence_for(KARATE, "1/4")
    ranges = genuine["upper_evidence"]["ranges"]
    assert (genuine["upper"], genuine["version"], len(ranges) > 1) == (17, 3, True)
    assert "needs a later version" in verifier.check(KARATE, genuine | {"version": 2}).reason
    short = {"kind": "branches", "ranges": ranges[:-1]}
    assert "no range has" in verifier.check(KARATE, genuine | {"upper_evidence": short}).reason
    for node in (node for node in all_nodes(genuine) if "scale" in node):
        kept, node["multipliers"] = node["multipliers"], []
        assert "does not rule out" in verifier.check(KARATE, genuine).reason
        node["multipliers"] = kept


def opinions_of_good_sets(matrix, epsilon):
    sets = np.arange(1, 2 ** matrix.shape[1])[:, None] >> np.arange(matrix.shape[1]) & 1
    sizes, held, (p, q) = sets.sum(axis=1), matrix @ sets.T, Fraction(epsilon).as_integer_ratio()
    are_good = (q * np.minimum(held, sizes - held) < p * sizes).all(axis=0)
    return np.unique((2 * held > sizes)[:, are_good].T, axis=0).astype(int)


def sparse_voters(seed):
    """Few single points split these, so it takes a larger set."""
    rng = np.random.default_rng(seed)
    matrix = rng.random((rng.integers(5, 11), 11)) < rng.choice([0.15, 0.25, 0.8])
    return matrix.astype(int), ["1/2", "2/5", "3/7", "49/100", "1/3"][seed % 5]


def test_the_search_for_a_splitting_set_equals_brute_force():
    outcomes = Counter()
    for seed in range(70):
        matrix, epsilon = sparse_voters(seed)
        opinions = opinions_of_good_sets(matrix, epsilon)
        result = verifier.excellent(matrix, epsilon)
        assert result.value == max(oracle.good_sizes(opinions, epsilon)), seed
        voters = verifier.good(matrix, epsilon, dual=True).witness["points"]  # no point splits them
        tested = verifier.excellent(matrix, epsilon, test=voters, prove=True)
        assert tested.answer == oracle.is_good(opinions, voters, epsilon)
        assert verifier.check(matrix, tested.certificate).assurance.lower == "checked"
        outcomes[tested.answer] += 1
    assert min(outcomes[True], outcomes[False]) > 8


@pytest.mark.slow
def test_no_tree_makes_a_set_excellent_that_is_not():
    rng, tried, agreements = random.Random(0), 0, 0
    for seed in range(100):
        matrix, epsilon = sparse_voters(seed)
        genuine = verifier.excellent(matrix, epsilon, prove=True).certificate
        if (genuine["lower_evidence"] or {}).get("kind") != "branches":
            continue
        agreements += "agreed" in str(genuine["lower_evidence"])
        genuine |= {"upper": len(matrix), "upper_evidence": {"kind": "size"}}
        for _ in range(5):
            nearby = matrix.copy()
            for _ in range(rng.choice([1, 2, 4])):
                nearby[rng.randrange(len(matrix)), rng.randrange(11)] ^= 1
            voters = genuine["witness"]["concepts"]
            if oracle.is_good(opinions_of_good_sets(nearby, epsilon), voters, epsilon):
                continue
            data = verifier.read(nearby)
            for damage in [0, 1, 1, 1, 2, 2]:
                forged = copy.deepcopy(genuine) | {"matrix": table_of(data).fingerprint()}
                for _ in range(damage):
                    mutate(forged["lower_evidence"], rng)
                assert not verifier.check(data, forged), (seed, forged)
                tried += 1
    assert (tried > 300, agreements > 10) == (True, True)


@pytest.mark.parametrize(
    ("ranges", "reason"),
    [
        ([[1, None]], "need a tree"),
        ([[3, [{"agreed": 0}]], [1, None]], "only 0 concepts agree"),
        ([[3, [{"concept": 0}, {"agreed": 0}, {"agreed": 0}]], [1, None]], "only 0 concepts agree"),
        ([[3, [{"concept": 0}, {"agreed": 0}, {"agreed": 1}]]], "no range has the size 2"),
        ([[3, [{"concept": 0}, {"agreed": 0}, {"agreed": 1}]], [1, None]], None),
    ],
)
def test_faulty_trees_of_excellence_are_named(ranges, reason):
    """Equal rows have one opinion, so a branch on one speaks for both."""
    matrix = [[1, 0, 0], [1, 0, 0], [0, 1, 1]]
    genuine = verifier.excellent(matrix, "1/2", prove=True).certificate
    forged = genuine | {"version": 3, "lower_evidence": {"kind": "branches", "ranges": ranges}}
    verdict = verifier.check(matrix, forged)
    assert verdict.accepted if reason is None else reason in verdict.reason
