"""Every way of writing one graph gives the same class."""

import io
import json
import sys

import networkx as nx
import pytest
import scipy.io

import verifier

EDGES = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5)]
GRAPH = nx.Graph(EDGES)
ADJACENCY = nx.to_numpy_array(GRAPH, dtype=int).tolist()
NAMES = [None, "Ada", "Bo", "Cy", "Di", "Ed"]


def edges(pattern="{} {}\n", name=str):
    return "".join(pattern.format(name(u), name(v)) for u, v in EDGES)


def market():
    stream = io.BytesIO()
    scipy.io.mmwrite(stream, nx.to_scipy_sparse_array(GRAPH))
    return stream.getvalue().decode()


def read(tmp_path, text, name="graph.txt", **flags):
    (tmp_path / name).write_text(text)
    return verifier.read(tmp_path / name, **flags)


FORMS = {
    "plain": edges(),
    "from zero": edges(name=lambda v: v - 1),
    "snap": "# Undirected graph\n# FromNodeId\tToNodeId\n" + edges("{}\t{}\n"),
    "konect": "% sym positive\n" + edges("{} {} 3\n"),
    "title": "A triangle with a tail\n" + edges(),
    "header": "source,target\n" + edges("{},{}\n"),
    "any header above numbers": "sender;receiver\n" + edges("{};{}\n"),
    "names": edges(name=NAMES.__getitem__),
    "names with spaces": edges("{} X.,{} X.\n", NAMES.__getitem__),
    "names and header": "From,To\n" + edges("{},{}\n", NAMES.__getitem__),
    "weights": edges("{} {} 0.5\n"),
    "names and weights": edges("{} {} 2\n", NAMES.__getitem__),
    "gephi": "Source,Target,Type,Weight\n" + edges("{},{},Undirected,2\n"),
    "both ways": edges() + edges("{1} {0}\n"),
    "networkx": edges("{} {} {{}}\n"),
    "networkx attributes": edges("{} {} {{'weight': 4, 'colour': 'red'}}\n"),
    "pandas": ",source,target\n" + "".join(f"{i},{u},{v}\n" for i, (u, v) in enumerate(EDGES)),
    "dimacs": "c a comment\np edge 5 5\n" + edges("e {} {}\n"),
    "pace": "p tw 5 5\n" + edges(),
    "matrix market": market(),
    "graphml": "\n".join(nx.generate_graphml(GRAPH)),
    "gml": "\n".join(nx.generate_gml(GRAPH)),
    "node-link": json.dumps(nx.node_link_data(GRAPH, edges="links")),
    "graph6": nx.to_graph6_bytes(GRAPH).decode(),
    "graph6 without header": nx.to_graph6_bytes(GRAPH, header=False).decode(),
    "sparse6": nx.to_sparse6_bytes(GRAPH, header=False).decode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_graph_is_its_open_neighbourhoods(tmp_path, form):
    assert read(tmp_path, FORMS[form]).to_array().tolist() == ADJACENCY


def test_a_networkx_graph():
    assert verifier.read(GRAPH).to_array().tolist() == ADJACENCY
    assert verifier.read(nx.DiGraph([("a", "b")])).to_array().tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("flags", "matrix"),
    [
        ({}, [[0, 1, 0], [1, 0, 1], [0, 1, 1]]),
        ({"closed": True}, [[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
        ({"directed": True}, [[0, 1, 0], [0, 0, 1], [0, 0, 1]]),
        ({"directed": True, "closed": True}, [[1, 1, 0], [0, 1, 1], [0, 0, 1]]),
        ({"bipartite": True}, [[1, 0], [0, 1], [0, 1]]),
    ],
)
def test_flags_and_loops(tmp_path, flags, matrix):
    assert read(tmp_path, "a b\nb c\nc c\n", **flags).to_array().tolist() == matrix


def test_what_is_left_out_is_said(tmp_path):
    assert read(tmp_path, FORMS["weights"]).description == "edge list (ignoring weights)"
    assert read(tmp_path, FORMS["gephi"]).description.endswith("(ignoring 'Type', 'Weight')")


def test_sets_and_contexts(tmp_path):
    matrix = [[1, 1, 1, 0], [0, 0, 0, 0], [0, 1, 0, 1]]
    assert read(tmp_path, "{a, b, c}\n{}\n{b, d}\n").to_array().tolist() == matrix
    assert read(tmp_path, "7 8 9\n{}\n8 10\n").to_array().tolist() == matrix
    context = "B\n\n3\n4\n\nr\ns\nt\na\nb\nc\nd\nXXX.\n....\n.X.X\n"
    assert read(tmp_path, context).to_array().tolist() == matrix


SMALL_GRAPHS = nx.graph_atlas_g()[1:19]
GRAPH6_LINES = [nx.to_graph6_bytes(graph, header=False) for graph in SMALL_GRAPHS]


def test_each_graph_of_a_file_gets_its_answer(cli, tmp_path):
    (tmp_path / "all.g6").write_bytes(b"".join(GRAPH6_LINES))
    expected = [verifier.ldim(graph).value for graph in SMALL_GRAPHS]
    lines = cli("ldim", tmp_path / "all.g6", "--json").out.splitlines()
    assert [json.loads(line)["value"] for line in lines] == expected
    assert len(cli("ldim", tmp_path / "all.g6").out.splitlines()) == len(expected)
    assert "several graphs" in cli("report", tmp_path / "all.g6").err


def test_a_stream_of_graphs_is_not_read_ahead(monkeypatch):
    stream = io.BytesIO(b"".join(GRAPH6_LINES))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert next(verifier.read_each("-", format="graph6")).rows == 1
    assert stream.tell() == len(GRAPH6_LINES[0])


def test_only_the_reading_makes_two_sides_and_not_a_word_in_the_file(tmp_path):
    text = "source,target,bipartite\na,b,left\nb,a,right\n"
    plain = verifier.halfgraph([[0, 1], [1, 0]], distinct=True)
    assert verifier.halfgraph(read(tmp_path, text), distinct=True).value == plain.value
    sides = read(tmp_path, text + "a,a,left\nb,b,left\n", bipartite=True)
    for data in (sides, sides.dual(), sides.complement()):
        with pytest.raises(verifier.InputError, match="two different sides"):
            verifier.halfgraph(data, distinct=True)
