"""What comes before the verified checker runs. These tests need no Lean."""

import itertools
import math
import signal
import sys

import pytest

import verifier
from concept_encodings.claims.parser import parse_claim
from concept_encodings.claims.terms import substitute
from verifier.lean.claims import read_limits
from verifier.runtime.clock import Deadline, limit_paused, limited, seconds_spared

LAKE = """#!{python}
import pathlib, sys
for step in range(1, 26):
    print(f"[{{step}}/25] Built a part")
made = pathlib.Path(".lake/build/bin/check")
made.parent.mkdir(parents=True)
made.write_text("#!/bin/sh\\necho '{answer}'")
made.chmod(0o755)
sys.exit({status})
"""


@pytest.fixture
def checked_by_mock(cli, matrix_file, tmp_path, monkeypatch):
    """Runs `check --with lean` where `lake` builds a checker with one answer."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    file, certificate = matrix_file([[0], [1]]), tmp_path / "c.json"
    cli("ldim", file, "--certificate", certificate)

    def run(answer, status=0):
        lake = tmp_path / "lake"
        lake.write_text(LAKE.format(python=sys.executable, answer=answer, status=status))
        lake.chmod(0o755)
        return cli("check", file, certificate, "--with", "lean")

    return run


def test_the_first_compilation_shows_its_progress(checked_by_mock):
    first, second = (checked_by_mock("accepted 2 x 1: ldim >= 1 and ldim <= 1") for _ in range(2))
    assert (first.code, second.code, second.err) == (0, 0, "")
    assert "step 20 of about" in first.err


def test_the_acceptance_of_another_statement_does_not_count(checked_by_mock):
    output = checked_by_mock("accepted 2 x 1: ldim >= 1")
    assert (output.code != 0, "ACCEPTED" in output.out) == (True, False)


def test_a_failed_build_names_the_version_of_lean(checked_by_mock):
    assert "lean4=4.33" in checked_by_mock("", status=1).err


def test_a_pause_is_added_to_the_limit():
    with limited(1000):
        before, spared = Deadline.after(None), seconds_spared()
        with limit_paused():
            assert spared() == math.inf
        assert Deadline.after(None).end == before.end + spared() > before.end


def test_no_alarm_rings_in_a_pause():
    handler = signal.signal(signal.SIGALRM, signal.SIG_DFL)  # pytest has it for its own timeout
    try:
        with limited(1000):
            with limit_paused():
                assert signal.getitimer(signal.ITIMER_REAL)[0] == 0
            assert signal.getitimer(signal.ITIMER_REAL)[0] > 0
    finally:
        signal.signal(signal.SIGALRM, handler)


def test_what_is_not_covered_is_said_without_lean(cli, matrix_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    file, certificate = matrix_file([[0], [1]]), tmp_path / "c.json"
    cli("star", file, "--certificate", certificate)
    assert cli("check", file, certificate, "--with", "lean").code == 3
    verifier.bundle(file, certificate, tmp_path / "bundle")
    output = cli("check", tmp_path / "bundle", "--with", "lean", "--json")
    assert (output.code, output.json["accepted"]) == (3, False)
    assert [each["checker"] for each in output.json["claims"]] == ["native"]
    assert "NOT COVERED" in cli("check", tmp_path / "bundle", "--with", "lean").out


@pytest.mark.parametrize(
    "text",
    [
        "halfgraph_chain<=2->ldim<=3",
        "vc < 2 and halfgraph ≤ 03 → ldim < 3",
        "halfgraph_le <= 2 and halfgraph_le < 2 => ldim <= 0",
    ],
)
def test_limits_mean_what_the_parser_of_claims_makes_of_them(text):
    (limits, ldim), claim = read_limits(text), parse_claim(text)
    for values in itertools.product(range(5), repeat=len(claim.names)):
        given = dict(zip(claim.names, values, strict=True))
        holds = any(given[name] > most for name, most in limits) or given["ldim"] <= ldim
        assert substitute(claim.term, given) == holds


@pytest.mark.parametrize(
    "text",
    [
        "ldim <= 3",
        "vc <= 1 and ldim <= 3",
        "vc <= 1 -> dual_ldim <= 3",
        "dual_vc <= 1 -> ldim <= 3",
        "vc <= 1 or halfgraph <= 1 -> ldim <= 3",
        "not vc <= 1 -> ldim <= 3",
        "vc <= 1 -> halfgraph <= 1 -> ldim <= 3",
        "vc <= 1 -> ldim <= 3 - 1",
        "vc <= 1 -> ldim <= 3 and vc <= 0",
        "vc < 0 -> ldim <= 3",
    ],
)
def test_other_claims_are_not_read_as_limits(text):
    assert read_limits(text) is None
