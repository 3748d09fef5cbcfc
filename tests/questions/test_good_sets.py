import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier

pytestmark = pytest.mark.usefixtures("one_worker")
# With sets of up to 9 points, each of these makes ε·|A| an integer for some size.
EPSILONS = ["1/2", "1/3", "1/4", "2/5", "3/7"]


def cases(count, rows, points):
    for seed in range(count):
        matrix = (
            oracle.random_class(seed, rows, points)
            if seed % 3
            else oracle.clustered_class(seed, rows, points)
        )
        yield matrix, EPSILONS[seed % len(EPSILONS)]
    yield from ((matrix, "1/2") for matrix in oracle.EDGE_CASES)


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_good_equals_the_definition(engine, presolve, monkeypatch):
    if not presolve:  # the heuristics would often leave the engine nothing to do
        monkeypatch.setattr("verifier.questions.good.Good.presolve", lambda *_: ())
    for matrix, epsilon in cases(100, 7, 9):
        result = verifier.good(matrix, epsilon, engine=engine, prove=True)
        assert (
            result.value
            == verifier.check(matrix, result.certificate).value
            == oracle.good(matrix, epsilon)
        )
        assert result.value >= result.guarantee
        within = list(range(0, len(matrix[0]), 2))
        assert verifier.good(matrix, epsilon, engine=engine, within=within).value == oracle.good(
            matrix, epsilon, within
        )


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_excellent_equals_the_definition(engine):
    for matrix, epsilon in cases(80, 8, 7):
        result = verifier.excellent(matrix, epsilon, engine=engine, prove=True)
        assert result.value == oracle.excellent(matrix, epsilon), (matrix, epsilon)
        assert verifier.check(matrix, result.certificate).value == result.value


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_testing_a_set_equals_the_definition(engine):
    rng, answers = random.Random(0), set()
    for matrix, epsilon in cases(60, 8, 7):
        points = rng.choice(oracle.subsets(range(len(matrix[0]))))
        result = verifier.good(matrix, epsilon, test=points)
        assert result.answer == oracle.is_good(matrix, points, epsilon)
        assert result.answer or not oracle.is_good(
            [matrix[result.split_by["concept"]]], points, epsilon
        )
        concepts = rng.choice(oracle.subsets(range(len(matrix))))
        result = verifier.excellent(matrix, epsilon, test=concepts, engine=engine)
        assert result.answer == oracle.is_good(oracle.opinions(matrix, epsilon), concepts, epsilon)
        assert result.answer or oracle.is_good(matrix, result.split_by["points"], epsilon)
        answers.add(result.answer)
    assert answers == {True, False}


def test_excellence_is_never_called_checked_when_it_rests_on_a_formula(monkeypatch):
    result = verifier.excellent(np.eye(6), "1/3", engine="sat", prove=True)
    assert (result.value, result.assurance.lower) == (6, "proof")
    assert (
        "without a proof"
        in verifier.check(np.eye(6), result.certificate | {"lower_evidence": None}).reason
    )

    def run_out(*_):
        raise verifier.runtime.errors.OutOfTimeError

    monkeypatch.setattr("verifier.questions.excellent.engine.ByFormulas.refute_splitters", run_out)
    result = verifier.excellent(np.eye(6), "1/3", engine="sat", prove=True)
    assert (result.lower, result.assurance.lower, result.certificate["lower"]) == (
        6,
        "unchecked",
        1,
    )


def test_duplicates_count():
    assert [verifier.good(np.tile(np.eye(2), copies), "1/4").value for copies in (1, 3)] == [1, 3]
    assert [
        verifier.excellent(np.tile(np.eye(2), (copies, 1)), "1/4").value for copies in (1, 3)
    ] == [1, 3]


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_goodness_is_not_monotone(engine):
    assert [n for n in range(1, 7) if verifier.good(np.eye(6), "1/3", test=range(n)).answer] == [
        1,
        4,
        5,
        6,
    ]
    assert verifier.good(np.eye(6), "1/3", at_least=2, engine=engine).answer


def test_the_exponent_is_the_duals_dimension():
    matrix = oracle.from_strings("0011", "0101")
    result = verifier.good(matrix, "1/3")
    assert (verifier.ldim(matrix).value, result.dual_ldim_at_most, result.value) == (1, 2, 1)


@pytest.mark.parametrize("epsilon", ["0.28", 0.28, "7/25", Fraction(7, 25)])
def test_epsilon_is_exact(epsilon):
    assert verifier.good([[1] * 7 + [0] * 18], epsilon, test=range(25)).answer is False


@pytest.mark.parametrize(
    "epsilon", ["0", "-1/4", "0.51", "1", "1/0", "nan", "1e-999999999", "a", ""]
)
def test_bad_epsilon_is_refused(epsilon):
    with pytest.raises(verifier.InputError, match="epsilon must be"):
        verifier.good([[0]], epsilon)


def test_splitting_keeps_its_promise_or_refutes_the_bound():
    refuted = 0
    for matrix, epsilon in cases(150, 8, 12):
        true_bound = oracle.ldim(oracle.transpose(matrix))
        for bound in range(true_bound + 1):
            result = verifier.good_by_splitting(matrix, epsilon, dual_ldim_at_most=bound)
            if result.points is None:
                assert bound < true_bound
                refuted += 1
            else:
                assert oracle.is_good(matrix, result.points, epsilon)
                assert len(result.points) >= Fraction(epsilon) ** bound * len(matrix[0])
    assert refuted > 20


def test_partition_covers_every_point_with_good_parts():
    for matrix, epsilon in cases(40, 8, 30):
        for limit in (None, 0):
            parts = verifier.good_partition(matrix, epsilon, time_limit=limit).parts
            assert sorted(x for part in parts for x in part) == list(range(len(matrix[0])))
            assert all(oracle.is_good(matrix, part, epsilon) for part in parts)


def test_a_time_limit_leaves_a_good_set_and_a_true_bound():
    result = verifier.good(nx.karate_club_graph(), "1/4", time_limit=0)
    assert (result.stopped, result.assurance.lower) == ("time", "checked")
    assert 1 <= result.lower <= 17 <= result.upper


def test_points_are_named_on_the_command_line(cli, tmp_path):
    file = tmp_path / "g.edges"
    file.write_text("ann bob\nann cy\ncy dee\n")
    output = cli("good", file, "--epsilon", "1/2", "--test", "bob, cy")
    assert (output.code, "concept dee splits it into 1 and 1" in output.out) == (0, True)
    assert cli("good", file, "--epsilon", "1/2", "--within", "dee", "--json").json["witness"] == {
        "points": [3]
    }
    assert "no point is called 'eve'" in cli("good", file, "--epsilon", "1/2", "--test", "eve").err
    assert (
        cli("excellent", file, "--epsilon", "1/2", "--test", "ann,bob", "--json").json["answer"]
        is False
    )
    assert "each checked" in cli("good", file, "--epsilon", "1/2", "--partition").out
    assert "not at most 0" in cli("good", file, "--epsilon", "1/2", "--dual-ldim-at-most", 0).out
