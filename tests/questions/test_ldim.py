import gc
import itertools
import random

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from verifier import _kernel
from verifier.engines.search import kernel_matrix

pytestmark = pytest.mark.usefixtures("one_worker")


@pytest.mark.parametrize(("engine", "count"), [("search", 600), ("sat", 120), ("ilp", 80)])
def test_engine_equals_the_definition(engine, count):
    for matrix in [*oracle.EDGE_CASES, *map(oracle.random_class, range(count))]:
        for dual in (False, True):
            result = verifier.ldim(matrix, dual=dual, engine=engine)
            assert result.value == oracle.ldim(oracle.transpose(matrix) if dual else matrix), matrix
            assert result.engine == engine
            assert result.assurance.upper != "unchecked"
            assert verifier.check(matrix, result.certificate).value == result.value


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["search", "sat", "ilp"])
def test_engine_refutes_where_counting_cannot(engine):
    refuted = 0
    for seed in range(40):
        matrix = oracle.clustered_class(seed, 20, 12)
        result = verifier.ldim(matrix, engine=engine, prove=False)
        assert result.value == oracle.ldim(matrix)
        refuted += verifier.ldim(matrix, at_least=0).upper != result.upper
    assert refuted >= 5


def test_search_is_certified_on_classes_that_need_many_words():
    for seed in range(40):
        matrix = oracle.clustered_class(seed, 400, 70)
        assert verifier.check(matrix, verifier.ldim(matrix).certificate).value is not None


def test_search_survives_a_memo_that_is_always_full():
    for seed in range(30):
        matrix = oracle.clustered_class(seed, 30, 10)
        search = _kernel.LdimSearch(kernel_matrix(verifier.read(matrix)), 200, 0, 1)
        depth = oracle.ldim(matrix)
        assert search.decide(depth, None, lambda: None)[0] is not None
        assert search.decide(depth + 1, None, lambda: None)[0] is None


def overlapping_cliques(seed):
    """Nearly equal rows and columns, which make for a long search."""
    rng, graph = random.Random(seed), nx.Graph()
    for _ in range(5):
        pool = rng.sample(range(330), 85)
        for _ in range(4):
            graph.add_edges_from(itertools.combinations(rng.sample(pool, rng.randint(30, 75)), 2))
    return graph


@pytest.mark.parametrize("seed", range(4))
def test_threads_change_neither_the_value_nor_the_tree(seed):
    data = verifier.read(overlapping_cliques(seed))
    alone, *shared = (verifier.ldim(data, threads=n, prove=n == 2) for n in (1, 2, 5))
    assert shared[0].assurance.upper == "checked"
    assert all((result.value, result.witness) == (alone.value, alone.witness) for result in shared)


def with_heavy_fringe(core, seed):
    """Each row twice, each copy with many points of its own.

    Such a point has one row on a side, so it can stand only just above a leaf.
    """
    rng = np.random.default_rng(seed)
    rows = np.repeat(np.unique(core, axis=0), 2, axis=0)
    own = np.repeat(np.eye(len(rows), dtype=bool), rng.integers(600, 900, len(rows)), axis=1)
    return np.hstack([rows, own]), np.hstack([rows, np.eye(len(rows), dtype=bool)])


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_of_a_sparse_class_changes_no_value(seed):
    wide, narrow = with_heavy_fringe(oracle.clustered_class(seed, 24, 6), seed)
    result = verifier.ldim(wide.astype(bool))
    assert result.value == oracle.ldim(narrow.astype(int).tolist())
    assert result.assurance.upper == "checked"


@pytest.mark.parametrize("seed", range(3))
def test_trees_among_hubs_are_certified_and_the_same_on_any_threads(seed):
    ends = (np.random.default_rng(seed).random((40_000, 2)) ** 3 * 8000).astype(int)
    data = verifier.read(nx.Graph(ends.tolist()))
    alone, shared = (verifier.ldim(data, threads=n) for n in (1, 3))
    assert (shared.value, shared.witness) == (alone.value, alone.witness)
    assert verifier.check(data, shared.certificate).value == alone.value


def test_large_sparse_graph_stays_sparse():
    # A tree has no 4-cycle, so no two vertices share two neighbours, and Ldim is at most 2.
    result = verifier.ldim(nx.balanced_tree(4, 8))
    assert (result.value, result.assurance.upper, result.rows) == (2, "checked", 87381)


@pytest.mark.parametrize("engine", ["search", "sat", "ilp"])
def test_at_least(engine):
    thresholds = np.tri(8, 7, -1)
    answers = [
        verifier.ldim(thresholds, at_least=n, engine=engine).answer for n in (0, 3, 4, 10**9)
    ]
    assert answers == [True, True, False, False]


def test_sat_refutation_is_a_verified_proof_and_ilp_says_who_wrote_its_evidence():
    two_stars = np.kron(np.eye(2), np.ones((4, 1)))
    matrix = np.hstack([two_stars, np.eye(8)])
    assert verifier.ldim(matrix, engine="sat").assurance.upper == "proof"
    assert verifier.ldim(matrix, engine="sat", prove=False).assurance.upper == "unchecked"
    assert "search wrote the evidence" in verifier.ldim(matrix, engine="ilp").notes[0]


def test_depth_is_counted_in_edges_and_points_may_recur():
    assert verifier.ldim([[0], [1]]).value == 1
    tree = verifier.ldim(oracle.from_strings("00", "01", "10", "11")).witness
    assert tree["0"]["point"] == tree["1"]["point"]


def test_results_are_frozen():
    with pytest.raises(AttributeError):
        verifier.ldim([[0]]).lower = 5


@pytest.mark.parametrize(
    "options",
    [
        {"engine": "magic"},
        {"solver": "magic"},
        {"engine": "sat", "solver": "scip"},
        {"at_least": -1},
        {"at_least": 1.5},
        {"threads": 0},
        {"time_limit": float("nan")},
        {"prove": False, "certificate": "out.json"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(verifier.InputError):
        verifier.ldim([[0], [1]], **options)


def test_the_search_is_freed_with_the_answer():
    gc.collect()
    gc.disable()
    try:
        result = verifier.ldim(verifier.generate("small-sets", 12, 2))
        held = [item for item in gc.get_objects() if type(item).__name__ == "KernelAdapter"]
    finally:
        gc.enable()
    assert result.certificate["upper_evidence"]["nodes"][0][1], "the search was not needed"
    assert held == []
