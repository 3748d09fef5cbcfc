"""A tree of cases that shows a set to be small, and its form in a certificate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from verifier.plain import Json


class Opinion(NamedTuple):
    """The concept has at most a budget of the set's points inside (0) or outside (1)."""

    concept: int
    side: int


class Count(NamedTuple):
    """The set has at most `most` points of the group (0), or more (1)."""

    group: int
    most: int
    side: int


Case = Opinion | Count


def opposite(case: Case) -> Case:
    return case._replace(side=1 - case.side)


@dataclass(frozen=True)
class Leaf:
    """`for_quota` multiplies the inequality that the whole tree assumes."""

    scale: int
    multipliers: dict[Case, int]
    bound: int  # the size that it shows the set not to exceed
    for_quota: int = 0

    @property
    def premises(self) -> set[Case]:
        return set(self.multipliers)


class Branch:
    def __init__(self, case: Case, if_so: "Tree", otherwise: "Tree") -> None:
        self.children = {case: if_so, opposite(case): otherwise}
        self.premises: set[Case] = (if_so.premises - {case}) | (
            otherwise.premises - {opposite(case)}
        )
        self.bound: int = max(if_so.bound, otherwise.bound)


Tree = Leaf | Branch


def preorder(tree: Tree, members: Callable[[int], list[int]]) -> list[Json]:
    """The nodes as the checker reads them. `members` gives the points of a group."""
    nodes: list[Json] = []
    path: list[Case | None] = []
    depths: dict[Case | None, int] = {}
    waiting: list[tuple[int, Case | None, Tree]] = [(0, None, tree)]
    while waiting:
        depth, case, tree = waiting.pop()
        for left in path[depth:]:
            if depths.get(left, -1) >= depth:
                del depths[left]
        path[depth:] = [case]
        depths.setdefault(case, depth)
        if isinstance(tree, Leaf):
            pairs = [[0, tree.for_quota]] if tree.for_quota else []
            pairs += sorted([depths[each], times] for each, times in tree.multipliers.items())
            nodes.append({"scale": tree.scale, "multipliers": pairs})
            continue
        second, first = sorted(tree.children, reverse=True)
        waiting += [(depth + 1, each, tree.children[each]) for each in (second, first)]
        if isinstance(first, Opinion):
            nodes.append({"concept": first.concept})
        else:
            nodes.append({"points": members(first.group), "most": first.most})
    return nodes
