import csv
import hashlib
import lzma
import subprocess
import sys

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import verifier

SUITE = """
[[problem]]
question = "ldim"
family = ["warmuth", "intervals 4"]

[[problem]]
question = "dual_rtd"
family = "powerset 3"

[[problem]]
question = "halfgraph"
convention = "le"
file = ["=a b.txt", "=a-b.txt"]
"""


@pytest.fixture
def suite(tmp_path):
    for name in ("=a b.txt", "=a-b.txt"):
        (tmp_path / name).write_text("0 1 1\n1 0 1\n1 1 1\n")
    (tmp_path / "suite.toml").write_text(SUITE)
    return tmp_path / "suite.toml"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.slow
def test_an_export_has_true_answers_and_a_bundle_and_repeats(cli, suite, tmp_path):
    out = tmp_path / "out"
    assert cli("bench", suite, "--export", out).code == 0
    rows = list(csv.DictReader((out / "manifest.csv").read_text().splitlines()))
    assert sorted(row["file"] for row in rows) == sorted(p.name for p in out.glob("*.cnf.xz"))
    assert len(rows) == 10
    for row in rows:
        packed = (out / row["file"]).read_bytes()
        text = lzma.decompress(packed)
        formula = CNF(from_string=text.decode())
        with Solver(name="minisat22", bootstrap_with=formula.clauses) as solver:
            assert row["expected"] == ("sat" if solver.solve() else "unsat")
        assert f"p cnf {row['variables']} {len(formula.clauses)}\n" in text.decode()
        assert int(row["clauses"]) == len(formula.clauses)
        for prefix, content in (("", packed), ("cnf_", text)):
            assert row[f"{prefix}sha256"] == hashlib.sha256(content).hexdigest()
            assert int(row[f"{prefix}bytes"]) == len(content)
        assert (out / row["certificate"]).exists() and (out / row["matrix"]).exists()
        assert not row["class"].startswith("=")
    first = lzma.decompress((out / rows[0]["file"]).read_bytes()).decode()
    assert first == verifier.encode("ldim", verifier.generate("warmuth"), 3)

    check = subprocess.run([sys.executable, "-I", "-S", out / "check.py"], capture_output=True)
    assert (check.returncode, len(check.stdout.splitlines())) == (0, 6)
    before = contents(out)
    verifier.bench(suite, export=out, jobs=2)
    assert contents(out) == before
    (out / "manifest.csv").write_text("file,expected\n")
    assert "manifest.csv was altered" in cli("check", out).out


def test_an_export_replaces_an_earlier_one_and_nothing_else(cli, suite, tmp_path):
    out = tmp_path / "out"
    verifier.bench(suite, export=out, encodings=["sequence"])
    result = verifier.bench(suite, export=out, encodings=["tree-plain", "tree-flow"])
    assert {row["encoding"] for row in result.exported} == {"tree-plain"}
    assert len(list(out.glob("*.xz"))) == 4
    (tmp_path / "manifest.csv").write_text("mine")
    output = cli("bench", suite, "--export", tmp_path)
    assert (output.code, "would replace manifest.csv" in output.err) == (2, True)
    assert not list(tmp_path.glob("*.xz"))


def test_an_export_says_when_a_value_was_left_open(cli, tmp_path):
    (tmp_path / "suite.toml").write_text('[[problem]]\nquestion = "vc"\nfamily = "warmuth"')
    out = tmp_path / "out"
    output = cli("bench", tmp_path / "suite.toml", "--export", out, "--value-limit", 1e-9)
    assert (output.code, "1 interval left open" in output.out) == (3, True)
    assert cli("check", out).code == 0


def test_a_suite_with_its_own_value_limit_keeps_its_instances(tmp_path):
    suite = tmp_path / "suite.toml"
    suite.write_text('value_limit = 60\n[[problem]]\nquestion = "vc"\nfamily = "warmuth"')
    result = verifier.bench(suite, export=tmp_path / "out", time_limit=1e-9)
    assert ([row["at_least"] for row in result.exported], result.stopped) == ([2, 3], None)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--solver and --out, or give --export"),
        (["--solver", "search"], "with --out"),
        (["--export", "e", "--out", "o"], "one or more solvers"),
        (["--export", "e", "--shuffle"], "do not change an export"),
        (["--export", "e", "--encoding", "tree-flow"], "in clauses"),
    ],
)
def test_flags_that_do_not_go_together(cli, suite, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    output = cli("bench", suite, *flags)
    assert (output.code, cause in output.err) == (2, True)
    assert not (tmp_path / "e").exists()
