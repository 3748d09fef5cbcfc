"""`verifier table`: its values, its outputs, and what a limit, a fault or a kill costs."""

import csv
import io
import json
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest

import oracle
import verifier
from locations import FROZEN
from verifier.sources import expand
from verifier.synthesis.claims import exactly
from verifier.tables.inferring import with_inferences
from verifier.theorems.inequalities import narrowed

pytestmark = pytest.mark.usefixtures("one_worker")

STORED = FROZEN / "table-checkpoint-v1.jsonl"
FROZEN_TABLE = {"sources": "intervals 5..6", "of": "ldim,dual_vc,teaching,good(1/3)", "jobs": 1}
HARD = "random 300 300"  # for halfgraph
ODD_NAMES = ["=1+1", "a|b *c* <i>", r"\input{x}$%&_#^~", "\x1b[2J\nx∧é"]
OWN = """
import verifier

def multiples(n):
    print("noise")
    return verifier.define(range(n), range(1, n + 1), lambda d, x: x % d == 0 // (n - 3))

def endless():
    while True:
        pass

def nothing():
    pass
"""


@pytest.fixture
def table(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(OWN)
    return lambda *arguments: cli("table", *arguments, "--jobs", 1)


def lines(output):
    return [json.loads(line) for line in output.out.splitlines()]


def values(result):
    return [[each.value for each in row.values.values()] for row in result.rows]


def test_json_has_a_line_for_each_class_with_the_results_of_the_questions(table, matrix_file):
    file = matrix_file([[0, 1], [1, 1], [1, 1]])
    output = table("thresholds 6..8", file, "--of", "ldim,halfgraph_le,dual_vc", "--json")
    found = [
        (
            row["source"],
            row["concepts"],
            row["points"],
            [v["value"] for v in row["values"].values()],
        )
        for row in lines(output)
    ]
    thresholds = [
        (f"thresholds {n}", n + 1, n, [(n + 1).bit_length() - 1, n, 1]) for n in (6, 7, 8)
    ]
    assert (output.code, found) == (0, [*thresholds, (str(file), 2, 2, [1, 2, 1])])
    alone, cell = verifier.ldim(file).to_json(), lines(output)[-1]["values"]["ldim"]
    assert cell | {"seconds": 0} == alone | {"seconds": 0}


def test_only_unchecked_bounds_are_marked(table):
    plain, proved = (table("intervals 8", "--of", "ldim,vc", *f).out for f in (["--no-prove"], []))
    assert plain.splitlines()[1].split() == ["intervals", "8", "37", "8", "4*", "2*"]
    assert "not checked" in plain
    assert "*" not in proved and "not checked" not in proved
    (row,) = csv.DictReader(io.StringIO(table("intervals 8", "--of", "ldim,vc", "--to", "csv").out))
    assert (row["vc"], row["vc_assurance"], row["ldim_assurance"]) == ("2", "checked", "checked")


def test_ranges_are_lazy_and_pass_over_sizes_that_do_not_exist():
    assert [m.name for m in expand("paley 5..12")] == [f"paley {q}" for q in (5, 7, 9, 11)]
    assert [m.error is None for m in expand(["paley 14..15", "powerset 99"])] == [False, False]
    first = next(expand("small-sets 3..99999 1..99999"))
    assert (first.name, first.parameter, first.series) == ("small-sets 3 1", 3, "small-sets N 1")


def test_each_graph_is_named_and_a_summary_counts_them(table, cli):
    graphs = [graph for graph in nx.graph_atlas_g() if len(graph) == 5]
    codes = [nx.to_graph6_bytes(graph, header=False).decode().strip() for graph in graphs]
    Path("five.g6").write_text("\n".join(codes))
    closed = [verifier.read(graph, closed=True) for graph in graphs]
    expected = [(verifier.ldim(each).value, verifier.vc(each).value) for each in closed]
    arguments = ("five.g6", "--of", "ldim,vc", "--closed", "--json")

    def pair(row):
        return row["values"]["ldim"]["value"], row["values"]["vc"]["value"]

    rows = lines(cli("table", *arguments, "--jobs", 2))
    assert [(r["line"], r["graph6"], r["source"]) for r in rows] == [
        (line, code, code) for line, code in enumerate(codes, 1)
    ]
    assert list(map(pair, rows)) == expected
    summary = lines(table(*arguments, "--summary"))
    assert {pair(each): each["count"] for each in summary} == Counter(expected)
    assert all(expected[codes.index(each["example"])] == pair(each) for each in summary)


def test_a_bundle_covers_the_table_and_its_matrices_can_be_read(table, cli):
    assert table("boxes 2..4 2", "--of", "ldim,vc", "--certificates", "e").code == 0
    verdict = cli("check", "e", "--json").json
    assert (verdict["accepted"], len(verdict["claims"])) == (True, 6)
    kept = sorted(verifier.read(file).to_array().tolist() for file in Path("e").glob("*.rows"))
    assert kept == sorted(verifier.generate("boxes", n, 2).to_array().tolist() for n in (2, 3, 4))
    Path("cut.rows").write_text("3 2\n0 1\n")
    assert "numbers of rows and points" in cli("ldim", "cut.rows").err


def test_a_rule_that_raises_costs_its_row(table, cli):
    output = table("own.py:multiples 2..4", "--json")
    assert [row["values"].get("ldim", {}).get("value") for row in lines(output)] == [1, None, 2]
    cause = "own.py, line 6: the rule raised ZeroDivisionError for the parameter 1 and the point 0"
    assert output.code == 2 and f"own.py:multiples 3: {cause}" in output.err
    assert cli("generate", "own.py:multiples", 2).out == "1 1\n1 0\n"


def test_a_suite_runs_no_code(tmp_path, cli):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ndef f(): pass")
    suite = tmp_path / "suite.toml"
    suite.write_text(f'[[problem]]\nquestion = "ldim"\nfamily = "{tmp_path}/own.py:f"\n')
    with pytest.raises(verifier.InputError, match="is unknown; choose from singletons"):
        verifier.bench(suite, ["search"], tmp_path / "out")
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_rule_that_never_ends_costs_its_row(table):
    command = ["table", "own.py:endless", "warmuth", "--cell-limit", "0.3", "--json"]
    run = subprocess.run(
        [sys.executable, "-m", "verifier", *command], capture_output=True, text=True
    )
    first, second = map(json.loads, run.stdout.splitlines())
    assert "ran past the limit" in first["error"] and second["values"]["ldim"]["value"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("limit", [("--cell-limit", 0.5), ("--time-limit", 3)], ids=str)
def test_a_hard_cell_costs_only_itself(table, limit):
    output = table(HARD, "thresholds 3", "--of", "halfgraph", *limit)
    _, hard, easy, *legend = output.out.splitlines()
    lower, upper = map(int, hard.split()[-1].rstrip("*").split(".."))
    assert (output.code, easy.split()[-1]) == (3, "3") and lower < upper
    assert "a limit was reached" in legend[-1]


def test_with_no_time_the_table_says_that_it_is_cut_short(table):
    output = table("thresholds 2..9", "--time-limit", 0)
    assert output.code == 3 and "rows may be missing" in output.out


def test_a_killed_table_resumes(tmp_path):
    checkpoint, sources = tmp_path / "cells.jsonl", ["thresholds 2..4", HARD, "thresholds 5"]
    flags = ["--of", "halfgraph", "--checkpoint", checkpoint, "--jobs", "1"]
    with subprocess.Popen([sys.executable, "-m", "verifier", "table", *sources, *flags]) as run:
        while run.poll() is None and not (
            checkpoint.exists() and checkpoint.read_text().count("\n") == 3
        ):
            time.sleep(0.02)
        run.kill()
    with checkpoint.open("a") as stream:
        stream.write('{"format": "verifier-table-ch')
    for limit, resumed in ((0.2, 3), (0.2, 5), (0.3, 4)):
        result = verifier.table(
            sources, "halfgraph", checkpoint=checkpoint, cell_limit=limit, jobs=1
        )
        assert (values(result), result.resumed) == ([[2], [3], [4], [None], [5]], resumed)


def test_the_frozen_checkpoint_is_checked_again(tmp_path):
    result = verifier.table(**FROZEN_TABLE, checkpoint=shutil.copy(STORED, tmp_path))
    assert (result.resumed, values(result)) == (8, values(verifier.table(**FROZEN_TABLE)))
    assert result.render().splitlines()[1].split()[-4:] == ["3", "2", "5*", "1*"]  # no evidence
    proved = verifier.table(**FROZEN_TABLE, checkpoint=tmp_path / STORED.name, prove=True)
    assert proved.resumed == 2 and "*" not in proved.render()


@pytest.mark.parametrize(
    "forge",
    [
        lambda cell: cell.update(lower=cell["lower"] + 1, upper=cell["upper"] + 1),
        lambda cell: cell.update(witness={"points": [99]}),
        lambda cell: cell.update(certificate={"format": "verifier-certificate"}),
    ],
)
def test_a_forged_cell_is_computed_afresh(tmp_path, forge):
    records = list(map(json.loads, STORED.read_text().splitlines()))
    for record in records:
        for cell in record["cells"].values():
            forge(cell)
    (path := tmp_path / "forged").write_text("".join(json.dumps(r) + "\n" for r in records))
    result = verifier.table("intervals 5..6", "ldim,dual_vc,teaching", checkpoint=path, jobs=1)
    assert (result.resumed, values(result)) == (0, [[3, 2, 5], [4, 2, 6]])


@pytest.fixture(scope="module")
def odd(one_worker):
    classes = dict.fromkeys(ODD_NAMES, verifier.generate("intervals", 8)) | {"bad": [[2]]}
    return verifier.table(classes, ["ldim", "dual_vc"], jobs=1, prove=False)


def test_names_stay_text(odd):
    for to in ("text", "csv", "markdown", "latex"):
        assert odd.render(to).replace("\n", "").isprintable()
    assert odd.render("csv").splitlines()[1].startswith("'=1+1,")
    assert r"| a\|b \*c\* \<i\> | 37 | 8 | 4\* | 2\* |" in odd.render("markdown")
    assert "<i>" not in odd._repr_html_() and "<td>2*</td>" in odd._repr_html_()
    assert r"\input{x}" not in odd.render("latex")


def test_a_frame(odd):
    frame = odd.to_frame()
    assert frame["source"].tolist() == [*ODD_NAMES, "bad"]
    assert frame["ldim"].isna().tolist() == [False] * 4 + [True] and frame["ldim"].sum() == 16
    assert frame["dual_vc_assurance"][0] == "unchecked"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("main", ["table", "paper"])
def test_latex_compiles_alone_and_in_a_paper(odd, tmp_path, main):
    (tmp_path / "table.tex").write_text(odd.render("latex"))
    paper = r"\documentclass{article}\begin{document}\input{table}\typeout{WENT ON}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", main]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, "WENT ON" in run.stdout) == (0, main == "paper"), run.stdout


