"""Aggregates, powers and balls, the Johnson and Hamming graphs, and tables over them."""

import csv
import io
import itertools

import networkx as nx
import pytest

import oracle
import verifier

pytestmark = pytest.mark.usefixtures("one_worker")

OWN = """
import verifier

def squared(graph):
    return graph.power(2) if graph.points > 5 else None

def odd_paths(order, points):
    return verifier.generate("thresholds", order) if order % 2 else None
"""


def rows(data):
    return set(map(tuple, data.to_array().tolist()))


@pytest.mark.parametrize("seed", range(12))
def test_aggregate(seed):
    matrices = [oracle.clustered_class(3 * seed + i, 4, 5) for i in range(1 + seed % 3)]

    def rule(*bits):
        return seed * 37 >> sum(bit << i for i, bit in enumerate(bits)) & 1

    expected = {tuple(map(rule, *chosen)) for chosen in itertools.product(*matrices)}
    assert rows(verifier.aggregate(rule, *map(verifier.read, matrices))) == expected


def test_aggregate_matches_points_by_name_and_coerces_nothing():
    left, right = (verifier.define(points, "a", str.__eq__) for points in ("ab", "ba"))
    assert rows(verifier.aggregate(min, left, right, right)) == {(1, 0)}
    with pytest.raises(verifier.InputError, match="returned 2"):
        verifier.aggregate(lambda a, b: a + b, left, right)


@pytest.mark.parametrize("seed", range(12))
def test_powers_and_balls(seed):
    graph = nx.gnp_random_graph(9, 0.2, seed)
    far = nx.floyd_warshall_numpy(graph)
    for closed, radius in itertools.product((False, True), range(4)):
        power = verifier.read(graph, closed=closed).power(radius).to_array()
        assert (power == (far <= radius) & ((far > 0) | closed)).all()
    balls = {tuple(map(int, row <= radius)) for row in far for radius in range(9)}
    assert rows(verifier.read(graph).balls()) == balls


def test_only_a_graph_has_powers():
    with pytest.raises(verifier.InputError, match="not symmetric"):
        verifier.read([[0, 1], [0, 0]]).power(2)


@pytest.mark.parametrize(
    ("family", "graph"),
    [
        ("johnson 5 2", nx.complement(nx.petersen_graph())),
        ("johnson 4 0", nx.empty_graph(1)),
        ("hamming 3 2", nx.hypercube_graph(3)),
        ("hamming 2 3", nx.cartesian_product(nx.complete_graph(3), nx.complete_graph(3))),
    ],
    ids=str,
)
def test_the_graphs(family, graph):
    assert nx.is_isomorphic(nx.Graph(verifier.generate(*family.split()).to_array()), graph)


def test_experts():
    assert rows(verifier.generate("experts", 3).dual()) == set(itertools.product((0, 1), repeat=3))


def test_lists_maps_and_columns_of_arguments(cli, tmp_path):
    (own := tmp_path / "own.py").write_text(OWN)

    def table(*arguments):
        output = cli("table", *arguments, "--jobs", 1, "--to", "csv")
        assert output.code == 0, output.err
        return list(csv.DictReader(io.StringIO(output.out)))

    assert [(r["N"], r["D"]) for r in table("boxes 2,4..5 1")] == [(n, "1") for n in "245"]
    assert [r["points"] for r in table("cayley 7 1,6")] == ["7"]
    assert [(r["Q"], r["concepts"]) for r in table("paley 5,13", "--map", f"{own}:squared")] == [
        ("13", "13")
    ]
    found = table(f"{own}:odd_paths 1..4 9")
    assert [(r["order"], r["argument_points"]) for r in found] == [("1", "9"), ("3", "9")]
    (row,) = verifier.table("hamming 2 2", map=verifier.ConceptClass.balls, jobs=1).rows
    assert row.data.concepts == 9
    assert cli("table", "warmuth", "--map", "nothing").code == 2
