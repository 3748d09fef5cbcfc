"""Regular partitions, and excellence from column counts."""

import copy
import itertools
import json
import random
import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from locations import FROZEN
from mutation import mutate
from verifier.checking.reference import Checker
from verifier.checking.reference.part_counts import PartCounts
from verifier.checking.reference.regularity import RegularityRules
from verifier.checking.tables import table_of
from verifier.model.concept_class import storage_of
from verifier.questions.regularity import exact, starts
from verifier.questions.regularity.graph import Graph
from verifier.questions.regularity.heavy_parts import HeavyParts
from verifier.questions.regularity.search import Search
from verifier.runtime.clock import NEVER
from verifier.runtime.errors import OutOfTimeError, Overtime
from verifier.solvers.backend import Settings
from verifier.solvers.registry import find_solver

pytestmark = pytest.mark.usefixtures("one_worker")
EPSILONS = ["1/2", "2/5", "1/3", "1/4"]


def small_cases(count, equitable):
    """A graph, an ε, and the numbers of parts that its regular partitions have."""
    for seed in range(count):
        matrix, epsilon = oracle.random_graph(seed, 7 - seed % 3), EPSILONS[seed % 4]
        every = oracle.partitions(len(matrix))
        counts = {len(p) for p in every if oracle.is_regular(matrix, p, epsilon, equitable)}
        yield matrix, epsilon, counts


def blow_up(sizes, seed):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.integers(2, size=(len(sizes),) * 2), 1)
    kinds = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return (upper + upper.T)[np.ix_(kinds, kinds)]


def claim_of(matrix, parts, epsilon, equitable):
    """A certificate for any partition, with the table that suits it best."""

    def is_dense(a, b):
        return 2 * sum(2 * sum(matrix[v][x] for x in b) > len(b) for v in a) > len(a)

    dense = [[i for i, a in enumerate(parts) if is_dense(a, b)] for b in parts]
    return {
        "format": "verifier-certificate",
        "version": 2,
        "matrix": table_of(verifier.read(matrix)).fingerprint(),
        "question": "regularity",
        "dual": False,
        "parameters": {"epsilon": epsilon, "equitable": equitable},
        "lower": 1,
        "upper": len(parts),
        "witness": {"parts": parts, "dense": dense, "excellent": None},
        "lower_evidence": {"kind": "size"},
        "upper_evidence": None,
    }


@pytest.mark.parametrize("equitable", [True, False])
def test_small_graphs_get_the_fewest_parts(equitable):
    for matrix, epsilon, counts in small_cases(24, equitable):
        result = verifier.regularity(matrix, epsilon, equitable=equitable, prove=False)
        assert oracle.is_regular(matrix, result.parts, epsilon, equitable)
        assert result.lower == result.upper == len(result.parts) == min(counts), matrix
        assert verifier.check(matrix, result.certificate, checker="python").upper == result.upper
        for a, b in itertools.product(range(result.upper), repeat=2):
            density = np.array(matrix)[np.ix_(result.parts[a], result.parts[b])].mean()
            assert result.densities[a][b] == pytest.approx(density)
            assert abs(density - result.pairs[a][b]) < 2 * Fraction(epsilon)


@pytest.mark.parametrize("equitable", [True, False])
def test_the_ilp_finds_a_partition_just_where_there_is_one(equitable):
    for matrix, epsilon, counts in small_cases(12, equitable):
        for count in range(1, 5):
            asked = storage_of(verifier.read(matrix)).sets, Fraction(epsilon), count, equitable
            reply = exact.solve(*asked, find_solver("cpsat"), Settings())
            assert (reply is True) == (count not in counts)
            if count in counts:
                parts = [[v for v, part in enumerate(reply) if part == b] for b in range(count)]
                assert oracle.is_regular(matrix, parts, epsilon, equitable)


@pytest.mark.slow
@pytest.mark.parametrize("equitable", [True, False])
def test_the_checker_accepts_just_the_regular_partitions(equitable):
    for seed in range(12):
        matrix, epsilon = oracle.random_graph(seed, 6), EPSILONS[seed % 4]
        data = verifier.read(matrix)
        for parts in oracle.partitions(6):
            verdict = verifier.check(data, claim_of(matrix, parts, epsilon, equitable))
            assert verdict.accepted == oracle.is_regular(matrix, parts, epsilon, equitable)


@pytest.mark.slow
@pytest.mark.parametrize("equitable", [True, False])
def test_degrees_show_no_false_lower_bound(equitable):
    shown = 0
    for matrix, epsilon, counts in small_cases(30, equitable):
        claim = claim_of(matrix, [[v] for v in range(len(matrix))], epsilon, equitable)
        for lower in range(2, len(matrix) + 1):
            if verifier.check(
                matrix, claim | {"lower": lower, "lower_evidence": {"kind": "degrees"}}
            ):
                assert lower <= min(counts)
                shown += 1
    assert shown > 5


