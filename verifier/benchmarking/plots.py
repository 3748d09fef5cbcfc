"""Cactus and scatter plots of a benchmark."""

import math
from itertools import cycle
from typing import TYPE_CHECKING

from verifier.benchmarking.scores import VIRTUAL_BEST, Times, with_virtual_best
from verifier.render.plotting import add_legend, new_figure
from verifier.words import shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FASTEST = 1e-4  # a logarithmic axis needs a floor


def cactus(entrants: Times, limit: float) -> "Figure":
    figure = new_figure(7.5, 4.5)
    axes, lines = figure.subplots(), {}
    for (entrant, own), marker in zip(with_virtual_best(entrants).items(), cycle("os^vD<>px+")):
        solved = sorted(max(seconds, _FASTEST) for seconds in own.values() if seconds is not None)
        style = "k--" if entrant == VIRTUAL_BEST else f"-{marker}"
        (lines[f"{entrant} ({len(solved)}/{len(own)})"],) = axes.plot(
            range(1, len(solved) + 1), solved, style, markersize=3
        )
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
    columns = min(3, len(others))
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
        axes.set_xlabel(f"{shortened(best)} (s)", parse_math=False)
        axes.set_ylabel(f"{shortened(other)} (s)", parse_math=False)
    return figure
