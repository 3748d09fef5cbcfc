"""What plots share. Matplotlib is optional, and is used without a window."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import PurePath
from typing import TYPE_CHECKING

from verifier.runtime.errors import InputError, missing_extra
from verifier.runtime.files import PathLike, write_atomically
from verifier.runtime.words import shortened

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure


def new_figure(width: float, height: float) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("plotting", "plot") from None
    return Figure(figsize=(width, height), layout="constrained")


def add_legend(figure: "Figure", lines: Mapping[str, "Artist"]) -> None:
    # The space keeps a name that starts with an underscore from being hidden.
    legend = figure.legend(
        lines.values(), [f" {shortened(name)}" for name in lines], loc="outside right upper"
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def plot_format(path: PathLike) -> str:
    format = PurePath(path).suffix.lower().removeprefix(".")
    if format not in ("svg", "pdf", "png"):
        raise InputError(f"cannot write {path}: a plot's name must end in .svg, .pdf or .png")
    return format


def save_figure(figure: "Figure", path: PathLike) -> None:
    write_atomically(path, figure_bytes(figure, plot_format(path)))


def figure_bytes(figure: "Figure", format: str) -> bytes:
    import matplotlib

    content = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "verifier"}):
        figure.savefig(content, format=format, metadata={"Date": None} if format == "svg" else None)
    return content.getvalue()


def plot_curve(
    curve: Mapping[str, Sequence[float]],
    path: PathLike,
    measure: str,
    *,
    linear: bool = False,
    steps: bool = False,
    paired: bool = False,
) -> None:
    """The first column is the horizontal axis. If `paired`, each other is followed by its bound."""
    (along, positions), *columns = curve.items()
    figure = new_figure(8, 4)
    axes = figure.add_subplot(xlabel=along, ylabel=measure)
    if not linear:
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    styles = ("C0-", "C0--", "C1-", "C1--") if paired else (".-", ".--", ".:")
    drawstyle = "steps-post" if steps else "default"
    lines = {
        name: axes.plot(positions, values, style, drawstyle=drawstyle)[0]
        for (name, values), style in zip(columns, cycle(styles))
    }
    if all(value >= 0 for _, values in columns for value in values):
        axes.set_ylim(bottom=0)
    add_legend(figure, lines)
    save_figure(figure, path)
