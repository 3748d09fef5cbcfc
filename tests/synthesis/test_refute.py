import json
import random
import shutil
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path

import pytest

import oracle
import verifier
from concept_encodings.claims.terms import substitute
from locations import FROZEN
from verifier.synthesis.claims import parse_claim
from verifier.theorems.small_classes import all_classes

pytestmark = pytest.mark.usefixtures("one_worker")

DEFINITIONS = {
    "ldim": oracle.ldim,
    "vc": oracle.vc,
    "halfgraph": oracle.halfgraph,
    "halfgraph_le": partial(oracle.halfgraph, convention="le"),
    "halfgraph_chain": partial(oracle.halfgraph, convention="chain"),
}
DEFINITIONS |= {
    f"dual_{name}": lambda m, f=f: f(oracle.transpose(m)) for name, f in DEFINITIONS.items()
}
DEFINITIONS |= {
    "points": lambda m: len(m[0]),
    "concepts": len,
    "good(1/2)": partial(oracle.good, epsilon="1/2"),
}


@cache
def table(points):
    return [
        (matrix, {name: f(matrix) for name, f in DEFINITIONS.items()})
        for matrix in all_classes(points)
    ]


def smallest_by_enumeration(holds, max_points):
    for points in range(1, max_points + 1):
        if sizes := [len(matrix) for matrix, values in table(points) if not holds(values)]:
            return points, min(sizes)
    return None


def random_claim(rng, depth=2):
    """Its text, and the same claim as a Python function."""

    def number(depth):
        if depth == 0 or rng.random() < 0.5:
            name = rng.choice([*DEFINITIONS, 1, 2, 3])
            return str(name), lambda v: v.get(name, name)
        (a, f), (b, g) = number(depth - 1), number(depth - 1)
        return rng.choice(
            [
                (f"({a} + {b})", lambda v: f(v) + g(v)),
                (f"({a} - {b})", lambda v: f(v) - g(v)),
                (f"{a} * {b}", lambda v: f(v) * g(v)),
                (f"min({a}, {b})", lambda v: min(f(v), g(v))),
                (f"lg(max({a}, 1))", lambda v: len(bin(max(f(v), 1))) - 3),
                (f"2^max({a}, 0)", lambda v: 2 ** max(f(v), 0)),
            ]
        )

    if depth == 0 or rng.random() < 0.3:
        (a, f), (b, g) = number(1), number(2)
        return rng.choice(
            [(f"{a} <= {b}", lambda v: f(v) <= g(v)), (f"{a} != {b}", lambda v: f(v) != g(v))]
        )
    (a, f), (b, g) = random_claim(rng, depth - 1), random_claim(rng, depth - 1)
    return rng.choice(
        [
            (f"({a}) or ({b})", lambda v: f(v) or g(v)),
            (f"not ({a}) -> ({b})", lambda v: f(v) or g(v)),
            (f"({a}) and not ({b})", lambda v: f(v) and not g(v)),
        ]
    )


def assert_equals_enumeration(text, holds, max_points):
    result, expected = (
        verifier.refute(text, max_points=max_points, jobs=1),
        smallest_by_enumeration(holds, max_points),
    )
    if expected is None:
        assert result.status == "holds", text
        return
    found = result.counterexample
    assert (result.status, result.minimal, len(found[0]), len(found)) == (
        "refuted",
        True,
        *expected,
    ), text
    assert not holds({name: f(found) for name, f in DEFINITIONS.items()})


@pytest.mark.slow
def test_random_claims_equal_enumeration():
    for seed in range(150):
        assert_equals_enumeration(*random_claim(random.Random(seed)), 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("ldim <= halfgraph_chain", lambda v: v["ldim"] <= v["halfgraph_chain"]),
        ("dual_ldim <= vc or vc = 0", lambda v: v["dual_ldim"] <= v["vc"] or v["vc"] == 0),
        ("dual_ldim = dual_vc", lambda v: v["dual_ldim"] == v["dual_vc"]),
        ("halfgraph <= 2^(ldim + 1) - 1", lambda v: v["halfgraph"] < 2 ** (v["ldim"] + 1)),
        ("good(1/2) >= 3 -> concepts < 10", lambda v: v["good(1/2)"] < 3 or v["concepts"] < 10),
        (
            "dual_halfgraph_chain < 3 or ldim > 1",
            lambda v: v["dual_halfgraph_chain"] < 3 or v["ldim"] > 1,
        ),
    ],
)
def test_claims_equal_enumeration_on_four_points(text, holds):
    assert_equals_enumeration(text, holds, 4)


@pytest.mark.parametrize(("claim", "size"), [("ldim <= vc", (3, 4)), ("dual_ldim <= ldim", (2, 1))])
def test_known_smallest_counterexamples(claim, size):
    result = verifier.refute(claim, prove=True)
    assert (len(result.counterexample[0]), len(result.counterexample), result.minimal) == (
        *size,
        True,
    )


@pytest.mark.slow
def test_holding_up_to_a_size_never_reads_as_holding(cli):
    output = cli("refute", "ldim <= 4", "--max-points", 4)
    assert "NO COUNTEREXAMPLE with at most 4 points" in output.out
    assert "TRUE" not in output.out
    result = verifier.refute("ldim <= 4", max_points=4)
    assert (result.status, result.any_size) == ("holds", False)
    assert verifier.refute("ldim <= 4", time_limit=0).status == "unknown"
    assert verifier.refute("ldim <= vc", max_concepts=3, max_points=4).status == "holds"


