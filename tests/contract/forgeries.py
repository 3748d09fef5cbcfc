"""Forged certificates for any question, each with the true value.

Genuine ones are moved to a matrix of the same shape with another value, and then damaged. Half of
each forgery is sound, so that a rejection has to come from the other half.
"""

import copy
import json
import random
from functools import cache

import oracle
from mutation import mutate
from verifier.checking.reference.certificate import LATEST_VERSION

SHAPES = ((4, 4), (7, 5), (11, 4), (6, 7))


@cache
def neighbourhoods(case, engine="auto"):
    """Groups of similar matrices, each with a genuine certificate and with the weakest one."""
    rng, groups = random.Random(0), []
    for seed, (rows, points) in enumerate(SHAPES * 2):
        matrix = [[rng.randrange(2) for _ in range(points)] for _ in range(rows)]
        matrix = oracle.clustered_class(seed, rows, points) if seed >= len(SHAPES) else matrix
        groups.append([])
        for flips in (0, 1, 2, 4, 8):
            matrix = copy.deepcopy(matrix)
            for _ in range(flips):
                rng.choice(matrix)[rng.randrange(points)] ^= 1
            genuine, weakest = (
                json.loads(json.dumps(case.ask(matrix, prove=True, **how).certificate))
                for how in ({"engine": engine, "threads": 1}, {"time_limit": 0})
            )
            groups[-1].append((matrix, genuine, weakest))
    return groups


def forgeries(case, count, engine="auto"):
    """Triples of a matrix, a certificate, and the value."""
    rng, groups = random.Random(1), neighbourhoods(case, engine)
    minimises = case.pose(groups[0][0][0]).minimises
    for _ in range(count):
        (matrix, _, weakest), (_, genuine, _) = rng.choices(rng.choice(groups), k=2)
        value = case.truth(matrix)
        side, wrong = rng.choice([("lower", value + 1), ("upper", value - 1)])
        keys = [f"{side}_evidence", *["witness"] * ((side == "upper") == minimises)]
        half = {key: copy.deepcopy(genuine[key]) for key in keys}
        for _ in range(rng.randrange(3)):
            mutate(half[rng.choice(keys)], rng)
        bound = rng.choice([type(genuine[side])(wrong), genuine[side]])
        yield matrix, weakest | half | {side: bound, "version": LATEST_VERSION}, value
