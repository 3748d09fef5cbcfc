"""Each way to bound a half-graph from above, held to brute force in both checkers."""

import copy
import itertools
import random
from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from verifier import _kernel
from verifier.checking.native import PackedEnds
from verifier.checking.reference import Table
from verifier.checking.reference.places import places_of
from verifier.checking.reference.sequences import Sequences, end_of
from verifier.checking.tables import table_of
from verifier.engines import tuning
from verifier.engines.descent import Descent
from verifier.engines.search import kernel_matrix
from verifier.lean.certificates import read_stated
from verifier.model.concept_class import storage_of
from verifier.questions.halfgraph import ranks

pytestmark = pytest.mark.usefixtures("one_worker")
CONVENTIONS = ["lt", "le", "chain"]
SMALL = [oracle.random_class(seed, *[(9, 6), (6, 7)][seed % 2]) for seed in range(40)]


def never():
    pass


def shape(convention, size):
    return int(convention == "le"), 2 * size + (convention == "chain")


def judge(matrix, convention, **options):
    """Whether evidence shows an upper bound. The two checkers must agree."""
    data = verifier.read(matrix)
    empty = verifier.halfgraph(data, convention=convention, prove=True, at_least=0, **options)

    def accepts(upper, evidence):
        claim = empty.certificate | {"version": 2, "upper": upper, "upper_evidence": evidence}
        (verdict,) = {bool(verifier.check(data, claim, checker=c)) for c in ("native", "python")}
        return verdict

    return accepts


def has_biclique(matrix, label, concepts, points):
    columns = oracle.distinct(oracle.transpose(oracle.distinct(matrix)))
    return any(
        sum(set(entries) == {label} for entries in zip(*chosen, strict=True)) >= concepts
        for chosen in itertools.combinations(columns, points)
    )


def test_the_search_for_bicliques_equals_the_definition_and_can_be_paused():
    for seed in range(60):
        matrix = oracle.random_class(seed, *[(30, 9), (9, 11)][seed % 2])
        search = _kernel.Bicliques(kernel_matrix(verifier.read(matrix)))
        for sides in itertools.product(range(1, 6), repeat=2):
            answers = (search.decide(*sides, 20 << doubling, never) for doubling in range(30))
            assert next(a for a in answers if a is not None) == has_biclique(matrix, 1, *sides)


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_a_missing_biclique_shows_only_true_bounds(convention):
    tight = 0
    for matrix in [*oracle.EDGE_CASES, *SMALL[:20], np.tri(5, dtype=int).tolist()]:
        accepts, value = judge(matrix, convention), oracle.halfgraph(matrix, convention)
        for label, concepts, points in itertools.product((0, 1), range(1, 5), range(1, 5)):
            evidence = {"kind": "biclique", "label": label, "concepts": concepts, "points": points}
            upper = concepts + points - 1 - (convention != ("lt" if label else "le"))
            assert accepts(upper, evidence) != has_biclique(matrix, label, concepts, points)
            assert not accepts(min(upper, value) - 1, evidence)
            tight += upper == value and not has_biclique(matrix, label, concepts, points)
    assert tight > 10


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_tiny_turns_with_every_bound_at_work_change_no_value(convention, monkeypatch):
    pace = replace(tuning.RESUMING, first_turn=300, work_per_one=0)
    monkeypatch.setattr("verifier.questions.halfgraph.Halfgraph.pace", pace)
    monkeypatch.setattr(tuning.Halfgraph, "LATE_TURN", 0)
    monkeypatch.setattr("verifier.checking.reference.chains.MAX_CELLS", 0)
    monkeypatch.setattr(
        "verifier.model.operations.MAX_CELLS", 0
    )  # a limit on building, not on searching
    kinds = set()
    for seed in range(25):
        matrix = (np.random.default_rng(seed).random((16, 10)) < (0.2, 0.8)[seed % 2]).tolist()
        result = verifier.halfgraph(matrix, convention=convention, prove=True)
        assert (result.value, result.assurance.upper) == (
            oracle.halfgraph(matrix, convention),
            "checked",
        )
        kinds.add(result.certificate["upper_evidence"]["kind"])
    assert {"biclique", "enumeration"} <= kinds


