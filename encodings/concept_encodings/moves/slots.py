"""N points have a move each, such that every choice of sides leaves a concept.

A move is a point and two sets of concepts, its sides: those that give two different labels, or with
a margin G, those with values up to a and from b on, where b - a is 2G or more.

Variables
  takes[i][b][s]  the move in slot i has s as its side b
  after[i][x]     the point of slot i + 1 comes after point x
  shows[p][h]     concept h is on the sides that the pattern p chooses

Constraints
  Each slot takes exactly one side 0 and one side 1, and the two make a move.
  The points of the slots increase.
  Each pattern is shown by a concept, which in each slot is on the pattern's side.
"""

from itertools import pairwise, product
from typing import Any

from concept_encodings.encoding import Encoded, Instance, in_both_kinds
from concept_encodings.model import Model
from concept_encodings.moves import Move, literals_per_move, questions_of


def build(instance: Instance, size: int, *, linear: bool) -> Encoded:
    model, questions = Model(), list(questions_of(instance))
    concepts = range(len(instance.concepts))
    moves = [Move(model, questions, linear) for _ in range(size)]
    for move, following in pairwise(moves):
        after = model.group(range(instance.points))
        for earlier, later in pairwise(after.values()):
            model.clause(-later, earlier)
        for side, taken in move.takes[0].items():
            model.clause(-taken, after[side.point])
            model.clause(-after[side.point], -following.takes[0][side])
    holding = [[[move.holding(b, h) for h in concepts] for b in (0, 1)] for move in moves]
    for pattern in product((0, 1), repeat=size):
        shows = model.group(concepts)
        model.clause(*shows.values())
        for (slot, answer), h in product(enumerate(pattern), concepts):
            model.clause(-shows[h], *holding[slot][answer][h])

    def decode(true: set[int]) -> dict[str, Any]:
        found = [move.decode(true) for move in moves]
        return {"points": [x for x, _ in found], "labels": [labels for _, labels in found]}

    return Encoded(model, decode)


def literals(instance: Instance, size: int) -> int:
    concepts = len(instance.concepts)
    own, held = literals_per_move(list(questions_of(instance)))
    return size * 2 * (own + instance.points) + (concepts + size * (concepts + held) << size)


ENCODINGS = in_both_kinds("moves", build, literals)
