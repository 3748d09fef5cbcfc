"""A shattered tree of moves with depth d exists.

A move is a point and two sets of concepts, its sides: those that give two different labels, or with
a margin G, those with values up to a and from b on, where b - a is 2G or more.

Variables
  takes[v][b][s]  the move at inner node v has s as its side b
  reach[v][h]     concept h follows the path from the root to node v

Constraints
  Each inner node takes exactly one side 0 and one side 1, and the two make a move.
  A concept that reaches a child reaches its parent, and is on that child's side of the move.
  Each node is reached by as many concepts as it has leaves. In rows, they are shared out exactly.
"""

from typing import Any

from concept_encodings.cardinality import at_least, unary_sum_literals
from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.model import Model, chosen, times
from concept_encodings.moves import Move, literals_per_move, questions_of


def build(instance: Instance, depth: int, *, linear: bool) -> Encoded:
    model, questions = Model(), list(questions_of(instance))
    concepts = range(len(instance.concepts))
    moves = {v: Move(model, questions, linear) for v in range(1, 1 << depth)}
    reach = {v: model.group(concepts) for v in range(1, 2 << depth)}
    for node, move in moves.items():
        for h in concepts:
            children = [reach[2 * node + answer][h] for answer in (0, 1)]
            for answer, child in enumerate(children):
                model.clause(-child, *move.holding(answer, h))
            if linear:
                model.row(times(1, children) | {reach[node][h]: -1}, "=", 0)
            else:
                model.clause(-children[0], reach[node][h])
                model.clause(-children[1], reach[node][h])
                model.clause(-children[0], -children[1])
    for node, reaching in reach.items():
        leaves = 2 << depth >> node.bit_length()
        if linear:
            model.row(times(1, reaching.values()), "=", leaves)
        else:
            at_least(model, list(reaching.values()), leaves)

    def decode(true: set[int], node: int = 1) -> dict[str, Any]:
        if node not in moves:
            return {"concept": instance.concepts[chosen(reach[node], true)[0]]}
        point, labels = moves[node].decode(true)
        below = {str(answer): decode(true, 2 * node + answer) for answer in (0, 1)}
        return {"point": point, "labels": labels, **below}

    return Encoded(model, decode)


def literals(instance: Instance, depth: int) -> int:
    concepts = len(instance.concepts)
    own, held = literals_per_move(list(questions_of(instance)))
    counters = sum(unary_sum_literals(concepts, 1 << depth - up) << up for up in range(depth + 1))
    return counters + (own + 2 * held + 10 * concepts + 2 << depth)


ENCODINGS = in_both_kinds("moves", build, literals)
