"""A half-graph as a sequence of concepts and points in turn, in which each concept holds
exactly the points before it. `lt` is h x .. h x, `le` is x h .. x h, and `chain` is h x .. x h."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from concept_encodings.encoding import Instance
from concept_encodings.model import chosen


@dataclass(frozen=True)
class Place:
    is_point: bool
    lines: list[
        int
    ]  # the distinct points, or positions in `Instance.concepts`, that may stand here


def places(instance: Instance, size: int, may_end_early: bool = False) -> list[Place]:
    """The counting presolve: a line needs the ones and zeros that its place calls for."""
    convention = instance.parameters["convention"]
    length = 2 * size + (convention == "chain")
    points = set(instance.distinct_points)
    ones = [
        {
            h: len(points.intersection(instance.rows[row]))
            for h, row in enumerate(instance.concepts)
        },
        {x: len(instance.columns[x]) for x in instance.distinct_points},
    ]
    result = []
    for position in range(length):
        is_point = position % 2 != (convention == "le")
        before, after = (position + 1) // 2, 0 if may_end_early else (length - position) // 2
        least, zeros = (after, before) if is_point else (before, after)
        most = len(ones[not is_point]) - zeros
        result.append(Place(is_point, [i for i, n in ones[is_point].items() if least <= n <= most]))
    return result


def most_by_counting(instance: Instance) -> int:
    """The size after this leaves some place without a line, so no half-graph is that large."""

    def is_ruled_out(size: int) -> bool:
        return not all(place.lines for place in places(instance, size))

    return bisect_left(range(1, len(instance.distinct_points) + 1), True, key=is_ruled_out)


def switch_of_each(sequence: Sequence[Place], on: Sequence[int]) -> list[list[int]]:
    """Two places to a switch, from the end. A place that has none is always filled."""
    return [[]] * (len(sequence) - 2 * len(on)) + [[switch] for switch in on for _ in range(2)]


def cannot_follow(instance: Instance, line: int, place: Place) -> list[int]:
    """The lines of `place` that cannot come anywhere after this line of the other side."""
    if place.is_point:
        held = set(instance.rows[instance.concepts[line]])
        return [x for x in place.lines if x in held]
    holders = set(instance.columns[line])
    return [h for h in place.lines if h not in holders]


def decode_sequence(
    instance: Instance,
    sequence: Sequence[Place],
    pick: Sequence[Mapping[int, int]],
    on: Sequence[int],
    true: set[int],
) -> dict[str, Any]:
    lines = [
        (place.is_point, chosen(group, true)[0])
        for place, group, switch in zip(sequence, pick, switch_of_each(sequence, on), strict=True)
        if true.issuperset(switch)
    ]
    return {
        "points": [line for is_point, line in lines if is_point],
        "concepts": [instance.concepts[line] for is_point, line in lines if not is_point],
    }


def pair_literals(instance: Instance, size: int) -> int:
    """An upper bound for encodings with a few literals per place, concept and point."""
    concepts, points = len(instance.concepts), len(instance.distinct_points)
    return (size + 1) * (4 * concepts * points + (12 + size) * (concepts + points))
