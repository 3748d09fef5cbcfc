"""A Python value is read as the same cell in a file would be, and is never coerced."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import verifier

MATRIX = [[0, 0, 0], [1, 0, 1], [1, 1, 0]]
NOTATIONS = [
    (False, True),
    (np.False_, np.True_),
    (0, True),
    (-1, 1),
    (0.0, 1.0),
    (Fraction(0), Fraction(1)),
    ("0", "1"),
    ("-", "+"),
    ("no", "Yes"),
    ("", "x"),
]


class Symbol:
    def __str__(self):
        return "y"


NO_BITS = [2, -2, 0.5, None, "*", "", "maybe", float("nan"), 10**5000, b"1", {1}, Symbol()]


def defined(rows):
    return verifier.define(range(len(rows[0])), range(len(rows)), lambda t, x: rows[t][x])


def as_frame(rows):
    return verifier.read(pd.DataFrame(rows))


@pytest.mark.parametrize("read", [verifier.read, defined, as_frame])
@pytest.mark.parametrize("notation", NOTATIONS, ids=str)
def test_each_notation_of_a_file(read, notation):
    assert read([[notation[bit] for bit in row] for row in MATRIX]).to_array().tolist() == MATRIX


@pytest.mark.parametrize("value", NO_BITS, ids=lambda value: type(value).__name__)
def test_any_other_value_is_refused_with_its_place(value):
    rows = [[0, 1, 1], [1, 0, value]]
    with pytest.raises(verifier.InputError, match="row 1, column 2"):
        verifier.read(rows)
    with pytest.raises(verifier.InputError, match=r"returned .* parameter 1 and the point 2"):
        defined(rows)


@pytest.mark.parametrize(
    ("rule", "returned"),
    [
        (lambda t, x: x & t, "2"),
        (lambda t, x: (x > t) - (x < t), "-1"),
        (lambda t, x: True if x <= t else None, "None"),
        (lambda t, x: re.match(str(t), str(x)), "<re.Match"),
        (lambda t, x: {t} & {x}, "{0}"),
    ],
)
def test_a_rule_is_not_judged_by_truth_values(rule, returned):
    with pytest.raises(verifier.InputError, match=f"returned {re.escape(returned)}.*bool"):
        verifier.define(range(4), range(4), rule)


def test_thresholds_with_signs():
    data = verifier.define(range(7), range(8), lambda t, x: 1 if x < t else -1)
    assert verifier.ldim(data).value == 3


@pytest.mark.parametrize(
    "data",
    [
        ["000", "101", "110"],
        ("---", "+-+", "++-"),
        ["0 0 0", "1, 0, 1", "1,1,0"],
        np.array(["000", "101", "110"]),
        {"110", "000", "101"},
        {(1, 1, 0), (0, 0, 0), (1, 0, 1)},
        [set(), {0, 2}, {0, 1}],
        [{}, frozenset("ac"), frozenset("ba")],
        {"u": set(), "v": {2, 10}, "w": {9, 2}},
    ],
)
def test_what_people_type(data):
    assert verifier.read(data).to_array().tolist() == MATRIX


def test_sets_keep_their_names():
    data = verifier.read({"u": {10, "a"}, (1, 2): {9}})
    assert (data.concept_names, data.point_names) == (["u", "(1,2)"], ["9", "10", "a"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (["01", "011"], "differ in length"),
        (["01*", "011"], "column 2.*partial"),
        ([{1}, {"1"}], "both written '1'"),
        ([{0, 1}, [0, 1]], "differ in length"),
        ([np.ma.array([0, 1], mask=[0, 1])], "masked"),
        ({"u": [0, 1]}, "not a dict"),
    ],
)
def test_what_is_not_one_class(data, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.read(data)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ([True, False], "not as True"),
        (np.array([False, True]), "not as False"),
        ([1.0], "no point is called 1.0"),
        ([np.array([1, 0])], "no point is called"),
        ({0: False, 1: True}, "as a list"),
        (b"\x01", "as a list"),
        (1, "as a list"),
    ],
)
def test_only_names_and_whole_numbers_choose_points(members, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.read(MATRIX).restrict(members)
    with pytest.raises(verifier.InputError, match=cause):
        verifier.good(MATRIX, "1/4", test=members)
