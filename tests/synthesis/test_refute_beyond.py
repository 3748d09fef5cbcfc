"""Counterexamples among graphs, among given classes and with a symmetry, and Hodges numbers."""

import itertools
import random
from functools import cache

import networkx as nx
import numpy as np
import pytest
from pysat.solvers import Solver
from test_refute import DEFINITIONS, random_claim

import oracle
import verifier
from concept_encodings.unknown_class import UnknownGraph
from verifier.checking.reference.hodges import derived_bound
from verifier.synthesis import symmetric
from verifier.synthesis.claims import parse_claim
from verifier.theorems import hodges_numbers

pytestmark = pytest.mark.usefixtures("one_worker")

# networkx's atlas lists every graph on up to 7 vertices once, by vertices and then edges.
ATLAS = [graph for graph in nx.graph_atlas_g() if 1 <= len(graph) <= 6]
OF_GRAPHS = DEFINITIONS | {"concepts": lambda m: len(oracle.distinct(m))}
OF_GRAPHS |= {name: getattr(oracle, name) for name in ("teaching", "rtd", "nctd", "star", "eluder")}


class Values(dict):
    def __init__(self, matrix):
        self.matrix = matrix

    def __missing__(self, name):
        self[name] = OF_GRAPHS[name](self.matrix)
        return self[name]

    def get(self, name, default):
        return self[name] if name in OF_GRAPHS else default


@cache
def table(closed):
    matrices = (
        nx.to_numpy_array(graph, dtype=int) + closed * np.eye(len(graph), dtype=int)
        for graph in ATLAS
    )
    return [(graph, Values(matrix.tolist())) for graph, matrix in zip(ATLAS, matrices, strict=True)]


def assert_equals_enumeration(text, holds, closed):
    result = verifier.refute(text, graphs=True, closed=closed, max_points=6, jobs=1)
    smallest = next((graph for graph, values in table(closed) if not holds(values)), None)
    if smallest is None:
        assert result.status == "holds", text
        return
    found = nx.from_graph6_bytes(result.graph6.encode())
    assert (len(found), found.size(), result.minimal) == (len(smallest), smallest.size(), True), (
        text
    )
    assert nx.to_numpy_array(found, dtype=int).tolist() == result.counterexample


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_random_claims_about_graphs_equal_enumeration(seed):
    assert_equals_enumeration(*random_claim(random.Random(seed)), closed=seed % 3 == 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("ldim <= vc", lambda v: v["ldim"] <= v["vc"]),
        ("halfgraph <= 3", lambda v: v["halfgraph"] <= 3),
        ("good(1/2) < 5 or ldim < 2", lambda v: v["good(1/2)"] < 5 or v["ldim"] < 2),
        (
            "concepts < 5 or points > concepts",
            lambda v: v["concepts"] < 5 or v["points"] > v["concepts"],
        ),
        ("rtd <= 1", lambda v: v["rtd"] <= 1),
        ("teaching <= nctd + 1", lambda v: v["teaching"] <= v["nctd"] + 1),
        ("eluder <= star + 1", lambda v: v["eluder"] <= v["star"] + 1),
    ],
)
@pytest.mark.parametrize("closed", [False, True])
def test_claims_that_need_larger_graphs_equal_enumeration(text, holds, closed):
    assert_equals_enumeration(text, holds, closed)


