"""The rules that settle `vc` and half-graphs on classes with much structure."""

import copy
import itertools
import random

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from oracle import shuffled, symmetric_class
from verifier import _kernel
from verifier.engines.search import kernel_matrix

CONVENTIONS = ["lt", "le", "chain"]
CHECKERS = ["python", "native"]


def never():
    pass


def vc_by_kernel(matrix, patience, threads=1, budget=None):
    search = _kernel.VcSearch(kernel_matrix(verifier.read(matrix)), threads, patience)
    size = 1
    while True:
        points, refuted = search.decide(size, budget, never)
        if refuted is not None:
            return size - 1
        if points is None:
            budget *= 2
        else:
            assert len({tuple(row[x] for x in points) for row in matrix}) == 2 ** len(points)
            size = len(points) + 1


def test_vc_with_symmetry_equals_the_definition():
    classes = [symmetric_class(seed, 5 + seed % 5, 150) for seed in range(100)]
    for seed, matrix in enumerate([*oracle.EDGE_CASES, *classes]):
        found = vc_by_kernel(matrix, 0, 1 + seed % 2, [None, 50][seed % 3 == 0])
        assert found == oracle.vc(matrix), matrix


@pytest.mark.slow
def test_no_damage_to_symmetries_lets_a_false_bound_pass(monkeypatch):
    monkeypatch.setattr("verifier.engines.tuning.Vc.WORK_PER_CELL_BEFORE_SYMMETRY", 0)
    rng, with_symmetries = random.Random(0), 0
    for seed in range(120):
        matrix = symmetric_class(seed, 5 + seed % 4, 60)
        genuine = verifier.vc(matrix, prove=True).certificate
        assert verifier.check(matrix, genuine, checker="python").value == oracle.vc(matrix)
        if genuine["upper_evidence"]["kind"] != "symmetric-enumeration":
            continue
        with_symmetries += 1
        assert verifier.vc(matrix, prove=True, symmetry=False).certificate["version"] == 1
        # A new row breaks symmetries, and may raise the value.
        for rows in (matrix, [*matrix, [rng.randrange(2) for _ in matrix[0]]]):
            data, value = verifier.read(rows), oracle.vc(rows)
            empty = verifier.vc(data, prove=True, at_least=0).certificate | {"version": 2}
            for damage, upper in itertools.product((0, 1, 1, 2), (value - 1, value)):
                evidence = copy.deepcopy(genuine["upper_evidence"])
                for _ in range(damage):
                    mutate(evidence, rng)
                claim = empty | {"upper": upper, "upper_evidence": evidence}
                (accepted,) = {verifier.check(data, claim, checker=c).accepted for c in CHECKERS}
                assert not accepted or upper == value, (rows, claim)
    assert with_symmetries > 40


@pytest.mark.parametrize("checker", CHECKERS)
@pytest.mark.parametrize(
    ("symmetry", "reason"),
    [
        ([[0, 1, 0], [1, 0, 0]], "sends a concept to none"),
        ([[0, 0, 1]], "sends a concept to none"),
        ([[0, 1, 0]], "must permute"),
        ([[0, 1, 0], [1, 1, 0]], "must not repeat"),
        ([[0, 4, 0], [4, 0, 0]], "constant or repeated"),
    ],
)
def test_faulty_symmetries_are_named(symmetry, reason, checker):
    matrix = oracle.from_strings("00000", "10001", "11001", "11101", "11111")
    claim = verifier.vc(matrix, prove=True).certificate | {"version": 2}
    claim["upper_evidence"] = {"kind": "symmetric-enumeration", "symmetries": [symmetry]}
    assert reason in verifier.check(matrix, claim, checker=checker).reason


def assert_enumeration_passes_just_from(value, matrix, checkers=CHECKERS):
    data = verifier.read(matrix)
    claim = verifier.vc(data, prove=True, at_least=0).certificate
    claim["upper_evidence"] = {"kind": "enumeration"}
    for checker, upper in itertools.product(checkers, range(max(value - 2, 0), value + 1)):
        verdict = verifier.check(data, claim | {"upper": upper}, checker=checker)
        assert verdict.accepted == (upper == value)


def test_enumeration_passes_just_from_the_value_in_dense_and_sparse_matrices():
    for matrix in [*oracle.EDGE_CASES, *(oracle.random_class(seed, 30, 7) for seed in range(80))]:
        value = oracle.vc(matrix)
        assert_enumeration_passes_just_from(value, matrix)
        assert_enumeration_passes_just_from(value, np.pad(matrix, ((0, 0), (0, 150))))


def unions_of_intervals(points, count):
    ends = itertools.combinations_with_replacement(range(points + 1), 2 * count)
    return np.unique([np.searchsorted(e, range(points), "right") % 2 for e in ends], axis=0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("points", "count"), [(70, 1), (20, 2)])
def test_compact_copies_keep_the_one_set_that_is_shattered(points, count, seed):
    """Unions of k intervals show all patterns on 2k + 1 points but the alternating one."""
    rows = unions_of_intervals(points, count)
    assert vc_by_kernel(shuffled(rows, seed).tolist(), 0) == 2 * count
    extra = np.zeros(points, dtype=int)
    start = random.Random(seed).randrange(points - 2 * count)
    extra[start : start + 2 * count + 1 : 2] = 1
    assert vc_by_kernel(shuffled([*rows, extra], seed).tolist(), None) == 2 * count + 1
    assert_enumeration_passes_just_from(2 * count + 1, shuffled([*rows, extra], seed), ["native"])


