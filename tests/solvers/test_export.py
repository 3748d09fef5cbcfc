"""Each export is loaded and solved by a reader that is not ours."""

import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Solver

import oracle
import verifier
from concept_encodings import formulas_of
from locations import FROZEN, ROOT
from verifier.solvers.printed import parse_model

CASES = {
    "ldim": ({}, oracle.ldim),
    "vc": ({}, oracle.vc),
    "halfgraph": ({"convention": "le"}, lambda matrix: oracle.halfgraph(matrix, "le")),
    "good": ({"epsilon": "1/3"}, lambda matrix: oracle.good(matrix, "1/3")),
}


@pytest.mark.parametrize("question", CASES)
def test_or_tools_reads_mps(question):
    from ortools.linear_solver.python import model_builder

    (options, truth), matrix = CASES[question], oracle.clustered_class(1, 9, 6)
    for size, status in ((truth(matrix), "OPTIMAL"), (truth(matrix) + 1, "INFEASIBLE")):
        model = model_builder.Model()
        assert model.import_from_mps_string(
            verifier.encode(question, matrix, size, "mps", **options)
        )
        assert model_builder.Solver("sat").solve(model).name == status


@pytest.mark.skipif(not shutil.which("cadical"), reason="the program cadical is not installed")
def test_round_trip_through_cadical(cli, matrix_file, tmp_path):
    file = matrix_file(oracle.clustered_class(1, 9, 6))
    value = verifier.ldim(file, dual=True).value
    formula = cli("encode", "ldim", file, "--at-least", value, "--dual").out
    (tmp_path / "model").write_text(
        subprocess.run(["cadical"], input=formula, capture_output=True, text=True).stdout
    )
    assert (
        cli(
            "decode", "ldim", file, tmp_path / "model", "--at-least", value, "--dual", "--json"
        ).json["lower"]
        == value
    )
    assert verifier.ldim(file, dual=True, solver="cadical").value == value


@pytest.mark.parametrize(
    ("model", "code"),
    [("v -1 0", 1), ("v 1 2 3 4 5 6 7 8 9 10 0", 1), ("s UNSATISFIABLE", 2), ("v one", 2), ("", 2)],
)
def test_a_bad_model_is_no_witness(cli, matrix_file, tmp_path, model, code):
    (tmp_path / "model").write_text(model)
    assert (
        cli("decode", "ldim", matrix_file([[0], [1]]), tmp_path / "model", "--at-least", 1).code
        == code
    )


def test_output_is_the_same_in_every_process(matrix_file):
    file = matrix_file(oracle.clustered_class(1, 9, 6))
    command = [
        sys.executable,
        "-m",
        "verifier",
        "encode",
        "halfgraph",
        file,
        "--at-least",
        "3",
        "--to",
        "lp",
    ]
    first, second = (
        subprocess.run(command, capture_output=True, env={"PYTHONHASHSEED": s}).stdout for s in "12"
    )
    assert first == second
    assert first.startswith(b"\\ Satisfiable iff halfgraph >= 3, convention lt.")
    assert first.isascii()


RELEASED = [
    *(("halfgraph", {"convention": convention}) for convention in ("lt", "le", "chain")),
    ("good", {"epsilon": "1/3"}),
    ("good", {"epsilon": "1/2", "within": [0]}),
    *((name, {}) for name in ("ldim", "vc", "teaching", "rtd", "nctd", "star", "eluder")),
]
WARMUTH = ROOT / "examples" / "warmuth.txt"


def test_decode_takes_the_last_model_and_claims_no_optimum(cli, tmp_path):
    formula, model = tmp_path / "formula.wcnf", tmp_path / "model"
    formula.write_text(cli("encode", "ldim", WARMUTH, "--maximise").out)
    clauses = WCNF(from_file=str(formula))
    with Solver(name="minisat22", bootstrap_with=clauses.hard) as solver:
        assert solver.solve([-clauses.soft[1][0], clauses.soft[0][0]])
        poor = solver.get_model()
    with RC2(clauses) as solver:
        best = solver.compute()
    arguments = ("decode", "ldim", WARMUTH, model, "--maximise")
    for spell in (
        lambda literals: "v " + "".join("01"[x > 0] for x in literals),
        lambda literals: "v " + " ".join(map(str, literals)),
        lambda literals: "\n".join(f"v {x}" for x in (*literals, 0)),
    ):
        model.write_text(f"o 2\n{spell(poor)}\no 1\n{spell(best)}\ns OPTIMUM FOUND\n")
        assert cli(*arguments, "--json").json["lower"] == verifier.ldim(WARMUTH).value
        model.write_text(f"o 0\ns OPTIMUM FOUND\n{spell(poor)}\n", encoding="utf-16")
        result = cli(*arguments, "--json").json
        assert (result["lower"], result["upper"], result["answer"]) == (1, None, None)
        assert result["assurance"] == {"lower": "checked"}
        assert "better witness exists was not checked" in cli(*arguments).out
        model.write_text(spell(best[: len(best) // 8]))
        assert cli(*arguments).code == 1
    model.write_text("solution status: infeasible\nno solution available\n")
    assert "found no model" in cli(*arguments).err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("ldim", "either --at-least N or --maximise"),
        ("ldim --maximise --at-least 1", "either --at-least N or --maximise"),
        ("ldim --at-least 1 --to wcnf", "needs --maximise"),
        ("ldim --maximise --encoding tree-flow", "has linear rows"),
        ("excellent --maximise --epsilon 1/3", "no one formula"),
    ],
)
def test_flags_that_do_not_go_together(cli, flags, cause):
    refusal = cli("encode", *flags.split(), WARMUTH)
    assert refusal.code == 2
    assert cause in refusal.err


def test_released_exports_never_change():
    digests = {}
    for question, options in RELEASED:
        digest = digests.setdefault(question, hashlib.sha256())
        for encoding in formulas_of(question).encodings:
            for to in ("dimacs", "opb", "lp", "mps")[encoding.kind != "cnf" :]:
                text = verifier.encode(question, WARMUTH, 2, to, encoding=encoding.name, **options)
                digest.update(text.encode())
    frozen = json.loads((FROZEN / "exports.json").read_text())
    assert {question: digest.hexdigest() for question, digest in digests.items()} == frozen


def test_bits_may_have_spaces_and_literals_may_not_run_on(tmp_path):
    assert parse_model("v 0 1 1 0", "m").true == parse_model("v 0110", "m").true == {2, 3}
    assert parse_model("v 1 0 1\nv 1", "m").true == {1, 3, 4}
    assert parse_model("v 1 0", "m").true == parse_model("v 1 -2 0", "m").true == {1}
    for text, cause in (("v 1 0 2", "after its closing 0"), ("v 2 -2 0", "both values")):
        with pytest.raises(verifier.InputError, match=cause):
            parse_model(text, "m")


@pytest.mark.parametrize("goal", [{"at_least": 2}, {"maximise": True}])
def test_the_header_for_proof_logging(goal):
    data = verifier.generate("warmuth")
    plain, full = (
        verifier.encode("vc", data, to=to, **goal).splitlines() for to in ("opb", "opb24")
    )
    rows = [line.split() for line in plain if line[0] != "*"]
    largest = max(sum(abs(int(w)) for w in row if w.lstrip("+-").isdigit()) for row in rows)
    equations = sum("=" in row for row in rows)
    assert full == [f"{plain[0]} #equal= {equations} intsize= {largest.bit_length()}", *plain[1:]]
