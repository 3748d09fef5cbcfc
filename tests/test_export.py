"""Each export is loaded and solved by a reader that is not ours."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pyscipopt
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import oracle
import verifier
from concept_encodings import Instance, encodings_of
from verifier.questions import QUESTIONS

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
