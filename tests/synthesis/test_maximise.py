"""`maximise`, and `refute` with a size and a group, against enumeration."""

import itertools
import json
import random
import shutil
import subprocess
import sys
from functools import cache
from math import comb

import networkx as nx
import numpy as np
import pytest

import oracle
import verifier
from concept_encodings.claims.boxes import boxes
from concept_encodings.claims.every_size import TreeProblem
from concept_encodings.claims.names import quantity
from concept_encodings.claims.terms import substitute
from contract.test_circuits import classes, truth
from locations import FROZEN
from verifier.synthesis import walking
from verifier.synthesis.claims import direct, parse_claim, parse_number
from verifier.synthesis.groups import parse_group

pytestmark = pytest.mark.usefixtures("one_worker")

CONDITIONS = ["uniform(1)", "uniform(2)", "maximum", "ample", "intersection_closed", "antichain"]
NUMBERS = ["concepts", "vc", "ldim", "teaching", "rtd", "nctd", "star", "halfgraph", "dual_vc"]
GROUPS = ["cyclic", "dihedral", "(0 1)", "(0 1 2)", "(0 1),(1 2)"]


@cache
def value(name, matrix):
    return truth(name, [list(row) for row in matrix])


def worth(text, matrix, parse=parse_claim):
    parsed, rows = parse(text), tuple(oracle.distinct(matrix))
    whole = tuple(map(tuple, matrix))
    values = {name: value(name, rows if name == "concepts" else whole) for name in parsed.names}
    return substitute(parsed.term, values)


@cache
def preserved(points, group):
    if group is None:
        return classes(points)
    moves, orbits = parse_group(group, points), set()
    for row in itertools.product((0, 1), repeat=points):
        orbit = {row}
        for _ in range(points**2):
            orbit |= {tuple(each[x] for x in move) for each in orbit for move in moves}
        orbits.add(tuple(sorted(orbit)))
    return [list(itertools.chain(*chosen)) for chosen in oracle.subsets(sorted(orbits))]


def random_question(rng):
    def part():
        bound = f"{rng.choice(NUMBERS)} {rng.choice(['<=', '>=', '='])} {rng.randint(1, 2)}"
        return rng.choice(["", "", "not "]) + rng.choice([bound, rng.choice(CONDITIONS)])

    one, other = rng.sample(NUMBERS, 2)
    where = rng.choice([part(), f"{part()} and {part()}", f"{part()} or {part()}"])
    return rng.choice([one, one, f"{one} - {other}", f"binom({one}, 2)"]), where


def assert_equals_enumeration(number, where, matrices, **options):
    values = [worth(number, m, parse_number) for m in matrices if worth(where, m)]
    result = verifier.maximise(number, where, jobs=1, prove=True, time_limit=None, **options)
    best = max(values, default=None)
    assert (result.lower, result.upper, result.stopped) == (best, best, None), (number, where)
    assert result.assurance.upper == "proof"
    return result


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(s, marks=pytest.mark.slow) for s in range(12, 90))]
)
def test_random_questions_equal_enumeration(seed):
    rng = random.Random(seed)
    group = rng.choice(GROUPS) if seed % 2 else None
    points = 4 if seed % 6 in (1, 4) and (seed > 11 or group in GROUPS[:2]) else 3
    number, where = random_question(rng)
    result = assert_equals_enumeration(
        number, where, preserved(points, group), points=points, group=group
    )
    assert result.example is None or worth(where, result.example)


@pytest.mark.parametrize("name", ["teaching", "rtd", "nctd"])
def test_the_teaching_dimensions_under_a_group_in_both_directions(name):
    for number, where in ((name, "vc <= 1"), ("concepts", f"{name} <= 1")):
        assert_equals_enumeration(number, where, preserved(4, "cyclic"), points=4, group="cyclic")


@pytest.mark.parametrize("group", [None, "cyclic", "(0 1)(2 3)"])
def test_graphs_equal_enumeration(group):
    graphs, moves = [], parse_group(group, 4)
    for edges in [(), *oracle.subsets(itertools.combinations(range(4), 2))]:
        graph = nx.empty_graph(4)
        graph.add_edges_from(edges)
        matrix = nx.to_numpy_array(graph, dtype=int)
        if all((matrix[np.ix_(move, move)] == matrix).all() for move in moves):
            graphs.append(matrix.tolist())
    for number, where in (
        ("ldim", "vc <= 1"),
        ("concepts", "uniform(1)"),
        ("teaching", "antichain"),
    ):
        assert_equals_enumeration(number, where, graphs, points=4, graphs=True, group=group)


@pytest.mark.parametrize("name", CONDITIONS)
def test_the_checker_decides_each_condition_by_its_definition(name):
    for matrix in [*classes(3), *classes(4)[::11], *oracle.EDGE_CASES]:
        assert direct(name, verifier.read(matrix))[0] == truth(name, matrix), matrix


@pytest.mark.parametrize("seed", range(40))
def test_the_boxes_hold_just_the_values_that_break_the_claim(seed):
    number, where = random_question(random.Random(seed))
    claim = parse_claim(f"({where}) -> {number} <= {seed % 3}")
    listed = boxes(claim.term, "matrix", 3)
    for values in itertools.product(*(quantity(name).values(3) for name in claim.names)):
        given = dict(zip(claim.names, values, strict=True))
        inside = any(all(a <= given[name] <= b for name, (a, b) in box.items()) for box in listed)
        assert inside == (substitute(claim.term, given) != 1)


