"""Bare text is read in the one way that fits it, or reading stops and says why."""

import io
import random
import re
import sys

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.sparse

import verifier
from formats.test_table_reader import read, saved, workbook
from verifier.formats import bulk
from verifier.formats.writers import WRITERS
from verifier.model.concept_class import from_dense, origin_of

PATH = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
ARCS = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
ONE_EDGE = [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
TABLE = [[1, 0, 1], [0, 1, 1]]
SETS = [[1, 1, 1, 0], [0, 0, 1, 0], [0, 1, 1, 1]]


def graphml(body, default="undirected", keys=""):
    nodes = '<node id="a"/><node id="b"/><node id="c"/>' if "<node" not in body else ""
    return f'<graphml>{keys}<graph edgedefault="{default}">{nodes}{body}</graph></graphml>'


AB, BC = '<edge source="a" target="b"/>', '<edge source="b" target="c"/>'
WEIGHT_KEY = '<key id="w" for="edge" attr.name="weight"><default>0</default></key>'
GML = "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ] {} ]"
READ = {
    # Edge tables
    '"","V1","V2"\n"1",4,5\n"2",5,6': PATH,
    '"V1" "V2"\n"3" 4 5\n"8" 5 6': PATH,
    '"from" "to"\n"3" "a" "b"\n"8" "b" "c"': PATH,
    '"V1","V2"\n"a","b"\n"b","c"': PATH,
    "     [,1] [,2]\n[1,] 4 5\n[2,] 5 6": PATH,
    ",0,1\n0,4,5\n1,5,6": PATH,
    "edge_id,node1,node2\ne1,a,b\ne2,b,c": PATH,
    "weight,Source,kind,Target\n3,a,x,b\n4,b,y,c": PATH,
    "source target\n4 5 0.5\n5 6 2": PATH,
    "| from | to |\n|---|---|\n| a | b |\n| b | c |": PATH,
    'source,target\n"#a",b\nb,"#c"': PATH,
    "source,target\nb,cafe\u0301\ncaf\u00e9,c": PATH,
    "% sym positive\n% 2 3 3\n1 2 1 1400000000\n2 3\t7 1400000001": PATH,
    "% asym unweighted\n1 2\n2 3": ARCS,
    "% sym unweighted\n% 1 3 3\n2 1": ONE_EDGE,
    "% bip unweighted\n% 2 2 3\n2 3\n2 2": [[0, 0, 0], [0, 1, 1]],
    "% bip unweighted\n1 1\n2 2\n1 3\n2 3": TABLE,
    # Adjacency lists and other graphs
    "a: b\nb: a, c\nc: b": PATH,
    "Graph 1, order 3.\n  0 : 1;\n  1 : 0 2;\n  2 : 1;": PATH,
    "# adjacency list\n1 2\n2 3\n3": PATH,
    "*Vertices 3\n*Edges\n1 2\n2 3 0.5 c Blue": PATH,
    '*Network n\n*Vertices 3\n1 "a b"\n*Arcslist\n1 2\n2 3': ARCS,
    "*Vertices 3\n*Matrix\n0 1 0\n0 0 2\n0 0 0": ARCS,
    "*Vertices 5 2\n*Edges\n1 3\n1 5\n4 2\n2 5": TABLE,
    "&BP?": ARCS,
    ":@^": [[1]],
    GML.format("edge [ source 2 target 3 ] edge [ source 2 target 1 ]"): PATH,
    graphml(AB + BC, keys='<key id="k" for="node" attr.name="x" attr.type="String"/>'): PATH,
    graphml(f'<node id="a"><graph><node id="b"/><node id="c"/>{BC}</graph></node>{AB}'): PATH,
    graphml((AB + BC).replace("/>", ' directed="1"/>')): ARCS,
    graphml(AB + BC.replace("/>", ' directed="0"/>'), "directed"): [*ARCS[:2], [0, 1, 0]],
    graphml((AB + BC).replace("/>", ' isDirect="true"/>')): ARCS,
    # Tables
    "2 3\n1 0 1\n0 1 1": TABLE,
    "(0 0) | 1 | 0 | 1\n(0 1) | 0 | 1 | 1": TABLE,
    "My zoo\nash,x,,x\nelm,,x,x": TABLE,
    "+-+\n-++": TABLE,
    "u +-+\nv -++": TABLE,
    "X.X\n.XX": TABLE,
    "{1, 0, 1},\n{0, 1, 1}": TABLE,
    "Matrix(GF(2), 2, 3,\n[1, 0, 1, 0, 1, 1]);": TABLE,
    "matrix(2, [1, 0, 1, 0, 1, 1])": TABLE,
    "# Title\n\n| | a | b | c |\n|-|-|-|-|\n| u | 1 | 0 | 1 |\n| v | 0 | 1 | 1 |": TABLE,
    "| 0 | 1 |\n|--:|--:|\n| 1 | 1 |": [[1, 1]],
    "7,0,4\n1,0,1\n0,1,1": TABLE,
    "My small class\n1 2 3\n1 0 1\n0 1 1": TABLE,
    "Votes by year\n2001 2005 2009\n1 0 1\n0 1 1": TABLE,
    "0000 1 0 1\n0001 0 1 1": TABLE,
    "00,01\n1,0\n1,1": [[1, 0], [1, 1]],
    ",00,01\n00,1,0\n01,1,1": [[1, 0], [1, 1]],
    "01,00,01\n00,01,01": TABLE,
    "010 011\n011 111": PATH,
    "head,tail,fur\n1,0,1\n0,1,1": TABLE,
    "u: 1 0 1\nv: 0 1 1": TABLE,
    "%MatrixMarket matrix coordinate unsigned-integer general\n1 2 1\n1 2 1": [[0, 1]],
    # Sets
    "rye bread,green tea,jam\njam\ngreen tea,jam,oil": SETS,
    'rye bread,"tea, green",jam\njam,,\n"tea, green",jam,oil': SETS,
    "{a, b, c},\n{c},\n{b, c, d}": SETS,
    "{'a', 'b'}\nset()": [[1, 1], [0, 0]],
    "s: a b c\nt: c\nu: b c d": SETS,
    "s: a;b;c\nt: c\nu: b;c;d": SETS,
    '{"s": [1, 2, 3], "t": [3], "u": [2, 3, 4]}': SETS,
    r"$F = \{\{1, 2\}, \emptyset\}$": [[1, 1], [0, 0]],
    "c a comment\np hs 4 3\n1 2 3\n3\n2 3 4": SETS,
}
REFUSED = {
    # Several readings
    "0,4,5\n1,4,6\n2,5,5": "pass --columns",
    "p,q,r\n3,5,5\n3,2,7": "pass --columns",
    "name,p,q\nu,3,1\nv,2,5": "pass --columns",
    "4 3\n1 2\n2 3\n3 4": "numbers of vertices and edges",
    "5 6\n2 3 4\n1 3\n1 2 5\n1 5\n3 4": "--format metis",
    "3 5\n1 2 3\n4\n2 4 5": "--format hmetis",
    "1 2 3 4\n2 3 4\n3\n4": "--format adjlist",
    "0: 1\n1: 2\n2: 0 1": "--directed",
    "1: 2 3\n2: 3": "'3' has no line of its own",
    "T1 a b\nT2 b c d\nT3 a": "may number the lines",
    "Item1,Item2,Item3\nmilk\ntea,jam,milk,oil\njam": "title or a header",
    "2000,2001\n0,0\n1,1\n1,0": "--format matrix for 3 concepts.*--format edges for 4",
    "{0, 1}\n{1, 0}": "may be rows; pass --format matrix for 2 concepts",
    "a b c\n0 1 0 1\n1 0 0 1": "--names for 2 concepts on 3 points.*--no-names for 2 concepts on 4",
    "000 0110\n001 1011": "may be edges, or named rows of bits; pass --names for 2 concepts on 4",
    "1 likes 2\n2 likes 3": "pass --columns",
    ",,p,q\n0,0,1,1\n0,1,0,1\n1,0,0,0": "may be an index",
    ",p,q\n0,1,1\n1,0,1\n0,0,0": "may be an index",
    ",u,u\n,0,1\na,1,1\nb,0,1": "second header",
    "1 2 3 0\n2 4 0\n5 6 0": "0 may just end each line",
    "1 2 3 -1\n2 4 -1\n5 6 -1": "-1 may just end each line",
    "1. tea, jam, oil\n2. oil, jam\n3. tea": "may be numbered",
    "• tea, jam, oil\n• jam": "neither a bit nor a name",
    "a b c # first\nb # second": "'#' is neither",
    "Ann-Bob\nBob-Cy\nCy-Dee": "may be an edge",
    "abc\nbd\nacd": "each character may be an item",
    "123\n24\n1456": "each character may be an item",
    "1 2 4\n2 3 5\n3 4 6\n4 5 7\n5 6 1\n6 7 2\n7 1 3": "; pass --format sets for 7 [^-]*$",
    "1: 1 2\n2: 2 3\n3: 3 1": "numbered sets; pass --bipartite for 3 concepts on 3 points",
    "X = {1, 2, 3}\nA = {1}\nB = {2, 3}": "'X' may be a set, or the list of all points",
    "4,3\n1,2,3\n2,4\n1,3,4": "line 1: this line may be a set, or give sizes",
    "0110: 12\n1011: 3": "may be rows of bits",
    "hypothesis,point\n1,2\n2,3\n1,3": "two sides.*--bipartite for 2 concepts on 2 points",
    "01\n10\n\n11\n00": "line 4: a second square matrix",
    "Graph([(0, 1), (1, 2), (2, 3)])": "; pass --format edges for 4 [^-]*$",
    # What the file says of itself is not so
    "3 3\n1 0 1\n0 1 1": "line 1: .* does not give the size of the rest, 2 × 3",
    "% sym unweighted\n% 3 3 3\n1 2": "says 3 edges, but 1 follow",
    '{"nodes": [{"id": "a"}], "links": [{"source": 0, "target": 0}]}': "not among its nodes",
    '{"nodes": [], "edges": [], "incidences": [1]}': "'incidences' are not read",
    graphml(AB.replace('"b"', '"z"')): "'z', which is not among its nodes",
    # What would be dropped may be data
    "*1* 0 1\n*0* 1 1": "may be a name, or a marked bit",
    "a: #b\n#b: a c\nc: #b": "line 2: this may be a comment",
    "source,target\n#a,b\nb,c": "line 2: this may be a comment or an edge",
    "name,a,b\nu,0,1\n% of land,1,1": "line 3: this may be a comment or a row",
    "a b c\n#d a\nb": "line 2: this may be a comment or a set",
    "a,b,c\n,,\nb,c,d,e": "line 2: a blank line",
    "ok,a,b\nTrue,0,1\nFalse,1,1\nTrue,1,1": "found 'True'",
    "u,1,0,2\nv,0,0,1\nw,0,1,0": "line 1, column 4",
    "1 2\n2 3\n3 4\n4 1\nTotal 4": "line 5: 'Total' is no number",
    "id,from,to\n1,4,5\n2,5,6\nTotal,9,11": "line 4, column 1",
    "1,2\n2,NA\n3,4\n4,1": "line 2: 'NA' is no number",
    "1,2.0\n2,3.0": "'2.0' may or may not be",
    "np.array([[1, 0, 1], [0, 1, 1]]).T": "rearranges",
    "Matrix(GF(2), 2, 2, [1, 0, 1])": "do not fit its 3 cells",
    ",p,q,r\na,1,0,1\nb,1,1,0\nc,1,1,1\nTotal,3,2,2": "line 5, column 2.*gives totals$",
    "1 0 1 1 0\n1 1 0 0 1\n1 1 1 0 1\n0 1 1 1 0\n3 3 3 2 2": "line 5, column 1.*gives totals$",
    # Classes of another kind
    "0 1 2\n2 1 0\n1 1 2": "multiclass",
    "a,b,c,d\n1,2,3,1\n2,2,1,3": "line 2, column 2.*may be multiclass; pass --labels for 2",
    "a,b,c,d\n1,2,0,1\n2,2,1,3": "line 2, column 2.*multiclass.*--nonzero for 2 concepts",
    "lo,hi,mid\nhi,hi,lo\nmid,lo,lo": "multiclass",
    "0 1 *\n* 1 0\n1 1 0": "line 1, column 3.*partial",
    "a,b\n0,*\n*,1": "line 2, column 2.*partial",
    "01*\n*10": "partial",
    # No reading
    "digraph {\n a -> b;\n}": "DOT",
    "1 Ann\n2 Bob\n#\n1 2": "TGF",
    "# name: A\n# type: sparse matrix\n2 1 1\n1 3 1": "Octave",
    "# name: A\n# type: matrix\n 0 1 1\n\n# name: B\n# type: matrix\n 1 1 0": "Octave",
    "{1: [2], 2: [1]}": "may be a graph",
    "# a\nb\nc\n# b\nc": "LGL",
    "  (2,1)  1\n  (1,2)  1": "printed sparse matrix",
    "  (np.int32(0), np.int32(1))\t1\n  (np.int32(1), np.int32(0))\t1": "printed sparse matrix",
    "  (0, 1)\tTrue\n  (1, 0)\tTrue": "printed sparse matrix",
    "1 -> 2\n2 -> 3": "'->' is neither",
    "{1 <-> 2, 2 <-> 3}": "'1 <-> 2' is neither",
    "site 1 site 2 {}\nsite 2 site 3 {}": "'site' comes twice",
    "0.5 0.25\n0.1 0.9": "found '0.5'",
    "1 2 1 1400\n2 3 1 1500": "--columns",
    "*Vertices 2\n*Edges\n1 3": "line 3: vertex 3 is outside",
    "p hs 4 3\n1 2": "calls for 3 lines",
}
ZERO_WEIGHTS = [
    "a b 2\nb c 0",
    "a b {'weight': 2}\nb c {'weight': np.float64(0.0)}",
    "source,target,linked\n1,2,True\n2,3,False",
    "source,target,kind,weight\n1,2,x,-1\n2,3,y,0",
    "*Vertices 3\n*Edges\n1 2 2\n2 3 0",
    GML.format("edge [ source 2 target 3 weight 0.0 ]"),
    graphml(AB.replace("/>", '><data key="w">2</data></edge>') + BC, keys=WEIGHT_KEY),
]


@pytest.mark.parametrize("text", READ)
def test_one_reading_is_read(tmp_path, text):
    assert read(tmp_path, text).to_array().tolist() == READ[text]


@pytest.mark.parametrize("text", REFUSED)
def test_anything_else_is_refused_with_its_cause(tmp_path, text):
    with pytest.raises(verifier.InputError, match=REFUSED[text]):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "flags", "matrix"),
    [
        ("0,4,5\n1,5,6", {"columns": (2, 3)}, PATH),
        ("t,p,q\n0,a,b\n9,b,c", {"columns": "p,q"}, PATH),
        (
            "p,q\nb,a\nc,b",
            {"columns": ["q", "p"], "directed": True},
            [[0, 0, 1], [1, 0, 0], [0] * 3],
        ),
        ("3 2\n2\n1 3\n2", {"format": "metis"}, PATH),
        ("3 4\n1 2 3\n3\n2 3 4", {"format": "hmetis"}, SETS),
        ("p hs 4 3\n1 2 3\n3\n2 3 4", {"format": "sets"}, SETS),
        ("1 2\n2 3\n3", {"format": "adjlist"}, PATH),
        ("% asym unweighted\n1 2\n2 3", {"format": "edges"}, PATH),
        ("a b c\n0 1 0 1\n1 0 1 1", {"names": True}, TABLE),
        ("00 101\n01 011", {"names": True}, TABLE),
        ("site,p,q,r\nu,113,0,-2\nv,0,0.5,7", {"nonzero": True}, TABLE),
        ("[[3, 0, 10], [0, 2, 2]]", {"nonzero": True}, TABLE),
        ('{"matrix": [[3, 0, 10], [0, 2, 2]]}', {"nonzero": True}, TABLE),
        (
            "%%MatrixMarket matrix coordinate real general\n1 2 1\n1 2 -.5",
            {"nonzero": True},
            [[0, 1]],
        ),
    ],
)
def test_flags_decide(tmp_path, text, flags, matrix):
    assert read(tmp_path, text, **flags).to_array().tolist() == matrix


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("p,q\na,b", {"columns": "p,r"}, "--columns takes"),
        ("a b", {"columns": "1"}, "two columns"),
        ("p edge 2 1\ne 1 2", {"nonzero": True}, "--nonzero does not apply"),
        ("a b c\nb\nc d e", {"closed": True}, "--closed does not apply"),
        ("0,1,2,3\n5,0,0,2\n0,0,7,1", {"nonzero": True}, "--header for 2 .*--no-header for 3 "),
        ("1 2 5\n1 3 0", {"nonzero": True}, "--format matrix for 2 .*--format edges for 3 "),
    ],
)
def test_flags_that_do_not_decide(tmp_path, text, flags, cause):
    with pytest.raises(verifier.InputError, match=cause):
        read(tmp_path, text, **flags)


