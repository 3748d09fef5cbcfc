"""What a picture of each witness shows, whatever it is drawn with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.questions.majorities import Majorities
from verifier.render.text import depth_of
from verifier.result import Json
from verifier.words import counted, shortened

_MOST_LINES = 48
_MOST_PATTERNS = 512
_MOST_BARS = 16
_WHOLE_TREE_LEVELS = 5
_DEEP_TREE_LEVELS = 4
_MOST_LEVELS = 9


@dataclass(frozen=True)
class TreeView:
    label: str
    children: tuple["TreeView", ...] = ()  # the 0-side, then the 1-side


@dataclass(frozen=True)
class GridView:
    concepts: list[str]
    points: list[str]
    cells: list[list[bool]]


@dataclass(frozen=True)
class BarView:
    """The most divided opinions on a set: each minority must stay under `limit`."""

    members: list[str]
    size: int
    limit: Fraction
    bars: list[tuple[str, int]]


@dataclass(frozen=True)
class View:
    kind: str
    caption: str
    content: TreeView | GridView | BarView


def view_of(
    question: str,
    witness: Json,
    parameters: Json,
    data: ConceptClass,
    levels: int | None = None,
    path: str = "",
) -> View:
    """`levels` and `path` choose the part of a tree."""
    if question == "ldim":
        return _tree(witness, data, levels, path)
    if levels is not None or path:
        raise InputError("--levels and --subtree apply to trees only")
    if question == "halfgraph":
        size, convention = len(witness["points"]), parameters["convention"]
        cut = f"; the first {_MOST_LINES} of each side" if size > _MOST_LINES else ""
        grid = _grid(data, witness["concepts"][:_MOST_LINES], witness["points"][:_MOST_LINES])
        return View("halfgraph", f"A half-graph ({convention}) of size {size}{cut}", grid)
    if question == "vc":
        points = witness["points"]
        patterns = {
            tuple(x in row for x in points): h for h, row in reversed(list(enumerate(data._sets)))
        }
        concepts = [patterns[pattern] for pattern in sorted(patterns)][:_MOST_PATTERNS]
        which = (
            "each pattern"
            if len(concepts) == len(patterns)
            else f"the first {_MOST_PATTERNS} patterns"
        )
        return View(
            "grid",
            f"A shattered set of size {len(points)}, with a concept for {which}",
            _grid(data, concepts, points),
        )
    epsilon = Fraction(parameters["epsilon"])
    members, judges = (
        (witness["points"], data) if question == "good" else (witness["concepts"], data.dual())
    )
    who = "concepts" if question == "good" else "points"
    return View(
        "bars",
        f"A {epsilon}-{question} set of size {len(members)}, and the {who} that divide it most",
        _bars(judges, members, epsilon),
    )


def _tree(tree: Json, data: ConceptClass, levels: int | None, path: str) -> View:
    depth = depth_of(tree)
    if set(path) - set("01") or len(path) > depth:
        raise InputError(f"--subtree takes up to {depth} digits 0 and 1")
    if levels is not None and not 1 <= levels <= _MOST_LEVELS:
        raise InputError(f"--levels must be from 1 to {_MOST_LEVELS}")
    for side in path:
        tree = tree[side]

    def part(node: Json, left: int, here: str) -> TreeView:
        if "concept" in node:
            return TreeView(shortened(data._concept_name(node["concept"])))
        if left == 0:
            return TreeView(f"subtree {here}: {counted(1 << depth_of(node), 'concept')}")
        return TreeView(
            shortened(data._point_name(node["point"])),
            tuple(part(node[s], left - 1, here + s) for s in "01"),
        )

    shown = levels or (depth if depth - len(path) <= _WHOLE_TREE_LEVELS else _DEEP_TREE_LEVELS)
    where = f", from subtree {path}" if path else ""
    return View(
        "tree",
        f"A shattered tree of depth {depth}{where} (dashed: 0, solid: 1)",
        part(tree, shown, path),
    )


def _grid(data: ConceptClass, concepts: Sequence[int], points: Sequence[int]) -> GridView:
    cells = [[point in data._sets[concept] for point in points] for concept in concepts]
    return GridView(_names(data._concept_name, concepts), _names(data._point_name, points), cells)


def _names(name_of: Callable[[int], str], members: Sequence[int]) -> list[str]:
    return [shortened(name_of(member)) for member in members]


def _bars(data: ConceptClass, members: list[int], epsilon: Fraction) -> BarView:
    held = Majorities(data, epsilon).held(np.array(members))
    minority = np.minimum(held, len(members) - held)
    worst = np.argsort(-minority, kind="stable")[:_MOST_BARS].tolist()
    bars = list(zip(_names(data._concept_name, worst), minority[worst].tolist(), strict=True))
    return BarView(
        _names(data._point_name, members[:_MOST_LINES]), len(members), epsilon * len(members), bars
    )