def test_a_plot_has_a_curve_for_each_family_and_quantity(table):
    flags = ("--of", "ldim,vc", "--plot", "p.svg", "--no-prove")
    assert table("intervals 3..8", "powerset 1..3", *flags).code == 0
    picture = Path("p.svg").read_text()
    assert all(text in picture for text in ("ldim: intervals N", "vc: powerset N", "not checked"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["warmuth", "missing.csv"], "neither a file nor a family"),
        (["boxes 2..4"], "expected: boxes N D"),
        (["boxes 4..2 2"], "a range must rise"),
        (["warmuth", "--of", "ldim,size"], "'size' is unknown"),
        (["warmuth", "--of", "good"], "needs --epsilon"),
        (["own.py:absent"], "has no function 'absent'"),
        (["other.py:f"], "no such file"),
        (["own.py:nothing"], "returned nothing"),
        (["warmuth", "--plot", "p.svg"], "needs a family with a range"),
        (["own.py:multiples 2", "--checkpoint", "own.py"], "it is the input file"),
        (["warmuth", "--checkpoint", "own.py"], "not a verifier-table-checkpoint record"),
        (["warmuth", "--certificates", "e", "--no-prove"], "--no-prove"),
        (["warmuth", "--cell-limit", -1], "0 seconds or more"),
        (["warmuth", "--json", "--to", "csv"], "does not apply"),
        (["warmuth", "--directed"], "--directed does not apply"),
    ],
    ids=str,
)
def test_bad_input_gets_one_line(table, arguments, cause):
    output = table(*arguments)
    assert (output.code, output.err.count("\n")) == (2, 1) and cause in output.err
    assert Path("own.py").read_text() == OWN


