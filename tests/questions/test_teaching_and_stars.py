"""What the contract of the catalogue leaves: known values, and claims."""

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import oracle
import verifier
from verifier.theorems.small_classes import all_classes

pytestmark = pytest.mark.usefixtures("one_worker")

NAMES = ["nctd", "rtd", "teaching", "star", "eluder"]
MINIMISED = NAMES[:3]


def truth(name, matrix):
    dual = name.startswith("dual_")
    return getattr(oracle, name.removeprefix("dual_"))(oracle.transpose(matrix) if dual else matrix)


@pytest.mark.parametrize(
    ("family", "values"),
    [
        ("warmuth", [2, 3, 3, 3, 4]),
        ("powerset 7", [4, 7, 7, 7, 7]),
        ("singletons 90", [1, 1, 1, 89, 89]),
        ("thresholds 90", [1, 1, 2, 2, 90]),
    ],
)
def test_closed_forms(family, values):
    data = verifier.generate(*family.split())
    assert [getattr(verifier, name)(data, prove=True).value for name in NAMES] == values


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES[1:])
def test_the_search_equals_the_definition_on_larger_classes(name):
    for seed in range(120):
        matrix = (oracle.clustered_class if seed % 2 else oracle.random_class)(seed, 22, 7)
        result = getattr(verifier, name)(matrix, prove=True)
        assert result.value == truth(name, matrix), matrix


def test_a_new_question_needs_the_version_that_has_it():
    certificate = verifier.rtd(np.eye(3), prove=True).certificate
    assert "later version" in verifier.check(np.eye(3), certificate | {"version": 1}).reason


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("nctd <= 1", lambda v: v("nctd") <= 1),
        ("nctd >= rtd", lambda v: v("nctd") >= v("rtd")),
        ("nctd < ldim or ldim <= 1", lambda v: v("nctd") < v("ldim") or v("ldim") <= 1),
        ("nctd <= rtd <= teaching <= star <= eluder", lambda v: True),
        ("dual_teaching <= dual_rtd", lambda v: v("dual_teaching") <= v("dual_rtd")),
    ],
)
def test_claims_equal_enumeration(claim, holds):
    sizes = [
        (points, len(matrix))
        for points in (1, 2, 3)
        for matrix in all_classes(points)
        if not holds(lambda name, matrix=matrix: truth(name, matrix))
    ]
    found = verifier.refute(claim, max_points=3, jobs=1, prove=True).counterexample
    assert (found and (len(found[0]), len(found))) == min(sizes, default=None)


@pytest.mark.slow
def test_warmuths_class_is_the_smallest_with_rtd_above_vc():
    result = verifier.refute("rtd <= vc", jobs=1)
    assert (len(result.counterexample[0]), len(result.counterexample), result.minimal) == (
        5,
        10,
        True,
    )


@pytest.mark.parametrize("name", MINIMISED)
def test_a_false_claim_that_the_tree_matrix_would_prove_is_refuted(name):
    """Private points make one enough for any concept, but a tree need not hold them."""
    tagged = np.hstack([verifier.generate("powerset", 3).to_array(), np.eye(8, dtype=int)])
    assert (getattr(verifier, name)(tagged).value, verifier.ldim(tagged).value) == (1, 3)
    assert not verifier.refute(f"{name} <= 1 -> ldim <= 2", max_points=3, jobs=1).any_size


@pytest.mark.parametrize("name", [*NAMES, "dual_rtd", "dual_star"])
def test_exported_formulas_decide_and_decode(name, tmp_path):
    matrix = verifier.generate("warmuth").to_array().tolist()
    value, minimised = truth(name, matrix), name.removeprefix("dual_") in MINIMISED
    for at_least in (value, value + 1):
        text = verifier.encode(name, matrix, at_least)
        assert f" {'<' if minimised else '>='} {at_least}." in text.splitlines()[0]
        with Solver(name="glucose4", bootstrap_with=CNF(from_string=text)) as solver:
            assert solver.solve() == ((value >= at_least) != minimised)
            if model := solver.get_model():
                (tmp_path / "model").write_text(" ".join(map(str, ["v", *model, 0])))
                decoded = verifier.decode(name, matrix, tmp_path / "model", at_least)
                assert decoded.to_json()["answer"] == (value >= at_least)


@pytest.mark.slow
def test_a_suite_may_ask_a_question_that_minimises(tmp_path):
    (tmp_path / "s.toml").write_text('[[problem]]\nquestion = "dual_rtd"\nfamily = "powerset 3"')
    records = verifier.bench(tmp_path / "s.toml", ["search", "glucose4"], tmp_path).records
    assert [(r["answer"], r["correct"]) for r in records] == [(True, True)] * 2 + [
        (False, True)
    ] * 2


def test_the_report_adds_them_on_request_and_checks_every_bound(cli, matrix_file):
    file = matrix_file(verifier.generate("warmuth").to_array())
    report = verifier.report(file, all=True)
    assert list(report.results)[9:14] == ["teaching", "rtd", "star", "eluder", "nctd"]
    assert (report.holds, "unchecked" in str(report), " <= " in str(report)) == (True, False, False)
    assert "<details><summary>41 bounds" in report._repr_html_()
    plain = cli("report", file, "--no-prove", "--bounds").out
    assert ("rtd" in plain, plain.count(" holds "), "unchecked" in plain) == (False, 24, True)
