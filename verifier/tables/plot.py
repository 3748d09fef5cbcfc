"""Each quantity against the parameter of a family."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from verifier.checking.assurance import MEANINGS, UNCHECKED
from verifier.render.plotting import add_legend, new_figure, save_figure
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.words import shortened
from verifier.tables.rows import Entry, TableRow

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

NEEDS_A_RANGE = "a plot needs a family with a range, such as 'boxes 2..9 2'"
_MARKER_WIDTH = 0.015  # as a share of the axis


def plot_rows(rows: Sequence[TableRow], quantities: Sequence[str], path: PathLike) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator

    if all(row.parameter is None for row in rows):
        raise InputError(NEEDS_A_RANGE)
    families = {row._series for row in rows if row.parameter is not None}
    curves: dict[str, dict[float, Entry]] = {}
    for row in rows:
        for quantity, entry in zip(quantities, row._entries(quantities), strict=True):
            if entry and row.parameter is not None:
                name = quantity if len(families) == 1 else f"{quantity}: {row._series}"
                curves.setdefault(name, {})[row.parameter] = entry
    figure = new_figure(8, 4)
    axes = figure.add_subplot(xlabel="N", ylabel="value")
    if len(families) == 1:
        axes.set_title(shortened(min(families), 60), parse_math=False)
    # Curves often coincide, so each has its own look, and stands a little to the side.
    places = sorted({x for curve in curves.values() for x in curve})
    steps = [b - a for a, b in pairwise(places)] or [1]
    gap = min(sum(steps) * _MARKER_WIDTH, 0.7 * min(steps) / (len(curves) or 1))
    looks = zip(cycle("os^DvPX"), cycle(("-", "--", ":", "-.")))
    lines = {}
    for number, (name, curve) in enumerate(curves.items()):
        aside = gap * (number - (len(curves) - 1) / 2)
        lines[name] = _draw(axes, {x + aside: each for x, each in curve.items()}, *next(looks))
    entries = [entry for curve in curves.values() for entry in curve.values()]
    if any(entry.level == UNCHECKED for entry in entries):
        lines[MEANINGS[UNCHECKED]] = Line2D([], [], color="grey", ls="", marker="o", mfc="white")
    if any(entry.value is None for entry in entries):
        lines["between two bounds"] = Line2D([], [], color="grey", ls="", marker="|", ms=14)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    add_legend(figure, lines)
    save_figure(figure, path)


def _draw(axes: "Axes", curve: dict[float, Entry], marker: str, dashes: str) -> "Artist":
    """The line joins only exact values. An interval is a bar between its two bounds."""
    places = sorted(curve)
    exact = [float("nan") if curve[x].value is None else curve[x].lower for x in places]
    (line,) = axes.plot(places, exact, marker=marker, linestyle=dashes)
    colour = line.get_color()
    for x, entry in curve.items():
        ends = {entry.lower: entry.level}
        if entry.value is None:
            axes.vlines(x, entry.lower, entry.upper, colour)
            ends = {entry.lower: entry.assurance.lower, entry.upper: entry.assurance.upper}
        for y, level in ends.items():
            axes.plot(x, y, marker, color=colour, mfc="white" if level == UNCHECKED else colour)
    return line
