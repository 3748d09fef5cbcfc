"""Is there a class on exactly n points, perhaps one that a group preserves, that breaks the claim?

A box gives some quantities an interval each. The boxes together hold just the values that break
the claim, and each has a formula of its own, which asks for a class with its values in the box.
Each interval is as wide as it can be, so that it needs as few circuits as it can.
"""

from collections.abc import Iterator
from itertools import islice

from concept_encodings.cardinality import unary_sum
from concept_encodings.circuit import FALSE
from concept_encodings.claims import ClaimError
from concept_encodings.claims.names import quantity
from concept_encodings.claims.one_size import KINDS, MAX_POINTS, SizeFormula, diagram, of_graph
from concept_encodings.claims.terms import Term
from concept_encodings.orbits import Generators, OrbitsOfCube, orbit_of
from concept_encodings.unknown_class import OfOneSize, UnknownGraph

MAX_POINTS_WITH_GROUP = 16
_MAX_BOXES = 1000

Box = dict[str, tuple[int, int]]


def boxes(claim: Term, kind: str, points: int) -> list[Box]:
    named = quantity if kind == "matrix" else of_graph
    nodes, root = diagram(claim, points, named)

    def paths(number: int) -> Iterator[Box]:
        if isinstance(node := nodes[number], bool):
            yield from [{}] * node
            return
        for low, high, child in node[1]:
            yield from ({node[0]: (low, high)} | rest for rest in paths(child))

    def always_fails(number: int, box: Box) -> bool:
        if isinstance(node := nodes[number], bool):
            return node
        least, most = box.get(node[0], (node[1][0][0], node[1][-1][1]))
        met = (child for low, high, child in node[1] if low <= most and least <= high)
        return all(always_fails(child, box) for child in met)

    found = list(islice(paths(root), _MAX_BOXES + 1))
    if len(found) > _MAX_BOXES:
        raise ClaimError("the claim has too many cases; try it with fewer quantities")
    for box in found:
        for name in box:
            values = named(name).values(points)
            if always_fails(root, box | {name: (values[0], box[name][1])}):
                box[name] = (values[0], box[name][1])
            if always_fails(root, box | {name: (box[name][0], values[-1])}):
                box[name] = (box[name][0], values[-1])
    widest: list[Box] = []
    for box in found:
        if not any(_holds(other, box) for other in widest):
            widest = [other for other in widest if not _holds(box, other)] + [box]
    return widest


def _holds(outer: Box, inner: Box) -> bool:
    return all(
        name in inner and low <= inner[name][0] and inner[name][1] <= high
        for name, (low, high) in outer.items()
    )


def count_formulas(claim: Term, kind: str, points: int) -> int:
    """With no box there is still one, which is plainly false."""
    return max(1, len(boxes(claim, kind, points)))


def require_size(points: int, generators: Generators) -> None:
    if not 1 <= points <= (MAX_POINTS_WITH_GROUP if generators else MAX_POINTS):
        raise ClaimError(
            f"the points must number 1 to {MAX_POINTS}, or with a group to {MAX_POINTS_WITH_GROUP}"
        )


class BoxFormula(SizeFormula):
    def __init__(self, claim: Term, kind: str, points: int, group: Generators, number: int) -> None:
        require_size(points, group)
        self.unknown = _unknown(kind, points, group)
        self.model, self.optimistic = self.unknown.circuit.model, {}
        self._named = quantity if kind == "matrix" else of_graph
        listed = boxes(claim, kind, points)
        if not listed:
            self.unknown.circuit.require(FALSE)
        for name, (low, high) in listed[number].items() if listed else ():
            values = self._named(name).values(points)
            if low > values[0]:
                self.unknown.circuit.require(self._at_least(name, low))
            if high < values[-1]:
                self.unknown.circuit.require(-self._at_least(name, high + 1))
        if not group:
            self.unknown.break_symmetry()

    def _at_least(self, name: str, k: int) -> int:
        unknown, measured = self.unknown, self._named(name)
        if name == "concepts":  # counted only as far as is needed
            return unary_sum(self.model, unknown.concepts(), k, forced=True, justified=True)[k - 1]
        circuit = measured.on_orbits if isinstance(unknown, OrbitsOfCube) else None
        gate = (circuit or measured.circuit)(unknown, [1 << x for x in range(unknown.points)], k)
        if measured.optimistic:
            self.optimistic[name, k] = gate
        return gate


def _unknown(kind: str, points: int, group: Generators) -> OfOneSize:
    if not group:
        return KINDS[kind](points)
    if kind == "matrix":
        return OrbitsOfCube(points, group)

    def first_of_orbit(edge: tuple[int, ...]) -> tuple[int, ...]:
        return min(orbit_of(edge, lambda e: [tuple(sorted(to[v] for v in e)) for to in group]))

    return UnknownGraph(points, kind == "closed-graph", first_of_orbit)
