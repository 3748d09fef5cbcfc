"""The majority that comes from Ldim: a side of a point is large if it keeps the dimension."""

from dataclasses import dataclass, field
from functools import cache

from verifier.learning.outcome import Example, Outcome, reporting
from verifier.learning.spaces import Space, VersionSpaces

_MAX_SIDES_VISITED = 200_000


@dataclass(frozen=True, kw_only=True)
class MajorityResult(Outcome):
    """`large` and `counting` give each point's winning label, or None where there is none."""

    ldim: int
    large: tuple[int | None, ...] = field(repr=False)
    counting: tuple[int | None, ...] = field(repr=False)
    agree: int
    disagree: int
    undecided: int
    both_large: int
    chain: tuple[Example, ...]
    exhaustive: bool
    holds: bool | None


def compare_majorities(spaces: VersionSpaces) -> MajorityResult:
    data, whole = spaces.data, spaces.whole
    margins = (2 * spaces.ones(whole) - data.concepts).tolist()
    sides: list[list[int]] = []

    def result(chain: tuple[Example, ...] = (), exhaustive: bool = False) -> MajorityResult:
        large = [labels[0] if labels else None for labels in sides]
        counting = [int(margin > 0) if margin else None for margin in margins[: len(sides)]]
        decided = [a == b for a, b in zip(large, counting, strict=True) if None not in (a, b)]
        both_large = sum(len(labels) == 2 for labels in sides)
        return MajorityResult(
            ldim=spaces.ldim,
            large=tuple(large),
            counting=tuple(counting),
            agree=sum(decided),
            disagree=len(decided) - sum(decided),
            undecided=len(sides) - len(decided),
            both_large=both_large,
            chain=chain,
            exhaustive=exhaustive,
            holds=both_large == 0 and len(chain) <= spaces.ldim,
            _data=data,
        )

    # A space is a set of concepts, and is cut out by a partial labelling.
    reachable = min(2 ** min(data.concepts, 32), 3 ** min(data.points, 32))
    exhaustive = reachable * 2 * data.points <= _MAX_SIDES_VISITED
    with reporting(result):
        for point in range(data.points):
            sides.append(_large_labels(spaces, whole, spaces.ldim, point))
        chain = _longest_chain(spaces) if exhaustive else _chain_along_tree(spaces)
    return result(chain, exhaustive)


def _large_labels(spaces: VersionSpaces, space: Space, depth: int, point: int) -> list[int]:
    return [label for label in (0, 1) if spaces.reaches(spaces.side(space, point, label), depth)]


def _longest_chain(spaces: VersionSpaces) -> tuple[Example, ...]:
    """Each step goes to a nonempty side that is not large in the space before it."""

    @cache
    def longest(space: Space) -> tuple[Example, ...]:
        depth = spaces.dimension(space)
        chains = (
            ((point, label), *longest(side))
            for point in range(spaces.data.points)
            for label in (0, 1)
            if (side := spaces.side(space, point, label)) and not spaces.reaches(side, depth)
        )
        return max(chains, key=len, default=())

    return longest(spaces.whole)


def _chain_along_tree(spaces: VersionSpaces) -> tuple[Example, ...]:
    space, node, chain = spaces.whole, spaces.tree, []
    while "point" in node:
        point = node["point"]
        label = int(0 in _large_labels(spaces, space, spaces.dimension(space), point))
        chain.append((point, label))
        space, node = spaces.side(space, point, label), node[str(label)]
    return tuple(chain)
