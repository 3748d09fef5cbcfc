"""A shattered set of size d exists, in clauses and in rows.

Variables
  pick[i][x]   the i-th point of the set is x
  holds[i][h]  concept h holds the i-th point
  shows[P][h]  concept h shows the pattern P

Constraints
  Each slot picks one point with 2^(d-1) concepts or more on each side, in increasing order.
  `holds` agrees with the point picked.
  Each pattern is shown by a concept, which agrees with it in every slot.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from concept_encodings.cardinality import at_most_one
from concept_encodings.encoding import Encoded, Instance
from concept_encodings.model import Model, chosen, times


@dataclass(frozen=True)
class _Slot:
    pick: dict[int, int]
    holds: dict[int, int]
    picks_held: list[list[int]]  # for each concept, the picks of the points that it holds


def _slots(model: Model, instance: Instance, size: int) -> list[_Slot]:
    points = instance.balanced_points((1 << size) // 2)
    slots = []
    for _ in range(size):
        pick = model.group(points)
        held = [[pick[x] for x in instance.rows[row] if x in pick] for row in instance.concepts]
        slots.append(_Slot(pick, model.group(range(len(held))), held))
    return slots


def _decode(picks: Sequence[Mapping[int, int]], true: set[int]) -> dict[str, Any]:
    return {"points": [chosen(pick, true)[0] for pick in picks]}


def build_cnf(instance: Instance, size: int) -> Encoded:
    model = Model()
    slots = _slots(model, instance, size)
    for i, slot in enumerate(slots):
        model.clause(*slot.pick.values())
        picked_so_far = at_most_one(model, list(slot.pick.values()))
        if i > 0:
            for previous, too_early in zip(slots[i - 1].pick.values(), picked_so_far, strict=True):
                model.clause(-previous, -too_early)
        for h, held in enumerate(slot.picks_held):
            model.clause(-slot.holds[h], *held)
            for picked in held:
                model.clause(-picked, slot.holds[h])
    for pattern in range(1 << size):
        shows = model.group(range(len(instance.concepts)))
        model.clause(*shows.values())
        for h, showing in shows.items():
            for i, slot in enumerate(slots):
                model.clause(-showing, slot.holds[h] if pattern >> i & 1 else -slot.holds[h])
    return Encoded(model, partial(_decode, [slot.pick for slot in slots]))


def build_linear(instance: Instance, size: int) -> Encoded:
    model = Model()
    concepts = range(len(instance.concepts))
    slots = _slots(model, instance, size)
    shows = [model.group(concepts) for _ in range(1 << size)]
    for showing in shows:
        model.row(times(1, showing.values()), "=", 1)
    for i, slot in enumerate(slots):
        model.row(times(1, slot.pick.values()), "=", 1)
        for h, held in enumerate(slot.picks_held):
            model.row(times(1, held) | {slot.holds[h]: -1}, "=", 0)
            # A concept shows at most one pattern, so patterns that agree here share a row.
            with_one = [shows[p][h] for p in range(1 << size) if p >> i & 1]
            with_zero = [shows[p][h] for p in range(1 << size) if not p >> i & 1]
            model.row(times(1, with_one) | {slot.holds[h]: -1}, "<=", 0)
            model.row(times(1, with_zero) | {slot.holds[h]: 1}, "<=", 1)
    for earlier, later in pairwise(slots):
        ranks = {v: rank for rank, v in enumerate(later.pick.values())}
        model.row(ranks | {v: -rank for rank, v in enumerate(earlier.pick.values())}, ">=", 1)
    return Encoded(model, partial(_decode, [slot.pick for slot in slots]))


def literals(instance: Instance, size: int) -> int:
    concepts, points = len(instance.concepts), instance.balanced_points((1 << size) // 2)
    per_slot = 9 * len(points) + 3 * concepts + 3 * instance.ones_in(points)
    return size * per_slot + ((2 * size + 1) * concepts << size)
