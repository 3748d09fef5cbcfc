"""Pictures and reports show the witness, and names stay text in them."""

import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd
import pytest

import oracle
import verifier

POINTS = ["<script>&amp;", '\\input{x} "$%#', "=1+1\x1b[2J\n_^~"]
CONCEPTS = ["</svg><b>", "\\N]];", "größe 犬", "--> 'a'"]
MATRIX = [[0, 1, 1], [1, 0, 0], [1, 1, 0], [0, 0, 1]]
FRAME = pd.DataFrame(MATRIX, index=CONCEPTS, columns=POINTS)
SHOWN = {name.replace("\x1b", "\\x1b").replace("\n", "\\n") for name in POINTS + CONCEPTS}


@pytest.fixture(scope="module")
def report():
    return verifier.report(FRAME, epsilon="1/2")


@pytest.fixture(params=["ldim", "dual_ldim", "vc", "halfgraph_chain", "good", "excellent"])
def result(request, report):
    return report.results[request.param]


def texts(svg):
    return {node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")}


def names_in(result):
    """Those that its picture must show."""
    points, concepts = (CONCEPTS, POINTS) if result.dual else (POINTS, CONCEPTS)
    witness = result.witness
    names = {
        "ldim": lambda: [points[witness["point"]]],
        "vc": lambda: concepts,
        "halfgraph": lambda: [concepts[h] for h in witness["concepts"]],
        "good": lambda: concepts,
        "excellent": lambda: points,
    }[result.question]()
    return {name.replace("\x1b", "\\x1b").replace("\n", "\\n") for name in names}


def test_svg_holds_names_as_text(result):
    assert names_in(result) <= texts(verifier.draw(FRAME, result))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_names_as_text(result):
    source = verifier.draw(FRAME, result, "dot").encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    assert names_in(result) <= texts(svg)


def test_tikz_holds_no_command_from_a_name(result):
    labels = re.findall(r"\\node\[.*?\] at \(.*?\) \{(.*)\};", verifier.draw(FRAME, result, "tex"))
    assert labels
    assert set(re.findall(r"\\([a-zA-Z]+)", "".join(labels))) <= {"char", "ss"}
    assert not set("$%#&_^~") & set("".join(labels))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_tikz_compiles(result, tmp_path):
    (tmp_path / "a.tex").write_text(verifier.draw(FRAME, result, "tex"))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    if "tikz.sty' not found" in log:
        pytest.skip("TikZ is not installed")
    assert "(1 page," in log


def test_a_deep_tree_is_cut_and_can_be_entered():
    data = verifier.generate("powerset", 8)
    result = verifier.ldim(data)
    assert "subtree 0110: 16 concepts" in texts(verifier.draw(data, result))
    leaf = result.witness
    for side in "01101001":
        leaf = leaf[side]
    assert str(leaf["concept"]) in texts(verifier.draw(data, result, subtree="0110"))


def test_draw_checks_the_certificate_first(cli, matrix_file, tmp_path):
    certificate, picture = tmp_path / "c.json", tmp_path / "p.svg"
    cli("ldim", matrix_file(MATRIX), "--certificate", certificate)
    assert cli("draw", matrix_file(MATRIX[:3], "other.txt"), certificate, "-o", picture).code == 1
    assert cli("draw", matrix_file(MATRIX), certificate, "-o", tmp_path / "p.png").code == 2
    assert not picture.exists()
    assert cli("draw", matrix_file(MATRIX), certificate, "-o", picture).code == 0
    assert "A shattered tree of depth 2 (dashed: 0, solid: 1)" in texts(picture.read_text())


def filled_cells(svg):
    """Each row of the drawn matrix, from the top."""
    rows = {}
    for cell in ElementTree.fromstring(svg).findall(".//{*}rect[@stroke]"):
        rows.setdefault(float(cell.get("y")), []).append(int(cell.get("fill") != "#FFFFFF"))
    return [rows[y] for y in sorted(rows)]


def test_without_a_certificate_the_matrix_is_drawn(cli, matrix_file, tmp_path):
    picture = tmp_path / "p.svg"
    assert cli("draw", matrix_file(MATRIX), "-o", picture, "--levels", 2).code == 2
    assert cli("draw", matrix_file(MATRIX), "-o", picture).code == 0
    assert filled_cells(picture.read_text()) == MATRIX
    assert texts(verifier.draw(FRAME)) >= SHOWN


def test_a_square_matrix_is_in_one_piece():
    karate = verifier.generate("karate")
    assert filled_cells(verifier.draw(karate)) == karate.to_array().tolist()


def test_a_large_matrix_says_that_it_is_cut():
    data = verifier.generate("random", 1000, 70)
    svg = verifier.draw(data)
    assert "the first 128 of 1,000 concepts × the first 64 of 70 points (filled: 1)" in texts(svg)
    assert filled_cells(svg) == data.to_array()[:128, :64].tolist()


def test_tikz_leaves_room_for_a_code_point():
    def drawn(name):
        return verifier.draw(pd.DataFrame([[0, 1]], index=[name], columns=["a", "b"]), to="tex")

    assert drawn("犬") == drawn("[U+72AC]")


def test_report_equals_the_definitions(report):
    dual = oracle.transpose(MATRIX)
    assert {name: result.value for name, result in report.results.items()} == {
        "ldim": oracle.ldim(MATRIX),
        "dual_ldim": oracle.ldim(dual),
        "vc": oracle.vc(MATRIX),
        "dual_vc": oracle.vc(dual),
        "halfgraph": oracle.halfgraph(MATRIX),
        "halfgraph_le": oracle.halfgraph(MATRIX, "le"),
        "halfgraph_chain": oracle.halfgraph(MATRIX, "chain"),
        "good": oracle.good(MATRIX, "1/2"),
        "excellent": oracle.excellent(MATRIX, "1/2"),
    }
    assert report.holds


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.texts.add(text)


def test_the_page_is_self_contained_and_holds_names_as_text(cli, tmp_path):
    (path := tmp_path / "<i>.json").write_text(FRAME.to_json(orient="split"))
    output = cli("report", path, "--html", tmp_path / "r.html")
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert (output.code, page.tags.count("svg")) == (0, 10)
    assert not {"script", "b", "i", "link", "img"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert page.texts >= SHOWN | {"4 concepts × 3 points (filled: 1)"}


def test_results_render_in_notebooks(report, result):
    for value in (report, result):
        page = Page(value._repr_html_())
        assert "svg" in page.tags
        assert not {"script", "b"} & set(page.tags)


def test_csv_holds_no_formula():
    assert b"\"'=1+1" in verifier.convert(FRAME, "csv")


def test_report_with_no_time_gives_true_intervals(cli, matrix_file):
    output = cli("report", matrix_file(MATRIX), "--time-limit", 0, "--json")
    assert output.code == 3
    assert output.json["ldim"]["lower"] <= 2 <= output.json["ldim"]["upper"]
