"""Relations on the items a, b, c, .. The points are the pairs of items."""

from itertools import combinations, permutations
from string import ascii_lowercase

import numpy as np

from verifier.families.building import NoMemberError, family, require_at_most
from verifier.model.concept_class import ConceptClass, from_dense


@family("orders", "N")
def orders(n: int) -> ConceptClass:
    """The linear orders of N items, as sets of pairs."""
    require_at_most(n, 9)
    items, (left, right) = _items(n), np.triu_indices(n, 1)
    places = np.argsort(np.array(list(permutations(range(n))), np.int8)).astype(np.int8)
    return from_dense(
        places[:, left] < places[:, right],
        concept_names=list(map("<".join, permutations(items))),
        point_names=list(map("<".join, combinations(items, 2))),
    )


@family("partitions", "N")
def partitions(n: int) -> ConceptClass:
    """The equivalence relations on N items, as sets of pairs."""
    require_at_most(n, 11)
    items, (left, right) = _items(n), np.triu_indices(n, 1)
    # Each item joins a block or starts one. Beside the blocks stands the number of each item's.
    found: list[tuple[list[str], list[int]]] = [([], [])]
    for item in items:
        found = [
            ([*blocks[:i], block + item, *blocks[i + 1 :]], [*numbers, i])
            for blocks, numbers in found
            for i, block in enumerate([*blocks, ""])
        ]
    block_of = np.array([numbers for _, numbers in found], np.int8)
    return from_dense(
        block_of[:, left] == block_of[:, right],
        concept_names=["|".join(blocks) for blocks, _ in found],
        point_names=list(map("~".join, combinations(items, 2))),
    )


def _items(n: int) -> str:
    if n < 2:
        raise NoMemberError("N must be 2 or more, as the points are pairs")
    return ascii_lowercase[:n]