@pytest.mark.parametrize(
    "rows", [[[0, 1], [1, 1]], ["01", "11"], [{1}, {0, 1}], (row for row in [(0, 1), (1, 1)])]
)
def test_a_list_of_rows_is_one_class(rows):
    assert values(verifier.table(rows, jobs=1)) == [[1]]


def test_a_list_of_classes_and_a_dictionary_of_sources(matrix_file):
    assert values(verifier.table([["01", "11"], [[0]]], jobs=1)) == [[1], [0]]
    named = {"a": str(matrix_file([[0], [1]])), 7: "warmuth", "c": "powerset 1..2"}
    result = verifier.table(named, jobs=1)
    assert [row.source for row in result.rows] == ["a", "7", "c: powerset 1", "c: powerset 2"]
    assert values(result) == [[1], [3], [1], [2]]


@pytest.mark.parametrize("seed", range(20))
def test_narrowed_intervals_keep_the_true_values(seed):
    rng, matrix = random.Random(seed), oracle.clustered_class(seed, 7, 5)
    names = ["ldim", "vc", "halfgraph", "halfgraph_le", "halfgraph_chain", "rtd", "star", "eluder"]
    names += [f"dual_{name}" for name in (*names, "teaching")]
    true = {name: exactly(name, verifier.read(matrix)).value for name in names}
    wide = {n: (rng.randint(0, v), v + rng.choice([0, 1, 50])) for n, v in true.items()}
    known, reasons = narrowed(wide)
    assert reasons and all(wide[n][0] <= known[n][0] <= v <= known[n][1] for n, v in true.items())


def test_a_cell_is_narrowed_by_its_row_and_says_so():
    data = verifier.generate("thresholds", 40)
    cells = {"nctd": verifier.nctd(data, time_limit=0), "teaching": verifier.teaching(data)}
    before, after = cells["nctd"], with_inferences(cells)["nctd"]
    assert (before.upper, after.upper, after.assurance.upper) == (40, 2, "unchecked")
    assert "nctd <= rtd" in after.upper_reason and after.certificate == before.certificate
    with pytest.raises(verifier.EngineError, match="contradict vc <= ldim"):
        narrowed({"vc": (3, 4), "ldim": (1, 2)})