@pytest.mark.parametrize("growth", [1, 1.2, 4])
def test_the_descent_reaches_the_bottom_for_a_few_times_the_cost_of_the_last_size(growth):
    def cost(size):
        return 10 + 1000 / growth ** (size - 21)

    descent, limit, spent = Descent(3), 300, Counter()
    while limit > 20:
        size = descent.size(20, limit)
        assert 20 < size <= limit
        spent[size] += 1
        if spent[size] >= cost(size):
            limit = size - 1
        else:
            descent.report(1)
    assert spent.total() < 20 * cost(21)


@pytest.mark.parametrize("prime", [3, 5, 13])
def test_a_rank_over_an_odd_field_shows_just_its_bound(prime):
    def rank(matrix):
        span = {(0,) * len(matrix[0])}
        for row in matrix:
            if tuple(row) not in span:
                steps = np.outer(range(prime), row)
                span = {tuple(v) for u in span for v in ((u + steps) % prime).tolist()}
        return round(np.log(len(span)) / np.log(prime))

    singular = (1 - np.eye(4, dtype=int)).tolist()  # its determinant is -3
    for seed, matrix in enumerate([singular, *(oracle.random_class(s, 3, 6) for s in range(25))]):
        convention, expected = CONVENTIONS[seed % 3], rank(matrix)
        assert ranks.rank_modulo(prime, verifier.read(matrix), 99, never) == expected
        accepts, bound = judge(matrix, convention), expected + (convention == "lt")
        assert bound >= oracle.halfgraph(matrix, convention)
        assert accepts(bound, {"kind": "odd-rank", "prime": prime})
        assert not accepts(bound - 1, {"kind": "odd-rank", "prime": prime})
        assert not any(accepts(99, {"kind": "odd-rank", "prime": p}) for p in (0, 1, 2, 9, 17))


def test_a_design_of_small_rank_modulo_three_is_settled_by_it(monkeypatch):
    monkeypatch.setattr("verifier.engines.tuning.Halfgraph.LONG_TURN", 0)
    points = [p for p in itertools.product(range(3), repeat=4) if [*filter(None, p), 0][0] == 1]
    off_planes = (np.array(points) @ np.array(points).T % 3 != 0).astype(int)
    result = verifier.halfgraph(off_planes, convention="le", prove=True, at_least=11)
    assert result.certificate["upper_evidence"] == {"kind": "odd-rank", "prime": 3}
    assert result.upper == 10  # the quadratic forms in 4 variables


def test_no_sequence_has_a_line_at_a_place_that_was_ruled_out():
    narrowed = 0
    for matrix, first in itertools.product(SMALL, (0, 1)):
        sequences = Sequences(Table(storage_of(verifier.read(matrix)).sets, len(matrix[0])), never)
        found = list(oracle.sequences(matrix, first))
        for length in range(1, 10):
            places = places_of(sequences, sequences.whole, first, length)
            narrowed += places is not None and len(places[0]) < sequences.sizes[first]
            for sequence in (each for each in found if len(each) == length):
                assert all(map(list.__contains__, places, sequence))
    assert narrowed > 100


def ends_by_kernel(matrix, convention, size, method):
    """The evidence that there is no half-graph of this size, with symmetry at every chance."""
    search = _kernel.HalfgraphSearch(
        kernel_matrix(verifier.read(matrix)), method, 1 << 22, 1 << 24, 0
    )
    _, root = search.decide(*shape(convention, size), None, never)
    if root is None:
        return None
    nodes = [] if root == search.COUNTED else list(PackedEnds(search.trace(root, never)))
    return {"kind": "ends", "nodes": nodes}


