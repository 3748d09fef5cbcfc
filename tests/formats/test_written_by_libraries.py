"""What networkx, pandas, NumPy and SciPy write is read rightly or refused, and never misread."""

import io
import json
import random
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

import verifier

ROUNDS = 40
WORDS = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine", "rowan"]
NAMINGS = {
    "from 0": lambda i: i,
    "from 1": lambda i: i + 1,
    "ids": lambda i: 100 + 37 * i % 101,
    "numbered": lambda i: f"v{i}",
    "letters": lambda i: "abcdefghijk"[i],
    "words": WORDS.__getitem__,
    "phrases": lambda i: f"site {i}",
    "tags": lambda i: "#" * (i % 3 == 0) + WORDS[i],
}
PLAIN_NAMINGS = ["from 0", "from 1", "ids", "numbered", "letters", "words"]


def saved(write, **settings):
    def content(value):
        stream = io.BytesIO()
        write(stream, value, **settings)
        return stream.getvalue()

    return content


def by_networkx(write, **settings):
    return saved(lambda stream, graph: write(graph, stream, **settings))


def frame_of_edges(graph):
    return nx.to_pandas_edgelist(graph)


def pairs(graph, columns=None):
    return pd.DataFrame(list(graph.edges()), columns=columns)


TABLE_WRITERS = {
    "to_csv": pd.DataFrame.to_csv,
    "to_csv, tabs": lambda frame: frame.to_csv(sep="\t"),
    "to_csv, spaces": lambda frame: frame.to_csv(sep=" "),
    "to_csv, semicolons": lambda frame: frame.astype(float).to_csv(sep=";", decimal=","),
    "to_csv, index label": lambda frame: frame.to_csv(index_label="id"),
    "to_csv, no index": lambda frame: frame.to_csv(index=False),
    "to_csv, no header": lambda frame: frame.to_csv(header=False),
    "to_csv, bare": lambda frame: frame.to_csv(header=False, index=False),
    "to_csv, booleans": lambda frame: frame.astype(bool).to_csv(),
    "to_string": pd.DataFrame.to_string,
    "to_html": pd.DataFrame.to_html,
    "to_excel": saved(lambda stream, frame: frame.to_excel(stream)),
    **{
        f"to_json, {orient}": lambda frame, orient=orient: frame.to_json(orient=orient)
        for orient in ("split", "records", "index", "columns", "values", "table")
    },
    "savetxt": saved(np.savetxt),
    "savetxt, whole": saved(np.savetxt, fmt="%d"),
    "savetxt, commas": saved(np.savetxt, delimiter=",", header="written by NumPy"),
    "savetxt, signs": lambda frame: saved(np.savetxt, fmt="%+d")(2 * frame - 1),
    "savetxt, strings": saved(np.savetxt, fmt="%d", delimiter=""),
    "save": saved(np.save),
    "savez": saved(np.savez),
    "str": lambda frame: str(frame.to_numpy()),
    "repr": lambda frame: repr(frame.to_numpy()),
    "tolist": lambda frame: str(frame.to_numpy().tolist()),
    "mmwrite": lambda frame: saved(scipy.io.mmwrite)(frame.to_numpy()),
    "mmwrite, unsigned": lambda frame: saved(scipy.io.mmwrite)(frame.to_numpy(np.uint64)),
    "mmwrite, sparse": lambda frame: saved(scipy.io.mmwrite)(scipy.sparse.coo_array(frame)),
    "save_npz": lambda frame: saved(scipy.sparse.save_npz)(scipy.sparse.csr_array(frame)),
    "savemat": lambda frame: saved(scipy.io.savemat)({"A": frame.to_numpy()}),
    "sparse str": lambda frame: str(scipy.sparse.csr_array(frame)),
}
GRAPH_WRITERS = {
    "edgelist": by_networkx(nx.write_edgelist),
    "edgelist, no data": by_networkx(nx.write_edgelist, data=False),
    "edgelist, commas": by_networkx(nx.write_edgelist, delimiter=","),
    "edgelist, tabs": by_networkx(nx.write_edgelist, delimiter="\t", data=False),
    "weighted edgelist": by_networkx(nx.write_weighted_edgelist),
    "adjlist": by_networkx(nx.write_adjlist),
    "adjlist, commas": by_networkx(nx.write_adjlist, delimiter=","),
    "adjlist, no comments": lambda graph: "\n".join(nx.generate_adjlist(graph)),
    "multiline adjlist": by_networkx(nx.write_multiline_adjlist),
    "gml": by_networkx(nx.write_gml),
    "graphml": by_networkx(nx.write_graphml_xml),
    "gexf": by_networkx(nx.write_gexf),
    "pajek": by_networkx(nx.write_pajek),
    "graph6": lambda graph: nx.to_graph6_bytes(nx.convert_node_labels_to_integers(graph)),
    "sparse6": lambda graph: nx.to_sparse6_bytes(nx.convert_node_labels_to_integers(graph)),
    "node-link": lambda graph: json.dumps(nx.node_link_data(graph, edges="edges")),
    "adjacency data": lambda graph: json.dumps(nx.adjacency_data(graph)),
    "dict of lists": lambda graph: str(nx.to_dict_of_lists(graph)),
    "edge view": lambda graph: str(graph.edges()),
    "pandas edges": lambda graph: frame_of_edges(graph).to_csv(),
    "pandas edges, no index": lambda graph: frame_of_edges(graph).to_csv(index=False),
    "pandas edges, no header": lambda graph: pairs(graph).to_csv(header=False),
    "pandas edges, printed": lambda graph: frame_of_edges(graph).to_string(),
    "pandas edges, excel": saved(lambda stream, graph: frame_of_edges(graph).to_excel(stream)),
    "pandas pairs": lambda graph: pairs(graph).to_csv(),
    "pandas pairs, any names": lambda graph: pairs(graph, ["who", "whom"]).to_csv(),
    "pandas pairs, no index": lambda graph: pairs(graph, ["who", "whom"]).to_csv(index=False),
    "pandas adjacency": lambda graph: nx.to_pandas_adjacency(graph, weight=None).to_csv(),
    "savetxt": lambda graph: saved(np.savetxt, fmt="%s")(pairs(graph).to_numpy()),
}
# Where names with spaces stand unquoted between spaces, a line is also a set of words.
UNQUOTED = ("to_string", "adjlist, no comments")


