"""The native checker, held to the reference."""

import copy
import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from verifier import _native_checker
from verifier.checker import RejectedError, Table
from verifier.native_checker import PackedNodes


def wide_class(seed):
    """Dense or sparse, over several words, with repeated and empty rows."""
    rng = np.random.default_rng(seed)
    matrix = np.array(oracle.clustered_class(seed, 90, rng.choice([31, 32, 70])))
    matrix = np.pad(matrix, ((0, 1), (0, rng.choice([0, 900]))))
    return rng.permutation(matrix[rng.integers(91, size=130)], axis=1)


def test_both_see_the_same_matrix():
    long_text = np.ones((3, 40_000), dtype=int)
    for matrix in [*oracle.EDGE_CASES, *map(wide_class, range(10)), long_text]:
        data = verifier.read(matrix)
        rows = [tuple(np.flatnonzero(row).tolist()) for row in matrix]
        native, plain = pickle.loads(pickle.dumps(data._table)), Table(rows, data.points)
        for one, other in ((native, plain), (native.transposed(), plain.transposed())):
            assert one.fingerprint() == other.fingerprint()
            assert (list(one.rows), list(one.columns)) == (other.rows, other.columns)
            assert sorted(one.rows[row] for row in one.concepts) == sorted(set(other.rows))
            cells = [
                (row, point) for row in range(len(one.rows))[:9] for point in range(one.points)[:40]
            ]
            assert [one.entry(*cell) for cell in cells] == [other.entry(*cell) for cell in cells]


@pytest.mark.parametrize("part", ["witness", "upper_evidence"])
def test_both_give_the_same_verdict_on_damage(part):
    rng, verdicts = random.Random(0), []
    for seed in range(25):
        data = verifier.read(wide_class(seed))
        genuine = verifier.ldim(data, dual=seed % 4 == 0).certificate
        for damage in [0, *[1] * 12]:
            forged = genuine | {part: copy.deepcopy(genuine[part])}
            for _ in range(damage):
                mutate(forged[part], rng)
            verdicts.append(verifier.check(data, forged).accepted)
            assert verdicts[-1] == verifier.check(data, forged, checker="python").accepted
            assert verdicts[-1] or damage
    assert verdicts.count(False) > 200


def test_damaged_arrays_are_judged_as_their_json_is():
    rng, data = random.Random(0), verifier.read(oracle.clustered_class(3, 60, 20))
    certificate = verifier.ldim(data).certificate
    nodes = certificate["upper_evidence"]["nodes"]
    numbers = _native_checker.pack(nodes, False)
    assert len(nodes) > 1
    assert PackedNodes(numbers, False).to_json() == nodes
    for _ in range(300):
        damaged = PackedNodes(
            numbers[: rng.choice([None, rng.randrange(len(numbers))])].copy(), False
        )
        if len(damaged.numbers):
            damaged.numbers[rng.randrange(len(damaged.numbers))] = rng.choice(
                [-1, 0, 1, 3, 2**31 - 1]
            )
        try:
            data._table.check_strategy(damaged, False, certificate["upper"], lambda: None)
        except RejectedError:
            continue
        evidence = {"kind": "strategy", "nodes": damaged.to_json()}
        assert verifier.check(data, certificate | {"upper_evidence": evidence}, checker="python")


def test_the_reference_runs_no_native_code(monkeypatch):
    matrix = wide_class(1)
    certificate, data = verifier.ldim(matrix, dual=True).certificate, verifier.read(matrix)
    for name in ("write_text", "tree_depth", "pack", "check_strategy"):
        monkeypatch.delattr(_native_checker, name)
    assert verifier.check(data, certificate, checker="python")
    with pytest.raises(AttributeError):
        verifier.check(data, certificate)


def test_the_main_path_makes_no_tuple_for_each_row(monkeypatch):
    data = verifier.read(wide_class(2))
    monkeypatch.delattr(type(data), "_sets")
    monkeypatch.setattr(type(data._table.rows), "__iter__", None)
    assert verifier.check(data, verifier.ldim(data).certificate)


def test_the_command_says_which_checker_ran(cli, matrix_file, tmp_path):
    path, saved = matrix_file(np.eye(3, dtype=int)), tmp_path / "c.json"
    cli("ldim", path, "--certificate", saved)
    for flags, name in (((), "native"), (("--with", "python"), "python")):
        output = cli("check", path, saved, "--json", *flags).json
        assert (output["accepted"], output["checker"]) == (True, name)
    with pytest.raises(verifier.InputError, match="native, python or lean"):
        verifier.check(path, saved, checker="mine")


def test_it_includes_nothing_from_outside_its_folder():
    folder = Path(__file__).parents[1] / "verifier" / "native_checker"
    sources = "".join(path.read_text() for path in folder.rglob("*.?pp"))
    assert set(re.findall(r'#include "(.*)"', sources)) == {
        str(path.relative_to(folder)) for path in folder.rglob("*.hpp")
    }
