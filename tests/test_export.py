"""Each export is loaded and solved by a reader that is not ours."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyscipopt
import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

import oracle
import verifier
from concept_encodings import Instance, encodings_of, optimum_of
from verifier.questions import QUESTIONS, pose
from verifier.solvers.printed import parse_model

CASES = {
    "ldim": ({}, oracle.ldim),
    "vc": ({}, oracle.vc),
    "halfgraph": ({"convention": "le"}, lambda matrix: oracle.halfgraph(matrix, "le")),
    "good": ({"epsilon": "1/3"}, lambda matrix: oracle.good(matrix, "1/3")),
}
FORMULAS = [
    (question, encoding.name, to)
    for question in CASES
    for encoding in encodings_of(question)
    for to in ("dimacs", "opb", "lp", "mps")
    if to != "dimacs" or encoding.kind == "cnf"
]
FROZEN = Path(__file__).parent / "frozen"


def solve_elsewhere(path):
    """The model as a solver would print it, or None."""
    if path.suffix == ".dimacs":
        with Solver(name="minisat22", bootstrap_with=CNF(from_file=str(path))) as solver:
            return (
                "v " + " ".join(map(str, solver.get_model())) + " 0\n" if solver.solve() else None
            )
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(path))
    scip.optimize()
    if scip.getStatus() == "infeasible":
        return None
    return "".join(f"{variable.name} {scip.getVal(variable)}\n" for variable in scip.getVars())


@pytest.mark.parametrize(("question", "encoding", "to"), FORMULAS)
def test_yes_at_the_true_value_and_no_just_above(tmp_path, question, encoding, to):
    options, truth = CASES[question]
    for matrix in [[[0], [1]], oracle.clustered_class(1, 9, 6), oracle.random_class(5, 8, 6)]:
        value, formula = truth(matrix), tmp_path / f"formula.{to}"
        formula.write_text(
            verifier.encode(question, matrix, value + 1, to, encoding=encoding, **options)
        )
        assert solve_elsewhere(formula) is None
        formula.write_text(
            verifier.encode(question, matrix, value, to, encoding=encoding, **options)
        )
        (tmp_path / "model").write_text(solve_elsewhere(formula))
        assert (
            verifier.decode(
                question, matrix, tmp_path / "model", value, encoding=encoding, **options
            ).lower
            == value
        )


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


OPTIMA = [
    *(("halfgraph", {"convention": convention}) for convention in ("lt", "le", "chain")),
    ("good", {"epsilon": "1/3"}),
    ("good", {"epsilon": "1/2", "within": [0]}),
    *((name, {}) for name in ("ldim", "vc", "teaching", "rtd", "nctd", "star", "eluder")),
]
WARMUTH = Path(__file__).parents[1] / "examples" / "warmuth.txt"


def optimise_elsewhere(formula, model):
    """Returns the optimum, and leaves in `model` what such a solver prints."""
    if formula.suffix == ".wcnf":
        with RC2(WCNF(from_file=str(formula))) as solver:
            bits = "".join("01"[literal > 0] for literal in solver.compute())
            model.write_text(f"o {solver.cost}\ns OPTIMUM FOUND\nv {bits}\n")
            return solver.cost
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(formula))
    for setting in (scip.setPresolve, scip.setSeparating, scip.setHeuristics):
        setting(pyscipopt.SCIP_PARAMSETTING.OFF)  # they take longer than these formulas do
    scip.optimize()
    assert scip.getStatus() == "optimal"
    scip.writeBestSol(str(model))
    return round(scip.getObjVal())


def assert_optimum(folder, question, options, matrix, to, encoding=None):
    formula, model = folder / f"formula.{to}", folder / "model"
    asked = {"maximise": True, "encoding": encoding, **options}
    formula.write_text(verifier.encode(question, matrix, to=to, **asked))
    optimum = optimise_elsewhere(formula, model)
    total, minus = re.search(r"The value is (\d*) ?(minus )?the", formula.read_text()).groups()
    result = verifier.decode(question, matrix, model, **asked)
    assert (
        getattr(oracle, question)(matrix, **options)
        == (int(total or 0) - optimum if minus else optimum)
        == (result.upper if result.lower is None else result.lower)
    ), (matrix, encoding)
    assert result.assurance == "checked"


@pytest.mark.parametrize(("question", "options"), OPTIMA)
def test_rc2_reaches_the_true_optimum(tmp_path, question, options):
    for encoding in (e.name for e in encodings_of(question) if e.kind == "cnf"):
        for matrix in [*oracle.EDGE_CASES, *(oracle.random_class(s, 9, 5) for s in range(8))]:
            assert_optimum(tmp_path, question, options, matrix, "wcnf", encoding)


@pytest.mark.parametrize("to", ["opb", "lp", "mps"])
@pytest.mark.parametrize(("question", "options"), OPTIMA)
def test_scip_reaches_the_true_optimum(tmp_path, question, options, to):
    for matrix in ([[1]], oracle.clustered_class(len(to), 6, 4), oracle.random_class(5, 6, 5)):
        assert_optimum(tmp_path, question, options, matrix, to)
    assert_optimum(tmp_path, question, options, matrix, to, encodings_of(question)[0].name)


@pytest.mark.parametrize(("question", "options"), OPTIMA)
def test_the_size_of_a_formula_with_an_objective_is_known(question, options):
    optimum = optimum_of(question)
    for encoding in map(optimum.adapt, encodings_of(question)):
        for seed in range(10):
            data = verifier.read(oracle.random_class(seed, 20, 10))
            at = (instance := pose(question, data, **options).instance), optimum.size(instance)
            assert encoding.build(*at).model.literals() <= encoding.literals(*at), seed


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
    for question, options in OPTIMA:
        digest = digests.setdefault(question, hashlib.sha256())
        for encoding in encodings_of(question):
            for to in ("dimacs", "opb", "lp", "mps")[encoding.kind != "cnf" :]:
                text = verifier.encode(question, WARMUTH, 2, to, encoding=encoding.name, **options)
                digest.update(text.encode())
    frozen = json.loads((FROZEN / "exports.json").read_text())
    assert {question: digest.hexdigest() for question, digest in digests.items()} == frozen


def formula_digests():
    data, digests = verifier.read(FROZEN / "class.txt"), {}
    for question, encoding in (
        (q, e) for q in QUESTIONS for e in encodings_of(q) if e.kind == "cnf"
    ):
        digest = hashlib.sha256()
        for size, convention in ((2, "lt"), (3, "le"), (4, "chain")):
            parameters = {
                "convention": convention,
                "epsilon": f"1/{size}",
                "concepts": [0, 2, 3, 5],
            }
            digest.update(
                repr(
                    encoding.build(
                        Instance(data._sets, data.points, parameters), size
                    ).model.clauses
                ).encode()
            )
        task = "splitter" if question == "excellent" else question
        digests[f"{task} {encoding.name} {encoding.version}"] = digest.hexdigest()
    return digests


def test_released_clausal_encodings_never_change():
    assert formula_digests().items() >= json.loads((FROZEN / "encodings.json").read_text()).items()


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
