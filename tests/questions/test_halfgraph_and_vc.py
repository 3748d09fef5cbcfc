import contextlib

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from verifier import _kernel
from verifier.engines.search import kernel_matrix

pytestmark = pytest.mark.usefixtures("one_worker")
CONVENTIONS = ["lt", "le", "chain"]
ENGINES = [("search", 250), ("sat", 60), ("ilp", 30)]


@pytest.mark.parametrize(("engine", "count"), ENGINES)
def test_vc_equals_the_definition(engine, count):
    wide = (oracle.clustered_class(seed, 24, 9) for seed in range(count // 5))
    for matrix in [*oracle.EDGE_CASES, *map(oracle.random_class, range(count)), *wide]:
        result = verifier.vc(matrix, engine=engine, prove=True)
        assert result.value == verifier.check(matrix, result.certificate).value == oracle.vc(matrix)


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize(("engine", "count"), ENGINES)
def test_halfgraph_equals_the_definition(engine, count, convention):
    for matrix in [*oracle.EDGE_CASES, *map(oracle.random_class, range(count))]:
        result = verifier.halfgraph(matrix, convention=convention, engine=engine, prove=True)
        assert result.value == oracle.halfgraph(matrix, convention), matrix
        assert verifier.check(matrix, result.certificate).value == result.value


@pytest.mark.slow
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_each_kind_of_evidence_passes_exactly_at_the_true_value(convention, ends):
    for seed in range(150):
        matrix = oracle.random_class(seed, *[(12, 6), (6, 8)][seed % 2])
        certificate = verifier.halfgraph(matrix, convention=convention, prove=True).certificate
        empty = verifier.halfgraph(
            matrix, convention=convention, prove=True, at_least=0
        ).certificate
        for evidence in [
            certificate["upper_evidence"],
            *({"kind": "enumeration", "side": s} for s in (0, 1)),
        ]:
            claim = empty | {
                "version": 2,
                "upper": certificate["upper"],
                "upper_evidence": evidence,
            }
            assert verifier.check(matrix, claim)
            assert not verifier.check(matrix, claim | {"upper": claim["upper"] - 1})


def largest(data, method, convention, budget, memo_bytes=1 << 24):
    search = _kernel.HalfgraphSearch(kernel_matrix(data), method, memo_bytes, 0)
    size = 1
    while True:
        length = 2 * size + (convention == "chain")
        found, refuted = search.decide(convention == "le", length, budget, lambda: None)
        if refuted is not None:
            return size - 1
        size += found is not None
        budget = budget and budget * 5 // 4


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize("method", list(_kernel.Method))
def test_each_exact_search_is_right_alone_and_when_paused(method, convention):
    for seed in range(150):
        matrix = oracle.random_class(seed, *[(12, 6), (6, 8)][seed % 2])
        expected = oracle.halfgraph(matrix, convention)
        assert largest(verifier.read(matrix), method, convention, None, memo_bytes=300) == expected
        assert largest(verifier.read(matrix), method, convention, 100) == expected


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_searches_agree_on_classes_beyond_brute_force(convention):
    classes = [nx.powerlaw_cluster_graph(400, 3, 0.7, seed=seed) for seed in range(3)]
    classes += [
        oracle.clustered_class(seed, *[(150, 20), (20, 150)][seed % 2]) for seed in range(6)
    ]
    classes.append(1 - nx.to_numpy_array(nx.gnm_random_graph(90, 200, seed=0)))
    classes.append(np.random.default_rng(0).random((200, 500)) < 0.02)
    for data in map(verifier.read, classes):
        value = verifier.halfgraph(data, convention=convention).value
        assert [largest(data, method, convention, 10_000) for method in _kernel.Method] == [
            value
        ] * 2


def test_evidence_from_the_sparse_stage_and_from_merging_is_accepted(ends):
    for data in [nx.powerlaw_cluster_graph(300, 2, 0.7, seed=0), oracle.clustered_class(3, 70, 40)]:
        assert verifier.halfgraph(data, prove=True).assurance.upper == "checked"


def test_vc_search_is_confirmed_by_the_checker_on_many_words():
    for seed in range(10):
        assert (
            verifier.vc(oracle.clustered_class(seed, 300, 40), prove=True).assurance.upper
            == "checked"
        )


def test_threads_do_not_change_the_shattered_set():
    for seed in range(3):
        data = verifier.generate("random", 400, 150, 0.3, seed=seed)
        alone, *shared = (verifier.vc(data, threads=n) for n in (1, 2, 5))
        assert all((r.value, r.witness) == (alone.value, alone.witness) for r in shared)


def test_threads_do_not_change_the_witness():
    graph = nx.powerlaw_cluster_graph(150, 6, 0.7, seed=1)
    assert (
        verifier.halfgraph(graph, threads=1).witness == verifier.halfgraph(graph, threads=2).witness
    )


@pytest.mark.parametrize("convention", ["lt", "le"])
def test_lt_and_le_are_self_dual(convention):
    for matrix in map(oracle.random_class, range(100)):
        values = {
            verifier.halfgraph(matrix, dual, convention=convention).value for dual in (False, True)
        }
        assert len(values) == 1


def test_chain_is_not_self_dual():
    assert [
        verifier.halfgraph([[0], [1]], dual, convention="chain").value for dual in (False, True)
    ] == [1, 0]


def test_conventions_differ_on_three_singletons():
    assert [verifier.halfgraph(np.eye(3), convention=c).value for c in CONVENTIONS] == [2, 1, 1]


def test_constant_columns_and_flips_matter_but_duplicates_do_not():
    matrix = np.array(oracle.from_strings("00", "10", "11"))
    assert (
        verifier.halfgraph(matrix).value == verifier.halfgraph(np.tile(matrix, (2, 2))).value == 2
    )
    assert verifier.halfgraph(np.hstack([matrix, np.zeros((3, 1))])).value == 3
    flipped = matrix ^ [1, 0]
    assert verifier.ldim(flipped).value == verifier.ldim(matrix).value
    assert [verifier.halfgraph(m, convention="chain").value for m in (matrix, flipped)] == [2, 1]


def test_rank_settles_parities_and_an_unsettled_bound_beats_the_matrix_size():
    parities = [[(h & x).bit_count() % 2 for x in range(128)] for h in range(128)]
    result = verifier.halfgraph(parities, prove=True)
    assert (result.value, result.certificate["upper_evidence"]["kind"]) == (8, "rank")
    assert verifier.halfgraph(nx.karate_club_graph(), time_limit=0).upper == 12  # by its degrees


def test_output_names_the_convention_and_the_stability(cli, matrix_file):
    out = cli("halfgraph", matrix_file(np.eye(3, dtype=int)), "--convention", "le").out
    assert "(le: x_i in h_j iff i <= j): 1" in out
    assert "2-stable" in out


@pytest.mark.slow
@pytest.mark.parametrize("search", ["ldim", "vc", *_kernel.Method])
def test_a_search_that_is_stopped_again_and_again_stays_sound(search):
    data = verifier.read(nx.powerlaw_cluster_graph(12_000, 4, 0.5, seed=0))
    matrix, stops = kernel_matrix(data), []
    if search == "ldim":
        value, decide = (
            verifier.ldim(data, prove=False).value,
            _kernel.LdimSearch(matrix, 1 << 24, 0, 2).decide,
        )
    elif search == "vc":
        value, decide = verifier.vc(data).value, _kernel.VcSearch(matrix, 2).decide
    else:
        value, kernel = (
            verifier.halfgraph(data).value,
            _kernel.HalfgraphSearch(matrix, search, 1 << 24, 0),
        )
        decide = lambda size, *rest: kernel.decide(0, 2 * size, *rest)  # noqa: E731

    def stop():
        stops.append(1)
        raise TimeoutError

    for size in [value + 1, value, value + 2] * 10:
        with contextlib.suppress(TimeoutError):
            decide(size, None, stop)
    assert stops
    assert [decide(size, None, lambda: None)[0] is None for size in (value, value + 1)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("seed", range(12))
def test_pausing_between_and_inside_merges_changes_no_value(seed):
    data = verifier.read(oracle.clustered_class(seed, 300, 24))
    convention = CONVENTIONS[seed % 3]
    expected = largest(data, _kernel.Method.PREFIXES, convention, None)
    assert largest(data, _kernel.Method.ENDS, convention, 2000) == expected


@pytest.mark.parametrize("seed", range(30))
def test_flipping_every_entry_swaps_lt_and_le(seed):
    matrix = oracle.random_class(seed)
    flipped = [[1 - entry for entry in row] for row in matrix]
    assert verifier.halfgraph(flipped, convention="le").value == oracle.halfgraph(matrix, "lt")
