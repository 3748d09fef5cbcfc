"""The flags that say how to read a class."""

from typing import Any

import click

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
)


def reading_flags(command: Any) -> Any:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def take_reading_flags(flags: dict[str, Any]) -> dict[str, Any]:
    names = ("format", "closed", "directed", "bipartite", "header", "names", "select")
    return {name: flags.pop(name) for name in (*names, "nonzero", "columns")}
