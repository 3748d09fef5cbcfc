"""Measuring a claim on given classes: named families, random classes, and shrunken ones."""

import random
from collections.abc import Iterator

from concept_encodings.claims.terms import Term
from verifier.errors import InputError
from verifier.families import build_family
from verifier.plain import Json
from verifier.synthesis.claims import breaks
from verifier.theorems.small_classes import Matrix, random_class, shrink

_RANDOM_CLASSES = 200
_RANDOM_SIDE = 12
_MAX_CELLS = 1 << 13
_MAX_SHORTER_SIDE = 32
# Those that grow slowly enough to have several small members.
_FAMILIES = (
    *("singletons", "singletons-and-complements", "thresholds", "halfgraph", "intervals"),
    *("powerset", "parities", "conjunctions", "disjunctions"),
    *("hadamard", "paley", "projective-plane"),
)


def shrunk(claim: Term, matrix: Matrix) -> Json:
    distinct = [list(row) for row in dict.fromkeys(map(tuple, matrix))]
    if not breaks(claim, distinct):
        return {"status": "none"}
    return {"status": "found", "matrix": shrink(distinct, lambda smaller: breaks(claim, smaller))}


def sample(claim: Term, max_points: int, max_concepts: int, seed: int) -> Json:
    """The first of these classes that breaks the claim, shrunk."""
    for matrix in _candidates(max_points, max_concepts, seed):
        if len(matrix) <= max_concepts and len(matrix[0]) <= max_points and breaks(claim, matrix):
            return shrunk(claim, matrix)
    return {"status": "none"}


def _candidates(max_points: int, max_concepts: int, seed: int) -> Iterator[Matrix]:
    rng = random.Random(seed)
    for _ in range(_RANDOM_CLASSES):
        yield random_class(rng, min(max_concepts, 4 * _RANDOM_SIDE), min(max_points, _RANDOM_SIDE))
    families = list(_FAMILIES)
    for size in range(2, _MAX_SHORTER_SIDE + 1):
        for name in list(families):
            try:
                dense = build_family(name, [size]).to_array()
            except InputError:  # not a prime, say
                continue
            if dense.size > _MAX_CELLS or min(dense.shape) > _MAX_SHORTER_SIDE:
                families.remove(name)
                continue
            for variant in (dense, dense.T, 1 - dense):
                yield variant.tolist()
