import dataclasses
import random

import numpy as np
import pytest

import oracle
import verifier
from verifier.checking.reference import Checker
from verifier.checking.tables import table_of
from verifier.engines import several
from verifier.engines.findings import Refuted
from verifier.questions.halfgraph.search import HalfgraphPortfolio
from verifier.theorems.conversions import chain_from_tree
from verifier.theorems.inequalities import evaluate
from verifier.theorems.small_classes import all_classes

pytestmark = pytest.mark.usefixtures("one_worker")


def size_of(matrix, question, witness, **parameters):
    data = verifier.read(matrix)
    return Checker(table_of(data), question, parameters, None).rules.witness_size(witness)


@pytest.mark.parametrize("convention", ["lt", "le", "chain"])
def test_conversions_reach_their_promised_sizes(convention):
    for matrix in [*oracle.EDGE_CASES, np.tri(16, 15, -1), *map(oracle.random_class, range(60))]:
        result = verifier.hodges(matrix, convention=convention)
        chain = max(0, result.halfgraph.value - (convention != "chain"))
        assert result.holds
        assert size_of(matrix, "ldim", result.tree_from_halfgraph) == int(np.log2(chain + 1))
        size = size_of(matrix, "halfgraph", result.halfgraph_from_tree, convention="chain")
        assert size == int(np.log2(result.ldim.value + 1))


@pytest.mark.parametrize("seed", range(20))
def test_any_tree_of_depth_seven_gives_a_chain_of_three(seed):
    rng = random.Random(seed)
    density = rng.random()
    matrix = [[int(rng.random() < density) for _ in range(128)] for _ in range(128)]

    def grow(node):
        if node < 128:
            return {"point": node, "0": grow(2 * node), "1": grow(2 * node + 1)}
        for level in range(7):
            matrix[node - 128][node >> (level + 1)] = node >> level & 1
        return {"concept": node - 128}

    chain = chain_from_tree(grow(1), 7, lambda h, x: matrix[h][x])
    assert size_of(matrix, "halfgraph", chain, convention="chain") == 3


def test_intervals_settle_some_bounds_and_leave_others_open():
    statuses = {b.statement: b.status for b in evaluate({"ldim": (2, 2), "halfgraph": (4, 9)})}
    assert statuses == {
        "halfgraph <= 2^(ldim + 1) - 1": "open",
        "ldim <= 2^(halfgraph + 1) - 2": "holds",
    }
    assert evaluate({"ldim": (1, 2), "halfgraph": (8, 9)})[0].status == "violated"
    assert evaluate({"ldim": (25, 25), "dual_ldim": (5, 5)})[0].slack is None


def test_a_violated_bound_exits_with_1(cli, matrix_file, monkeypatch):
    file = matrix_file(np.tri(8, 7, -1, dtype=int))
    assert cli("hodges", file, "--json").json["holds"] is True
    honest = several.answer
    shallow = {"lower": 0, "upper": 0, "witness": {"concept": 0}}
    monkeypatch.setattr(
        several,
        "answer",
        lambda q, *a: dataclasses.replace(honest(q, *a), **(shallow if q.name == "ldim" else {})),
    )
    output = cli("hodges", file)
    assert output.code == 1
    assert "bug in verifier" in output.out


def test_classes_up_to_renaming_are_counted_right():
    # The numbers of Boolean functions up to permuting their inputs, less the empty class.
    assert [sum(1 for _ in all_classes(points)) for points in (1, 2, 3, 4)] == [3, 11, 79, 3983]


@pytest.mark.slow
def test_sweep_passes_and_finds_the_tight_cases(cli):
    result = cli("hodges", "--sweep", "--max-points", 3, "--json").json
    assert (result["holds"], result["classes"], result["engines"]) == (
        True,
        93,
        ["search", "sat", "ilp"],
    )
    closest = {
        extreme["statement"]: (extreme["left"], extreme["right"]) for extreme in result["extremes"]
    }
    assert closest["halfgraph <= 2^(ldim + 1) - 1"] == (3, 3)


def test_sweep_catches_a_wrong_engine_and_shrinks_the_class(cli, monkeypatch, tmp_path):
    honest = HalfgraphPortfolio.decide

    def never_above_two(self, size, *rest):
        found = Refuted(2, "a lie") if size > 2 else honest(self, size, *rest)
        return (
            Refuted(size - 1, "a lie")
            if len(getattr(found, "witness", {}).get("points", ())) > 2
            else found
        )

    monkeypatch.setattr(HalfgraphPortfolio, "decide", never_above_two)
    output = cli("hodges", "--sweep", "--random", 50, "--max-points", 7, "-o", tmp_path / "bad.txt")
    saved = verifier.read(tmp_path / "bad.txt")
    assert output.code == 1
    assert "but sat says at least" in output.out
    assert (saved.rows, saved.points) == (3, 3)