def test_binom():
    values = [parse_number(f"binom({n}, {k})").term for n in range(4) for k in range(-1, 5)]
    assert values == [comb(n, k) if k >= 0 else 0 for n in range(4) for k in range(-1, 5)]
    sauer = "vc = 1 -> concepts <= binom(points, 0) + binom(points, 1)"
    assert verifier.refute(sauer, max_points=3, jobs=1).status == "holds"


def test_none_speaks_of_those_classes_alone(cli):
    arguments = ("refute", "ldim <= vc", "--points", 3, "--jobs", 1)
    assert cli(*arguments, "--json").json["status"] == "refuted"
    output = cli(*arguments, "--group", "cyclic")
    assert "exactly 3 points that the group generated by (0 1 2) preserves" in output.out
    assert (output.code, "Other classes are undecided" in output.out) == (0, True)
    hurried = cli(*arguments, "--time-limit", 0)
    assert (hurried.code, "NO COUNTEREXAMPLE" in hurried.out) == (3, False)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--points 3 --group (0,3)", "points are 0 to 2"),
        ("--points 3 --group (012)", "moves 012"),
        ("--points 3 --group (0,1)(1,2)", "share a point"),
        ("--points 3 --group symmetric", "must be cyclic"),
        ("--points 11", "1 to 10"),
        ("--points 17 --group cyclic", "to 16"),
        ("--group cyclic", "needs --points"),
        ("--points 3 --max-points 4", "--max-"),
    ],
)
def test_bad_sizes_and_groups(cli, flags, cause):
    output = cli("refute", "vc <= 1", *flags.split())
    assert (output.code, cause in output.err) == (2, True)


def test_a_limit_leaves_true_bounds_and_a_checkpoint_resumes(tmp_path):
    asked = {"where": "uniform(2) and vc <= 1", "points": 4, "jobs": 1}
    hurried = verifier.maximise("concepts", **asked, time_limit=0)
    assert (hurried.lower, hurried.upper, hurried.stopped) == (None, 16, "time")
    first = verifier.maximise("concepts", **asked, checkpoint=tmp_path / "k")
    stored = (tmp_path / "k").read_text()
    again = verifier.maximise("concepts", **asked, checkpoint=tmp_path / "k", prove=False)
    assert (again.example, again.assurance.upper) == (first.example, "unchecked")
    assert (tmp_path / "k").read_text() == stored


def test_a_bundle_checks_with_bare_python(tmp_path):
    verifier.maximise(
        "concepts", "antichain", points=4, group="(0 1)", certificates=tmp_path, jobs=1
    )
    run = subprocess.run([sys.executable, "-I", "-S", tmp_path / "check.py"], capture_output=True)
    assert run.returncode == 0
    assert b"concepts <= 6` is true for every class on exactly 4 points that" in run.stdout
    assert "no concept lies inside another" in (tmp_path / "CLAIMS.md").read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("concepts <= 6", "concepts <= 5"),
        ("concepts <= 5", "concepts <= 6"),
        ("(antichain)", "(not ample)"),
        ('"points": 4', '"points": 5'),
        ("[[1, 0, 2, 3]]", "[]"),
        ("[[1, 0, 2, 3]]", "[[1, 1, 2, 3]]"),
        ('"box": 0', '"box": 1'),
        ('"version": 2', '"version": 1'),
    ],
)
def test_the_frozen_bundle_is_accepted_and_no_change_of_it(tmp_path, old, new):
    folder = shutil.copytree(FROZEN / "bundle-v2" / "maximum", tmp_path / "bundle")
    text = json.dumps(json.loads((folder / "bundle.json").read_text()))
    assert old in text
    (folder / "bundle.json").write_text(text.replace(old, new))
    verdict = verifier.check_bundle(folder)
    # The page is compared last, so a rejection by it would mean that the claim had passed.
    assert bool(verdict) == (old == new) and "CLAIMS.md" not in (verdict.reason or "")


@pytest.mark.parametrize(
    ("name", "most", "depth"),
    [
        ("halfgraph_chain", 2, 3),
        ("halfgraph", 3, 4),
        ("halfgraph_le", 3, 4),
        ("vc", 1, 3),
        ("dual_halfgraph_chain", 2, 2),
    ],
)
def test_local_search_finds_a_tree_that_keeps_the_limit(name, most, depth):
    problem = TreeProblem(depth, ((name, most),), False)
    outcomes = [walking.walk(problem, 7, seed, 0) for seed in range(6)]
    found = [each["matrix"] for each in outcomes if each["status"] == "found"]
    assert found and outcomes[0] == walking.walk(problem, 7, 0, 0)
    assert all(oracle.ldim(m) == depth and truth(name, m) <= most for m in found)


def test_local_search_finds_nothing_that_does_not_exist():
    problem = TreeProblem(4, (("halfgraph_chain", 2),), False)
    assert {walking.walk(problem, 6, seed, 0)["status"] for seed in range(5)} == {"open"}


def test_the_stored_record_is_measured_in_the_run(tmp_path, monkeypatch):
    result = verifier.extremal(5, convention="le", time_limit=0)
    assert (result.lower, result.measurements["halfgraph_le"].value) == (8, 5)
    cube = "".join(f"{row:08b}\n" for row in range(256))
    monkeypatch.setattr("verifier.synthesis.extremal._RECORDS", tmp_path)
    (tmp_path / "chain-4.txt").write_text(cube)
    with pytest.raises(verifier.EngineError, match="do not confirm"):
        verifier.extremal(4, convention="chain", time_limit=0)