@pytest.mark.slow
def test_claims_that_hold_for_every_size():
    for claim in ["halfgraph_chain <= 2 -> ldim <= 3", "dual_ldim >= 3 -> not halfgraph < 2"]:
        result = verifier.refute(claim)
        assert (result.status, result.any_size, result.assurance) == ("holds", True, "proof")
    assert verifier.refute("halfgraph_chain <= 2 -> ldim <= 2").status == "refuted"


def test_a_counterexample_beyond_exact_search_is_found_and_shrunk():
    result = verifier.refute("halfgraph <= 11", jobs=1)
    assert (result.status, result.values, result.minimal) == ("refuted", {"halfgraph": 12}, False)
    assert (len(result.counterexample), len(result.counterexample[0])) == (12, 12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "convention", "value"),
    [(0, "lt", 0), (1, "chain", 1), (2, "chain", 3), (1, "le", 1), (2, "le", 2)],
)
def test_extremal_values(size, convention, value):
    result = verifier.extremal(size, convention=convention)
    assert (result.lower, result.upper, oracle.ldim(result.example)) == (value, value, value)
    assert oracle.halfgraph(result.example, convention) <= size


def test_counterexample_is_saved_with_certificates(cli, tmp_path):
    assert (
        cli(
            "refute", "ldim <= dual_vc", "-o", tmp_path / "m.txt", "--certificates", tmp_path / "c"
        ).code
        == 0
    )
    values = [
        verifier.check(tmp_path / "m.txt", tmp_path / "c" / f"{n}.json").value
        for n in ("ldim", "dual_vc")
    ]
    assert values == [1, 0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2^3^2 == 512", 1),
        ("-2^2 = -4", 1),
        ("1 - 2 - 3 = -4", 1),
        ("1 < 2 < 2", 0),
        ("0=1 -> 0=1 -> 0=1", 1),
        ("not 1 = 2 and 1 = 2", 0),
        ("1 = 1 or 1 = 2 and 1 = 2", 1),
        ("max(1, 2, 3) ≥ lg(15)", 1),
    ],
)
def test_precedence(text, value):
    assert substitute(parse_claim(text).term, {}) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ldim <= halfgraf", "did you mean halfgraph?\n  ldim <= halfgraf\n          ^"),
        ("__import__('os').system('true')", "expected a quantity"),
        ("ldim <= 9^9^9^9", "bits"),
        ("(" * 100 + "1" + ")" * 100, "nested"),
        ("1+" * 2000, "characters"),
        ("ldim", "expected a comparison"),
        ("(ldim < 1) + 1 < 2", "not a comparison"),
        ("good(3/4) > 1", "at most 1/2"),
        ("ldim / 2 < 1", "no division"),
        ("lg(ldim) <= vc", "undefined for the class"),
        ("", "found the end"),
    ],
    ids=range(11),
)
def test_bad_claims_are_explained(cli, text, message):
    output = cli("refute", text)
    assert output.code == 2
    assert message in output.err


@pytest.mark.slow
def test_a_killed_search_resumes_without_redoing_jobs(tmp_path):
    checkpoint, claim = tmp_path / "jobs.jsonl", "ldim <= vc + 1"
    command = [
        sys.executable,
        "-m",
        "verifier",
        "refute",
        claim,
        "--max-points",
        "7",
        "--checkpoint",
        checkpoint,
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while not checkpoint.exists() or checkpoint.read_text().count("\n") < 8:
            time.sleep(0.01)
        process.kill()
    before = checkpoint.read_text().rpartition("\n")[0]
    checkpoint.write_text(before + '\n{"format": "verifier-chec')
    resumed = verifier.refute(claim, max_points=7, checkpoint=checkpoint)
    keys = [json.loads(line)["key"] for line in checkpoint.read_text().splitlines()]
    assert checkpoint.read_text().startswith(before)
    assert len(set(keys)) == len(keys) > before.count("\n") + 1
    assert resumed.counterexample == verifier.refute(claim, max_points=7, jobs=1).counterexample


def test_a_foreign_file_is_not_taken_for_a_checkpoint(tmp_path):
    (tmp_path / "notes.txt").write_text("my notes")
    with pytest.raises(verifier.InputError, match="line 1"):
        verifier.refute("ldim <= vc", checkpoint=tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "my notes"


def test_frozen_checkpoint_still_covers_its_search(tmp_path):
    frozen = FROZEN / "checkpoint-v1.jsonl"
    copy = Path(shutil.copy(frozen, tmp_path))
    assert verifier.refute("halfgraph_le <= 2 -> ldim <= 2", checkpoint=copy).any_size
    assert verifier.refute("ldim <= vc", checkpoint=copy).minimal
    assert copy.read_text() == frozen.read_text()


@pytest.mark.parametrize("claim", ["ldim <= vc", "nctd <= 1 or concepts > 4"])
def test_what_is_ruled_out_is_proved_by_default_within_a_budget(monkeypatch, claim):
    def refuted(**options):
        return verifier.refute(claim, max_points=3, jobs=1, **options)

    monkeypatch.setattr("verifier.synthesis.session._LEAST_BUDGET", 100)
    assert (refuted().assurance, refuted(prove=False).assurance) == ("proof", "unchecked")
    monkeypatch.setattr("verifier.synthesis.session._LEAST_BUDGET", 0)
    monkeypatch.setattr("verifier.synthesis.session._BUDGET_BY_SEARCH", 0)
    result = refuted()
    assert (result.assurance, result.stopped) == ("unchecked", None)
    assert "--prove would go on" in str(result)