def rectangles_by_definition(matrix, convention, size):
    sequences, nodes = (
        Sequences(Table(storage_of(verifier.read(matrix)).sets, len(matrix[0])), never),
        [],
    )

    def node_for(rectangle, first, length):
        if not sequences.degrees_allow(rectangle, first, length):
            return None
        number, cases, at_back = len(nodes), [], len(nodes) % 2
        nodes.append([*map(list, rectangle), first, length, at_back, cases])
        side, label, next_first = end_of(first, length, at_back)
        for line in rectangle[side]:
            rest = sequences.left_by(rectangle, side, [line], label)
            child = node_for(rest, next_first, length - 1)
            cases += [] if child is None else [[line, child]]
        return number

    node_for(sequences.whole, *shape(convention, size))
    return {"kind": "rectangles", "nodes": nodes}


def shifts(rng):
    """One or two random rows, with all their cyclic shifts."""
    rows = [rng.sample([0, 1] * 4, 7) for _ in range(rng.randint(1, 2))]
    return [row[i:] + row[:i] for row in rows for i in range(7)]


def count_false_claims(matrix, convention, genuine, rng):
    """Damage the evidence, or move it to a nearby matrix: no false bound may pass."""
    tried = 0
    for flips in (0, 1, 3, 8):
        nearby = copy.deepcopy(matrix)
        for _ in range(flips):
            rng.choice(nearby)[rng.randrange(len(matrix[0]))] ^= 1
        accepts, value = judge(nearby, convention), oracle.halfgraph(nearby, convention)
        for damage, upper in itertools.product((0, 1, 2), (value - 1, value)):
            evidence = copy.deepcopy(genuine)
            for _ in range(damage):
                mutate(evidence["nodes"], rng)
            assert not accepts(upper, evidence) or upper == value, (nearby, upper, evidence)
            tried += upper < value and bool(genuine["nodes"])
    return tried


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_search_with_symmetry_is_right_and_its_evidence_cannot_be_forged(convention):
    rng, rules, symmetric, tried = random.Random(0), set(), 0, 0
    for seed in range(48):
        matrix = oracle.symmetric_class(seed, 5 + seed % 3, 24) if seed % 2 else shifts(rng)
        method = _kernel.Method.ENDS if seed % 5 else _kernel.Method.PREFIXES
        value = oracle.halfgraph(matrix, convention)
        assert value == 0 or ends_by_kernel(matrix, convention, value, method) is None
        genuine = ends_by_kernel(matrix, convention, value + 1, method)
        assert judge(matrix, convention)(value, genuine)
        rules |= {node[1] for node in genuine["nodes"]}
        symmetric += any(node[4] for node in genuine["nodes"])
        tried += count_false_claims(matrix, convention, genuine, rng)
    assert rules >= {1, 2, 3}
    assert symmetric >= 3
    assert tried > 100


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_rectangles_cannot_be_forged(convention):
    rng, tried = random.Random(0), 0
    for matrix in (oracle.clustered_class(seed, 8, 7) for seed in range(15)):
        value = oracle.halfgraph(matrix, convention)
        genuine = rectangles_by_definition(matrix, convention, value + 1)
        assert judge(matrix, convention)(value, genuine)
        tried += count_false_claims(matrix, convention, genuine, rng)
    assert tried > 50


def test_every_case_and_symmetry_of_sparse_and_of_symmetric_graphs_is_judged_alike():
    rng, rules, rejected = random.Random(0), set(), 0
    graphs = [nx.powerlaw_cluster_graph(600, 2, 0.7, seed=0), verifier.generate("paley", 13)]
    for data, method in itertools.product(map(verifier.read, graphs), _kernel.Method):
        accepts, value = judge(data, "lt"), verifier.halfgraph(data).value
        genuine = ends_by_kernel(data, "lt", value + 1, method)
        assert accepts(value, genuine)
        assert not accepts(value - 1, genuine)
        rules |= {node[1] for node in genuine["nodes"]}
        for _ in range(8):
            evidence = copy.deepcopy(genuine)
            mutate(evidence["nodes"], rng)
            rejected += not accepts(value, evidence)
    assert rules == {0, 1, 2, 3}
    assert rejected > 15


