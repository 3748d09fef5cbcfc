"""Cactus and scatter plots of a benchmark."""

import math
from collections.abc import Collection
from itertools import cycle
from os.path import commonprefix
from typing import TYPE_CHECKING

from verifier.benchmarking.scores import VIRTUAL_BEST, Times, with_virtual_best
from verifier.render.plotting import add_legend, new_figure
from verifier.runtime.words import shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FASTEST = 1e-4  # a logarithmic axis needs a floor
_LABEL = 26  # characters; a legend has room for these and a count


def _labels(names: Collection[str]) -> dict[str, str]:
    """Short names. Commands that begin alike, as two builds do, are shown from where they part."""
    labels = {}
    for name in names:
        alike = [other for other in names if other[:_LABEL] == name[:_LABEL]]
        shared = len(commonprefix(alike))  # noqa: RUF071 (of characters, as these are no paths)
        start = max(0, shared - _LABEL // 3) if len(alike) > 1 else 0
        labels[name] = shortened("…" * bool(start) + name[start:], _LABEL)
    return labels


def cactus(entrants: Times, limit: float) -> "Figure":
    figure = new_figure(7.5, 4.5)
    axes, lines = figure.subplots(), {}
    labels = _labels([*entrants, VIRTUAL_BEST])
    for (entrant, own), marker in zip(with_virtual_best(entrants).items(), cycle("os^vD<>px+")):
        solved = sorted(max(seconds, _FASTEST) for seconds in own.values() if seconds is not None)
        style = "k--" if entrant == VIRTUAL_BEST else f"-{marker}"
        label = f"{labels[entrant]} ({len(solved)}/{len(own)})"
        while label in lines:  # names may still clash, and each line needs its entry
            label += "'"
        (lines[label],) = axes.plot(range(1, len(solved) + 1), solved, style, markersize=3)
    axes.set(
        ylim=(_FASTEST * 0.8, 1.5 * limit),
        yscale="log",
        xlabel="instances solved",
        ylabel="seconds to encode and solve",
    )
    add_legend(figure, lines)
    return figure


def scatter(entrants: Times, limit: float) -> "Figure":
    """The entrant that solved most against each other one. Unsolved runs lie on the border."""
    best, *others = sorted(
        entrants, key=lambda name: -sum(t is not None for t in entrants[name].values())
    )
    labels, columns = _labels(entrants), min(3, len(others))
    rows = math.ceil(len(others) / columns)
    figure, edge = new_figure(3.4 * columns, 3.3 * rows), 2 * limit
    for number, other in enumerate(others, 1):
        axes = figure.add_subplot(rows, columns, number)
        shared = [instance for instance in entrants[best] if instance in entrants[other]]
        x, y = (
            [max(entrants[name][i] or edge, _FASTEST) for i in shared] for name in (best, other)
        )
        axes.plot([_FASTEST, edge], [_FASTEST, edge], color="0.7", linewidth=0.8)
        axes.scatter(x, y, s=14, clip_on=False)
        axes.set(xlim=(_FASTEST, edge), ylim=(_FASTEST, edge), xscale="log", yscale="log")
        axes.set_xlabel(f"{labels[best]} (s)", parse_math=False)
        axes.set_ylabel(f"{labels[other]} (s)", parse_math=False)
    return figure
