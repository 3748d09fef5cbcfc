"""No answer claims more than was established in this run."""

import ast
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

import verifier
from concept_encodings import Model
from verifier.solvers import mip_backend
from verifier.solvers.backend import Settings, Solution

SOURCE = Path(verifier.__file__).parent
FALSE_CLAIM = "halfgraph_chain <= 1 -> ldim <= 0"
SUITE = '[[problem]]\nquestion = "vc"\nfamily = "warmuth"\n'


def test_the_words_of_assurance_have_one_home():
    """Docstrings and help describe what a call will do, and errors say what failed."""
    word = re.compile(
        r"(?i)\b(verified|checked)\b(?!/|\.Export)|^proof$|\b(a|the) (clausal )?proof (by|was|for)"
    )
    found = []
    for path in SOURCE.rglob("*.py"):
        # The checkers return the levels, and assurance.py has the words.
        if path.parent.name == "reference" or path.name in ("executable.py", "assurance.py"):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text())))
        exempt = {
            inner
            for node in nodes
            if isinstance(node, ast.Raise)
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            or (isinstance(node, ast.keyword) and node.arg in ("help", "summary"))
            for inner in ast.walk(node)
        }
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in exempt]
        found += [text for text in texts if isinstance(text, str) and word.search(text)]
    assert found == ["`verifier decode` turns a model into a checked witness."]


def checkpoint(path, *keys):
    stamp = {"format": "verifier-checkpoint", "version": 1, "status": "none"}
    path.write_text("".join(json.dumps(stamp | {"key": key}) + "\n" for key in keys))
    return path


def test_a_checkpoint_is_no_proof_for_every_size(tmp_path):
    keys = [f"cube [{FALSE_CLAIM}] ({n}, {1 << n}, 0, 20000, False)" for n in range(1, 5)]
    keys.append("tree (1, (('halfgraph_chain', 1),), False) 80000")
    forged = checkpoint(tmp_path / "c", *keys)
    # The tree matrix gives a counterexample, which the forged sizes contradict.
    with pytest.raises(verifier.EngineError, match="contradicts"):
        verifier.refute(FALSE_CLAIM, checkpoint=forged, jobs=1)


def test_a_checkpoint_is_no_proof_for_one_size(tmp_path):
    forged = checkpoint(tmp_path / "c", "cube [ldim <= 0] (1, 2, 0, 20000, True)")
    result = verifier.refute("ldim <= 0", max_points=1, prove=True, checkpoint=forged, jobs=1)
    assert (result.status, result.counterexample) == ("refuted", [[0], [1]])


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [["ldim >= 0"], ["ldim <= points", "--time-limit", 0], ["ldim >= 1"]]
)
def test_no_proof_is_claimed_where_none_was_needed_or_reached(cli, arguments):
    assert "verified" not in cli("refute", *arguments, "--prove", "--jobs", 1).out.split("\n\n")[0]
    assert cli("refute", *arguments, "--prove", "--json").json["assurance"] == "unchecked"


def test_a_bound_from_presolve_is_not_credited_to_the_solver():
    singletons = verifier.generate("singletons", 8)
    result = verifier.ldim(singletons, solver="glucose4", prove=False)
    assert (result.upper, result.assurance.upper) == (1, "unchecked")
    assert result.upper_reason.startswith("no point splits")


def test_a_mip_time_out_is_not_a_no(monkeypatch):
    run = mip_backend._run
    monkeypatch.setattr(
        mip_backend,
        "_run",
        lambda name, model, seconds: Solution("no") if seconds else run(name, model, None),
    )
    assert mip_backend._solve("cbc", Model(1, [[1]]), Settings(seconds=0.02)).status == "yes"


@pytest.mark.parametrize("seconds", [None, 100])
def test_a_mip_gap_is_not_a_bound(monkeypatch, seconds):
    run = mip_backend._run
    monkeypatch.setattr(
        mip_backend,
        "_run",
        lambda name, model, _: (
            Solution("yes", frozenset([2])) if model.maximise else run(name, model, None)
        ),
    )
    path = Model(3, [[-1, -2], [-2, -3]], maximise=[1, 2, 3])
    solution = mip_backend._solve("highs", path, Settings(seconds=seconds))
    assert solution.bound == (2 if seconds is None else None)


@pytest.mark.parametrize("solver", ["cbc", "highs"])
def test_mip_solvers_close_good_sets_under_a_time_limit(solver):
    karate = verifier.generate("karate")
    assert verifier.good(karate, "1/4", time_limit=200, solver=solver).value == 17


@pytest.mark.slow
def test_a_changed_program_is_benchmarked_again(tmp_path):
    (tmp_path / "suite.toml").write_text(SUITE)
    script = tmp_path / "solver.py"
    arguments = (tmp_path / "suite.toml", [shlex.join([sys.executable, str(script)])], tmp_path)
    script.write_text("print('s UNKNOWN')")
    assert not verifier.bench(*arguments).wrong
    script.write_text("print('s UNSATISFIABLE')")
    again = verifier.bench(*arguments)
    assert (again.resumed, len(again.wrong)) == (0, 1)
    assert len((tmp_path / "records.jsonl").read_text().splitlines()) == 4
    assert verifier.bench(*arguments).resumed == 2


@pytest.mark.slow
def test_each_seed_gets_a_run_and_is_recorded_only_if_it_was_passed(cli, tmp_path):
    (tmp_path / "suite.toml").write_text(SUITE + "offsets = [0]")
    echo = shlex.join([sys.executable, "-c", "import sys; sys.exit(sys.argv[1])"])
    solvers = ["--solver", echo + " {seed}", "--solver", echo]
    output = cli(
        "bench", tmp_path / "suite.toml", *solvers, "--seed", 1, "--seed", 2, "--out", tmp_path
    )
    records = [json.loads(line) for line in (tmp_path / "records.jsonl").read_text().splitlines()]
    assert [record["seed"] for record in records] == [1, None, 2, None]
    assert [record["detail"][-1] for record in records[::2]] == ["1", "2"]
    assert "0/2" in output.out


@pytest.mark.slow
def test_true_values_keep_to_the_limit_and_say_so(tmp_path):
    (tmp_path / "suite.toml").write_text(SUITE)
    arguments = (tmp_path / "suite.toml", ["search"], tmp_path)
    hurried = verifier.bench(*arguments, time_limit=1e-9)
    assert "1 interval left open" in hurried.notes[0]
    assert "1 computed" in verifier.bench(*arguments).notes[0]
    assert "1 taken from values.jsonl; 0 intervals" in verifier.bench(*arguments).notes[0]


@pytest.mark.slow
def test_a_stored_true_value_is_not_believed(tmp_path):
    (tmp_path / "suite.toml").write_text(SUITE)
    arguments, values = (tmp_path / "suite.toml", ["search"], tmp_path), tmp_path / "values.jsonl"
    first, stored = verifier.bench(*arguments), json.loads(values.read_text())
    less = {side: stored[side] - 1 for side in ("lower", "upper")}
    for forged in (less | {"certificate": stored["certificate"] | less}, {"certificate": None}):
        values.write_text(json.dumps(stored | forged) + "\n")
        again = verifier.bench(*arguments)
        assert (again.records, "1 computed" in again.notes[0]) == (first.records, True)


def test_json_says_how_the_file_was_read(cli, matrix_file):
    file = matrix_file([[0, 1, 1], [1, 1, 0]])
    for command in (["ldim", "--dual"], ["hodges"], ["learn", "majority"]):
        first_line = cli(*command, file).out.splitlines()[0]
        assert first_line == f"{file}: {cli(*command, file, '--json').json['read_as']}"
