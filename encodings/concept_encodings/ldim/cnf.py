"""A shattered tree of depth d exists.

Variables
  pick[v][x]   inner node v holds point x
  reach[v][h]  concept h follows the path from the root to node v

Clauses
  Each inner node picks exactly one point, among those that the counting presolve leaves.
  A concept that reaches a node reaches its parent.
  A concept that reaches a 1-child holds the parent's point; one that reaches a 0-child does not.
  Each node is reached by as many concepts as it has leaves. Only the leaves need this, but
  stating it higher up shows the solver a pigeonhole argument that it would not find.

The plain form does no counting: every point is a candidate, and only leaves must be reached.
"""

from functools import partial

from concept_encodings.cardinality import at_least, exactly_one, unary_sum_literals
from concept_encodings.encoding import Encoded, Instance
from concept_encodings.ldim.shape import candidates_by_level, decode_tree, leaves_below
from concept_encodings.model import Model


def _candidates(instance: Instance, depth: int, counting: bool) -> list[list[int]]:
    return candidates_by_level(instance, depth) if counting else [instance.distinct_points] * depth


def build(
    instance: Instance, depth: int, *, counting: bool = True, sequential: bool = False
) -> Encoded:
    model = Model()
    concepts = range(len(instance.concepts))
    candidates = _candidates(instance, depth, counting)
    pick = {v: model.group(candidates[v.bit_length() - 1]) for v in range(1, 1 << depth)}
    reach = {v: model.group(concepts) for v in range(1, 2 << depth)}
    for node, points in pick.items():
        exactly_one(model, list(points.values()))
        for h in concepts:
            zero, one = reach[2 * node][h], reach[2 * node + 1][h]
            held = [points[x] for x in instance.rows[instance.concepts[h]] if x in points]
            model.clause(-zero, reach[node][h])
            model.clause(-one, reach[node][h])
            model.clause(-zero, -one)
            model.clause(-one, *held)
            for picked in held:
                model.clause(-zero, -picked)
    for node, reaching in reach.items():
        if node not in pick:
            model.clause(*reaching.values())
        elif counting:
            at_least(
                model, list(reaching.values()), leaves_below(node, depth), sequential=sequential
            )
    return Encoded(model, partial(decode_tree, instance, pick, reach))


def literals(instance: Instance, depth: int, *, counting: bool = True) -> int:
    concepts = len(instance.concepts)
    total = concepts << depth
    for level, points in enumerate(_candidates(instance, depth, counting)):
        counter = unary_sum_literals(concepts, 1 << (depth - level)) if counting else 0
        total += (7 * len(points) + 7 * concepts + 3 * instance.ones_in(points) + counter) << level
    return total + 1
