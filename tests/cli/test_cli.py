import contextlib
import gzip
import json
import os
import pty
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

import oracle
import verifier
from verifier.engines.findings import Found
from verifier.engines.search import SearchEngine

SQUARE = oracle.from_strings("00", "01", "10", "11", "11")
# Intervals with the empty set: 8,257 concepts with Ldim 12, far beyond the formula engines.
INTERVALS = [[int(a <= x < b) for x in range(128)] for b in range(129) for a in range(b)] + [
    [0] * 128
]
HARD_FOR_SOLVERS = np.random.default_rng(0).integers(0, 2, (260, 40)).tolist()


def test_json_has_the_promised_keys(cli, matrix_file):
    output = cli("ldim", matrix_file(SQUARE), "--json")
    promised = {
        "question": "ldim", "dual": False, "value": 2, "lower": 2, "upper": 2, "rows": 5,
        "concepts": 4, "points": 2, "engine": "search",
        "assurance": {"lower": "checked", "upper": "checked"},
    }  # fmt: skip
    assert (output.code, output.err) == (0, "")
    assert output.json.items() >= promised.items()
    assert output.json.keys() >= {"seconds", "witness"}


def test_text_uses_the_files_names_and_defuses_them(cli, tmp_path):
    (tmp_path / "g.edges").write_text("ann b\x1b[2Job\n")
    out = cli("ldim", tmp_path / "g.edges").out
    assert "edge list, 2 concepts (2 distinct) × 2 points" in out
    assert "concept ann" in out
    assert "concept b\\x1b[2Job" in out


@pytest.mark.parametrize("name", ["c.json", "c.json.gz"])
def test_certificate_round_trip(cli, matrix_file, tmp_path, name):
    file, certificate = matrix_file(SQUARE), tmp_path / name
    assert cli("ldim", file, "--dual", "--certificate", certificate).code == 0
    stored = certificate.read_bytes()
    assert json.loads(gzip.decompress(stored) if name.endswith("gz") else stored)["upper"] == 1
    accepted = cli("check", file, certificate)
    assert accepted.code == 0
    assert "ACCEPTED. Littlestone dimension of the dual: 1" in accepted.out
    rejected = cli("check", matrix_file(SQUARE[:4], "other.txt"), certificate, "--json")
    assert (rejected.code, rejected.json["accepted"]) == (1, False)


@pytest.mark.parametrize(
    ("size", "line", "code"), [(2, "s SATISFIABLE", 10), (3, "s UNSATISFIABLE", 20)]
)
def test_competition(cli, matrix_file, size, line, code):
    output = cli("ldim", matrix_file(SQUARE), "--at-least", size, "--competition")
    assert output.code == code
    assert [text for text in output.out.splitlines() if not text.startswith("c")] == [line]


def test_competition_without_an_answer(cli, matrix_file):
    output = cli("ldim", matrix_file(SQUARE), "--at-least", 2, "--competition", "--time-limit", 0)
    assert (output.code, output.out.splitlines()[-1]) == (0, "s UNKNOWN")


def test_usage_errors_are_one_line(cli, matrix_file, tmp_path):
    file = matrix_file(SQUARE)
    for arguments, cause in [
        ([tmp_path / "absent"], "No such file"),
        ([tmp_path], "directory"),
        ([file, "--competition"], "--at-least"),
        ([file, "--certificate", file], "input file"),
        ([file, "--certificate", tmp_path / "no" / "c.json"], "does not exist"),
        ([file, "--format", "nonsense"], "unknown"),
    ]:
        output = cli("ldim", *arguments)
        assert (output.code, output.out, output.err.count("\n")) == (2, "", 1)
        assert cause in output.err


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_time_limit_gives_true_bounds_and_a_valid_certificate(cli, matrix_file, tmp_path, engine):
    file, certificate = matrix_file(HARD_FOR_SOLVERS), tmp_path / "c.json"
    output = cli(
        "ldim", file, "--engine", engine, "--time-limit", 1, "--json", "--certificate", certificate
    )
    assert (output.code, output.json["value"], output.json["stopped"]) == (3, None, "time")
    assert output.json["lower"] <= verifier.ldim(file).value <= output.json["upper"]
    assert verifier.check(file, certificate)


def test_oversized_encoding_is_refused_before_it_is_built(cli, matrix_file):
    output = cli("ldim", matrix_file(INTERVALS), "--engine", "sat", "--json")
    assert (output.code, output.json["stopped"], output.json["lower"]) == (3, "memory", 0)
    assert "--engine search" in output.err


def test_a_lying_engine_gives_no_answer(cli, matrix_file, monkeypatch):
    lie = Found({"point": 0, "0": {"concept": 0}, "1": {"concept": 0}})
    monkeypatch.setattr(SearchEngine, "close_bounds", lambda self: self._bounds.record(lie))
    output = cli("ldim", matrix_file(SQUARE))
    assert (output.code, output.out) == (1, "")
    assert "rejected" in output.err


def start_long_run(file, *flags):
    """A process that has shown its bounds on a terminal, so is in the midst of its work."""
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "verifier", "ldim", file, "--json", *flags]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal)
    os.close(terminal)
    assert b"ldim: between" in os.read(screen, 1000)
    return process


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["search", "sat", "ilp"])
def test_interrupt_prints_bounds_and_leaves_nothing_behind(matrix_file, tmp_path, engine):
    file = matrix_file(HARD_FOR_SOLVERS)
    if engine == "search":
        # Parities, each four times with a private point: counting fails only near the leaves.
        parities = ([x for x in range(512) if (h & x).bit_count() % 2] for h in range(2048))
        file = matrix_file([*points, 512 + h] for h, points in enumerate(parities))
    process = start_long_run(file, "--engine", engine, "--certificate", tmp_path / "c.json")
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate()[0])
    assert (process.returncode, result["stopped"]) == (130, "interrupt")
    assert not any(child.is_running() for child in children)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.json", "class.txt"]
    assert verifier.check(file, tmp_path / "c.json").lower == result["lower"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's parent-death signal")
def test_solver_dies_with_a_killed_parent(matrix_file):
    process = start_long_run(matrix_file(HARD_FOR_SOLVERS), "--engine", "sat")
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.communicate()

    def is_alive(child):
        with contextlib.suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE

    assert children
    for _ in range(600):
        if not any(map(is_alive, children)):
            return
        time.sleep(0.05)
    for child in filter(is_alive, children):
        child.kill()
    pytest.fail("the solver outlived its parent")