def test_a_power_set_is_settled_by_the_first_witness():
    matrix = kernel_matrix(verifier.read(list(itertools.product((0, 1), repeat=12))))
    assert len(_kernel.VcSearch(matrix, 1).decide(1, None, never)[0]) == 12


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_greedy_staircase_is_a_half_graph_and_finds_shuffled_chains(convention):
    def size(matrix):
        sequence = _kernel.greedy_staircase(
            kernel_matrix(verifier.read(matrix)), convention != "le", convention != "lt", never
        )
        first = int(convention == "le")
        points, concepts = sequence[1 - first :: 2], sequence[first::2]
        assert len(concepts) == len(points) + (convention == "chain")
        for before, row in enumerate(concepts, first):
            assert [matrix[row][x] for x in points] == [i < before for i in range(len(points))]
        return len(points)

    for matrix in [*oracle.EDGE_CASES, *map(oracle.random_class, range(200))]:
        size(matrix)
    assert size(shuffled(np.tri(301, 300, -1))) == 300
    assert size(shuffled(unions_of_intervals(60, 1))) == 60


def longest_chain(matrix, convention):
    def steps(rows):
        parts = {frozenset(r for r in rows if r[x]) for x in range(len(matrix[0]))} - {rows}
        return max((1 + steps(part) for part in parts if part or convention == "lt"), default=0)

    return steps(frozenset(map(tuple, matrix)))


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_intersections_pass_from_their_height_on_and_never_below_the_value(convention):
    classes = [oracle.random_class(seed, *[(12, 6), (6, 7)][seed % 2]) for seed in range(120)]
    for matrix in [*oracle.EDGE_CASES, *classes]:
        data, steps = verifier.read(matrix), longest_chain(matrix, convention)
        search = _kernel.Intersections(kernel_matrix(data), convention == "lt", 1 << 16)
        assert search.height(steps, 1 << 30, never) is None
        assert search.height(steps + 1, 1 << 30, never) == steps
        bound = steps + (convention == "le" and any(map(all, zip(*matrix, strict=True))))
        assert bound >= oracle.halfgraph(matrix, convention)
        empty = verifier.halfgraph(data, convention=convention, prove=True, at_least=0).certificate
        claim = empty | {"version": 2, "upper_evidence": {"kind": "intersections"}}
        for checker, upper in itertools.product(CHECKERS, range(max(bound - 2, 0), bound + 2)):
            verdict = verifier.check(data, claim | {"upper": upper}, checker=checker)
            assert verdict.accepted == (upper >= bound), matrix
        assert not verifier.check(data, claim | {"upper": bound, "version": 1})


def test_intersections_give_no_height_when_their_copies_outgrow_the_memory():
    search = _kernel.Intersections(kernel_matrix(verifier.read(np.tri(60))), True, 1 << 10)
    assert (search.height(100, 1 << 30, never), search.gave_up) == (None, True)


def test_conjunctions_are_settled_by_their_intersections():
    cube = list(itertools.product((0, 1), repeat=7))
    terms = itertools.product(({0}, {1}, {0, 1}), repeat=7)
    rows = [[all(map(set.__contains__, term, x)) for x in cube] for term in terms]
    data = verifier.read(shuffled([*rows, [0] * 128]))
    result = verifier.halfgraph(data, prove=True)
    assert (result.value, result.certificate["upper_evidence"]) == (8, {"kind": "intersections"})
    empty = verifier.halfgraph(data, prove=True, at_least=0).certificate
    false_claim = empty | {"version": 2, "upper": 7, "upper_evidence": {"kind": "intersections"}}
    assert not any(verifier.check(data, false_claim, checker=checker) for checker in CHECKERS)


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_twins_beside_hubs_change_no_half_graph(convention, ends, monkeypatch):
    """Many leaves on a few hubs have the half-graphs that a few of each kind have."""

    def graph(seed, leaves):
        rng = random.Random(seed)
        result = nx.gnp_random_graph(5, 0.4, seed=seed)
        for kind in range(3):
            hubs = rng.sample(range(5), rng.randint(1, 2)) + [0] * (seed % 2)
            result.add_edges_from((hub, (kind, leaf)) for hub in hubs for leaf in range(leaves))
        result.add_edges_from((0, other) for other in range(1, 5) if seed % 4 == 1)
        return nx.to_numpy_array(result, dtype=int) + np.eye(len(result), dtype=int)

    monkeypatch.setattr("verifier.checking.reference.chains.MAX_CELLS", 0)
    for seed in range(8):
        value = oracle.halfgraph(graph(seed, 4).tolist(), convention)
        matrix = kernel_matrix(verifier.read(shuffled(graph(seed, 200), seed)))
        search = _kernel.HalfgraphSearch(matrix, _kernel.Method.ENDS, 1 << 20, 0)
        for size in (value, value + 1):
            length = 2 * size + (convention == "chain")
            found, _ = search.decide(convention == "le", length, None, never)
            assert (found is not None) == (size == value)
        proved = verifier.halfgraph(graph(seed, 100), convention=convention, prove=True)
        assert (proved.value, proved.assurance.upper) == (value, "checked")
