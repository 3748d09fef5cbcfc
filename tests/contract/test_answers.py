"""Each question gives the value that its definition does, in every way that it can be asked."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import oracle
import verifier
from contract.cases import CASES, CLASSES, WARMUTH, each_case, each_question, frozen
from contract.forgeries import neighbourhoods
from verifier.catalogue import QUESTIONS

pytestmark = pytest.mark.usefixtures("one_worker")


@pytest.mark.parametrize(
    ("case", "engine"), [(c, e) for c in CASES for e in c.kind.engines], ids=str
)
def test_each_engine_equals_the_oracle_with_a_certificate(case, engine, monkeypatch):
    if engine != next(iter(case.kind.engines)):  # or it might have nothing left to do
        monkeypatch.setattr(case.kind, "presolve", lambda *_: ())
    for number, matrix in enumerate(CLASSES):
        dual = number % 4 == 3
        truth = case.truth(oracle.transpose(matrix) if dual else matrix)
        result = case.ask(matrix, dual, engine=engine, prove=True)
        stored = json.loads(json.dumps(result.certificate))
        assert result.value == verifier.check(matrix, stored).value == truth, matrix
        assert "unchecked" not in (result.assurance.lower, result.assurance.upper)


@pytest.mark.parametrize("case", [case for case in CASES if "search" in case.kind.engines], ids=str)
def test_tiny_turns_change_no_value(case, monkeypatch):
    kind = case.kind
    monkeypatch.setattr(kind, "pace", replace(kind.pace, first_turn=8, work_per_one=0))
    monkeypatch.setattr(kind, "presolve", lambda *_: ())
    monkeypatch.setattr(kind, "presolve_is_close", False)
    for matrix in (oracle.clustered_class(seed, 14, 7) for seed in range(12)):
        result = case.ask(matrix, engine="search", prove=True)
        assert verifier.check(matrix, result.certificate).value == case.truth(matrix)


@each_case
def test_the_dual_is_the_transposed_matrix(case):
    for matrix in CLASSES[-8:]:
        certificate = case.ask(matrix, dual=True, prove=True).certificate
        assert verifier.check(matrix, certificate).value == case.truth(oracle.transpose(matrix))
        verdict = verifier.check(matrix, certificate | {"dual": False})
        assert (
            not verdict
            or case.options(matrix) != case.options(oracle.transpose(matrix))
            or (verdict.value == case.truth(matrix))
        )


@each_question
def test_at_least_asks_whether_the_value_is_so_much_or_more(case):
    value = int(case.truth(WARMUTH))
    for engine in case.kind.engines:
        answers = [case.ask(WARMUTH, at_least=n, engine=engine).answer for n in (value, value + 1)]
        assert answers == [True, False]


@each_question
def test_with_no_time_the_bounds_are_true_and_certified(case):
    result = case.ask(WARMUTH, time_limit=0, prove=True)
    assert result.lower <= case.truth(WARMUTH) <= result.upper
    assert verifier.check(WARMUTH, result.certificate)


@each_question
def test_it_has_a_picture_and_words(case):
    for matrix in (WARMUTH, [[1]]):
        result = case.ask(matrix)
        assert ElementTree.fromstring(verifier.draw(matrix, result)).tag.endswith("svg")
        assert verifier.draw(matrix, result, "dot").startswith("graph")
        assert f": {result.value}\n" in str(result)
        assert "<svg" in result._repr_html_()


@each_question
def test_its_bundle_checks_and_defines_it(case, tmp_path):
    bundle = verifier.bundle(WARMUTH, case.ask(WARMUTH, prove=True).certificate, tmp_path)
    terms = (tmp_path / "CLAIMS.md").read_text().partition("## Terms")[2].partition("##")[0]
    assert bundle and verifier.check_bundle(tmp_path) and "\n- " in terms


@each_case
def test_each_kind_of_evidence_that_it_writes_has_a_frozen_certificate(case, ends):
    def kinds(certificates):
        sides = ("lower_evidence", "upper_evidence")
        return {each[side]["kind"] for each in certificates for side in sides if each[side]}

    stored = [each for _, each in frozen(case.name)]
    written = [each for group in neighbourhoods(case) for _, each, _ in group]
    assert stored and kinds(written) - {"size"} <= kinds(stored)


@each_question
def test_it_has_a_command_and_a_function_that_travel(case, cli, matrix_file):
    options = case.options(WARMUTH)
    flags = [word for flag, value in options.items() for word in (f"--{flag}", value)]
    printed = cli(case.name.replace("_", "-"), matrix_file(WARMUTH), *flags, "--json").json
    function = pickle.loads(pickle.dumps(getattr(verifier, case.name)))
    result = pickle.loads(pickle.dumps(function(WARMUTH, **options)))
    assert (printed["question"], str(printed["value"])) == (case.name, str(result.value))
    assert case.name in verifier.__all__


@each_question
def test_it_can_be_tabulated_resumed_and_checked_as_json(case, cli, matrix_file, tmp_path):
    file, value = matrix_file(WARMUTH), str(case.truth(WARMUTH))
    name = case.name + "".join(f"({v})" for key, v in case.settings if key == "epsilon")
    table = ("table", file, "--of", name, "--jobs", 1, "--checkpoint", tmp_path / "cells")
    assert str(cli(*table, "--json").json["values"][name]["value"]) == value
    resumed = cli(*table).out
    assert resumed.splitlines()[1].split()[-1].rstrip("†") == value and "checkpoint" in resumed
    case.ask(WARMUTH, certificate=tmp_path / "c.json")
    assert str(cli("check", file, tmp_path / "c.json", "--json").json["value"]) == value


@pytest.mark.parametrize("name", ["vcc", "vc_le", "vc(1/2)", "dual_dual_vc", ""])
def test_an_unknown_name_is_never_answered(name):
    with pytest.raises(verifier.InputError, match="unknown"):
        verifier.encode(name, WARMUTH, 1)


def test_the_machinery_names_no_question():
    named = re.compile(rf"""["']({"|".join(QUESTIONS)})["']""")
    source = Path(verifier.__file__).parent
    for folder in ("engines", "render", "solvers", "runtime", "benchmarking"):
        files = list((source / folder).rglob("*.py"))
        assert files and [path.name for path in files if named.search(path.read_text())] == []


def test_help_loads_no_question():
    program = (
        "import sys, verifier.cli; verifier.cli.run(['--help']); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
