"""A shattered tree of depth d exists, as a flow of 2^d concepts from the root to the leaves.

Variables
  pick[v][x]   inner node v holds point x
  reach[v][h]  concept h is the concept of a leaf under node v

Rows
  Each inner node picks one point, among those that the counting presolve leaves.
  A concept under a node is under exactly one of its children.
  It is under the 1-child only if it holds the node's point, and under the 0-child only if not.
  Each node has as many concepts as leaves.
"""

from functools import partial

from concept_encodings.encoding import Encoded, Instance
from concept_encodings.ldim.shape import candidates_by_level, decode_tree, leaves_below
from concept_encodings.model import Model, times


def build(instance: Instance, depth: int) -> Encoded:
    model = Model()
    concepts = range(len(instance.concepts))
    candidates = candidates_by_level(instance, depth)
    pick = {v: model.group(candidates[v.bit_length() - 1]) for v in range(1, 1 << depth)}
    reach = {v: model.group(concepts) for v in range(1, 2 << depth)}
    for node, points in pick.items():
        model.row(times(1, points.values()), "=", 1)
        for h in concepts:
            zero, one = reach[2 * node][h], reach[2 * node + 1][h]
            held = [points[x] for x in instance.rows[instance.concepts[h]] if x in points]
            model.row({zero: 1, one: 1, reach[node][h]: -1}, "=", 0)
            model.row({one: 1} | times(-1, held), "<=", 0)
            model.row({zero: 1} | times(1, held), "<=", 1)
    for node, reaching in reach.items():
        model.row(times(1, reaching.values()), "=", leaves_below(node, depth))
    return Encoded(model, partial(decode_tree, instance, pick, reach))


def literals(instance: Instance, depth: int) -> int:
    concepts = len(instance.concepts)
    total = concepts << (depth + 1)
    for level, points in enumerate(candidates_by_level(instance, depth)):
        total += (len(points) + 5 * concepts + 2 * instance.ones_in(points)) << level
    return total