def test_symmetry_breaking_keeps_every_graph():
    unknown = UnknownGraph(6)
    unknown.break_symmetry()
    kept = []
    with Solver(name="glucose4", bootstrap_with=unknown.circuit.model.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            kept.append(nx.from_numpy_array(np.array(unknown.decode(set(model)))))
            solver.add_clause([-model[edge - 1] for edge in unknown.counted])
    assert len(kept) < 2**15 // 50
    for graph in (graph for graph in ATLAS if len(graph) == 6):
        assert any(
            graph.size() == other.size() and nx.is_isomorphic(graph, other) for other in kept
        )


def test_a_smallest_graph_is_bundled_and_resumed(cli, tmp_path):
    flags = ["ldim <= vc", "--checkpoint", tmp_path / "c", "--jobs", 1]
    assert "3 points" in cli("refute", *flags).out  # whose records must not be taken for graphs
    for _ in range(2):
        output = cli("refute", *flags, "--graphs", "--certificates", tmp_path / "e")
        assert "4 vertices and 3 edges" in output.out
        assert "every graph that is smaller" in cli("check", tmp_path / "e").out


def test_among_families_files_and_streams(cli, tmp_path):
    (tmp_path / "graphs.g6").write_text("Bw\nCh\nC~\nDhc\n")
    first = cli("refute", "ldim <= vc", "--among", "thresholds 1..7", "--json").json
    assert (first["source"], first["tried"], first["values"]) == (
        "thresholds 3",
        3,
        {"ldim": 2, "vc": 1},
    )
    sources = ["--among", "thresholds 1..4", "--among", tmp_path / "graphs.g6"]
    every = cli(
        "refute", "ldim <= vc", *sources, "--all", "--json", "--certificates", tmp_path / "e"
    ).json
    assert [each["source"] for each in every["counterexamples"]] == [
        "thresholds 3",
        "thresholds 4",
        "Ch",
    ]
    assert (every["tried"], cli("check", tmp_path / "e").out.count("is false")) == (8, 3)


def test_finding_none_among_some_classes_never_reads_as_holding(cli):
    output = cli("refute", "ldim <= vc", "--among", "powerset 1..4")
    assert (
        "among the 4 classes tried (checked against the matrix).\nOther classes are undecided."
        in output.out
    )
    assert verifier.refute("ldim <= vc", among="powerset 1..4", time_limit=0).status == "unknown"
    for flags in (
        ["--all"],
        ["--closed"],
        ["--among", "warmuth", "--graphs"],
        ["--among", "nothing"],
    ):
        assert cli("refute", "ldim <= vc", *flags).code == 2


@pytest.mark.parametrize("seed", range(12))
def test_a_symmetric_example_is_real_and_keeps_its_group(seed):
    group = symmetric._random_group(7, random.Random(seed))
    assert {tuple(g[x] for x in h) for g in group for h in group} == set(group)
    claim = parse_claim("halfgraph_chain <= 3 -> ldim <= 2").term
    outcome = symmetric.search_symmetric(claim, 7, seed, 5000)
    assert outcome["status"] == "found"
    assert oracle.halfgraph(outcome["matrix"], "chain") <= 3 <= oracle.ldim(outcome["matrix"])


@pytest.mark.slow
def test_symmetric_search_rules_nothing_out():
    assert symmetric.search_symmetric(parse_claim("ldim <= points").term, 6, 0, 5000) == {
        "status": "open"
    }
    result = verifier.refute("ldim <= points", jobs=1)
    assert (result.searched_points, result.any_size) == (5, False)


@pytest.mark.parametrize("seed", range(30))
def test_the_constructions_do_what_the_lemmas_say(seed):
    left, right = oracle.random_class(seed, 6, 3), oracle.random_class(seed + 99, 5, 3)
    both = hodges_numbers.product(left, right)
    assert oracle.ldim(both) >= oracle.ldim(left) + oracle.ldim(right)
    chain = oracle.halfgraph(left, "chain")
    assert oracle.halfgraph(both, "chain") <= chain + oracle.halfgraph(right, "chain")
    twice = hodges_numbers.doubled(left)
    assert oracle.ldim(twice) >= oracle.ldim(left) + 1
    assert oracle.halfgraph(twice, "le") <= chain + 1
    assert oracle.halfgraph(hodges_numbers.flipped(twice), "lt") == oracle.halfgraph(twice, "le")


def test_derived_bounds():
    from_nothing = [derived_bound("chain", k, "chain", 0, 0) for k in range(6)]
    assert from_nothing == [2 ** (k + 1) - 2 for k in range(6)]
    for (known, size, ldim), k in itertools.product([("chain", 2, 3), ("le", 3, 4)], range(2, 7)):
        assert derived_bound("chain", k, known, size, ldim) == 5 * 2 ** (k - 2) - 2
        assert derived_bound("lt", k + 1, known, size, ldim) == 5 * 2 ** (k - 2) - 1
    assert derived_bound("chain", 1, "chain", 2, 3) is derived_bound("chain", 0, "le", 0, 0) is None


@pytest.mark.slow
def test_extremal_combines_what_it_has_proved(tmp_path):
    def stop_once_five_is_found(status):
        if (tmp_path / "c").read_text().count("ldim <= 5]"):
            raise KeyboardInterrupt

    result = verifier.extremal(
        5,
        checkpoint=tmp_path / "c",
        jobs=1,
        progress=stop_once_five_is_found,
        certificates=tmp_path / "e",
    )
    assert (result.lower, result.upper, result.upper_by) == (8, 19, "lemmas")
    assert "from c(2) <= 3" in result.upper_reason
    assert verifier.check_bundle(tmp_path / "e").claims[-1].claim.endswith("is between 8 and 19.")


def test_a_closed_graph_says_how_to_read_its_matrix(cli):
    assert "with --closed" in cli("refute", "ldim >= 1 or points < 2", "--graphs", "--closed").out


def test_with_no_time_extremal_still_builds_products():
    lowers = [verifier.extremal(k, convention="chain", time_limit=0).lower for k in (3, 6)]
    assert lowers == [3, 7 + 2]  # from three of size 1; from the stored record and two of those
