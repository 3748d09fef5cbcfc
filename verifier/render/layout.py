"""Placing a view's parts in a scene."""

import textwrap
from collections.abc import Iterator, Sequence
from math import ceil

from verifier.render.partition import place_partition
from verifier.render.scene import Colour, Scene, text_width
from verifier.render.views import BarView, GridView, PartitionView, TreeView, View

_TOP = 20
_ROW = 16
_CELL = 11
_GAP = 5
_PANEL_ROWS = 32
_PANELS_ACROSS = 8
_BAR_WIDTH = 260
_SIDES: tuple[Colour, Colour] = ("ink", "accent")


def lay_out(view: View) -> Scene:
    scene = Scene()
    scene.text(0, 4, view.caption)
    content = view.content
    if isinstance(content, TreeView):
        _tree(scene, content)
    elif isinstance(content, BarView):
        _bars(scene, content)
    elif isinstance(content, PartitionView):
        place_partition(scene, content, _TOP)
    elif content.as_graph:
        top = _TOP + max(_widest(content.points), _ROW) + _GAP
        right = _bipartite(scene, content, top)
        _grid(scene, content, range(len(content.concepts)), right + 30, top)
    else:
        _panels(scene, content)
    return scene


def _widest(names: Sequence[str]) -> float:
    return max(map(text_width, names), default=0)


def _tree(scene: Scene, root: TreeView) -> None:
    """Left to right, with a line of its own for each leaf, so that names never collide."""
    level, lefts, widths = [root], [0.0], []
    tags = [0.0]  # the room before each level for what is written on the edges to it
    while level:
        widths.append(_widest([node.label for node in level]) + 2 * _GAP)
        edges = [edge for node in level for edge in node.edges]
        tags.append(_widest(edges) + 2 * _GAP if edges else 0)
        lefts.append(lefts[-1] + widths[-1] + 28 + tags[-1])
        level = [child for node in level for child in node.children]
    heights: Iterator[int] = iter(range(_TOP + _ROW // 2, 10**6, _ROW))

    def place(node: TreeView, depth: int) -> float:
        left, width = lefts[depth], widths[depth]
        if not node.children:
            scene.text(left + _GAP, y := next(heights), node.label)
            return y
        below = [place(child, depth + 1) for child in node.children]
        middle = sum(below) / 2
        for side, child_y in enumerate(below):
            end, colour = lefts[depth + 1] - tags[depth + 1], _SIDES[side]
            scene.line(left + width, middle, end, child_y, colour, dashed=not side)
            if node.edges:
                scene.text(end + tags[depth + 1] / 2, child_y, node.edges[side], "middle")
        scene.box(left, middle - 7, width, 14, "paper", "ink")
        scene.text(left + width / 2, middle, node.label, "middle")
        return middle

    place(root, 0)


def _bipartite(scene: Scene, grid: GridView, top: float) -> float:
    left = max(_widest(grid.points), text_width("points")) + _GAP
    right = left + max(70, 5 * len(grid.points))
    for x, title, names, anchor, offset in (
        (left, "points", grid.points, "end", -_GAP),
        (right, "concepts", grid.concepts, "start", _GAP),
    ):
        scene.text(x + offset, top - _CELL, title, "end" if anchor == "end" else "start")
        for i, name in enumerate(names):
            scene.box(x - 1.5, top + (i + 0.5) * _CELL - 1.5, 3, 3, "ink", "ink")
            scene.text(
                x + offset, top + (i + 0.5) * _CELL, name, "end" if anchor == "end" else "start"
            )
    for j, row in enumerate(grid.cells):
        for i in (i for i, cell in enumerate(row) if cell):
            scene.line(left, top + (i + 0.5) * _CELL, right, top + (j + 0.5) * _CELL, "accent")
    return right + _GAP + max(_widest(grid.concepts), text_width("concepts"))


def _grid(scene: Scene, grid: GridView, rows: range, left: float, top: float) -> None:
    left += _widest(grid.concepts) + _GAP
    across = _cell_width(grid)
    filled: Colour = "light" if grid.texts else "accent"
    for i, name in enumerate(grid.points):
        scene.text(left + (i + 0.5) * across, top - _GAP, name, upward=True)
    for j, row in enumerate(rows):
        y = top + (j + 0.5) * _CELL
        scene.text(left - _GAP, y, grid.concepts[row], "end")
        for i, cell in enumerate(grid.cells[row]):
            x, fill = left + (i + 0.5) * across, filled if cell else "paper"
            scene.box(left + i * across, top + j * _CELL, across, _CELL, fill, "faint")
            if grid.texts:
                scene.text(x, y, grid.texts[row][i], "middle")
            if (row, i) in grid.marked:
                scene.box(
                    x - 2, y - 2, 4, 4, "paper" if cell else "ink", "paper" if cell else "ink"
                )


def _cell_width(grid: GridView) -> float:
    return max(_CELL, _widest([text for row in grid.texts or () for text in row]) + _GAP)


def _panels(scene: Scene, grid: GridView) -> None:
    heading = _widest(grid.points) + _GAP
    width = _widest(grid.concepts) + _GAP + len(grid.points) * _cell_width(grid) + 1.5 * _CELL
    # The panels are equally long, and a matrix that is about square stays in one.
    panels = ceil(len(grid.concepts) / max(_PANEL_ROWS, 2 * len(grid.points)))
    length = ceil(len(grid.concepts) / panels) if panels else 1
    height = heading + (length + 1.5) * _CELL
    for number, start in enumerate(range(0, len(grid.concepts), length)):
        down, across = divmod(number, _PANELS_ACROSS)
        rows = range(start, min(start + length, len(grid.concepts)))
        _grid(scene, grid, rows, across * width, _TOP + heading + down * height)


def _bars(scene: Scene, view: BarView) -> None:
    hidden = view.size - len(view.members)
    listed = ", ".join(view.members) + (f", and {hidden:,} more" if hidden else "")
    y: float = _TOP
    for line in textwrap.wrap(f"Members: {listed}", 76):
        scene.text(0, y, line)
        y += _CELL
    left, scale = _widest([name for name, _ in view.bars]) + _GAP, _BAR_WIDTH / view.size
    limit, top = left + float(view.limit) * scale, y + 2 * _CELL
    scene.text(limit, y + _CELL - 2, f"each minority is below {view.limit}")
    for row, (name, minority) in enumerate(view.bars):
        y = top + row * (_CELL + 2)
        scene.text(left - _GAP, y + _CELL / 2, name, "end")
        scene.box(left, y, minority * scale, _CELL, "accent", "accent")
        scene.text(
            left + _BAR_WIDTH + _GAP, y + _CELL / 2, f"{minority} against {view.size - minority}"
        )
        scene.line(left, y + _CELL / 2, left + _BAR_WIDTH, y + _CELL / 2, "faint")
    scene.line(limit, top - _GAP, limit, y + _CELL + _GAP, "ink", dashed=True)
