"""The flags that say how to read a class."""

from typing import Any

import click

from verifier.runtime.errors import InputError

_TAKE_ANY_CELLS = ("ldim", "vc", "table", "check", "draw", "bundle", "encode", "decode")


class _OfCells(click.Option):
    """The other commands hide it, and answer it with the reason."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return super().get_help_record(ctx) if ctx.command.name in _TAKE_ANY_CELLS else None

    def process_value(self, ctx: click.Context, value: Any) -> Any:
        value = super().process_value(ctx, value)
        if isinstance(value, str | bool) and value and ctx.command.name not in _TAKE_ANY_CELLS:
            from verifier.model.labelled import needs_bits

            raise InputError(needs_bits(ctx.command_path.partition(" ")[2]))
        return value


_OPTIONS = (
    click.option(
        "--format",
        metavar="NAME",
        help="matrix, sets, edges, adjlist, cxt, mtx, dimacs, hgr, metis, pajek, graph6, graphml, "
        "gml, json, rows, npy, npz or xlsx.",
    ),
    click.option("--closed", is_flag=True, help="Use a graph's closed neighbourhoods."),
    click.option("--directed", is_flag=True, help="Use a graph's out-neighbourhoods."),
    click.option("--bipartite", is_flag=True, help="Each edge goes from a concept to a point."),
    click.option("--header/--no-header", default=None, help="Whether the first row has names."),
    click.option("--names/--no-names", default=None, help="Whether the first column has names."),
    click.option("--select", metavar="NAME", help="The sheet or array, in a file with several."),
    click.option("--nonzero", is_flag=True, help="Any nonzero number is a 1, or an edge."),
    click.option("--columns", metavar="A,B", help="The two columns that hold the ends of edges."),
    click.option("--labels", cls=_OfCells, is_flag=True, help="Each distinct cell is a label."),
    click.option("--partial", cls=_OfCells, is_flag=True, help="*, ?, NA or blank is undefined."),
    click.option(
        "--margin", cls=_OfCells, metavar="G", help="Cells are numbers, told apart at 2G or more."
    ),
)


def reading_flags(command: Any) -> Any:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def take_reading_flags(flags: dict[str, Any]) -> dict[str, Any]:
    names = ("format", "closed", "directed", "bipartite", "header", "names", "select")
    return {
        name: flags.pop(name)
        for name in (*names, "nonzero", "columns", "labels", "partial", "margin")
    }
