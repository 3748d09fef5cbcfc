"""Membership queries: a decision tree from above, a value for each space from below."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from .games import GameRules

_UNIT = 720720  # small numbers divide it


class MembershipRules(GameRules):
    """The *membership query complexity* (`membership`) is the least depth of a binary tree with a
    point at each node, in which no two concepts follow the same path."""

    title = "membership query complexity"
    minimises = True

    def combine(self, a: int, b: int, one: int) -> int:
        return one + max(a, b)

    def limit(self, space: int, one: int) -> int:
        return one * (space.bit_count() - 1).bit_length()

    def unplayed(self, space: int) -> int:
        """Each query can rule out a concept, and none is asked twice."""
        return min(space.bit_count() - 1, self.table.points)

    def needs_no_moves(self, space: int, bound: int, one: int) -> bool:
        """If each query gets the answer of the space's majority, it rules out only the minority."""
        sides = [side for sides in self.board.moves(space) for side in sides]
        minorities = [side for side in sides if 2 * side.bit_count() <= space.bit_count()]
        return not _can_cover(minorities, space, bound - 1, 1, self.tick)


def _can_cover(
    given: Iterable[int], left: int, count: int, spare: int, tick: Callable[[], None]
) -> bool:
    """Whether `count` of the sets hold all of `left` but `spare` concepts."""
    tick()
    if left.bit_count() <= spare or count <= 0:
        return left.bit_count() <= spare
    sides = sorted({side & left for side in given} - {0}, key=int.bit_count, reverse=True)
    holders: dict[int, list[int]] = {concept: [] for concept in _bits(left)}
    for side in sides:
        for concept in _bits(side):
            holders[concept].append(side)
    rarest_first = sorted(holders.values(), key=len)
    for starts_even in (False, True):
        weights = _weights(rarest_first, starts_even)
        if sum(weights) - spare * max(weights) > count * _UNIT:
            return False
    # One of its sides covers the rarest concept, or it stays. A side inside another does no better.
    rarest, options = min(holders.items(), key=lambda item: len(item[1]))
    for number, side in enumerate(options):
        sides.remove(side)
        is_new = all(side & ~larger for larger in options[:number])
        if is_new and _can_cover(sides, left & ~side, count - 1, spare, tick):
            return True
    return spare > 0 and _can_cover(sides, left ^ rarest, count, spare - 1, tick)


def _weights(holders: list[list[int]], starts_even: bool) -> list[int]:
    """One for each concept, such that no side weighs more than a unit."""
    room: dict[int, int] = defaultdict(lambda: _UNIT)
    weights = [_UNIT // own[0].bit_count() if own and starts_even else 0 for own in holders]
    for weight, own in zip(weights, holders, strict=True):
        for side in own:
            room[side] -= weight
    for place, own in enumerate(holders):
        more = min(map(room.__getitem__, own), default=_UNIT)
        weights[place] += more
        for side in own:
            room[side] -= more
    return weights


def _bits(members: int) -> Iterable[int]:
    while members:
        yield (lowest := members & -members)
        members ^= lowest


RULES = MembershipRules
