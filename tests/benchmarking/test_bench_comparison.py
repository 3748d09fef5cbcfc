"""Comparisons are tested on seeded records, so nothing here depends on the machine's speed."""

import math
import random
from itertools import product

import pytest

from concept_encodings import Encoded, Model
from verifier.benchmarking.comparison import comparisons
from verifier.benchmarking.shuffling import shuffled

LIMIT = 60


def record(entrant, instance, seconds):
    timing = {"encoding_seconds": 0, "solving_seconds": seconds}
    solved = seconds is not None and seconds < LIMIT
    return {"entrant": entrant, "instance": instance, **timing, "correct": solved or None}


def campaign(seed, slowdown, instances=40, runs=3):
    """Instances take from 0.1 s to past the limit, and a run is off by about a third."""
    rng = random.Random(seed)
    hardness = [10 ** rng.uniform(-1, 2.3) for _ in range(instances)]
    return [
        record(entrant, instance, factor * seconds * rng.lognormvariate(0, 0.3))
        for instance, seconds in enumerate(hardness)
        for _ in range(runs)
        for entrant, factor in (("a", 1), ("b", slowdown))
    ]


def compared(records):
    (only,) = comparisons(records, LIMIT)
    return only


def test_two_copies_show_no_clear_difference():
    same = compared(campaign(0, 1))
    assert (same.verdict, same.faster) == ("no clear difference", None)
    assert same.interval[0] < 1 < same.interval[1]
    assert same == compared(campaign(0, 1))


def test_a_copy_slowed_by_half_shows_a_difference():
    for seed in range(10):
        slowed = compared(campaign(seed, 1.5))
        assert (slowed.verdict, slowed.faster) == ("the first is faster", "a")
        assert slowed.wins > 3 * slowed.losses
        assert slowed.ratio == pytest.approx(1 / 1.5, rel=0.15)
    turned = compared(campaign(9, 1.5)[::-1])
    assert (turned.verdict, turned.faster) == ("the second is faster", "a")
    assert (turned.wins, turned.ratio) == (slowed.losses, pytest.approx(1 / slowed.ratio))


@pytest.mark.parametrize("instances", [8, 20])
def test_false_alarms_are_as_rare_as_the_interval_says(instances):
    alarms = [compared(campaign(seed, 1, instances, 1)).faster for seed in range(100)]
    assert len(alarms) - alarms.count(None) <= 8


def test_repeating_the_same_runs_adds_no_confidence():
    once = campaign(1, 1.1, runs=1)
    assert compared(once * 30).interval == pytest.approx(compared(once).interval)


def test_a_timeout_counts_as_the_limit_and_one_that_is_shared_is_left_out():
    pairs = [(15, None), (None, None), (59, None), (4, 2), (0.001, 0.005)]
    result = compared(
        [record(e, i, t) for i, pair in enumerate(pairs) for e, t in zip("ab", pair, strict=True)]
    )
    assert (result.wins, result.losses, result.ties, result.unsolved) == (1, 1, 2, 1)
    assert result.ratio == pytest.approx(math.prod([15 / 60, 59 / 60, 2, 1]) ** (1 / 4))
    assert (result.interval, result.verdict) == (None, "no clear difference")
    assert compared([record("a", 1, None), record("b", 1, None)]).ratio is None


def test_only_shared_instances_are_compared():
    records = [record("a", 1, 1), record("a", 2, 50), record("b", 1, 2), record("c", 3, 1)]
    result = compared(records)
    assert (result.first, result.second, result.ratio) == ("a", "b", pytest.approx(0.5))


def test_a_steady_difference_of_one_percent_is_not_called_clear():
    records = [record(e, i, t) for i in range(50) for e, t in (("a", 1), ("b", 1.01))]
    assert compared(records).verdict == "no clear difference"


def test_a_solver_that_was_wrong_is_not_called_faster():
    records = campaign(0, 10)
    records[0]["correct"] = False
    assert (compared(records).faster, "wrong" in compared(records).verdict) == (None, True)


def solutions(encoded):
    model = encoded.model
    found = []
    for values in product((0, 1), repeat=model.variables):
        true = {x for x, value in enumerate(values, 1) if value}
        totals = ((sum(row.terms.get(x, 0) for x in true), row.bound) for row in model.rows)
        if model.is_satisfied_by(true) and all(total <= bound for total, bound in totals):
            found.append((sorted(encoded.decode(true)), len(true & {*model.maximise})))
    return sorted(found)


@pytest.mark.parametrize("seed", range(5))
def test_shuffling_keeps_the_solutions_and_depends_only_on_the_seed(seed):
    rng, model = random.Random(seed), Model(7, maximise=[1, 2])
    for _ in range(8):
        model.clause(*(x * rng.choice((1, -1)) for x in rng.sample(range(1, 8), 3)))
    model.row({1: 2, 3: -1, 6: 3}, "<=", 2)
    plain = Encoded(model, lambda true: true)
    mixed = shuffled(plain, seed)
    assert solutions(mixed) == solutions(plain) != []
    assert shuffled(plain, seed).model == mixed.model != shuffled(plain, seed + 1).model
    assert sorted(map(sorted, mixed.model.clauses)) != sorted(map(sorted, model.clauses))
