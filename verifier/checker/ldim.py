"""Littlestone dimension: a shattered tree from below, a learner's strategy from above."""

from typing import Any

from .fields import RejectedError, integer, record, require
from .rules import Rules
from .strategy import StrategyCheck, read_nodes


class LdimRules(Rules):
    def size_bound(self) -> int:
        # The leaves of a tree are distinct concepts.
        return len(self.table.concepts).bit_length() - 1

    def witness_size(self, witness: object) -> int:
        if self.table.stand_in:
            return self.table.stand_in.tree_depth(witness)
        return self._depth(witness, [])

    def _depth(self, tree: object, path: list[tuple[int, bool]]) -> int:
        if type(tree) is dict and "concept" in tree:
            (leaf,) = record(tree, "a leaf", "concept")
            row = integer(leaf, "a leaf's concept", len(self.table.rows))
            for point, label in path:
                if self.table.entry(row, point) != label:
                    raise RejectedError(f"concept {row} does not follow its path at point {point}")
            return 0
        point, zero, one = record(tree, "a tree node", "point", "0", "1")
        integer(point, "a tree node's point", self.table.points)
        require(2 << len(path) <= len(self.table.rows), "the tree is too deep for so few rows")
        depth = self._depth(zero, [*path, (point, False)])
        require(depth == self._depth(one, [*path, (point, True)]), "the tree is not complete")
        return depth + 1

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        if kind not in ("strategy", "mapped-strategy"):
            return super().check_upper(kind, evidence, upper)
        _, nodes = record(evidence, "a strategy", "kind", "nodes")
        with_maps = kind == "mapped-strategy"
        if self.table.stand_in:
            return self.table.stand_in.check_strategy(nodes, with_maps, upper, self.tick)
        check = StrategyCheck(self.table, self.tick)
        return check.run(read_nodes(nodes, with_maps, self.table), upper)
