"""Placing a partition in a scene: the reordered matrix, and the reduced graph beside it."""

import math
from itertools import accumulate, groupby

from verifier.render.scene import Colour, Scene, text_width
from verifier.render.views import MOST_LINES, SHADES, PartitionView

_SIDE = 300
_LINE = 12
_NODE = 14
_SHADE_COLOURS: tuple[Colour, ...] = ("paper", "pale", "light", "medium", "accent")


def place_partition(scene: Scene, view: PartitionView, top: float) -> None:
    left = text_width(str(len(view.sizes))) + 5
    scene.text(left, top, "The matrix, in the order of the parts")
    _matrix(scene, view, left, top + _LINE)
    _reduced_graph(scene, view, left + _SIDE + 40, top)


def _matrix(scene: Scene, view: PartitionView, left: float, top: float) -> None:
    cell, vertices = _SIDE / len(view.shades), sum(view.sizes)
    for row, shades in enumerate(view.shades):
        x = left
        for shade, run in groupby(shades):
            width = cell * len(list(run))
            if shade:
                scene.box(x, top + row * cell, width, cell, _SHADE_COLOURS[shade], None)
            x += width
    ends = [_SIDE * end / vertices for end in accumulate(view.sizes, initial=0)]
    roomy = [number for number in range(len(view.sizes)) if ends[number + 1] - ends[number] >= 4]
    for end in sorted({0, _SIDE, *(ends[number + side] for number in roomy for side in (0, 1))}):
        scene.box(left, top + end - 0.2, _SIDE, 0.4, "ink", None)
        scene.box(left + end - 0.2, top, 0.4, _SIDE, "ink", None)
    for number in (number for number in roomy if ends[number + 1] - ends[number] >= 8):
        scene.text(left - 4, top + (ends[number] + ends[number + 1]) / 2, str(number), "end")
    if vertices > len(view.shades):
        _legend(scene, left, top + _SIDE + _LINE)


def _legend(scene: Scene, x: float, y: float) -> None:
    labels = ["over 0", *(f"from {share}" for share in SHADES)]
    scene.text(x, y, "Share of ones in a cell:")
    for colour, label in zip(_SHADE_COLOURS[1:], labels, strict=True):
        scene.box(x, y + _LINE - 4, 8, 8, colour, None)
        scene.text(x + 12, y + _LINE, label)
        x += 24 + text_width(label)


def _reduced_graph(scene: Scene, view: PartitionView, left: float, top: float) -> None:
    count = min(len(view.sizes), MOST_LINES)
    among = f", on the first {count} parts" if count < len(view.sizes) else ""
    scene.text(left, top, f"The reduced graph{among}")
    radius = (_SIDE - _NODE) / 2 * min(1, (count - 1) / 6)
    angles = (2 * math.pi * number / count for number in range(count))
    places = [
        (left + _SIDE / 2 + radius * math.sin(a), top + _LINE + _SIDE / 2 - radius * math.cos(a))
        for a in angles
    ]
    edges = [(a, b, both) for a, b, both in view.edges() if b < count]
    for a, b, both in edges:
        if a != b:
            scene.line(*places[a], *places[b], "accent", dashed=not both)
    for number, (x, y) in enumerate(places):
        fill: Colour = "light" if (number, number) in view.dense else "paper"
        scene.box(x - _NODE / 2, y - _NODE / 2, _NODE, _NODE, fill, "ink")
        scene.text(x, y, str(number), "middle")
    scene.text(left, top + _SIDE + 2 * _LINE, "Line: a dense pair. Shaded: dense in itself.")
    if not all(both for _, _, both in edges):
        scene.text(left, top + _SIDE + 3 * _LINE, "Dashed: dense from one side only.")
