"""What a picture of each witness shows, whatever it is drawn with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from verifier.model.concept_class import ConceptClass, concept_name, point_name, storage_of
from verifier.model.labelled import cells_of, flags_of, shown_number
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json, depth_of
from verifier.runtime.words import counted, shortened

MOST_LINES = 48
SHADES = (Fraction(1, 16), Fraction(1, 4), Fraction(3, 4))
_MOST_CELLS_ACROSS = 100
_MOST_BARS = 16
_WHOLE_TREE_LEVELS = 5
_DEEP_TREE_LEVELS = 4
_MOST_LEVELS = 9


@dataclass(frozen=True)
class TreeView:
    label: str
    children: tuple["TreeView", ...] = ()  # the 0-side, then the 1-side
    edges: tuple[str, ...] = ()  # what is written on the way to each, unless that is 0 and 1


@dataclass(frozen=True)
class GridView:
    concepts: list[str]
    points: list[str]
    cells: list[list[bool]]
    as_graph: bool = False  # with the bipartite graph beside it
    marked: frozenset[tuple[int, int]] = frozenset()  # cells, as row and column
    texts: list[list[str]] | None = None  # of the cells, unless they are bits


@dataclass(frozen=True)
class BarView:
    """The most divided opinions on a set: each minority must stay under `limit`."""

    members: list[str]
    size: int
    limit: Fraction
    bars: list[tuple[str, int]]


@dataclass(frozen=True)
class PartitionView:
    sizes: list[int]
    shades: list[list[int]]  # of the reordered matrix: 0 for no ones, and then by SHADES
    dense: frozenset[tuple[int, int]]  # ordered pairs of parts

    def edges(self) -> list[tuple[int, int, bool]]:
        """Each dense pair once, the lesser part first, and whether it is dense from both sides."""
        pairs = sorted({(min(pair), max(pair)) for pair in self.dense})
        return [(a, b, {(a, b), (b, a)} <= self.dense) for a, b in pairs]


@dataclass(frozen=True)
class View:
    caption: str
    content: TreeView | GridView | BarView | PartitionView


def tree_view(
    tree: Json,
    data: ConceptClass,
    levels: int | None = None,
    path: str = "",
    name: str = "A shattered tree",
) -> View:
    """`levels` and `path` choose the part to show."""
    depth = depth_of(tree)
    if levels is not None and not 1 <= levels <= _MOST_LEVELS:
        raise InputError(f"--levels must be from 1 to {_MOST_LEVELS}")
    for side in path:
        if side not in "01" or "concept" in tree:
            raise InputError(f"--subtree takes up to {depth} digits 0 and 1, as far as a leaf")
        tree = tree[side]

    def part(node: Json, left: int, here: str) -> TreeView:
        if "concept" in node:
            return TreeView(leaf_name(node, data, shortened))
        if left == 0:
            concepts = node.get("concepts", 1 << depth_of(node))
            return TreeView(f"subtree {here}: {counted(concepts, 'concept')}")
        return TreeView(
            shortened(point_name(data, node["point"])),
            tuple(part(node[s], left - 1, here + s) for s in "01"),
            tuple(map(shortened, edge_labels(node["labels"], data))) if "labels" in node else (),
        )

    shown = levels or (depth if depth_of(tree) <= _WHOLE_TREE_LEVELS else _DEEP_TREE_LEVELS)
    where = f", from subtree {path}" if path else ""
    legend = "" if flags_of(data) else " (dashed: 0, solid: 1)"
    return View(f"{name} of depth {depth}{where}{legend}", part(tree, shown, path))


def edge_labels(labels: Sequence[str], data: ConceptClass) -> Sequence[str]:
    """Of the two sides of a move."""
    if "margin" not in flags_of(data):
        return labels
    return f"≤ {shown_number(labels[0])}", f"≥ {shown_number(labels[1])}"


def leaf_name(leaf: Json, data: ConceptClass, tidied: Callable[[str], str]) -> str:
    """A leaf says so if it has more concepts than one, or none."""
    others = leaf.get("concepts", 1) - 1
    name = "none" if others < 0 else tidied(concept_name(data, leaf["concept"]))
    return f"{name}, and {others:,} more" if others > 0 else name


def grid_view(
    data: ConceptClass, concepts: Sequence[int], points: Sequence[int], as_graph: bool = False
) -> GridView:
    names = _names(partial(concept_name, data), concepts), _names(partial(point_name, data), points)
    if flags := flags_of(data):
        shown = shown_number if "margin" in flags else str
        rows = [[cells_of(data)[h][x] for x in points] for h in concepts]
        texts = [["*" if cell is None else shortened(shown(cell)) for cell in row] for row in rows]
        return GridView(*names, [[False] * len(points) for _ in concepts], texts=texts)
    cells = [[point in storage_of(data).sets[concept] for point in points] for concept in concepts]
    return GridView(*names, cells, as_graph)


def _names(name_of: Callable[[int], str], members: Sequence[int]) -> list[str]:
    return [shortened(name_of(member)) for member in members]


def partition_view(
    data: ConceptClass, parts: list[list[int]], dense: list[list[int]]
) -> PartitionView:
    """In a large graph, one cell stands for a block of the matrix."""
    side = min(data.rows, _MOST_CELLS_ACROSS)
    cell = np.argsort(np.concatenate(parts)) * side // data.rows
    blocks = cell[storage_of(data).row_of_each_item()] * side + cell[storage_of(data).items]
    ones, widths = np.bincount(blocks, minlength=side * side).reshape(side, side), np.bincount(cell)
    shades = (ones > 0) + np.digitize(ones / np.outer(widths, widths), list(map(float, SHADES)))
    pairs = frozenset((a, b) for b, listed in enumerate(dense) for a in listed)
    return PartitionView(list(map(len, parts)), shades.tolist(), pairs)


def bar_view(
    data: ConceptClass, members: list[int], held: np.ndarray, epsilon: Fraction
) -> BarView:
    """`held` says how many of the points `members` each concept holds."""
    minority = np.minimum(held, len(members) - held)
    worst = np.argsort(-minority, kind="stable")[:_MOST_BARS].tolist()
    bars = list(
        zip(_names(partial(concept_name, data), worst), minority[worst].tolist(), strict=True)
    )
    return BarView(
        _names(partial(point_name, data), members[:MOST_LINES]),
        len(members),
        epsilon * len(members),
        bars,
    )
