"""Complete binary trees in heap order: the root is 1, and v has the children 2v and 2v + 1."""

from collections.abc import Mapping
from typing import Any

from concept_encodings.encoding import Instance
from concept_encodings.model import chosen


def leaves_below(node: int, depth: int) -> int:
    return 1 << (depth + 1 - node.bit_length())


def candidates_by_level(instance: Instance, depth: int) -> list[list[int]]:
    """The counting presolve: the leaves under each child of a node are distinct concepts,
    so the node's point needs that many concepts on each side."""
    return [instance.balanced_points(1 << (depth - 1 - level)) for level in range(depth)]


def decode_tree(
    instance: Instance,
    pick: Mapping[int, Mapping[int, int]],
    reach: Mapping[int, Mapping[int, int]],
    true: set[int],
    node: int = 1,
) -> dict[str, Any]:
    if node not in pick:
        return {"concept": instance.concepts[chosen(reach[node], true)[0]]}
    zero, one = (decode_tree(instance, pick, reach, true, 2 * node + side) for side in (0, 1))
    return {"point": chosen(pick[node], true)[0], "0": zero, "1": one}