def test_no_damage_lets_a_false_partition_pass():
    rng, rejected = random.Random(0), 0
    for seed in range(8):
        matrix = blow_up([3, 4, 3], seed).tolist()
        data = verifier.read(matrix)
        genuine = verifier.regularity(data, "1/3", prove=False).certificate
        for _ in range(60):
            forged = copy.deepcopy(genuine)
            mutate(forged[rng.choice(["witness", "witness", "parameters"])], rng)
            if not verifier.check(data, forged):
                rejected += 1
                continue
            parts = forged["witness"]["parts"]
            assert sorted(itertools.chain(*parts)) == list(range(10))
            assert oracle.is_regular(matrix, parts, **forged["parameters"])
            best = claim_of(matrix, parts, **forged["parameters"])["witness"]["dense"]
            assert list(map(sorted, forged["witness"]["dense"])) == best
    assert rejected > 350


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"parts": [[0, 1], [2]]}, "in no part"),
        ({"parts": [[0, 1, 2], [2, 3]]}, "share a vertex"),
        ({"parts": [[0, 2], [1, 3]]}, "not good"),
        ({"parts": [[0], [1, 2, 3]]}, "differ by more than 1"),
        ({"dense": [[1], []]}, "another opinion"),
        ({"dense": [[0, 1], [0]]}, "another opinion"),
        ({"excellent": [{"kind": "column-counts"}]}, "evidence of excellence"),
    ],
)
def test_forged_partitions_are_named(change, reason):
    matrix = oracle.from_strings("0011", "0011", "1100", "1100")
    claim = claim_of(matrix, [[0, 1], [2, 3]], "1/4", True)
    assert verifier.check(matrix, claim)
    assert reason in verifier.check(matrix, claim | {"witness": claim["witness"] | change}).reason


def test_an_epsilon_that_no_command_takes_gets_a_verdict():
    claim = claim_of([[0]], [[0]], "1/" + "9" * 41, True)
    assert "cannot be asked" in verifier.check([[0]], claim).reason


def test_parts_are_called_excellent_only_if_they_are():
    levels = []
    for seed in range(30):
        matrix, epsilon = oracle.random_graph(seed, 9), EPSILONS[seed % 4]
        result = verifier.regularity(matrix, epsilon, equitable=False, prove=True)
        opinions = oracle.opinions(matrix, epsilon)
        are_excellent = all(oracle.is_good(opinions, part, epsilon) for part in result.parts)
        assert (result.excellent is not None) == are_excellent
        assert verifier.check(matrix, result.certificate).excellent == result.excellent
        forged = copy.deepcopy(result.certificate)
        forged["witness"]["excellent"] = [{"kind": "column-counts"}] * result.upper
        is_by_counts = forged["witness"] == result.certificate["witness"]
        assert bool(verifier.check(matrix, forged)) == is_by_counts
        if are_excellent and not is_by_counts:
            assert not verifier.check(matrix, result.certificate | {"version": 2})
        levels.append((result.excellent, is_by_counts))
    assert {("checked", True), ("checked", False)} <= set(levels)


def test_a_blow_up_with_unequal_kinds_gets_few_parts(monkeypatch):
    monkeypatch.setattr("verifier.engines.tuning.Regularity.STANDARD_PASSES", 2)
    matrix = blow_up([20, 45, 70, 95, 170], 1)
    assert verifier.regularity(matrix, "1/10", equitable=False).upper <= 5
    result = verifier.regularity(matrix, "1/10")
    assert result.upper <= 25
    assert oracle.is_regular(matrix.tolist(), result.parts, "1/10", True)


def test_trivial_results_say_so():
    for graph, epsilon, why in [
        (nx.cycle_graph(30), "1/4", "almost none or almost all"),
        (nx.petersen_graph(), "1/10", "a part by itself"),
    ]:
        result = verifier.regularity(graph, epsilon)
        assert result.trivial
        assert why in str(result)


def test_a_run_with_no_time_still_has_a_checked_partition():
    graph = verifier.generate("paley", 29)
    result = verifier.regularity(graph, "1/4", time_limit=0)
    assert result.stopped == "time"
    assert verifier.check(graph, result.certificate).upper == result.upper


