"""The Johnson and Hamming graphs, and the class of experts."""

from itertools import combinations, product
from math import comb

import numpy as np

from verifier.families.building import (
    BEYOND_ANY_LIMIT,
    NoMemberError,
    by_rule,
    family,
    require_at_most,
    require_size,
    two_to,
)
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.model.names import name_of
from verifier.model.operations import MAX_CELLS


@family("johnson", "N", "K")
def johnson(n: int, k: int) -> ConceptClass:
    """The graph on the K-sets of N points, joined if they share all points but one."""
    require_at_most(n * n, MAX_CELLS)
    if k > n:
        raise NoMemberError(f"K must be at most N, not {k}")
    require_size(comb(n, k), comb(n, k))
    sets = list(combinations(range(n), k))
    holds = np.zeros((len(sets), n), dtype=np.float32)
    np.put_along_axis(holds, np.array(sets, dtype=int), 1, axis=1)
    return _graph(holds @ holds.T == k - 1, [name_of(set(each)) for each in sets])


@family("hamming", "D", "Q")
def hamming(d: int, q: int) -> ConceptClass:
    """The graph on the words of D letters out of Q, joined if they differ in one place."""
    require_at_most(d, BEYOND_ANY_LIMIT)
    require_size(q**d, q**d)
    words = list(product(range(q), repeat=d))
    differences = np.zeros((len(words), len(words)), dtype=np.int8)
    for letters in np.array(words).T:
        differences += letters[:, None] != letters
    return _graph(differences == 1, list(map(name_of, words)))


@family("experts", "N")
def experts(n: int) -> ConceptClass:
    """N concepts, and a point for each way in which they can vote."""
    return by_rule(n, two_to(n), lambda expert, votes: votes >> expert & 1)


def _graph(joined: np.ndarray, names: list[str]) -> ConceptClass:
    return from_dense(joined, concept_names=names, point_names=names)
