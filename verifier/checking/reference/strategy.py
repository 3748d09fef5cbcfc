"""A learner's strategy, which bounds the Littlestone dimension from above.

Each node claims Ldim(V) <= bound, where V is all that is sent to it. The claim holds if every
point has a side of Ldim < bound. A side with fewer than 2^bound concepts is one; any other is
sent to a later node with a smaller bound.

A map takes each concept of V to an image, and pairs each point that splits V with a point that
splits the images alike. So a tree on a part of V gives a tree on the images of that part. Hence V
has no more Ldim than a later node that gets its images. And if the images lie in V itself, a
point has a side of Ldim < bound whenever its partner has.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from .fields import RejectedError, array, integer, require
from .table import Table, bitset, heavy

_BOUNDS = 64  # no matrix has 2^64 rows


@dataclass(frozen=True)
class Map:
    """The image of a concept is the row `like`, changed at each pair (x, y, flip) so that y has
    the concept's label at x, or the opposite one if `flip` is 1."""

    target: int
    like: int
    pairs: list[tuple[int, int, int]]


@dataclass(frozen=True)
class Node:
    bound: int
    cases: list[tuple[int, int, int]]  # a point, a label, and the node that gets that side
    maps: list[Map]


def read_nodes(listed: object, with_maps: bool, table: Table) -> list[Node]:
    nodes = array(listed, "the nodes")

    def read_case(case: object) -> tuple[int, int, int]:
        point, label, child = array(case, "a case", 3)
        return (
            integer(point, "a case's point", table.points),
            integer(label, "a case's label", 2),
            integer(child, "a case's node", len(nodes)),
        )

    def read_pair(pair: object) -> tuple[int, int, int]:
        point, partner, flip = array(pair, "a pair", 3)
        return (
            integer(point, "a pair's point", table.points),
            integer(partner, "a pair's point", table.points),
            integer(flip, "a pair's flip", 2),
        )

    def read_map(entry: object) -> Map:
        target, like, pairs = array(entry, "a map", 3)
        return Map(
            integer(target, "a map's node", len(nodes)),
            integer(like, "a map's row", len(table.rows)),
            [read_pair(pair) for pair in array(pairs, "a map's pairs")],
        )

    def read_node(node: object) -> Node:
        fields = array(node, "a strategy node", 3 if with_maps else 2)
        return Node(
            integer(fields[0], "a node's bound", _BOUNDS),
            [read_case(case) for case in array(fields[1], "a node's cases")],
            [read_map(entry) for entry in array(fields[2], "a node's maps")] if with_maps else [],
        )

    return [read_node(node) for node in nodes]


@heavy
def check_strategy(
    table: Table, nodes: object, with_maps: bool, upper: int, tick: Callable[[], None]
) -> None:
    StrategyCheck(table, tick).run(read_nodes(nodes, with_maps, table), upper)