def test_the_command_its_pictures_and_its_bundle(cli, matrix_file, tmp_path):
    file, certificate = matrix_file(blow_up([6, 6, 12], 1)), tmp_path / "c.json"
    printed = cli(
        "regularity", file, "--epsilon", "1/5", "--certificate", certificate, "--json"
    ).json
    assert sorted(itertools.chain(*printed["parts"])) == list(range(24))
    assert np.shape(printed["pairs"]) == (len(printed["parts"]),) * 2
    assert cli("check", file, certificate, "--json").json["excellent"] == printed["excellent"]
    assert "Densities" in cli("regularity", file, "--epsilon", "1/5", "--no-equitable").out
    for suffix, text in [("svg", "reduced graph"), ("tex", "reduced graph"), ("dot", " -- ")]:
        assert cli("draw", file, certificate, "-o", tmp_path / f"p.{suffix}").code == 0
        assert text in (tmp_path / f"p.{suffix}").read_text()
    assert cli("bundle", file, certificate, "-o", tmp_path / "b").code == 0
    assert "stable regular partition" in cli("check", tmp_path / "b").out
    assert cli("regularity", file, "--epsilon", "1/5", "--certificate", file).code == 2
    assert "not symmetric" in cli("regularity", matrix_file([[0, 1], [0, 0]]), "--epsilon", 0.2).err


def test_column_counts_pass_just_where_the_lemma_applies_and_then_it_is_right():
    unequal = 0
    for seed in range(40):
        rng, epsilon = random.Random(seed), ["1/4", "1/3", "1/5", "1/2"][seed % 4]
        usual = [rng.randrange(2) for _ in range(7)]
        matrix = [[entry ^ (rng.random() < 0.05) for entry in usual] for _ in range(30)]
        data, opinions = verifier.read(matrix), oracle.opinions(matrix, epsilon)
        claim = verifier.excellent_by_splitting(data, epsilon).certificate
        share = Fraction(epsilon) * (1 - 2 * Fraction(epsilon))
        for _ in range(20):
            concepts = rng.sample(range(30), rng.randint(1, 30))
            is_equal = len(oracle.distinct([matrix[h] for h in concepts])) == 1
            applies = is_equal or oracle.is_good(oracle.transpose(matrix), concepts, share)
            forged = claim | {"lower": len(concepts), "witness": {"concepts": concepts}}
            assert verifier.check(data, forged).accepted == applies
            assert not applies or oracle.is_good(opinions, concepts, epsilon)
            unequal += applies and not is_equal
    assert unequal > 40


def test_splitting_keeps_its_guarantee_or_refutes_the_bound():
    trees = 0
    for seed in range(40):
        matrix = oracle.clustered_class(seed, 40, 7)
        dimension, opinions = oracle.ldim(matrix), oracle.opinions(matrix, "1/4")
        for bound in (0, 1, dimension):
            result = verifier.excellent_by_splitting(matrix, "1/4", ldim_at_most=bound)
            verdict = verifier.check(matrix, result.certificate)
            if result.concepts is None:
                assert (verdict.question, verdict.lower) == ("ldim", bound + 1)
                trees += 1
            else:
                assert verdict.lower == len(result.concepts) >= Fraction(1, 8) ** bound * 40
                assert oracle.is_good(opinions, result.concepts, "1/4")
    assert trees > 20


def test_excellent_split_on_the_command_line(cli, matrix_file, tmp_path):
    file, certificate = matrix_file(np.eye(20, dtype=int)), tmp_path / "c.json"
    printed = cli("excellent", file, "--epsilon", "1/4", "--split", "--certificate", certificate)
    assert "excellent set of size 20 (checked)" in printed.out
    assert json.loads(certificate.read_text())["lower_evidence"] == {"kind": "column-counts"}
    assert cli("excellent", file, "--epsilon", "1/4", "--split", "--engine", "sat").code == 2


def weighed_cases(equitable):
    """A graph, an ε, its numbers of parts, and every case that the search finds for it."""
    for matrix, epsilon, counts in small_cases(24, equitable):
        graph = Graph(verifier.read(matrix), Fraction(epsilon))
        tries = (
            HeavyParts(graph, equitable, NEVER.tick).rule_out(count, 5 * 10**7)
            for count in range(1, len(matrix))
        )
        yield matrix, epsilon, counts, [case for case in tries if case]


@pytest.mark.slow
@pytest.mark.parametrize("equitable", [True, False])
def test_weights_rule_out_only_what_is_impossible_however_they_are_forged(equitable):
    rng, false_claims, beyond_degrees = random.Random(0), 0, 0
    for matrix, epsilon, counts, cases in weighed_cases(equitable):
        data, ruled_out = verifier.read(matrix), {case[0] for case in cases}
        assert not ruled_out & counts
        claim = claim_of(matrix, [[v] for v in range(len(matrix))], epsilon, equitable)

        def accepts(lower, evidence, data=data, claim=claim):
            changes = {"version": 3, "lower": lower, "lower_evidence": evidence}
            return verifier.check(data, claim | changes).accepted

        genuine = {"kind": "heavy-part", "cases": cases}
        for lower in range(2, len(matrix) + 1):
            assert accepts(lower, genuine) or not ruled_out >= set(range(1, lower))
            beyond_degrees += accepts(lower, genuine) and not accepts(lower, {"kind": "degrees"})
        for attempt in range(25 * (min(counts) < len(matrix))):
            forged = copy.deepcopy(genuine)
            if cases and attempt % 2:  # a tree for one count, offered for the count that exists
                forged["cases"].append([min(counts), *copy.deepcopy(rng.choice(cases)[1:])])
            for _ in range(attempt % 3):
                mutate(forged, rng)
            assert not accepts(min(counts) + 1, forged), (matrix, forged)
            false_claims += 1
    assert false_claims > 200
    assert beyond_degrees > 10


