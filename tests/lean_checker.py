"""The checker that is proved correct. `make lean` runs these, as they need the toolchain."""

import copy
import json
import random
import subprocess
from pathlib import Path

import pytest

import oracle
import verifier
from mutation import mutate
from verifier.lean import sources

pytestmark = pytest.mark.usefixtures("one_worker")

FROZEN = Path(__file__).parent / "frozen"
MATRICES = [FROZEN / "class.txt", *FROZEN.glob("certificate-*.txt")]


def in_lean(data, certificate):
    return verifier.check(data, certificate, checker="lean")


def verdicts(data, certificate):
    return [
        bool(verifier.check(data, certificate, checker=c)) for c in ("python", "native", "lean")
    ]


def build(folder):
    return subprocess.run(["lake", "build"], cwd=folder, capture_output=True, text=True)


def test_what_a_reader_must_believe_is_short_and_stands_alone():
    text = dict(sources())["Verified/Definitions.lean"].decode()
    assert len(text.splitlines()) <= 80
    assert "import" not in text


@pytest.mark.parametrize("path", sorted(FROZEN.glob("certificate-*.json")), ids=lambda p: p.stem)
def test_frozen_certificates_are_accepted_or_not_covered(cli, path):
    stored = json.loads(path.read_text())
    (matrix,) = (
        file for file in MATRICES if verifier.read(file)._table.fingerprint() == stored["matrix"]
    )
    whole = stored["question"] == "ldim" and stored["upper_evidence"]["kind"] != "clausal"
    has_witness = stored["question"] in ("ldim", "vc", "halfgraph")
    lower = "checked" if has_witness and "distinct" not in stored["parameters"] else "unchecked"
    output = cli("check", matrix, path, "--with", "lean", "--json")
    assert (output.code, output.json["accepted"]) == (0 if whole else 3, whole)
    assert output.json["assurance"] == {
        "lower": lower,
        "upper": "checked" if whole else "unchecked",
    }
    assert whole or "not covered" in output.json["reason"]


@pytest.mark.parametrize("seed", range(24))
def test_three_checkers_agree_on_damaged_certificates(seed):
    rng, dual, seen = random.Random(seed), seed % 3 == 0, set()
    matrix = oracle.clustered_class(seed, 30, 12)
    genuine = verifier.ldim(matrix, dual).certificate
    assert verdicts(matrix, genuine) == [True] * 3
    for _ in range(40):
        nearby, forged = copy.deepcopy(matrix), copy.deepcopy(genuine)
        for _ in range(rng.choice([0, 0, 3])):
            rng.choice(nearby)[rng.randrange(12)] ^= 1
        forged["matrix"] = verifier.read(nearby)._table.fingerprint()
        mutate(rng.choice([forged, forged["witness"], *[forged["upper_evidence"]] * 4]), rng)
        first, *others = verdicts(nearby, forged)
        assert others == [first] * 2, (nearby, forged)
        seen.add(first)
    assert False in seen


def test_three_checkers_agree_on_forged_maps():
    (path,) = FROZEN.glob("certificate-v2-ldim-mapped*.json")
    genuine, rng, accepted = json.loads(path.read_text()), random.Random(0), 0
    (data,) = (
        data
        for data in map(verifier.read, MATRICES)
        if data._table.fingerprint() == genuine["matrix"]
    )
    for _ in range(400):
        forged = copy.deepcopy(genuine)
        nodes = forged["upper_evidence"]["nodes"]
        mutate(rng.choice([nodes, *(maps for _, _, maps in nodes if maps)]), rng)
        first, *others = verdicts(data, forged)
        assert others == [first] * 2, forged
        accepted += first
    assert 0 < accepted < 200


@pytest.mark.parametrize(
    ("question", "options"),
    [("vc", {}), *(("halfgraph", {"convention": c}) for c in ("lt", "le", "chain"))],
)
def test_witnesses_get_the_reference_verdict(question, options):
    rng, seen = random.Random(0), set()
    for seed in range(10):
        matrix = oracle.random_class(seed)
        ask = getattr(verifier, question)
        weakest = ask(matrix, seed % 2 == 0, 0, prove=True, **options).certificate
        found = ask(matrix, seed % 2 == 0, **options)
        for damage in range(6):
            forged = weakest | {"lower": found.lower, "witness": copy.deepcopy(found.witness)}
            if damage:
                mutate(forged["witness"], rng)
            verdict, holds = in_lean(matrix, forged), bool(verifier.check(matrix, forged))
            assert (verdict.accepted, verdict.assurance is not None) == (False, holds)
            seen.add(holds)
    assert seen == {True, False}


def test_an_exported_theorem_builds_only_if_it_is_true_and_fully_proved(tmp_path):
    data, project = verifier.generate("karate"), tmp_path / "lean"
    for result in (
        verifier.vc(data, prove=True),
        verifier.halfgraph(data, True, prove=True),
        verifier.ldim(data),
    ):
        assert verifier.bundle(data, result.certificate, tmp_path, lean=True)
        built = build(project)
        assert built.returncode == 0, built.stdout
        assert "'claim' depends on axioms: [propext, Classical.choice, Quot.sound]" in built.stdout
    assert verifier.check_bundle(tmp_path)
    text = (project / "Theorem.lean").read_text()
    assert (
        "theorem claim : LdimBetween matrix {0} {0}".format(oracle.ldim(data.to_array().tolist()))
        in text
    )
    for forged, complaint in [
        (text.replace("  [1, 2, 3,", "  [2, 3,", 1), "decide"),
        (text.replace("+kernel) (by decide +kernel)", "+kernel) (by sorry)"), "sorryAx"),
        (text.replace("+kernel) (by decide +kernel)", "+kernel) (by native_decide)"), "rests on"),
    ]:
        assert forged != text
        (project / "Theorem.lean").write_text(forged)
        built = build(project)
        assert (built.returncode != 0, complaint in built.stdout) == (True, True), built.stdout
