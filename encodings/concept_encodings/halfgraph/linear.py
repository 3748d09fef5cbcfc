"""A half-graph of size k exists, as an assignment.

Its places hold concepts and points in turn, and each concept holds just the points before it.
A line is a concept or a point.

Variables
  pick[p][e]  line e stands at place p

Rows
  Each place has one line, among those that the counting presolve leaves.
  For each place p and line e of the other side, at most one of these holds: e stands at some
  place before p, or p has one of the lines that cannot follow e. (No line stands twice.)
"""

from functools import partial

from concept_encodings.encoding import Encoded, Instance
from concept_encodings.halfgraph.shape import cannot_follow, decode_sequence, places, switch_of_each
from concept_encodings.model import Model, times
from concept_encodings.optimum import switches


def build(instance: Instance, size: int, *, optimum: bool = False) -> Encoded:
    model = Model()
    sequence = places(instance, size, may_end_early=optimum)
    on = switches(model, size if optimum else 0)
    pick = [model.group(place.lines) for place in sequence]
    so_far: tuple[dict[int, list[int]], ...] = ({}, {})
    for place, picks, switch in zip(sequence, pick, switch_of_each(sequence, on), strict=True):
        model.row(times(1, picks.values()) | times(-1, switch), "=", 1 - len(switch))
        for line, earlier in so_far[not place.is_point].items():
            barred = [picks[other] for other in cannot_follow(instance, line, place)]
            model.row(times(1, earlier + barred), "<=", 1)
        for line, variable in picks.items():
            so_far[place.is_point].setdefault(line, []).append(variable)
    if instance.parameters.get("distinct"):
        # Each vertex stands at one place at most, on either side.
        for vertex in sorted(so_far[0].keys() & so_far[1].keys()):
            model.row(times(1, so_far[0][vertex] + so_far[1][vertex]), "<=", 1)
    return Encoded(model, partial(decode_sequence, instance, sequence, pick, on), on)
