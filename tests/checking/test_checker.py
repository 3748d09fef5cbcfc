import ast
import itertools
import json
import random
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import verifier
import verifier.checking.reference
from locations import FROZEN
from verifier.checking.reference import RejectedError, Table, check_proof
from verifier.checking.reference.strategy import StrategyCheck

pytestmark = pytest.mark.usefixtures("one_worker")

TWO_STARS = np.hstack([np.kron(np.eye(2), np.ones((4, 1))), np.eye(8)])


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ([], "does not start"),
        ([[3, []]], "does not start"),
        ([[2, []]], "no case for point 0"),
        ([[2, [[0, 1, 0], [1, 1, 0]]]], "later node with a smaller bound"),
        ([[2, [[0, 1, 1], [1, 1, 1]]], [2, []]], "later node with a smaller bound"),
        ([[2, [[0, 1, 1], [1, 1, 1]]], [1, []]], "node 1 has no case"),
        ([[2, [[0, 1, 7]]]], "a case's node"),
        ([[2, [[-1, 1, 1]]], [1, []]], "a case's point"),
        ([[2, [[0, True, 1]]], [1, []]], "a case's label"),
        ([[2, [[0, 1, 1], [1, 0, 1]]], [1, []], [0, []]], "no case leads"),
    ],
)
def test_faulty_strategies_are_named(nodes, reason):
    certificate = verifier.ldim(TWO_STARS).certificate
    certificate["upper_evidence"]["nodes"] = nodes
    assert reason in verifier.check(TWO_STARS, certificate).reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 4}, "version 4"),
        ({"lower": 1}, "witness has size 2"),
        ({"lower": True}, "must be an integer"),
        ({"dual": 1}, "true or false"),
        ({"value": 9}, "with the keys"),
        ({"question": "x"}, "unknown"),
        ({"matrix": {}}, "another matrix"),
        ({"upper_evidence": {"kind": "size"}}, "gives 3, not 2"),
        ({"upper_evidence": {"kind": "trust me"}}, "no kind of evidence"),
        ({"witness": {"point": 0, "0": {"concept": 7}, "1": {"concept": 7}}}, "does not follow"),
    ],
)
def test_faulty_claims_are_named(change, reason):
    assert reason in verifier.check(TWO_STARS, verifier.ldim(TWO_STARS).certificate | change).reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[" * 100_000, "nested too deeply"),
        ('{"upper": 1, "upper": 2}', "repeats a key"),
        ("1" * 5000, "not JSON"),
        ("", "not JSON"),
        ("[]", "not a certificate"),
    ],
    ids=range(5),
)
def test_hostile_text_is_rejected(tmp_path, text, reason):
    (tmp_path / "c.json").write_text(text)
    assert reason in verifier.check(TWO_STARS, tmp_path / "c.json").reason


def test_a_tree_that_contains_itself_is_rejected():
    tree = {"point": 0}
    tree["0"] = tree["1"] = tree
    certificate = verifier.ldim(TWO_STARS).certificate | {"witness": tree}
    assert "too deep" in verifier.check(TWO_STARS, certificate).reason


def test_no_proof_is_accepted_for_a_satisfiable_formula():
    unsatisfiable = [list(signs) for signs in itertools.product((1, -1), (2, -2))]
    check_proof(unsatisfiable, [[[1], [0, 1]], [[], [4, 2, 3]]])
    lemmas = [[], [1], [-1], [2], [-2], [1, -1]]
    hints = [list(h) for n in range(4) for h in itertools.product(range(-1, 5), repeat=n)]
    rng = random.Random(0)
    for _ in range(20_000):
        steps = [[rng.choice(lemmas), rng.choice(hints)], [[], rng.choice(hints)]]
        with pytest.raises(RejectedError):
            check_proof(unsatisfiable[:3], steps)


def test_checker_imports_only_the_standard_library():
    imported = set()
    for path in Path(verifier.checking.reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            assert not isinstance(node, ast.Assert)
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or ""))
    assert imported
    assert {name.split(".")[0] for name in imported} <= sys.stdlib_module_names


FROZEN_CERTIFICATES = sorted(FROZEN.glob("certificate-*.json"))


def test_every_kind_of_evidence_has_a_frozen_certificate():
    stored = [json.loads(path.read_text()) for path in FROZEN_CERTIFICATES]
    evidence = [
        (each["question"], each["upper_evidence"] or each["lower_evidence"]) for each in stored
    ]
    assert {(question, each["kind"]) for question, each in evidence} >= {
        *(("ldim", kind) for kind in ("size", "strategy", "mapped-strategy", "clausal")),
        *(("vc", kind) for kind in ("enumeration", "symmetric-enumeration", "clausal")),
        *(("halfgraph", kind) for kind in ("degrees", "rank", "enumeration", "rectangles")),
        *(("halfgraph", kind) for kind in ("intersections", "ends", "biclique", "odd-rank")),
        *(("regularity", kind) for kind in ("degrees", "heavy-part")),
        *((question, "clausal") for question in ("halfgraph", "good")),
        ("good", "branches"),
        ("nctd", "weighted-pairs"),
        ("excellent", "good-sets"),
    }


@pytest.mark.parametrize("checker", ["native", "python"])
@pytest.mark.parametrize("path", FROZEN_CERTIFICATES, ids=lambda path: path.stem)
def test_frozen_certificates_are_still_accepted(path, checker):
    own_class = path.with_suffix(".txt")
    matrix = own_class if own_class.exists() else FROZEN / "class.txt"
    verdict, stored = verifier.check(matrix, path, checker=checker), json.loads(path.read_text())
    assert verdict.accepted
    assert [verdict.lower, verdict.upper] == [Fraction(stored[end]) for end in ("lower", "upper")]


@pytest.mark.parametrize("seed", range(40))
def test_trimming_sparse_rows_loses_no_balanced_point(seed):
    rng = random.Random(seed)
    hubs = [range(rng.randrange(4), 400, rng.randint(1, 2)) for _ in range(rng.randint(1, 9))]
    rows = [*hubs, *(rng.sample(range(12), rng.randint(0, 4)) for _ in range(30))]
    check = StrategyCheck(Table([tuple(sorted(row)) for row in rows], 10_000), lambda: None)
    space = set(rng.sample(range(len(rows)), rng.randint(20, len(rows))))
    for need in (1, 2, 4, 8):
        ones = [sum(point in rows[row] for row in space) for point in range(400)]
        balanced = [x for x, count in enumerate(ones) if min(count, len(space) - count) >= need]
        assert sorted(check.balanced_points(space, need)) == balanced
