"""Limits, signals, streams and files: nothing is lost, and nothing runs on."""

import gzip
import json
import os
import pickle
import re
import resource
import shlex
import signal
import subprocess
import sys
import time
import tomllib

import click
import pytest
from packaging.requirements import Requirement

import verifier
from locations import FROZEN, ROOT
from verifier.catalogue import QUESTIONS
from verifier.cli import cli as commands
from verifier.engines import formulas
from verifier.runtime.clock import Deadline, limited

VERIFIER = [sys.executable, "-m", "verifier"]
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.run([*VERIFIER, *map(str, arguments)], **options)


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def leaves(command):
    if not isinstance(command, click.Group):
        return [command]
    context = click.Context(command)
    inner = (command.get_command(context, name) for name in command.list_commands(context))
    return [leaf for each in inner for leaf in leaves(each)]


def test_every_command_that_works_takes_a_time_limit():
    without = [c.name for c in leaves(commands) if "time_limit" not in [p.name for p in c.params]]
    assert without == ["solvers"]


@pytest.mark.slow
@pytest.mark.parametrize("command", [["ldim"], ["convert", "--to", "csv"]])
def test_a_silent_standard_input_ends_at_the_limit(command):
    silent, open_end = os.pipe()
    result = run(*command, "-", "--time-limit", 0, stdin=silent)
    os.close(silent)
    os.close(open_end)
    assert (result.returncode, result.stderr) == (3, "verifier: the time limit was reached\n")


def test_compiled_code_that_never_returns_is_ended():
    deaf = "lambda *a, **k: __import__('hashlib').pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"
    result = python(
        f"import sys, verifier.cli; verifier.generate = {deaf}\n"
        "sys.argv[1:] = ['generate', 'karate', '--time-limit', '0']; verifier.cli.main()"
    )
    assert (result.returncode, result.stderr) == (3, "verifier: the time limit was reached\n")


def test_an_engine_that_never_looks_at_the_clock_still_gives_its_bounds():
    result = python(
        "import signal, time, verifier\n"
        "result = verifier.vc([[0], [1]], time_limit=0, progress=lambda *_: time.sleep(600))\n"
        "print(result.stopped, result.lower, result.upper, signal.getsignal(signal.SIGALRM).name)"
    )
    assert result.stdout == "time 0 1 SIG_DFL\n"


def test_an_inner_limit_never_outlasts_the_outer():
    with limited(0):
        assert Deadline.after(None).remaining() == Deadline.after(100).remaining() == 0
    assert Deadline.after(None).seconds() is None


def test_a_long_check_stops_at_the_limit():
    data = verifier.generate("random", 300, 300)
    certificate = verifier.vc(data, prove=True, time_limit=0).certificate
    certificate |= {"upper": 7, "upper_evidence": {"kind": "enumeration"}}
    with pytest.raises(TimeoutError):
        verifier.check(data, certificate, time_limit=0)


def test_a_certificate_that_explodes_is_refused_unparsed(tmp_path):
    (tmp_path / "c.gz").write_bytes(gzip.compress(b"[" + b"[]," * 3_000_000 + b"[]]"))
    with pytest.raises(verifier.InputError, match="expands too far"):
        verifier.check(SQUARE, tmp_path / "c.gz")


@pytest.mark.parametrize("steps", [[], [[[1], [0]]], [[[], []]]])
def test_no_formula_is_built_for_a_proof_without_a_conclusion(monkeypatch, steps):
    monkeypatch.setattr(formulas, "build", pytest.fail)
    evidence = {"kind": "clausal", "encoding": "tree", "encoding_version": 1, "steps": steps}
    certificate = verifier.ldim(SQUARE, time_limit=0).certificate
    assert (
        "proof"
        in verifier.check(SQUARE, certificate | {"upper": 1, "upper_evidence": evidence}).reason
    )


@pytest.mark.parametrize("family", ["small-sets 100000000 0", "random 60000000 1 0"])
def test_a_family_past_the_limit_is_refused_before_it_is_built(monkeypatch, family):
    monkeypatch.setattr("itertools.combinations", pytest.fail)
    monkeypatch.setattr("random.Random.random", pytest.fail)
    with pytest.raises(verifier.InputError, match="limit"):
        verifier.generate(*family.split())


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("verifier.runtime.files._read_up_to_limit", pytest.fail)
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(3 << 30)
    with pytest.raises(verifier.InputError, match="exceeds the limit"):
        verifier.read(tmp_path / "huge.txt")


def test_no_output_replaces_an_input(cli, matrix_file, tmp_path):
    file = matrix_file(SQUARE, "results.csv")
    before, data = file.read_text(), verifier.read(file)
    for given in (data, data.dual(), verifier.read(data), next(verifier.read_each(file))):
        with pytest.raises(verifier.InputError, match="input file"):
            verifier.ldim(given, certificate=file)
    with file.open() as redirected:
        assert "input file" in run("ldim", "-", "--certificate", file, stdin=redirected).stderr
    assert "input file" in cli("bench", tmp_path, "--solver", "search", "--out", tmp_path).err
    assert "input file" in cli("refute", "vc < 1", "--checkpoint", file, "-o", file).err
    assert file.read_text() == before


