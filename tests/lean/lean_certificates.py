"""Certificates get the same verdict from Lean as from the other checkers.

`make lean` runs the files `lean_*.py`, as they need the toolchain.
"""

import copy
import json
import random

import pytest

import oracle
import verifier
from locations import FROZEN
from mutation import mutate
from verifier.checking.tables import table_of

pytestmark = pytest.mark.usefixtures("one_worker")

MATRICES = [FROZEN / "class.txt", *FROZEN.glob("certificate-*.txt")]


def verdicts(data, certificate):
    return [
        bool(verifier.check(data, certificate, checker=c)) for c in ("python", "native", "lean")
    ]


@pytest.mark.parametrize("path", sorted(FROZEN.glob("certificate-*.json")), ids=lambda p: p.stem)
def test_frozen_certificates_are_accepted_or_not_covered(cli, path):
    stored = json.loads(path.read_text())
    (matrix,) = (
        file for file in MATRICES if table_of(verifier.read(file)).fingerprint() == stored["matrix"]
    )
    question, parameters = stored["question"], stored["parameters"]
    is_plain = parameters.keys().isdisjoint({"distinct", "errors"})
    known = question in ("ldim", "vc", "halfgraph", "good") and is_plain
    is_searched = question in ("vc", "halfgraph")
    whole = known and (is_searched or stored["upper_evidence"]["kind"] != "clausal")
    lower = "checked" if known else "unchecked"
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
        forged["matrix"] = table_of(verifier.read(nearby)).fingerprint()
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
        if table_of(data).fingerprint() == genuine["matrix"]
    )
    for _ in range(400):
        forged = copy.deepcopy(genuine)
        nodes = forged["upper_evidence"]["nodes"]
        mutate(rng.choice([nodes, *(maps for _, _, maps in nodes if maps)]), rng)
        first, *others = verdicts(data, forged)
        assert others == [first] * 2, forged
        accepted += first
    assert 0 < accepted < 200


QUESTIONS = [
    ("vc", {}),
    *(("halfgraph", {"convention": convention}) for convention in ("lt", "le", "chain")),
    ("good", {"epsilon": "1/4"}),
    ("good", {"epsilon": "2/5", "within": [0, 2, 3, 5, 6, 7, 9]}),
]


@pytest.mark.parametrize(("question", "options"), QUESTIONS)
def test_three_checkers_agree_on_the_other_questions(question, options):
    rng, seen = random.Random(0), set()
    for seed in range(12):
        matrix = oracle.clustered_class(seed, 14, 11)
        genuine = getattr(verifier, question)(matrix, dual=seed % 3 == 0, prove=True, **options)
        assert verdicts(matrix, genuine.certificate) == [True] * 3
        for _ in range(15):
            nearby, forged = copy.deepcopy(matrix), copy.deepcopy(genuine.certificate)
            if rng.random() < 0.3:
                rng.choice(nearby)[rng.randrange(11)] ^= 1
                forged["matrix"] = table_of(verifier.read(nearby)).fingerprint()
            else:
                mutate(
                    rng.choice([forged, forged["witness"], *[forged["upper_evidence"]] * 3]), rng
                )
            first, *others = verdicts(nearby, forged)
            assert others == [first] * 2, (nearby, forged)
            seen.add(first)
    assert seen == {True, False}