def test_a_case_must_cover_the_sizes_of_its_parts():
    stored = FROZEN / "certificate-v3-regularity-heavy-part.json"
    matrix, genuine = stored.with_suffix(".txt"), json.loads(stored.read_text())
    *others, (count, weights, ranges) = genuine["lower_evidence"]["cases"]
    assert "later version" in verifier.check(matrix, genuine | {"version": 2}).reason
    for cases, reason in [
        (others, f"the degrees allow {count} parts"),
        ([*others, [count, weights, ranges[:-1]]], "no range has the size"),
        ([*others, [count, [0] * len(weights), ranges]], "does not rule out"),
        ([*others, [count, weights[1:], ranges]], "the weights"),
        ([[0, weights, ranges]], "a partition has a part"),
    ]:
        forged = genuine | {"lower_evidence": {"kind": "heavy-part", "cases": cases}}
        assert reason in verifier.check(matrix, forged).reason


def test_twins_allow_just_the_counts_that_parts_with_no_exceptions_have():
    for sizes in itertools.combinations_with_replacement(range(1, 8), 3):
        kinds = np.repeat(range(3), sizes)
        table = table_of(verifier.read(kinds[:, None] == kinds))
        rule, order = PartCounts(table, Fraction(1, 30), NEVER.tick), sum(sizes)
        for count in range(1, order + 1):
            least, most = order // count, -(-order // count)
            ways = [[j for j in range(1, t + 1) if j * least <= t <= j * most] for t in sizes]
            assert rule.twins_allow(count) == (count in map(sum, itertools.product(*ways)))


def test_both_checkers_give_the_same_reason_on_damage():
    rng, reasons = random.Random(0), set()
    for seed in range(10):
        noise = np.triu(np.random.default_rng(seed).random((70, 70)) < 0.01, 1)
        data = verifier.read(blow_up([9, 17, 21, 23], seed) ^ (noise | noise.T))
        graph = Graph(data, Fraction(1, 4))
        parts = starts.refined(graph, [np.arange(70)], NEVER.tick)
        genuine = claim_of(data.to_array().tolist(), [p.tolist() for p in parts], "1/4", False)
        for attempt in range(40):
            forged = copy.deepcopy(genuine)
            witness = forged["witness"]
            if attempt % 2:
                mutate(witness["dense"], rng)
            for _ in range(attempt % 5):
                giver, taker = rng.choices(witness["parts"], k=2)
                taker += giver[:1]
                del giver[:1]
            reason = verifier.check(data, forged).reason
            assert reason == verifier.check(data, forged, checker="python").reason
            reasons |= set(re.findall("not good|another opinion|must", reason or "")) or {reason}
    assert len(reasons) == 4


@pytest.mark.parametrize(("error", "code"), [(OutOfTimeError, 3), (KeyboardInterrupt, 130)])
def test_a_stopped_search_leaves_no_partition_to_check(
    monkeypatch, cli, matrix_file, tmp_path, error, code
):
    def stop(*_):
        monkeypatch.delattr(RegularityRules, "_require_partition")
        raise error

    file, saved = matrix_file(oracle.random_graph(0, 60)), tmp_path / "c.json"
    monkeypatch.setattr(Search, "_attempt", stop)
    printed = cli("regularity", file, "--epsilon", "1/3", "--certificate", saved, "--json")
    monkeypatch.undo()
    assert (printed.code, printed.json["assurance"]["upper"]) == (code, "checked")
    assert verifier.check(file, saved, checker="python").upper == len(printed.json["parts"])


def test_the_alarm_during_the_last_step_loses_only_the_excellence(monkeypatch):
    def ring(*_):
        raise Overtime("the time limit was reached")

    monkeypatch.setattr(Checker, "check_side_claims", ring)
    graph = nx.petersen_graph()
    result = verifier.regularity(graph, "1/10")
    monkeypatch.undo()
    verdict = verifier.check(graph, result.certificate)
    assert (verdict.value, verdict.excellent, result.excellent) == (10, None, None)