class StrategyCheck:
    def __init__(self, table: Table, tick: Callable[[], None]) -> None:
        self.table = table
        self.tick = tick
        self._column = cache(lambda point: frozenset(table.columns[point]))
        self._rows_for = cache(self._trimmed_rows)

    def run(self, nodes: list[Node], upper: int) -> None:
        require(bool(nodes) and nodes[0].bound <= upper, f"the strategy does not start at {upper}")
        spaces = {0: set(self.table.concepts)}
        for number, node in enumerate(nodes):
            self.tick()
            require(number in spaces, f"no case leads to strategy node {number}")
            space = spaces.pop(number)
            symmetries = [each for each in node.maps if each.target == number]
            onward = [each for each in node.maps if each.target != number]
            self._close(space, symmetries)
            for each in node.maps:
                self._require_fit(each, space, number)
            for each in onward:
                if each.target < number or nodes[each.target].bound > node.bound:
                    raise RejectedError(
                        f"a map of node {number} must lead to a later node with no larger bound"
                    )
                spaces.setdefault(each.target, set()).update(self._images(each, space))
            for point, label, child in node.cases:
                if child <= number or nodes[child].bound >= node.bound:
                    raise RejectedError(
                        f"node {number} must lead to a later node with a smaller bound"
                    )
                spaces.setdefault(child, set()).update(self._side(space, point, label))
            if not onward and (unanswered := self._unanswered(node, space)):
                raise RejectedError(
                    f"strategy node {number} has no case for point {min(unanswered)}"
                )

    def _unanswered(self, node: Node, space: set[int]) -> set[int]:
        """For a node whose maps are all symmetries."""
        unanswered = set(self.balanced_points(space, 1 << node.bound))
        unanswered -= {point for point, _, _ in node.cases}
        paired_with = defaultdict(list)
        for point, partner, _ in chain.from_iterable(each.pairs for each in node.maps):
            paired_with[partner].append(point)
        answered = [partner for partner in paired_with if partner not in unanswered]
        while answered:
            for point in paired_with[answered.pop()]:
                if point in unanswered:
                    unanswered.remove(point)
                    answered.append(point)
        return unanswered

    def _close(self, space: set[int], symmetries: list[Map]) -> None:
        """Add images until none is new. That is sound, as a claim about more implies the claim."""
        fresh = space
        while fresh and symmetries:
            fresh = set().union(*(self._images(each, fresh) for each in symmetries)) - space
            space |= fresh

    def _require_fit(self, each: Map, space: set[int], number: int) -> None:
        paired = {point for point, _, _ in each.pairs}
        if missing := set(self.balanced_points(space, 1)) - paired:
            raise RejectedError(f"a map of node {number} has no pair for point {min(missing)}")
        first_pair: dict[int, tuple[int, int]] = {}
        for point, partner, flip in each.pairs:
            other, its_flip = first_pair.setdefault(partner, (point, flip))
            if (other, its_flip) == (point, flip):
                continue
            if self._side(space, point, flip) != self._side(space, other, its_flip):
                raise RejectedError(f"a map of node {number} gives point {partner} both labels")

    def _images(self, each: Map, space: set[int]) -> set[int]:
        """By the first pair for each partner; `_require_fit` sees that the others agree."""
        first_pair = {partner: (point, flip) for point, partner, flip in reversed(each.pairs)}
        of_empty_row = set(self.table.rows[each.like]) - first_pair.keys()
        partners = defaultdict(list)
        for partner, (point, flip) in first_pair.items():
            partners[point].append(partner)
            if flip:
                of_empty_row.add(partner)
        images = set()
        for row in space:
            self.tick()
            changed = chain.from_iterable(map(partners.__getitem__, self.table.rows[row]))
            image = tuple(sorted(of_empty_row.symmetric_difference(changed)))
            if image not in self._concept_with:
                raise RejectedError(f"a map to node {each.target} takes a concept out of the class")
            images.add(self._concept_with[image])
        return images

    @cached_property
    def _concept_with(self) -> dict[tuple[int, ...], int]:
        return {self.table.rows[row]: row for row in self.table.concepts}

    def _side(self, space: set[int], point: int, label: int) -> set[int]:
        self.tick()
        return space & self._column(point) if label else space - self._column(point)

    def balanced_points(self, space: set[int], need: int) -> Iterable[int]:
        """The points with `need` or more concepts of `space` on each side."""
        most = len(space) - need
        if most < need:
            return ()
        counts: Iterable[tuple[int, int]]
        if self._packed_rows:
            total = sum(map(self._packed_rows.__getitem__, space))
            width = self.table.points
            counts = enumerate(struct.unpack(f"<{width}I", total.to_bytes(4 * width, "little")))
        else:
            counts = Counter(chain.from_iterable(map(self._rows_for(need), space))).items()
        return [point for point, ones in counts if need <= ones <= most]

    def _trimmed_rows(self, need: int) -> Callable[[int], Sequence[int]]:
        """Rows without the points that have fewer than `need` ones in all, if that saves half."""
        rows, ones = self.table.rows, list(map(len, self.table.columns))
        if 2 * sum(count for count in ones if count >= need) > sum(ones):
            return rows.__getitem__
        return cache(lambda row: [point for point in rows[row] if ones[point] >= need])

    @cached_property
    def _packed_rows(self) -> list[int]:
        """Dense rows as integers with 32 bits per point, so that one sum counts every column."""
        rows, width = self.table.rows, self.table.points
        if 20 * sum(map(len, rows)) < len(rows) * width:
            return []
        return [bitset((32 * point for point in row), 32 * width) for row in rows]