def test_a_short_write_is_an_error(tmp_path):
    with (tmp_path / "part.txt").open("w") as part:
        result = run(
            *("generate", "powerset", 12),
            stdout=part,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_a_closed_pipe_is_no_rejection():
    gone, pipe = os.pipe()
    os.close(gone)
    result = run("generate", "powerset", 3, stdout=pipe)
    os.close(pipe)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize(("stream", "code"), [(0, 2), (1, 2), (2, 0)])
def test_closed_streams(stream, code):
    result = run("ldim", "-", input="0 1\n1 1\n", preexec_fn=lambda: os.close(stream))
    assert (result.returncode, "is closed" in result.stderr) == (code, code == 2)


def test_a_hangup_leaves_nothing_behind(matrix_file, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    sleeper = shlex.join([sys.executable, "-c", "import time; time.sleep(600)"])
    command = [*VERIFIER, "vc", matrix_file(SQUARE), "--solver", sleeper]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        while not list(scratch.rglob("*.cnf")):
            time.sleep(0.02)
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, list(scratch.iterdir())) == (130, [])


def test_errors_and_results_survive_pickling():
    with pytest.raises(verifier.InputError) as caught:
        verifier.refute("ldim <=")
    again = pickle.loads(pickle.dumps(caught.value))
    assert (type(again), str(again)) == (caught.type, str(caught.value))
    interruption = pickle.loads(pickle.dumps(verifier.Interrupted(verifier.ldim(SQUARE))))
    assert verifier.check(SQUARE, interruption.result.certificate).value == 2


@pytest.mark.parametrize("name", ["checkpoint-v1.jsonl", "records.jsonl", "values.jsonl"])
def test_a_damaged_record_is_read_or_refused(cli, tmp_path, name):
    frozen = next(FROZEN.rglob(name))
    line = next(x for x in reversed(frozen.read_text().splitlines()) if '"none"' not in x)
    (tmp_path / "suite.toml").write_text("[[problem]]\nquestion = 'vc'\nfamily = 'warmuth'")
    command = ["bench", tmp_path / "suite.toml", "--solver", "search", "--out", tmp_path]
    if name.startswith("checkpoint"):
        command = ["refute", "ldim <= vc", "--checkpoint", tmp_path / name]
    record = json.loads(line)
    for key in record.keys() & {
        "status",
        "matrix",
        "expected",
        "correct",
        "solving_seconds",
        "lower",
    }:
        for damaged in ({k: v for k, v in record.items() if k != key}, record | {key: [[2]]}):
            (tmp_path / name).write_text(json.dumps(damaged) + "\n")
            output = cli(*command)
            assert (output.code, "line 1: it is not a" in output.err) == (2, True)


@pytest.mark.parametrize(
    ("prints", "code", "said"),
    [
        ("s SATISFIABLE\\nv ' + ' '.join(map(str, sorted(solver.get_model()))) + '", 0, ""),
        ("SATISFIABLE", 1, "--solver minisat22"),
        ("s SATISFIABLE\\nv -1", 1, "complete v lines"),
    ],
    ids=["no closing zero", "as MiniSat", "cut short"],
)
def test_other_habits_of_external_solvers(cli, matrix_file, prints, code, said):
    program = (
        "import sys; from pysat.formula import CNF; from pysat.solvers import Solver\n"
        "solver = Solver(bootstrap_with=CNF(from_file=sys.argv[1])); solver.solve()\n"
        f"print('{prints}')"
    )
    solver = shlex.join([sys.executable, "-c", program])
    output = cli("vc", matrix_file(SQUARE), "--at-least", 2, "--solver", solver)
    assert (output.code, said in output.err, "bug" in output.err) == (code, True, False)


@pytest.mark.parametrize(
    ("prints", "status"), [("s UNKNOWN", 0), ("c UNKNOWN", 0), ("s INDETERMINATE", 15)]
)
def test_a_solver_may_give_up(cli, matrix_file, prints, status):
    solver = shlex.join([sys.executable, "-c", f"print('{prints}'); exit({status})"])
    command = ("vc", matrix_file(SQUARE), "--at-least", 2, "--solver", solver)
    output = cli(*command, "--json")
    assert (output.code, output.json["stopped"], output.json["answer"]) == (3, "solver", None)
    assert "gave up" in output.err
    output = cli(*command, "--competition")
    assert (output.code, output.out.splitlines()[-1]) == (0, "s UNKNOWN")


def test_an_unknown_quantity_gets_the_list(cli):
    message = cli("refute", "foo <= 1").err
    assert {*re.findall(r"\w+", message)} >= {*QUESTIONS, "dual_ldim"} - {"excellent"}
    assert "did you mean" not in message


@pytest.mark.parametrize(
    "command", ["refute vc<1", "generate random 2 2", "hodges --sweep --random 1"]
)
def test_a_negative_seed_is_refused_everywhere(cli, command):
    assert "the seed must be" in cli(*command.split(), "--seed", -1).err


def test_our_floors_suit_those_of_the_solver_library():
    from importlib import metadata

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    ours = {r.name: r for r in map(Requirement, project["project"]["dependencies"])}
    shared = [r for r in map(Requirement, metadata.requires("ortools")) if r.name in ours]
    assert shared
    for theirs in shared:
        (floor,) = ours[theirs.name].specifier
        assert floor.version in theirs.specifier
