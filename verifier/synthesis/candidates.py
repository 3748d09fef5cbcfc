"""Jobs that measure a claim on given classes."""

from contextlib import suppress
from functools import partial

from concept_encodings.claims.terms import Term
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json
from verifier.synthesis.claims import breaks
from verifier.synthesis.kinds import Matrices
from verifier.theorems.small_classes import Matrix


def shrunk(claim: Term, matrix: Matrix, *, kind: Matrices) -> Json:
    smaller = kind.shrunk(matrix, partial(breaks, claim))
    return {"status": "none"} if smaller is None else {"status": "found", "matrix": smaller}


def sample(claim: Term, max_points: int, most: int, seed: int, *, kind: Matrices) -> Json:
    """The first candidate that breaks the claim, shrunk."""
    for matrix in kind.candidates(max_points, most, seed):
        points, others = kind.size(matrix)
        with suppress(TooLargeError):
            if points <= max_points and others <= most and breaks(claim, matrix):
                return shrunk(claim, matrix, kind=kind)
    return {"status": "none"}
