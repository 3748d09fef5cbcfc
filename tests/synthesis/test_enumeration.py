"""Claims about quantities that have no circuit."""

from fractions import Fraction

import pytest

import oracle
import verifier
from verifier.theorems.small_classes import all_classes


def test_a_true_claim_is_covered_but_not_called_proved():
    result = verifier.refute("ldim <= 2 * randomized", max_points=3, jobs=1)
    assert (result.counterexample, result.searched_points) == (None, 3)
    assert result.assurance == "unchecked" and not result.any_size


@pytest.mark.parametrize(
    ("claim", "breaks"),
    [
        ("2 * randomized <= ldim", lambda m: 2 * oracle.randomized(m) > oracle.ldim(m)),
        ("ldim(1) <= ldim + 1", lambda m: oracle.ldim(m, 1) > oracle.ldim(m) + 1),
        ("positive_nctd <= nctd", lambda m: oracle.nctd(m, True) > oracle.nctd(m)),
    ],
)
def test_the_counterexample_is_smallest_and_its_bundle_checks(claim, breaks, tmp_path):
    small = [m for n in (1, 2, 3) for m in all_classes(n) if breaks(m)]
    result = verifier.refute(claim, max_points=3, jobs=1, certificates=tmp_path)
    found = result.counterexample
    assert breaks(found) and verifier.check_bundle(tmp_path, checker="python")
    assert (len(found[0]), len(found)) == min((len(m[0]), len(m)) for m in small)


def test_fractions_stay_exact_in_values_and_json():
    result = verifier.refute("2 * randomized <= ldim", jobs=1)
    assert result.values["randomized"] == Fraction(3, 4)
    assert result.to_json()["values"]["randomized"] == "3/4"


def test_one_size_and_a_group_are_enumerated_too():
    result = verifier.refute("randomized < 2", points=4, group="cyclic", jobs=1)
    assert len(result.counterexample) == 16
    best = verifier.maximise("concepts", where="randomized < 1", points=3, jobs=1)
    assert best.value == max(len(m) for m in all_classes(3) if oracle.randomized(m) < 1)


def test_warmuths_class_has_no_unlabelled_scheme_of_its_vc_dimension(cli, matrix_file):
    file = matrix_file(verifier.generate("warmuth").to_array().tolist())
    assert "FALSE" in cli("refute", "unlabelled_compression <= vc", "--among", file).out