def random_frame(chance, writer):
    height, width, density = chance.randint(1, 9), chance.randint(1, 9), chance.random()
    namings = PLAIN_NAMINGS if writer in UNQUOTED else list(NAMINGS)
    rows, columns = (NAMINGS[chance.choice(["from 0", chance.choice(namings)])] for _ in "rc")
    return pd.DataFrame(
        [[int(chance.random() < density) for _ in range(width)] for _ in range(height)],
        index=list(map(rows, range(height))),
        columns=list(map(columns, range(width))),
    )


def random_graph(chance, writer):
    order = chance.randint(4, 11)
    graph = nx.gnm_random_graph(order, chance.randint(3, 2 * order), seed=chance.getrandbits(32))
    weights = chance.choice([[], [], [1], [1, 2, 3], [0.25, 1.5]])
    for edge in graph.edges() if weights else ():
        graph.edges[edge]["weight"] = chance.choice(weights)
    naming = chance.choice(PLAIN_NAMINGS if writer in UNQUOTED else list(NAMINGS))
    return nx.relabel_nodes(graph, NAMINGS[naming])


def read_or_none(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    try:
        return verifier.read(path)
    except verifier.InputError:
        return None


def is_also_another_class(frame, writer):
    """The cases that docs/formats.md lists: labels that are 0 and 1, or that make edges."""
    rows, columns = ({str(name) for name in names} for names in (frame.index, frame.columns))
    if writer == "to_csv, no index":
        return columns <= {"0", "1"} or (len(columns) == 2 and all(map(str.isdigit, columns)))
    if writer == "to_csv, no header":
        return rows <= {"0", "1"} or (frame.shape[1] == 1 and all(map(str.isdigit, rows)))
    return False


def is_the_graph(data, graph):
    if data.rows != data.points:
        return False
    matrix, names = data.to_array(), list(data.point_names or ())
    if data.rows == len(graph) and (matrix == nx.to_numpy_array(graph, weight=None)).all():
        return True
    found = {frozenset((names[u], names[v])) for u, v in np.argwhere(matrix)} if names else None
    edges = {frozenset(map(str, edge)) for edge in graph.edges()}
    return found == edges and (matrix == matrix.T).all() and set(names) <= set(map(str, graph))


# These give no class on purpose: a format that is not read, or one that may be something else.
MOSTLY_REFUSED = {
    *("to_html", "to_json, index", "to_json, columns", "to_json, table", "savemat", "sparse str"),
    *("adjlist, no comments", "multiline adjlist", "gexf", "adjacency data", "dict of lists"),
    *("edge view", "pandas edges, no header"),
}


def assert_enough_are_read(writer, outcomes):
    assert writer in MOSTLY_REFUSED or outcomes[True] > outcomes[False]


@pytest.mark.parametrize("writer", TABLE_WRITERS)
def test_tables(tmp_path, writer):
    chance, outcomes = random.Random(writer), Counter()
    for _ in range(ROUNDS):
        frame = random_frame(chance, writer)
        if not is_also_another_class(frame, writer):
            content = TABLE_WRITERS[writer](frame)
            data = read_or_none(tmp_path / "class", content)
            assert data is None or data.to_array().tolist() == frame.values.tolist(), content
            outcomes[data is not None] += 1
    assert_enough_are_read(writer, outcomes)


@pytest.mark.parametrize("writer", GRAPH_WRITERS)
def test_graphs(tmp_path, writer):
    chance, outcomes = random.Random(writer), Counter()
    for _ in range(ROUNDS):
        graph = random_graph(chance, writer)
        content = GRAPH_WRITERS[writer](graph)
        data = read_or_none(tmp_path / "graph", content)
        assert data is None or is_the_graph(data, graph), content
        outcomes[data is not None] += 1
    assert_enough_are_read(writer, outcomes)