@pytest.mark.parametrize("checker", ["native", "python"])
@pytest.mark.parametrize(
    ("images", "reason"),
    [([1, 0, *range(2, 13)], "sends a concept to none"), ([0] * 13, "must permute")],
)
def test_faulty_symmetries_are_named(images, reason, checker):
    data = verifier.generate("paley", 13)
    claim = verifier.halfgraph(data, prove=True).certificate | {"version": 2}
    claim["upper_evidence"] = ends_by_kernel(data, "lt", claim["upper"] + 1, _kernel.Method.ENDS)
    claim["upper_evidence"]["nodes"][0][4].append(images)
    assert reason in verifier.check(data, claim, checker=checker).reason


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize(("engine", "count"), [("search", 120), ("sat", 25), ("ilp", 12)])
def test_distinct_vertices_equal_the_definition(engine, count, convention):
    smaller = 0
    for seed in range(count):
        matrix = oracle.random_graph(seed, 1 + seed % 9)
        value = oracle.distinct_halfgraph(matrix, convention)
        result = verifier.halfgraph(
            matrix, convention=convention, distinct=True, engine=engine, prove=True
        )
        assert result.value == verifier.check(matrix, result.certificate).value == value, matrix
        smaller += value < oracle.halfgraph(matrix, convention)
        accepts = judge(matrix, convention, distinct=True)
        for side in (0, 1):
            assert accepts(value, {"kind": "enumeration", "side": side})
            assert not accepts(value - 1, {"kind": "enumeration", "side": side})
    assert smaller


def test_a_twin_stands_in_for_a_vertex_that_is_taken():
    path = nx.to_numpy_array(nx.path_graph(4), dtype=int)
    doubled = np.kron(path, np.ones((2, 2), dtype=int))
    assert verifier.halfgraph(path, distinct=True).value < verifier.halfgraph(path).value
    assert verifier.halfgraph(doubled, distinct=True).value == verifier.halfgraph(path).value


def test_a_certificate_on_distinct_vertices_passes_for_nothing_else():
    graph = verifier.read(nx.path_graph(4))
    apart, plain = (verifier.halfgraph(graph, distinct=d, prove=True) for d in (True, False))
    assert "distinct" not in plain.to_json()
    assert "distinct vertices" in str(verifier.check(graph, apart.certificate))
    assert not verifier.check(graph, apart.certificate | {"version": 1})
    assert not verifier.check(graph, apart.certificate | {"parameters": plain.parameters})
    forged = plain.certificate | {"version": 2, "parameters": apart.parameters}
    assert "both a point and a concept" in verifier.check(graph, forged).reason
    assert read_stated(table_of(graph), apart.certificate).request() is None


def test_a_rectangle_with_no_line_of_the_first_side_holds_no_sequence():
    nodes = [[2, 0, 0, [[1, 0]], []], [1, 3, 0, [], []]]
    assert judge([[1]], "lt")(0, {"kind": "ends", "nodes": nodes})


def test_distinct_needs_a_graph(cli, matrix_file):
    arc = [[0, 1], [0, 0]]
    claim = verifier.halfgraph(arc, at_least=0, prove=True).certificate | {"version": 2}
    claim["parameters"] = {"convention": "lt", "distinct": True}
    assert "not symmetric" in verifier.check(arc, claim).reason
    for matrix, cause in [([[0, 1]], "not square"), ([[0, 1], [0, 0]], "not symmetric")]:
        output = cli("halfgraph", matrix_file(matrix), "--distinct")
        assert (output.code, cause in output.err) == (2, True)
    file = matrix_file([[0, 1], [1, 0]])
    assert (
        "--distinct does not apply" in cli("encode", "vc", file, "--at-least", 1, "--distinct").err
    )
    assert "distinct" in cli("encode", "halfgraph", file, "--at-least", 1, "--distinct").out
