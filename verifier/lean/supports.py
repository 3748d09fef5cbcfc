"""A certificate's witness and evidence, as the numbers that `Verified/Backings.lean` reads.

None of this is trusted. It rejects what is not well formed, as the other checkers do.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from verifier.checking.reference import Table
from verifier.checking.reference.fields import array, indices, integer, record, require
from verifier.checking.reference.strategy import read_nodes
from verifier.lean.statements import listed, nested
from verifier.runtime.plain import Json

_MAX_DEPTH = 63
_TREE, _LINES, _STRATEGY, _SYMMETRIES, _RANGES, _HALFGRAPH = range(6)
_ENDS, _BICLIQUE, _INTERSECTIONS, _RANK = range(4)
_CASES, _CASES_AT_PLACES, _NARROWING, _ENUMERATION = range(4)


def backing(supports: Sequence[Sequence[int]]) -> list[int]:
    """One support for each bound of a statement about a matrix."""
    return [0, *nested(supports)]


def of_witness(question: str, parameters: Json, table: Table, size: int, witness: Any) -> list[int]:
    if question == "ldim":
        return [_TREE, size, *tree(witness)]
    if question == "halfgraph":
        return [_LINES, size, *halfgraph(witness, parameters["convention"], size, table)]
    return [_LINES, size, *listed(sorted(points(witness, table))), 0]


def of_upper_bound(
    question: str, parameters: Json, table: Table, upper: int, evidence: Json
) -> list[int]:
    if question == "ldim":
        return [_STRATEGY, *strategy(evidence, table)]
    if question == "good":
        return [_RANGES, *_ranges(evidence, parameters["within"], table)]
    if question == "vc":
        return [_SYMMETRIES, *nested(map(_symmetry, _symmetries(evidence)))]
    return of_halfgraphs(parameters["convention"], upper, evidence)


def of_halfgraphs(convention: str, upper: int, evidence: Json) -> list[int]:
    """Another checker must have accepted the evidence. In place of any that Lean cannot read, it
    searches itself."""
    match evidence["kind"]:
        case "size" | "degrees":
            numbers = [_ENDS, 0]
        case "ends":
            numbers = [_ENDS, *nested(_end(*node) for node in evidence["nodes"])]
        case "biclique":
            numbers = [_BICLIQUE, evidence["label"], evidence["concepts"], evidence["points"]]
        case "intersections":
            numbers = [_INTERSECTIONS]
        case "rank" | "odd-rank":
            numbers = [_RANK, evidence.get("prime", 2)]
        case _:
            length = 2 * (upper + 1) + (convention == "chain")
            numbers = [_ENDS, 1, length, _ENUMERATION, evidence.get("side", 1)]
    return [_HALFGRAPH, *numbers]


def _end(
    length: int, rule: int, where: int, cases: list[list[int]], symmetries: list[list[int]]
) -> Iterator[int]:
    yield from (length, rule)
    if rule == _NARROWING:
        yield from listed([child for (child,) in cases])
        return
    yield where
    if rule in (_CASES, _CASES_AT_PLACES):
        yield from nested([child, *listed(lines)] for child, *lines in cases)
    if rule == _CASES_AT_PLACES:
        yield from nested(map(listed, symmetries))


def points(witness: Any, table: Table) -> list[int]:
    return indices(record(witness, "a set of points", "points")[0], "the set", table.points)


def halfgraph(witness: Any, convention: str, size: int, table: Table) -> list[int]:
    chosen, concepts = record(witness, "a half-graph", "points", "concepts")
    chosen = indices(array(chosen, "its points", size), "its points", table.points)
    concepts = array(concepts, "its concepts", size + (convention == "chain"))
    return [*listed(chosen), *listed(indices(concepts, "its concepts", len(table.rows)))]


def tree(node: object, depth: int = 0) -> Iterator[int]:
    require(depth <= _MAX_DEPTH, "the tree is too deep")
    if type(node) is dict and "concept" in node:
        yield from (0, integer(record(node, "a leaf", "concept")[0], "a leaf's concept"))
        return
    point, *sides = record(node, "a tree node", "point", "0", "1")
    yield from (1, integer(point, "a tree node's point"))
    for side in sides:
        yield from tree(side, depth + 1)


def strategy(evidence: Json, table: Table) -> Iterator[int]:
    if _is_size(evidence, "strategy", "mapped-strategy"):
        yield 0
        return
    kind, stored = record(evidence, "a strategy", "kind", "nodes")
    nodes = read_nodes(stored, kind == "mapped-strategy", table)
    require(bool(nodes), "the strategy has no nodes")
    yield len(nodes)
    for node in nodes:
        yield from (node.bound, *nested(node.cases), len(node.maps))
        for each in node.maps:
            yield from (each.target, each.like, *nested(each.pairs))


def _is_size(evidence: Json, *other_kinds: str) -> bool:
    if evidence["kind"] == "size":
        record(evidence, "the evidence", "kind")
        return True
    require(evidence["kind"] in other_kinds, "that is no kind of evidence for this question")
    return False


def _symmetries(evidence: Json) -> list[Any]:
    if evidence["kind"] != "symmetric-enumeration":
        return []
    return array(record(evidence, "the evidence", "kind", "symmetries")[1], "the symmetries")


def _symmetry(pairs: object) -> list[int]:
    triples = (array(pair, "a symmetry's pair", 3) for pair in array(pairs, "a symmetry"))
    return nested([integer(n, "each of a symmetry's pair") for n in each] for each in triples)


def _ranges(evidence: Json, within: list[int] | None, table: Table) -> Iterator[int]:
    if _is_size(evidence, "branches"):
        yield 0
        return
    ranges = array(record(evidence, "the evidence", "kind", "ranges")[1], "the ranges")
    ground = set(range(table.points) if within is None else within)
    yield len(ranges)
    for entry in ranges:
        least, nodes = array(entry, "a range", 2)
        yield from (integer(least, "a range's least size"), int(nodes is not None))
        if nodes is not None:
            yield from _branches(array(nodes, "a tree"), ground, table)


def _branches(nodes: list[Any], ground: set[int], table: Table) -> Iterator[int]:
    waiting = 1
    for node in nodes:
        require(waiting > 0, "the tree has nodes after its last leaf")
        waiting += 1
        if type(node) is dict and "concept" in node:
            yield from (0, integer(record(node, "a branch", "concept")[0], "a branch's concept"))
        elif type(node) is dict and "points" in node:
            stored, most = record(node, "a branch", "points", "most")
            counted = indices(stored, "a branch's points", table.points)
            require(ground.issuperset(counted), "a branch's points leave `within`")
            yield from (1, *listed(counted), integer(most, "a branch's count"))
        else:
            waiting -= 2
            scale, stored = record(node, "a leaf", "scale", "multipliers")
            pairs = [array(pair, "a multiplier", 2) for pair in array(stored, "the multipliers")]
            yield from (2, integer(scale, "a leaf's scale"), len(pairs))
            yield from (integer(n, "a place or a multiplier") for n in chain.from_iterable(pairs))
    require(waiting == 0, "a case of the tree has no leaf")