@pytest.mark.parametrize("text", ZERO_WEIGHTS)
def test_a_zero_weight_takes_the_flag_nonzero(tmp_path, text):
    with pytest.raises(verifier.InputError, match="--nonzero"):
        read(tmp_path, text)
    assert read(tmp_path, text, nonzero=True).to_array().tolist() == ONE_EDGE


def test_nonzero_for_objects():
    counts = [[3, 0, -1], [0, 0.5, 1]]
    for data in (counts, scipy.sparse.csr_array(counts), pd.DataFrame(counts)):
        assert verifier.read(data, nonzero=True).to_array().tolist() == TABLE
    graph = nx.Graph([(1, 2, {"weight": 2}), (2, 3, {"weight": 0})])
    assert verifier.read(graph, nonzero=True).to_array().tolist() == ONE_EDGE
    with pytest.raises(verifier.InputError, match="partial"):
        verifier.read([[1, float("nan")]], nonzero=True)


def test_the_new_flags_on_the_command_line(cli, monkeypatch):
    text = b"n,p,q,weight\n1,a,b,2\n2,b,c,0\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
    output = cli("convert", "-", "--to", "matrix", "--columns", "p,q", "--nonzero")
    assert output.out == "0 1 0\n1 0 0\n0 0 0\n"


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("# one\n1 2\n# two\n2 3", "edge list (ignoring 2 comment lines)"),
        ("A small graph\n,from,to\n0,a,b", "edge list with title and header and index column"),
        ("% sym positive\n1 2 1 1400", "KONECT edge list (ignoring 'weight', 'time')"),
        ("A = \n[0 1; 1 1]", "pasted matrix (ignoring 1 line above it)"),
    ],
)
def test_what_is_dropped_is_named(tmp_path, text, description):
    assert read(tmp_path, text).description == description


