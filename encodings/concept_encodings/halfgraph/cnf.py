"""A half-graph of size k exists.

Its places hold concepts and points in turn, and each concept holds just the points before it.
A line is a concept or a point.

Variables
  pick[p][e]  line e stands at place p
  seen[p][e]  line e stands at place p, or at an earlier place of its side

Clauses
  Each place has a line, among those that the counting presolve leaves. (If a model picks
  several, any of them will do.)
  A line that is picked is seen, and stays seen.
  No line is picked after a line that it cannot follow has been seen.
  A picked line is followed by one that can follow it. This is implied, and propagates.
"""

from functools import partial
from itertools import pairwise

from concept_encodings.encoding import Encoded, Instance
from concept_encodings.halfgraph.shape import cannot_follow, decode_sequence, places, switch_of_each
from concept_encodings.model import Model
from concept_encodings.optimum import switches


def build(instance: Instance, size: int, *, optimum: bool = False) -> Encoded:
    model = Model()
    sequence = places(instance, size, may_end_early=optimum)
    on = switches(model, size if optimum else 0)
    unless_off = [[-x for x in switch] for switch in switch_of_each(sequence, on)]
    pick = [model.group(place.lines) for place in sequence]
    seen: list[dict[int, int]] = []
    for p, picks in enumerate(pick):
        model.clause(*unless_off[p], *picks.values())
        earlier = seen[p - 2] if p >= 2 else {}
        seen.append(model.group(sorted({*earlier, *picks})))
        for line, variable in (*picks.items(), *earlier.items()):
            model.clause(-variable, seen[p][line])
    for p in range(1, len(sequence)):
        for line, was_seen in seen[p - 1].items():
            barred = cannot_follow(instance, line, sequence[p])
            for other in barred:
                model.clause(-was_seen, -pick[p][other])
            if line in pick[p - 1]:
                allowed = sorted(pick[p].keys() - barred)
                followers = (pick[p][other] for other in allowed)
                model.clause(*unless_off[p], -pick[p - 1][line], *followers)
    if instance.parameters.get("distinct"):
        # No vertex has been seen on both sides by the last two places.
        for left, right in pairwise(seen[-2:]):
            model.clauses += [[-left[v], -right[v]] for v in left if v in right]
    return Encoded(model, partial(decode_sequence, instance, sequence, pick, on), on)
