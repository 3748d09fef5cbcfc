"""A certificate as the claim and the numbers that `Verified/Reading.lean` reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from verifier.checker import Checker, Table
from verifier.checker.certificate import read_certificate
from verifier.checker.fields import array, indices, integer, record, require
from verifier.checker.strategy import read_nodes
from verifier.clock import Deadline
from verifier.engines.formulas import rebuild_clauses
from verifier.plain import Json

_CONVENTIONS = ("lt", "le", "chain")
_COVERED = ("size", "strategy", "mapped-strategy")
_MAX_DEPTH = 63


@dataclass(frozen=True)
class Statement:
    question: str
    dual: bool
    parameters: Json
    lower: int
    upper: int
    witness: Json
    claim: str | None  # as Lean source; None if Lean covers neither bound
    numbers: str

    @property
    def is_whole(self) -> bool:
        """Whether the claim has both bounds. Otherwise it has the lower one at most."""
        return self.claim is not None and self.claim.startswith(".ldim")


def read_statement(table: Table, certificate: object) -> Statement:
    """It rejects a certificate that is for another matrix, or is not well formed."""
    stated = read_certificate(table, certificate, rebuild_clauses, Deadline.after(None).tick)
    checker, dual, lower, upper, witness, for_lower, for_upper = stated
    claim, evidence = _claim(checker, lower, upper, witness, for_upper)
    require(claim is None or for_lower is None, "this witness needs no further evidence")
    rows = chain([table.points, len(table.rows)], chain.from_iterable(map(_listed, table.rows)))
    numbers = " ".join(map(str, chain(rows, [int(dual)], evidence))) + " " if claim else ""
    return Statement(
        checker.question, dual, checker.parameters, lower, upper, witness, claim, numbers
    )


def _claim(
    checker: Checker, lower: int, upper: int, witness: Any, evidence: Any
) -> tuple[str | None, Iterable[int]]:
    table = checker.rules.table
    if checker.question == "vc":
        (points,) = record(witness, "a shattered set", "points")
        return f".shatteredSet {lower}", [
            2,
            lower,
            *_listed(indices(points, "the set", table.points)),
        ]
    if checker.question == "halfgraph" and "distinct" not in checker.parameters:
        convention = checker.parameters["convention"]
        points, concepts = record(witness, "a half-graph", "points", "concepts")
        points = indices(array(points, "its points", lower), "its points", table.points)
        concepts = array(concepts, "its concepts", lower + (convention == "chain"))
        numbers = [*_listed(points), *_listed(indices(concepts, "its concepts", len(table.rows)))]
        return f".halfgraph .{convention} {lower}", [
            3,
            _CONVENTIONS.index(convention),
            lower,
            *numbers,
        ]
    if checker.question != "ldim":
        return None, ()
    require(type(evidence) is dict and "kind" in evidence, "the evidence must have a kind")
    if evidence["kind"] == "clausal":
        return f".tree {lower}", chain([1, lower], _tree(witness))
    require(evidence["kind"] in _COVERED, "that is no kind of evidence for this question")
    return f".ldim {lower} {upper}", chain(
        [0, lower, upper], _tree(witness), _strategy(evidence, table)
    )


def _listed(items: Sequence[int]) -> tuple[int, ...]:
    return (len(items), *items)


def _tree(tree: object, depth: int = 0) -> Iterator[int]:
    require(depth <= _MAX_DEPTH, "the tree is too deep")
    if type(tree) is dict and "concept" in tree:
        yield from (0, integer(record(tree, "a leaf", "concept")[0], "a leaf's concept"))
        return
    point, *sides = record(tree, "a tree node", "point", "0", "1")
    yield from (1, integer(point, "a tree node's point"))
    for side in sides:
        yield from _tree(side, depth + 1)


def _strategy(evidence: Json, table: Table) -> Iterator[int]:
    if evidence["kind"] == "size":
        record(evidence, "the evidence", "kind")
        yield 0
        return
    kind, listed = record(evidence, "a strategy", "kind", "nodes")
    nodes = read_nodes(listed, kind == "mapped-strategy", table)
    require(bool(nodes), "the strategy has no nodes")
    yield len(nodes)
    for node in nodes:
        yield from (node.bound, len(node.cases), *chain.from_iterable(node.cases), len(node.maps))
        for each in node.maps:
            yield from (each.target, each.like, len(each.pairs), *chain.from_iterable(each.pairs))