def test_sheets(tmp_path):
    edges = workbook([["id", "source", "target"], [7, "a", "b"], [8, "b", "c"]])
    assert read(tmp_path, edges).to_array().tolist() == PATH
    book = openpyxl.Workbook()
    book.active.append([1, 0, "=A1*B1"])
    with pytest.raises(verifier.InputError, match="column 3: this formula has no stored value"):
        read(tmp_path, saved(book.save))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "€", "größe", "a\x1bb"])
def test_tiny_files_in_each_encoding(tmp_path, encoding, name):
    assert read(tmp_path, f"{name}\n1".encode(encoding)).point_names == [name]


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", " in UTF-16"), ("cp1252", " in Windows-1252")],
)
def test_any_encoding_but_utf_8_is_named(tmp_path, encoding, said):
    assert read(tmp_path, "é\n1".encode(encoding)).description == "0/1 matrix with header" + said


def test_a_stray_byte_does_not_undo_the_mark_of_utf_8(tmp_path):
    with pytest.raises(verifier.InputError, match="mark of UTF-8"):
        read(tmp_path, "a b\nb a\n".encode("utf-8-sig") + b"# \xe9")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["1", "+", "é\n1", "a猫\n1"])
def test_tiny_files_in_utf_16_without_its_mark(tmp_path, encoding, text):
    assert read(tmp_path, text.encode(encoding)).to_array().tolist() == [[1]]


