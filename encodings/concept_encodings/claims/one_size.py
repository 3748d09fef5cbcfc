"""Is there a class on exactly n points that breaks the claim?

The claim becomes a decision diagram over the values of its quantities. Each edge is an
interval of values, and so two threshold circuits; only those that matter are built.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

from concept_encodings.cardinality import unary_sum
from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.claims import ClaimError
from concept_encodings.claims.names import QUANTITIES, quantity, transposed
from concept_encodings.claims.terms import Apply, Term, names_in, substitute
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import (
    Matrix,
    OfOneSize,
    SubsetOfCube,
    UnknownClass,
    UnknownGraph,
)

MAX_POINTS = 10
KINDS: dict[str, Callable[[int], OfOneSize]] = {
    "matrix": SubsetOfCube,
    "graph": UnknownGraph,
    "closed-graph": partial(UnknownGraph, closed=True),
}
_POINTS_IN_ONE_JOB = 4
_MAX_CASES = 200_000

# A leaf says whether the claim fails. A node is a quantity, and (low, high, node's number) edges.
_Node = bool | tuple[str, tuple[tuple[int, int, int], ...]]


def of_graph(name: str) -> Quantity:
    """A graph is its own dual. So the dual's range holds too, and its circuit may stand in for
    one that needs a literal for every possible row."""
    own = quantity(name)
    if name == "concepts":
        return replace(own, values=lambda points: range(1, points + 1))
    if transposed(name) not in QUANTITIES:
        return own
    other = quantity(transposed(name))
    chosen = own if own.hereditary or name.startswith("dual_") else other
    return replace(
        chosen, values=lambda points: min(own.values(points), other.values(points), key=len)
    )


def diagram(
    claim: Term, points: int, quantity: Callable[[str], Quantity]
) -> tuple[list[_Node], int]:
    numbers: dict[_Node, int] = {False: 0, True: 1}

    @cache
    def node(term: Term) -> int:
        if not isinstance(term, Apply):
            return int(term != 1)  # where the claim is undefined, the user should hear of it too
        if node.cache_info().misses > _MAX_CASES:
            raise ClaimError("the claim has too many cases; try it with fewer quantities")
        name = names_in(term)[0]
        runs = groupby(
            quantity(name).values(points), lambda value: node(substitute(term, {name: value}))
        )
        edges = tuple((min(values := list(run)), max(values), child) for child, run in runs)
        return edges[0][2] if len(edges) == 1 else numbers.setdefault((name, edges), len(numbers))

    root = node(claim)
    return list(numbers), root


def failure(
    claim: Term, unknown: UnknownClass, points: int, optimistic: dict[tuple[str, int], int]
) -> int:
    """True if the claim fails. Adds to `optimistic` the gates that may be true without cause."""
    named = of_graph if isinstance(unknown, UnknownGraph) else quantity
    nodes, root = diagram(claim, points, named)
    circuit, bits = unknown.circuit, [1 << x for x in range(points)]

    @cache
    def at_least(name: str, k: int) -> int:
        measured = named(name)
        values = measured.values(points)
        if not values[0] < k <= values[-1]:
            return TRUE if k <= values[0] else FALSE
        gate = measured.circuit(unknown, bits, k)
        if measured.optimistic:
            optimistic[name, k] = gate
        return gate

    @cache
    def literal(number: int) -> int:
        node = nodes[number]
        if isinstance(node, bool):
            return TRUE if node else FALSE
        name, edges = node
        return circuit.any_of(
            circuit.all_of([literal(child), at_least(name, low), -at_least(name, high + 1)])
            for low, high, child in edges
            if child
        )

    return literal(root)


def split_depth(points: int) -> int:
    """A size splits into 2^depth cubes. Each fixes so many literals, by the bits of its number."""
    return 0 if points <= _POINTS_IN_ONE_JOB else 3


class SizeFormula:
    """Satisfiable if a class of this kind breaks the claim, within this size and this cube."""

    def __init__(self, claim: Term, kind: str, points: int, most: int, cube: int) -> None:
        self.unknown = unknown = KINDS[kind](points)
        self.model = model = unknown.circuit.model
        self.optimistic: dict[tuple[str, int], int] = {}
        unknown.circuit.require(failure(claim, unknown, points, self.optimistic))
        unknown.break_symmetry()
        if most < len(unknown.counted):
            total = unary_sum(model, unknown.counted, most + 1, forced=True, justified=False)
            model.clause(-total[-1])
        for i, literal in enumerate(unknown.splitters[: split_depth(points)]):
            model.clause(literal if cube >> i & 1 else -literal)

    def rule_out(self, name: str, k: int, matrix: Matrix) -> None:
        """This class has less than k of an optimistic quantity, and so has each subclass."""
        circuit, rows = self.unknown.circuit, {sum(b << x for x, b in enumerate(r)) for r in matrix}
        assert isinstance(self.unknown, SubsetOfCube)  # a graph has no optimistic circuit
        absent = (there for row, there in enumerate(self.unknown.present) if row not in rows)
        circuit.require(circuit.any_of([-self.optimistic[name, k], *absent]))
