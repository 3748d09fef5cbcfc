"""The two Hodges constructions. A chain has points x_1..x_k and concepts h_0..h_k."""

from collections.abc import Callable

from verifier.runtime.plain import Json

Entry = Callable[[int, int], bool]  # concept, point


def chain_within(halfgraph: Json, convention: str) -> Json:
    """Dropping the point that is in no concept, or in all of them, leaves a chain."""
    points, concepts = halfgraph["points"], halfgraph["concepts"]
    kept = {"lt": points[:-1], "le": points[1:], "chain": points}[convention]
    return {"points": kept, "concepts": concepts or [0]}


def tree_from_chain(chain: Json) -> Json:
    """Binary search on a chain of size k gives a tree of depth floor(log2(k + 1))."""
    points, concepts = chain["points"], chain["concepts"]

    def search(low: int, count: int) -> Json:
        if count == 1:
            return {"concept": concepts[low]}
        middle = low + count // 2
        return {
            "point": points[middle - 1],
            "0": search(low, count // 2),
            "1": search(middle, count // 2),
        }

    return search(0, 1 << (len(concepts).bit_length() - 1))


def chain_from_tree(tree: Json, depth: int, entry: Entry) -> Json:
    """A tree of depth 2^k - 1 or more gives a chain of size k.

    Colour the nodes by some leaf's concept h. One colour has a subtree of 2^(k-1) levels, with
    root r. If h is 0 on it, h and r go before the chain of r's 1-side; if 1, after its 0-side's.
    """
    size = (depth + 1).bit_length() - 1
    concept = _first_leaf(tree)["concept"]
    if size == 0:
        return {"points": [], "concepts": [concept]}
    levels = 1 << (size - 1)
    colour, subtree = _one_coloured(tree, (levels, levels), lambda point: entry(concept, point))
    rest = chain_from_tree(subtree["0" if colour else "1"], levels - 1, entry)
    if colour:
        return {
            "points": [*rest["points"], subtree["point"]],
            "concepts": [*rest["concepts"], concept],
        }
    return {"points": [subtree["point"], *rest["points"]], "concepts": [concept, *rest["concepts"]]}


def _one_coloured(
    tree: Json, levels: tuple[int, int], colour_of: Callable[[int], bool]
) -> tuple[int, Json]:
    """A colour c and a subtree of levels[c] levels in it, from a tree of sum(levels) - 1."""
    if 0 in levels:
        return levels.index(0), _first_leaf(tree)
    colour = int(colour_of(tree["point"]))
    fewer = (levels[0] - (colour == 0), levels[1] - (colour == 1))
    subtree = {"point": tree["point"]}
    for side in "01":
        found, subtree[side] = _one_coloured(tree[side], fewer, colour_of)
        if found != colour:
            return found, subtree[side]
    return colour, subtree


def _first_leaf(tree: Json) -> Json:
    return tree if "concept" in tree else _first_leaf(tree["0"])