def test_sparse6_and_graph6_agree_with_networkx(tmp_path):
    chance = random.Random(0)
    for order in [*range(2, 20), 31, 32, 33, 64, 70]:
        for _ in range(5):
            graph = nx.gnp_random_graph(order, chance.random() ** 2, seed=chance.getrandbits(32))
            plain = nx.to_graph6_bytes(graph), nx.to_numpy_array(graph)
            graph.add_edge(*[chance.randrange(order)] * 2)
            for line, matrix in (plain, (nx.to_sparse6_bytes(graph), nx.to_numpy_array(graph))):
                assert np.array_equal(read(tmp_path, line).to_array(), matrix)


def test_each_graph_of_a_stream_knows_its_line(tmp_path):
    (tmp_path / "graphs").write_text(">>graph6<<A_\n\n&BP?\n")
    origins = [origin_of(graph) for graph in verifier.read_each(tmp_path / "graphs")]
    assert origins == [{"line": 1, "graph6": "A_"}, {"line": 3, "graph6": "&BP?"}]


def outcome(tmp_path, text, **flags):
    try:
        data = read(tmp_path, text, **flags)
    except verifier.InputError as error:
        return str(error)
    return data.to_array().tolist(), data.concept_names, data.point_names, data.description


def test_bulk_parsing_changes_no_result(tmp_path, monkeypatch):
    monkeypatch.setattr("verifier.formats.source._BLOCK_CHARACTERS", 20)
    chance, texts = random.Random(0), []
    for _ in range(300):
        cells = chance.choice([["0", "1"], ["0.0", "1.0"], ["0", "1", "2", "7", "30", "9" * 12]])
        width, between = chance.randint(2, 4), chance.choice([" ", ",", "\t", ", ", ""])
        rows = [chance.choices(cells, k=width) for _ in range(chance.randint(2, 12))]
        if chance.random() < 0.5:
            slip = chance.choice(["07", "+1", "-1", "1e1", "", "1 1", "2", "1.5", "\n"])
            chance.choice(rows)[chance.randrange(width)] = slip
        texts.append(("\n".join(map(between.join, rows)), {"bipartite": chance.random() < 0.3}))
    in_bulk = [outcome(tmp_path, text, **flags) for text, flags in texts]
    monkeypatch.setattr(bulk, "bits", lambda *_: None)
    monkeypatch.setattr(bulk, "records", lambda *_: None)
    assert in_bulk == [outcome(tmp_path, text, **flags) for text, flags in texts]


@pytest.mark.parametrize(
    "text",
    ["1 2\n" * 10**5, "0 1 1\n" * 10**5, graphml(AB * 10**4)],
    ids=["edges", "table", "graphml"],
)
def test_reading_stops_at_the_time_limit(tmp_path, text):
    with pytest.raises(TimeoutError):
        read(tmp_path, text, time_limit=0)


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("name", ["\ud800", "\x1b[2J", "\x9b2J", "\x7f"])
def test_no_name_reaches_the_output_raw(format, name):
    data = from_dense([[0, 1], [1, 0]], concept_names=[name, "b"], point_names=[name, "b"])
    try:
        content = verifier.convert(data, format)
    except verifier.InputError as error:
        assert str(error).isprintable()
        assert "json can" in str(error)
    else:
        assert format == "npy" or re.sub("[\n\t]", "", content.decode()).isprintable()


@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_tables_spell_escapes_out_and_quote_line_breaks(format):
    data = from_dense([[0], [1], [1]], concept_names=["\x1b[2J\ud800", "a\nb", "a\rb"])
    content = verifier.convert(data, format).decode()
    assert all(cell in content for cell in (r'"\x1b[2J\ud800"', '"a\nb"', '"a\rb"'))
