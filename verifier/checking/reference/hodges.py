"""From one proved Hodges number to bounds on others, by the lemmas of docs/definitions.md.

c(K) is the largest Ldim with chains of size at most K. With `le` or `lt` it is c(K - 1) + 1,
and c(K + 1) <= 2 c(K) + 2. `le` and `lt` have one value, as flipping every entry keeps Ldim and
turns either kind of half-graph into the other.
"""


def derived_bound(convention: str, size: int, known: str, known_size: int, ldim: int) -> int | None:
    """A bound for `convention` and `size`, given the bound `ldim` for `known` and `known_size`."""
    shift, known_shift = convention != "chain", known != "chain"
    if (shift, size) == (known_shift, known_size):
        return ldim
    if not 0 <= known_size - known_shift <= size - shift:
        return None
    bound = ldim - known_shift
    for _ in range(known_size - known_shift, size - shift):
        bound = 2 * bound + 2
    return bound + shift
