"""What a claim can say of a class with no evidence: its sides, and the conditions."""

from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import Literal

from .table import Table, bitset

Tick = Callable[[], None]

_OF_PAIRS: dict[str, Callable[[int, int, set[int]], bool]] = {
    "intersection_closed": lambda g, h, concepts: g & h in concepts,
    "antichain": lambda g, h, _: g & h not in (g, h),
}


def direct_value(table: Table, name: str, tick: Tick) -> tuple[int, Literal["checked"]] | None:
    """A condition is 1 or 0. None for a question, which needs a certificate."""
    if name in ("points", "concepts"):
        return table.points if name == "points" else len(table.concepts), "checked"
    if name.partition("(")[0] in ("uniform", "ample", "maximum", *_OF_PAIRS):
        return int(_meets(table, name, tick)), "checked"
    return None


def _meets(table: Table, condition: str, tick: Tick) -> bool:
    name, _, argument = condition.removesuffix(")").partition("(")
    concepts = {bitset(table.rows[row], table.points) for row in table.concepts}
    if name == "uniform":
        return all(concept.bit_count() == int(argument) for concept in concepts)
    if name in ("ample", "maximum"):
        sizes = _shattered_sizes(concepts, table.points, tick)
        allowed = sum(comb(table.points, size) for size in range(max(sizes) + 1))
        return len(sizes) == len(concepts) and (name == "ample" or len(concepts) == allowed)
    for g, h in combinations(concepts, 2):
        tick()
        if not _OF_PAIRS[name](g, h, concepts):
            return False
    return True


def _shattered_sizes(concepts: set[int], points: int, tick: Tick) -> list[int]:
    """Of the shattered sets, until they outnumber the concepts. The class is then not ample. Nor
    is it maximum, as no set of more than vc points is shattered."""
    found = [0]
    for smaller in found:
        for x in range(smaller.bit_length(), points):
            tick()
            larger = smaller | 1 << x
            if len({concept & larger for concept in concepts}) == 1 << larger.bit_count():
                found.append(larger)
            if len(found) > len(concepts):
                return [each.bit_count() for each in found]
    return [each.bit_count() for each in found]
