"""The evidence `ends`: the choices of a failed search from the ends of a sequence.

Each node claims that its rectangle holds no sequence of its length and first side. Rectangles are
not stored: a node's is the least one that contains all that earlier nodes send it.
"""

from collections.abc import Callable, Sequence
from typing import Any

from .fields import array, integer, require
from .orbits import by_orbit
from .places import places_of
from .sequences import MAX_CELLS, MAX_ENUMERATED, Rectangle, Sequences, end_of
from .table import Table, bitset, heavy

_CASES, _CASES_AT_PLACES, _NARROWING, _ENUMERATION = range(4)
_Lists = list[list[int]]


@heavy
def check_ends(
    table: Table, nodes: object, first: int, length: int, tick: Callable[[], None]
) -> None:
    EndsCheck(Sequences(table, tick), nodes).run(first, length)


class EndsCheck:
    def __init__(self, matrix: Sequences, listed: object) -> None:
        self.matrix = matrix
        self.nodes = [_node(node) for node in array(listed, "the nodes")]
        self.sent: dict[int, tuple[int, list[set[int]]]] = {}  # the first side and the rectangle
        self.number = -1

    def run(self, first: int, length: int) -> None:
        self._rule_out(self.matrix.whole, first, length, 0 if self.nodes else None)
        for number, (length, rule, where, cases, symmetries) in enumerate(self.nodes):
            self.number = number
            require(self.number in self.sent, f"no case leads to node {self.number}")
            first, sent = self.sent.pop(self.number)
            rectangle = [sorted(lines) for lines in sent]
            cells = len(rectangle[0]) * len(rectangle[1])
            require(rule == _CASES or cells <= MAX_CELLS, "a rectangle is too large for its rule")
            if rule == _ENUMERATION:
                found = self.matrix.exists(rectangle, first, length, where)
                require(not found, f"node {self.number} has a sequence of its length")
                continue
            if rule == _CASES:
                standing = rectangle[end_of(first, length, where)[0]]
            elif (places := places_of(self.matrix, rectangle, first, length)) is None:
                require(not cases and not symmetries, f"node {self.number} needs no case")
                continue
            elif rule == _NARROWING:
                left = [sorted(set().union(*places[side != first :: 2])) for side in (0, 1)]
                self._rule_out(left, first, length, cases[0][0] if cases else None)
                continue
            else:
                standing = places[-where]
            self._branch(rectangle, first, length, where, standing, cases, symmetries)

    def _branch(
        self,
        rectangle: Rectangle,
        first: int,
        length: int,
        at_back: int,
        standing: Sequence[int],
        cases: _Lists,
        symmetries: _Lists,
    ) -> None:
        side, label, first = end_of(first, length, at_back)
        own, named = set(rectangle[side]), set[int]()
        for child, *lines in cases:
            require(bool(lines) and own.issuperset(lines), "a case must name lines of its end")
            named.update(lines)
            rest = self.matrix.left_by(rectangle, side, lines, label)
            self._rule_out(rest, first, length - 1, child)
        moves = [self._moves(rectangle, images)[side] for images in symmetries]
        orbits = by_orbit(sorted(own), moves) if moves else zip(named)
        answered = {line for orbit in orbits if not named.isdisjoint(orbit) for line in orbit}
        for line in standing:
            if line not in answered:
                rest = self.matrix.left_by(rectangle, side, [line], label)
                self._rule_out(rest, first, length - 1, None)

    def _moves(self, rectangle: Rectangle, images: list[int]) -> list[dict[int, int]]:
        """Where a symmetry sends the concepts, and the points."""
        self.matrix.tick()
        concepts, points = rectangle
        require(sorted(images) == points, "a symmetry must permute the points of its node")
        move = dict(zip(points, images, strict=True))
        showing = self.matrix.patterns(0, concepts, points)
        require(len(showing) == len(concepts), "a node with equal concepts can have no symmetry")
        rows, size = self.matrix.table.rows, self.matrix.sizes[1]
        moved = {h: bitset((move[x] for x in rows[h] if x in move), size) for h in concepts}
        require(showing.keys() == set(moved.values()), "a symmetry sends a concept to none")
        return [{h: showing[pattern] for h, pattern in moved.items()}, move]

    def _rule_out(self, rectangle: Rectangle, first: int, length: int, child: int | None) -> None:
        if child is None:
            possible = self.matrix.degrees_allow(rectangle, first, length)
            require(not possible, f"a rectangle with room for {length} elements has no case")
            return
        require(self.number < child < len(self.nodes), "a case must lead to a later node")
        its_first, sent = self.sent.setdefault(child, (first, [set(), set()]))
        # A sequence starts with each shorter one.
        claims_enough = its_first == first and self.nodes[child][0] <= length
        require(claims_enough, f"node {child} claims too little")
        for lines, more in zip(sent, self.matrix.without_twins(rectangle), strict=True):
            lines.update(more)


def _node(node: Any) -> tuple[int, int, int, _Lists, _Lists]:
    length, rule, where, cases, symmetries = array(node, "a node", 5)
    require(integer(length, "a node's length", 2**31) >= 1, "a node's length must be positive")
    integer(rule, "a node's rule", 4)
    integer(where, "a node's end or side", 2)
    for lists in (cases, symmetries):
        for numbers in array(lists, "a node's cases or symmetries"):
            for number in array(numbers, "a case or a symmetry"):
                integer(number, "a node, a line or an image", 2**31)
    fits = all(cases) and (rule == _CASES_AT_PLACES or not symmetries)
    fits &= rule < _NARROWING or sum(map(len, cases)) <= (rule == _NARROWING)
    require(rule != _ENUMERATION or length <= MAX_ENUMERATED, "an enumeration is too long")
    require(fits, "a node's cases or symmetries do not go with its rule")
    return length, rule, where, cases, symmetries
