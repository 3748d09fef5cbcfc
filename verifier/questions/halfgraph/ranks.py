"""Ranks over prime fields. A half-graph holds a triangular submatrix, so any of them bounds it."""

import numpy as np

from verifier.engines.question import Tick
from verifier.model.concept_class import ConceptClass

MAX_CELLS = 1 << 24


def rank_modulo_two(data: ConceptClass, enough: int) -> int:
    dense = data.to_array()
    basis: dict[int, int] = {}  # by the highest bit
    for packed in np.packbits(dense if data.rows <= data.points else dense.T, axis=1):
        line = int.from_bytes(packed.tobytes())
        while line.bit_length() in basis:
            line ^= basis[line.bit_length()]
        if line:
            basis[line.bit_length()] = line
        if len(basis) >= enough:
            break
    return len(basis)


def rank_modulo(prime: int, data: ConceptClass, enough: int, tick: Tick) -> int:
    """The basis is kept reduced, so that one product clears all its pivots from a line."""
    dense = data.to_array()
    lines = dense if data.rows >= data.points else dense.T
    basis, pivots = np.zeros((0, lines.shape[1]), dtype=np.int32), list[int]()
    for line in lines:
        tick()
        rest = (line - line[pivots] @ basis) % prime
        if rest.any():
            pivots.append(int(rest.argmax()))
            rest = rest * pow(int(rest.max()), -1, prime) % prime
            basis = np.vstack([(basis - np.outer(basis[:, pivots[-1]], rest)) % prime, rest])
        if len(pivots) >= enough:
            break
    return len(pivots)
