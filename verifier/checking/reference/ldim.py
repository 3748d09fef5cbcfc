"""Littlestone dimension: a shattered tree from below, a learner's strategy from above."""

from .fields import RejectedError, integer, record, require
from .games import GameRules
from .rules import Rules
from .strategy import check_strategy
from .table import Table, heavy


class LdimRules(Rules):
    """The *Littlestone dimension* (`ldim`) is the greatest depth of a complete binary tree with a
    point at each node, in which every path of answers 0 and 1 agrees with some concept. With
    k *errors*, the concept may contradict k answers of the path."""

    title = "Littlestone dimension"

    @classmethod
    def case_of(cls, parameters: object) -> type[Rules]:
        return cls if parameters == {} else LdimGame

    def size_bound(self) -> int:
        # The leaves of a tree are distinct concepts.
        return len(self.table.concepts).bit_length() - 1

    def witness_size(self, witness: object) -> int:
        return tree_depth(self.table, witness)

    def by_strategy(self, upper: int, nodes: object) -> None:
        check_strategy(self.table, nodes, False, upper, self.tick)

    def by_mapped_strategy(self, upper: int, nodes: object) -> None:
        check_strategy(self.table, nodes, True, upper, self.tick)


class LdimGame(GameRules):
    title = LdimRules.title

    def read_parameters(self, parameters: object) -> None:
        self.read_errors(parameters)

    def combine(self, a: int, b: int, one: int) -> int:
        return one + min(a, b)

    def limit(self, space: int, one: int) -> int:
        if self.errors:
            return one * self.board.most_levels(space)
        return one * (space.bit_count().bit_length() - 1)


@heavy
def tree_depth(table: Table, root: object) -> int:
    def depth_of(tree: object, path: list[tuple[int, bool]]) -> int:
        if type(tree) is dict and "concept" in tree:
            (leaf,) = record(tree, "a leaf", "concept")
            row = integer(leaf, "a leaf's concept", len(table.rows))
            for point, label in path:
                if table.entry(row, point) != label:
                    raise RejectedError(f"concept {row} does not follow its path at point {point}")
            return 0
        point, zero, one = record(tree, "a tree node", "point", "0", "1")
        integer(point, "a tree node's point", table.points)
        require(2 << len(path) <= len(table.rows), "the tree is too deep for so few rows")
        depth = depth_of(zero, [*path, (point, False)])
        require(depth == depth_of(one, [*path, (point, True)]), "the tree is not complete")
        return depth + 1

    return depth_of(root, [])


RULES = LdimRules
