"""The games on version spaces, beyond what the contract asks of every question."""

from fractions import Fraction
from math import comb

import pytest

import oracle
import verifier
from verifier.theorems.inequalities import evaluate

GAMES = ("randomized", "self_directed", "membership")


def certified(name, data, **options):
    result = getattr(verifier, name)(data, prove=True, **options)
    assert verifier.check(data, result.certificate, checker="python").value == result.value
    return result.value


@pytest.mark.parametrize("symmetry", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_symmetric_classes_equal_the_oracle(name, symmetry):
    for matrix in (oracle.symmetric_class(seed, 6, 24) for seed in range(20)):
        assert certified(name, matrix, symmetry=symmetry) == getattr(oracle, name)(matrix)


@pytest.mark.parametrize("name", ["ldim", "randomized"])
def test_two_errors_equal_the_oracle(name):
    for matrix in (oracle.random_class(seed, 5, 4) for seed in range(12)):
        assert certified(name, matrix, errors=2) == getattr(oracle, name)(matrix, errors=2)


@pytest.mark.parametrize("errors", [0, 1, 7, 40])
def test_two_experts_have_their_closed_forms(errors):
    """The second is due to Filmus, Hanneke, Mehalel and Moran."""
    experts, k = verifier.generate("experts", 2), errors
    assert certified("ldim", experts, errors=k) == 2 * k + 1
    expected = k + Fraction((2 * k + 1) * comb(2 * k, k), 2 * 4**k)
    assert certified("randomized", experts, errors=k) == expected


def test_a_fraction_can_be_asked_about(cli, matrix_file):
    file = matrix_file([[0, 0], [0, 1], [1, 1]])
    asked = [cli("randomized", file, "--at-least", n, "--json").json for n in ("3/4", "0.76", 1)]
    assert [(each["at_least"], each["answer"]) for each in asked] == [
        ("3/4", True),
        ("19/25", False),
        (1, False),
    ]


def test_a_denominator_may_have_any_size():
    assert certified("randomized", verifier.generate("singletons", 200)) == 1 - Fraction(1, 2**199)


@pytest.mark.parametrize(
    ("name", "family", "options"),
    [
        ("randomized", ("thresholds", 5000), {}),
        ("ldim", ("thresholds", 200), {"errors": 40}),
        ("compression", ("thresholds", 13), {}),
    ],
)
def test_what_is_beyond_the_stated_size_is_refused_with_true_bounds(name, family, options):
    result = getattr(verifier, name)(verifier.generate(*family), **options)
    assert result.stopped == "memory" and result.lower < result.upper and result.notes


def test_each_inequality_holds_by_brute_force():
    names = ["ldim", "vc", "teaching", "star", "eluder", "nctd", "hollow_star", "compression"]
    tight = set()
    for matrix in (oracle.random_class(seed, 10, 4) for seed in range(60)):
        values = {name: getattr(oracle, name)(matrix) for name in (*names, *GAMES)}
        values["positive_nctd"] = oracle.nctd(matrix, positive=True)
        values["unlabelled_compression"] = oracle.compression(matrix, unlabelled=True)
        bounds = evaluate({name: (value, value) for name, value in values.items()})
        assert {bound.status for bound in bounds} == {"holds"}, matrix
        tight |= {bound.statement for bound in bounds if bound.slack == 0}
    assert tight == {bound.statement for bound in bounds}


def test_the_report_and_the_table_have_them_all(cli, matrix_file):
    file = matrix_file(matrix := verifier.generate("warmuth").to_array().tolist())
    report = cli("report", file, "--all").out
    assert str(oracle.randomized(matrix)) in report and "unlabelled_compression" in report
    names = "randomized(1),ldim(1),positive_nctd,dual_membership"
    values = cli("table", file, "--of", names, "--jobs", 1, "--json").json["values"]
    assert [values[name]["value"] for name in names.split(",")] == [
        str(oracle.randomized(matrix, 1)),
        oracle.ldim(matrix, 1),
        oracle.nctd(matrix, positive=True),
        oracle.membership(oracle.transpose(matrix)),
    ]
