"""Operations on classes, against sets and against what is known of their dimensions."""

import operator
import random

import numpy as np
import pytest

import verifier


def random_class(seed, points=6):
    rng = random.Random(seed)
    return verifier.read(
        [[rng.randrange(2) for _ in range(points)] for _ in range(rng.randint(1, 7))]
    )


def sets(data):
    return [frozenset(np.flatnonzero(row).tolist()) for row in data.to_array()]


@pytest.mark.parametrize("seed", range(20))
def test_operations_meet_their_definitions(seed):
    one, other = random_class(seed), random_class(seed + 100)
    assert (one.complement().to_array() == 1 - one.to_array()).all()
    assert (one.restrict([4, "1"], [0]).to_array() == one.to_array()[:1, [4, 1]]).all()
    assert sets(one.union(other)) == sets(one) + sets(other)
    combine = {"intersections": operator.and_, "unions": operator.or_, "differences": operator.sub}
    for name, of_two in combine.items():
        for argument in (None, other):
            found = sets(getattr(one, name)(argument))
            assert len(found) == len(set(found))
            assert set(found) == {of_two(g, h) for g in sets(one) for h in sets(argument or one)}
    both = one.product(other)
    assert sets(both) == [g | {6 + x for x in h} for g in sets(one) for h in sets(other)]
    for dimension in (verifier.ldim, verifier.vc):
        assert dimension(both).value == dimension(one).value + dimension(other).value


def test_families_arise_from_one_another():
    thresholds, intervals = verifier.generate("thresholds", 6), verifier.generate("intervals", 6)
    assert set(sets(thresholds.differences())) == set(sets(intervals))
    assert set(sets(intervals.unions())) == set(sets(verifier.generate("interval-unions", 6, 2)))


def test_points_are_matched_by_name_and_results_are_named():
    one = verifier.define("abc", ["ab"], operator.contains)
    other = verifier.define("cab", ["bc"], operator.contains)
    assert one.union(other).to_array().tolist() == [[1, 1, 0], [0, 1, 1]]
    meet = one.intersections(other)
    assert (meet.to_array().tolist(), meet.concept_names) == ([[0, 1, 0]], ["ab∩bc"])
    assert meet.complement().concept_names == ["¬(ab∩bc)"]
    assert one.product(other).point_names == ["1:a", "1:b", "1:c", "2:c", "2:a", "2:b"]
    assert one.restrict(["c", "a"]).point_names == ["c", "a"]


def test_refusals():
    one, large = (
        verifier.define("abc", ["ab"], operator.contains),
        verifier.generate("powerset", 13),
    )
    for call, cause in [
        (lambda: one.union(random_class(0)), "same points"),
        (lambda: one.unions(verifier.define("abd", ["a"], operator.contains)), "names differ"),
        (lambda: one.restrict(["z"]), "no point is called 'z'"),
        (large.intersections, "more than"),
        (lambda: large.product(large), "more than"),
    ]:
        with pytest.raises(verifier.InputError, match=cause):
            call()
