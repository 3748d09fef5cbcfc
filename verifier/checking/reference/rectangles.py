"""The evidence `rectangles`: a search from the ends of a sequence that states each rectangle.

Each node claims that its rectangle holds no sequence of its length and first side. It tries every
line at one end. What must then hold the rest of the sequence is either too poor in degrees, or is
covered by a node that claims as much for a length no greater.
"""

from .fields import array, indices, integer, require
from .sequences import Rectangle, Sequences, end_of


def check_rectangles(matrix: Sequences, listed: object, first: int, length: int) -> None:
    nodes = [_node(node, matrix.sizes) for node in array(listed, "the nodes")]

    def rule_out(rectangle: Rectangle, first: int, length: int, child: int | None) -> None:
        matrix.tick()
        if child is None:
            possible = matrix.degrees_allow(rectangle, first, length)
            require(not possible, f"a rectangle with room for {length} elements has no case")
        else:
            stated, its_first, its_length, _, _ = nodes[integer(child, "a case's node", len(nodes))]
            require(its_first == first and its_length <= length, f"node {child} claims too little")
            require(_covers(matrix, stated, rectangle), f"node {child} does not cover its case")

    rule_out(matrix.whole, first, length, 0 if nodes else None)
    for rectangle, first, length, at_back, cases in nodes:
        side, label, next_first = end_of(first, length, at_back)
        for line in rectangle[side]:
            rest = matrix.left_by(rectangle, side, [line], label)
            rule_out(rest, next_first, length - 1, cases.get(line))


def _node(node: object, sizes: tuple[int, int]) -> tuple[Rectangle, int, int, int, dict[int, int]]:
    concepts, points, first, length, at_back, cases = array(node, "a node", 6)
    require(integer(length, "a node's length") >= 1, "a node's length must be positive")
    rectangle = [
        indices(concepts, "a node's concepts", sizes[0]),
        indices(points, "a node's points", sizes[1]),
    ]
    pairs = [array(case, "a case", 2) for case in array(cases, "a node's cases")]
    children = {
        integer(line, "a case's line"): integer(child, "a case's node") for line, child in pairs
    }
    first, at_back = integer(first, "a node's first side", 2), integer(at_back, "a node's end", 2)
    return rectangle, first, length, at_back, children


def _covers(matrix: Sequences, stated: Rectangle, needed: Rectangle) -> bool:
    """Whether a sequence in `needed` can move into `stated`: concepts first, then points."""
    return all(
        matrix.patterns(side, needed[side], across).keys()
        <= matrix.patterns(side, stated[side], across).keys()
        for side, across in ((0, needed[1]), (1, stated[0]))
    )
