"""The native checker, held to the reference."""

import contextlib
import copy
import itertools
import json
import pickle
import random
import re
from functools import partial

import numpy as np
import pytest

import oracle
import verifier
from locations import ROOT
from mutation import mutate
from verifier import _native_checker
from verifier.checking.native import PackedNodes
from verifier.checking.reference import Checker, RejectedError, Table
from verifier.checking.tables import table_of
from verifier.model.concept_class import storage_of
from verifier.model.storage import Storage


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
        native, plain = pickle.loads(pickle.dumps(table_of(data))), Table(rows, data.points)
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


@pytest.mark.parametrize("batch", [1, 2, 1000])
@pytest.mark.parametrize(
    ("question", "kind", "seed"), [("ldim", "strategy", 6), ("halfgraph", "ends", 5)]
)
def test_arrays_are_saved_as_their_json(question, kind, seed, batch, tmp_path, monkeypatch, ends):
    monkeypatch.setattr("verifier.engines.packed._BATCH", batch)
    matrix, path = oracle.clustered_class(seed, 30, 20), tmp_path / "certificate.json"
    certificate = getattr(verifier, question)(matrix, certificate=path).certificate
    assert certificate["upper_evidence"]["kind"] == kind
    assert len(certificate["upper_evidence"]["nodes"]) > 2
    assert path.read_text() == json.dumps(certificate, separators=(",", ":")) + "\n"


def test_damaged_arrays_are_judged_as_their_json_is():
    rng, data = random.Random(0), verifier.read(oracle.clustered_class(3, 60, 20))
    certificate = verifier.ldim(data).certificate
    nodes = certificate["upper_evidence"]["nodes"]
    numbers = _native_checker.pack(nodes, False)
    assert len(nodes) > 1
    assert list(PackedNodes(numbers, False)) == nodes
    for _ in range(300):
        damaged = PackedNodes(
            numbers[: rng.choice([None, rng.randrange(len(numbers))])].copy(), False
        )
        if len(damaged.numbers):
            damaged.numbers[rng.randrange(len(damaged.numbers))] = rng.choice(
                [-1, 0, 1, 3, 2**31 - 1]
            )
        try:
            table_of(data).check_strategy(damaged, False, certificate["upper"], lambda: None)
        except RejectedError:
            continue
        evidence = {"kind": "strategy", "nodes": list(damaged)}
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
    monkeypatch.delattr(Storage, "sets")
    monkeypatch.setattr(type(table_of(data).rows), "__iter__", None)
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
    folder = ROOT / "verifier" / "checking" / "native"
    sources = "".join(path.read_text() for path in folder.rglob("*.?pp"))
    assert set(re.findall(r'#include "(.*)"', sources)) == {
        str(path.relative_to(folder)) for path in folder.rglob("*.hpp")
    }


def accepted_bounds(data, name, checker, evidence, bounds):
    table = table_of(data) if checker == "native" else Table(storage_of(data).sets, data.points)
    rules = Checker(table, name, {}, None)
    for bound in bounds:
        with contextlib.suppress(RejectedError):
            rules.check_refutation(bound, evidence)
            yield bound


def small_class_over_many_words(seed):
    """Copies, opposites and constants among the columns change no star and no sample's size."""
    rng = np.random.default_rng(seed)
    small = (oracle.clustered_class if seed % 2 else oracle.random_class)(seed, 20, 7)
    columns = np.hstack([small, 1 - np.array(small), np.ones((len(small), 1), dtype=int)])
    wide = np.hstack([small, columns[:, rng.integers(columns.shape[1], size=seed % 3 * 60)]])
    return small, verifier.read(rng.permutation(wide, axis=1))


@pytest.mark.slow
@pytest.mark.parametrize("checker", ["native", "python"])
def test_stars_and_samples_are_bounded_just_as_the_definitions_say(checker):
    for seed in range(60):
        small, data = small_class_over_many_words(seed)
        accepted = partial(accepted_bounds, data, checker=checker, bounds=range(9))
        assert [*accepted("star", evidence={"kind": "enumeration"})] == [
            *range(oracle.star(small), 9)
        ]
        for row in range(len(small))[:4]:
            needed = oracle.points_to_teach(tuple(small[row]), oracle.distinct(small))
            hard = {"kind": "hard-concept", "concept": row}
            assert [*accepted("teaching", evidence=hard)] == [*range(needed + 1)]
        rows = random.Random(seed).choices(range(len(small)), k=12)
        subclass = oracle.distinct([small[row] for row in rows])
        needed = min(oracle.points_to_teach(h, subclass) for h in subclass)
        hard = {"kind": "hard-subclass", "concepts": rows}
        assert [*accepted("rtd", evidence=hard)] == [*range(needed + 1)]


@pytest.mark.parametrize("seed", range(12))
def test_both_agree_on_stars_and_samples_with_many_distinct_columns(seed):
    rng = np.random.default_rng(seed)
    data = verifier.read(rng.random((11, 70)) < rng.choice([0.15, 0.5]))
    tall = verifier.read(wide_class(seed))
    for each, name, evidence in [
        (data, "star", {"kind": "enumeration"}),
        (tall, "teaching", {"kind": "hard-concept", "concept": seed}),
        (tall, "rtd", {"kind": "hard-subclass", "concepts": [*range(seed, 100)]}),
    ]:
        native, reference = (
            [*accepted_bounds(each, name, checker, evidence, range(12))]
            for checker in ("native", "python")
        )
        assert native == reference != []


def complaint_of(data, nodes, upper, threads, tick=lambda: None):
    packed = PackedNodes(_native_checker.pack(nodes, True), True, threads)
    try:
        table_of(data).check_strategy(packed, True, upper, tick)
    except RejectedError as error:
        return str(error)
    return None


@pytest.fixture(scope="module")
def long_strategy():
    """Unions of two intervals, with each point many times over, so that a row has two blocks."""
    ends = np.array([*itertools.combinations_with_replacement(range(16), 4)])
    unions = np.logical_xor.reduce(ends[:, :, None] <= np.arange(15), axis=1)
    data = verifier.read(np.repeat(np.unique(unions, axis=0), 18, axis=1))
    result = verifier.ldim(data, threads=1)
    nodes = result.certificate["upper_evidence"]["nodes"]
    assert len(nodes) > 64
    assert any(maps for _, _, maps in nodes)
    return data, nodes, result.value


def test_threads_change_neither_the_verdict_nor_the_complaint(long_strategy):
    data, genuine, upper = long_strategy
    rng, complaints = random.Random(0), set()
    assert [complaint_of(data, genuine, upper, threads) for threads in (1, 4)] == [None, None]
    for _ in range(40):
        nodes = [[bound, [*cases], maps] for bound, cases, maps in genuine]
        for _, cases, _ in rng.sample([node for node in nodes if node[1]], 3):
            cases[0] = [rng.randrange(data.points), *cases[0][1:]]
        (complaint,) = {complaint_of(data, nodes, upper, threads) for threads in (1, 2, 4)}
        complaints.add(complaint)
    assert len(complaints) > 10


def test_a_check_on_many_threads_can_be_stopped(long_strategy):
    for allowed in range(6):
        # The iterator raises once it is used up.
        with contextlib.suppress(StopIteration):
            assert complaint_of(*long_strategy, 4, iter(range(allowed)).__next__) is None
    with pytest.raises(ZeroDivisionError):
        complaint_of(*long_strategy, 4, lambda: 1 / 0)
