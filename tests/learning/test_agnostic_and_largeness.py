import math
import random
from functools import cache
from itertools import combinations, pairwise, product

import pytest
from pytest import approx

import oracle
import verifier
from verifier import learn
from verifier.api.learning_inputs import Setting
from verifier.learning.cover import answers
from verifier.learning.experts import Concepts, Cover


def worst_regret(experts, matrix, weights, expected, mistakes, left):
    """Over every way to go on. Sequences share the work on their common starts."""
    worst = -math.inf
    for point in (0, 1):
        share = experts.share_of_ones(weights, point, left)
        for label in (0, 1):
            total = expected + abs(share - label)
            wrong = [m + (row[point] != label) for m, row in zip(mistakes, matrix, strict=True)]
            if left:
                after = experts.updated(weights, point, label)
                worst = max(worst, worst_regret(experts, matrix, after, total, wrong, left - 1))
            else:
                worst = max(worst, total - min(wrong))
    return worst


@pytest.mark.slow
@pytest.mark.parametrize("matrix", oracle.subsets(list(product((0, 1), repeat=2))), ids=str)
def test_the_regret_bound_on_every_sequence_of_six(matrix):
    matrix = [list(row) for row in matrix]
    spaces = Setting(matrix, None).spaces()
    covering = sum(math.comb(6, size) for size in range(oracle.ldim(matrix) + 1))
    for experts, count in (
        (Cover(spaces, 6, prune=False), covering),
        (Cover(spaces, 6, prune=True), covering),
        (Concepts(spaces.data, 6), len(matrix)),
    ):
        worst = worst_regret(experts, matrix, experts.start(), 0, [0] * len(matrix), 5)
        assert worst <= math.sqrt(6 * math.log(count) / 2) == approx(experts.bound(6))


def expected_mistakes(advice, labels, is_awake=lambda _expert, _rounds: True):
    rate, total = math.sqrt(8 * math.log(len(advice)) / len(labels)), 0
    for now, label in enumerate(labels):
        weights = [0, 0]
        for said in (said for i, said in enumerate(advice) if is_awake(i, now + 1)):
            wrong = sum(a != b for a, b in zip(said[:now], labels, strict=False))
            weights[said[now]] += math.exp(-rate * wrong)
        total += weights[1 - label] / sum(weights)
    return total


@pytest.mark.parametrize("seed", range(15))
def test_merged_experts_equal_the_experts_one_by_one(seed):
    rng, matrix = random.Random(seed), oracle.random_class(seed, 12, 5)
    points = rng.choices(range(len(matrix[0])), k=rng.randint(1, 9))
    labels = rng.choices((0, 1), k=len(points))
    spaces, rounds = Setting(matrix, None).spaces(), range(1, len(points) + 1)
    flips = [chosen for size in range(spaces.ldim + 1) for chosen in combinations(rounds, size)]
    advice = [answers(spaces, chosen, points) for chosen in flips]
    rows = [[row[point] for point in points] for row in set(map(tuple, matrix))]
    result = learn.agnostic(matrix, zip(points, labels, strict=True))
    assert result.experts == len(advice) and result.holds
    assert result.expected_mistakes == approx(expected_mistakes(advice, labels))
    assert result.over_concepts.expected_mistakes == approx(expected_mistakes(rows, labels))
    fewest = min(sum(a != b for a, b in zip(row, labels, strict=True)) for row in rows)
    assert result.best_concept_mistakes == fewest

    def fits_flips(expert, rounds):
        flipped = [number - 1 for number in flips[expert] if number <= rounds]
        return any(all(row[i] == advice[expert][i] for i in flipped) for row in rows)

    pruned = learn.agnostic(matrix, zip(points, labels, strict=True), prune=True)
    assert pruned.expected_mistakes == approx(expected_mistakes(advice, labels, fits_flips))


def test_an_expert_far_behind_catches_up():
    # Its weight would have been rounded to 0 long before, were it not a logarithm.
    experts = Concepts(verifier.read([[0], [1]]), 1)
    weights = experts.start()
    for label in [0] * 500 + [1] * 500:
        weights = experts.updated(weights, 0, label)
    assert experts.share_of_ones(weights, 0, 0) == approx(0.5)


def test_too_many_groups_leave_the_figures_so_far(monkeypatch):
    monkeypatch.setattr("verifier.learning.experts._MAX_GROUPS", 100)
    thresholds, stream = verifier.generate("thresholds", 7), [(x % 7, x % 2) for x in range(40)]
    with pytest.raises(MemoryError, match="--prune") as caught:
        learn.agnostic(thresholds, stream)
    early = caught.value.partial
    assert early.stopped == "memory" and early.examples < early.over_concepts.examples == 40
    assert learn.agnostic(thresholds, stream, prune=True).holds


