"""Samples that a group of the class's symmetries preserves.

Tight samples, as of a cube or a Paley tournament, are hard for a SAT solver to find. If a symmetry
must take each concept's sample to that of its image, few choices are left. Many random groups are
tried for a short time each, the largest first. A failure shows nothing.

Variables: one for each orbit of the pairs of a concept and a point in its sample.
Clauses: those of the `samples` encoding, for one concept of each orbit.
"""

from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from concept_encodings import Model
from concept_encodings.cardinality import at_most
from verifier import _kernel
from verifier.engines import tuning
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import from_dense
from verifier.questions.nctd.weights import Bits
from verifier.solvers.registry import DEFAULTS

Numbers = NDArray[np.int64]  # for each cell of the matrix: where it goes, or its orbit


def generators(matrix: Bits, tick: Callable[[], None]) -> list[Numbers]:
    """Some symmetries that move points, and enough of those that only flip labels."""
    if (
        len(matrix) < tuning.NoClash.LEAST_CONCEPTS
        or matrix.size > tuning.NoClash.MOST_SYMMETRIC_CELLS
    ):
        return []
    row_of = {row.tobytes(): h for h, row in enumerate(matrix)}
    points = np.arange(matrix.shape[1])

    def on_cells(images: Numbers, flips: Bits) -> Iterator[Numbers]:
        tick()
        rows = (matrix ^ flips)[:, np.argsort(images)]
        if all(row.tobytes() in row_of for row in rows):
            moved = np.array([row_of[row.tobytes()] for row in rows])
            yield (moved[:, None] * len(points) + images).ravel()

    found: list[Numbers] = []
    reached = {0}
    for h in range(len(matrix)):
        if h not in reached:
            for symmetry in on_cells(points, matrix[0] ^ matrix[h]):
                found.append(symmetry)
                reached |= {symmetry[g * len(points)] // len(points) for g in reached}
    whole = kernel_matrix(from_dense(matrix))
    for triples in _kernel.find_symmetries(whole, points.tolist(), True, tick):
        _, images, flips = np.array(sorted(triples)).T
        found += on_cells(images, flips.astype(bool))
    return found


def symmetric_samples(
    matrix: Bits, symmetries: list[Numbers], size: int, seed: int
) -> list[list[int]] | None:
    """A sample of at most this size for each concept, if some group quickly gives them."""
    import pysat.solvers

    rng, literals, conflicts = np.random.default_rng(seed), 0, 0
    draws = (
        _orbits([_random_element(symmetries, rng) for _ in range(1 + i % len(symmetries))])
        for i in range(tuning.NoClash.GROUPS)
    )
    for orbits in sorted({each.tobytes(): each for each in draws}.values(), key=np.max):
        variables = orbits.reshape(matrix.shape) + 1
        _, firsts = np.unique(variables.min(axis=1), return_index=True)
        literals += len(firsts) * matrix.size
        if literals > tuning.NoClash.MOST_LITERALS or conflicts > tuning.NoClash.MOST_CONFLICTS:
            break
        clauses = _formula(matrix, variables, firsts, size).clauses
        with pysat.solvers.Solver(name=DEFAULTS["sat"], bootstrap_with=clauses) as solver:
            solver.conf_budget(tuning.NoClash.CONFLICTS_PER_ORBIT * int(variables.max()))
            if solver.solve_limited():
                uses = np.isin(variables, solver.get_model())
                return [np.flatnonzero(row).tolist() for row in uses]
            conflicts += solver.accum_stats()["conflicts"]
    return None


def _random_element(symmetries: list[Numbers], rng: np.random.Generator) -> Numbers:
    """A small power of a random product. Powers give the smaller subgroups too."""
    factors = rng.integers(len(symmetries), size=3 * len(symmetries) + rng.integers(8))
    product = reduce(np.take, [symmetries[i] for i in factors])
    return reduce(np.take, [product] * rng.choice([1, 1, 2, 3, 4, 6]))


def _orbits(elements: list[Numbers]) -> Numbers:
    """Numbered from 0, in the order of their first cells."""
    least = np.arange(len(elements[0]))
    while True:
        lower = reduce(np.minimum, [least[element] for element in elements], least[least])
        if (lower == least).all():
            return np.unique(least, return_inverse=True)[1]
        least = lower


def _formula(matrix: Bits, variables: Numbers, firsts: Numbers, size: int) -> Model:
    model = Model(int(variables.max()))
    for h in firsts:
        at_most(model, variables[h].tolist(), size, linear=False)
        differ = matrix != matrix[h]
        for row in np.delete(np.hstack([differ * variables[h], differ * variables]), h, axis=0):
            model.clause(*sorted({*row.tolist()} - {0}))
    return model
