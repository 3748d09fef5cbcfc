"""A tree of cases that shows a set to be small, and its form in a certificate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from verifier.runtime.plain import Json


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
    scale: int
    multipliers: dict[Case, int]
    bound: int  # the size that it shows the set not to exceed
    for_demands: Sequence[int] = ()  # the multipliers of what the whole tree assumes

    @property
    def premises(self) -> set[Case]:
        return set(self.multipliers)


@dataclass(frozen=True)
class Agreement:
    """A leaf for splitting sets: so many concepts have this opinion that too few are left."""

    side: int
    premises: set[Case]
    bound: int = 0


class Branch:
    def __init__(self, case: Case, if_so: "Tree", otherwise: "Tree") -> None:
        self.children = {case: if_so, opposite(case): otherwise}
        self.premises: set[Case] = (if_so.premises - {case}) | (
            otherwise.premises - {opposite(case)}
        )
        self.bound: int = max(if_so.bound, otherwise.bound)


Tree = Leaf | Agreement | Branch


def preorder(tree: Tree, demands: int, members: Callable[[int], list[int]]) -> list[Json]:
    """The nodes as the checker reads them. `members` gives the points of a group."""
    nodes: list[Json] = []
    path: list[Case | None] = []  # the root has no case, and stands for the demands
    depths: dict[Case | None, int] = {}
    waiting: list[tuple[int, Case | None, Tree]] = [(0, None, tree)]
    while waiting:
        depth, case, tree = waiting.pop()
        for left in path[depth:]:
            if depths.get(left, -1) >= depth:
                del depths[left]
        path[depth:] = [case]
        depths.setdefault(case, depth)
        if isinstance(tree, Agreement):
            nodes.append({"agreed": tree.side})
            continue
        if isinstance(tree, Leaf):
            pairs = [[place, times] for place, times in enumerate(tree.for_demands) if times]
            pairs += sorted([demands + depths[c] - 1, y] for c, y in tree.multipliers.items())
            nodes.append({"scale": tree.scale, "multipliers": pairs})
            continue
        second, first = sorted(tree.children, reverse=True)
        waiting += [(depth + 1, each, tree.children[each]) for each in (second, first)]
        if isinstance(first, Opinion):
            nodes.append({"concept": first.concept})
        else:
            nodes.append({"points": members(first.group), "most": first.most})
    return nodes