def concepts_of(matrix):
    return [frozenset(x for x, bit in enumerate(row) if bit) for row in matrix]


def by_definition(matrix, large):
    """The axioms that fail, and the longest chain."""

    def parts(whole):
        return [frozenset(part) for part in oracle.subsets(list(whole))]

    @cache
    def chain(whole):
        return max(
            (1 + chain(b) for b in parts(whole) if b < whole and not large(b, whole)), default=0
        )

    sets = parts(set(concepts_of(matrix)))
    nested = [(a, b, c) for a in sets for b in parts(a) for c in parts(b) if large(c, a)]
    sides = [(a, frozenset(h for h in a if x in h)) for a in sets for x in range(len(matrix[0]))]
    holds = {
        "reflexive": all(large(a, a) for a in sets),
        "upward": all(large(b, a) for a, b, _ in nested),
        "downward": all(large(c, b) for _, b, c in nested),
        "exclusive": not any(b and b < a and large(b, a) and large(a - b, a) for a, b in sides),
    }
    return [axiom for axiom in holds if not holds[axiom]], max(map(chain, sets))


@pytest.mark.parametrize("seed", range(8))
def test_the_two_majorities_meet_the_axioms(seed):
    matrix = oracle.random_class(seed, 8, 4)
    for majority, chain in (
        ("ldim", oracle.ldim(matrix)),
        ("counting", int(math.log2(len(set(map(tuple, matrix)))))),
    ):
        result = learn.largeness(matrix, majority)
        assert (result.holds, result.exhaustive, result.chain) == (True, True, chain)
        sampled = learn.largeness(matrix, majority, trials=20)
        assert (sampled.holds, sampled.exhaustive, sampled.chain) == (None, False, chain)


def assert_is_violated(violation, matrix, large):
    a, *rest = (frozenset(concepts_of(matrix)[row] for row in rows) for rows in violation.sets)
    if violation.axiom == "reflexive":
        assert not large(a, a)
    elif violation.axiom == "exclusive":
        assert rest[1] == {h for h in a if violation.point in h} == a - rest[0]
        assert large(rest[0], a) and large(rest[1], a)
    else:
        b, c = rest
        assert c <= b <= a and large(c, a)
        assert not (large(b, a) if violation.axiom == "upward" else large(c, b))


@pytest.mark.parametrize("seed", range(30))
def test_a_relation_with_a_few_faults_against_the_definition(seed):
    matrix, rng = oracle.random_class(seed, 6, 4), random.Random(seed)

    @cache
    def large(part, whole):
        return (2 * len(part) > len(whole)) != (rng.random() < 0.03)

    failed, chain = by_definition(matrix, large)
    result, sampled = learn.largeness(matrix, large), learn.largeness(matrix, large, trials=30)
    assert [violation.axiom for violation in result.violations] == failed
    assert result.holds == (not failed) and sampled.chain <= result.chain == chain
    for found in (result, sampled):
        for violation in found.violations:
            assert_is_violated(violation, matrix, large)
        sets = [frozenset(concepts_of(matrix)[row] for row in rows) for rows in found.chain_sets]
        assert all(b < a and not large(b, a) for a, b in pairwise(sets))


@pytest.mark.parametrize(
    ("large", "axiom"),
    [
        (lambda b, a: len(a) > len(b) > len(a) / 2, "reflexive"),
        (lambda b, a: 2 * len(b) > len(a) and len(b) != len(a) - 1, "upward"),
        (lambda b, a: b == a or (len(a) > 20 and 2 * len(b) > len(a)), "downward"),
        (lambda b, a: 2 * len(b) >= len(a), "exclusive"),
        (lambda b, a: 4 * len(b) > 3 * len(a), "bounded"),
    ],
)
def test_sampling_refutes_each_axiom(large, axiom):
    result = learn.largeness(verifier.generate("thresholds", 31), large, max_chain=5, trials=200)
    assert result.holds is False and axiom in [violation.axiom for violation in result.violations]


def test_a_relation_in_a_file(cli, matrix_file):
    file = matrix_file([[0, 0], [0, 1], [1, 1]])
    (own := file.with_name("own.py")).write_text(
        "def always(part, whole):\n    print('chatter')\n    return True\n"
        "def broken(part, whole):\n    return 1 / 0\n"
        "def silent(part, whole):\n    pass\n"
    )

    def run(name, *flags):
        return cli("learn", "largeness", file, "--majority", f"{own}:{name}", *flags)

    assert run("always", "--json").json["holds"] is False
    refuted = run("always")
    assert refuted.code == 0 and "Not exclusive" in refuted.out and "bug" not in refuted.out
    for name, message in (
        ("broken", "own.py, line 5: ZeroDivisionError"),
        ("silent", "must return True or False, not None"),
        ("absent", "has no function 'absent'"),
    ):
        assert (result := run(name)).code == 2 and message in result.err
