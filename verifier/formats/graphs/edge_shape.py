"""Whether rows of cells that do not name their format have the shape of an edge list."""

import re

from verifier.errors import InputError
from verifier.formats.cells import (
    are_bit_strings,
    are_bits,
    counts_up,
    is_balanced,
    is_number,
    is_whole,
)
from verifier.formats.graphs.edge_layout import Layout, layout_of
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.names import BINARY, number

_NO_VERTEX = re.compile(r"[-<>=:|&~]+|.*:|\{.*\}")


def is_announced(grid: Grid, options: ReadOptions) -> bool:
    """Whether a header, or --columns, names the two ends."""
    try:
        return options.columns is not None or layout_of(grid, options).ends_are_named
    except InputError:
        return False


def fits(grid: Grid, options: ReadOptions, *, is_table: bool) -> bool:
    """Two vertices on most lines, or two vertices and a weight on all of them."""
    try:
        layout = layout_of(grid, options)
    except InputError:
        return False
    tails, heads = map(layout.column, layout.ends)
    widths = [len(cells) - layout.has_index for _, cells in layout.body]
    weights = layout.column(layout.has_index + 2)
    are_pairs = 2 * widths.count(2) > len(widths) and layout.width - layout.has_index == 2
    are_triples = set(widths) == {3} and (all(map(is_number, weights)) or _are_truths(weights))
    if not (are_pairs or are_triples) or not all(map(_may_be_vertex, {*tails, *heads})):
        return False
    if layout.header and not layout.has_index and not layout.header[0]:
        return False  # the corner of a table
    if len(tails) > 2 and are_bits(tails) and are_bits(heads) and not options.nonzero:
        return False
    if are_bit_strings(heads) and not are_bit_strings(tails):
        return False  # named rows of a table
    return not is_table or _rivals_table(layout, options)


def advice(grid: Grid) -> list[str]:
    """For a wider table whose first two columns, and no others, draw on the same names."""
    rows = [cells for _, cells in grid.sample]
    columns = [set(column) for column in zip(*rows, strict=False)]
    if len(columns) not in (3, 4) or columns[0].isdisjoint(columns[1]):
        return []
    vertices = (columns[0] | columns[1]) - {"1"}  # which is also the usual weight
    return ["--columns 1,2"] if all(map(vertices.isdisjoint, columns[2:])) else []


def _are_truths(cells: list[str]) -> bool:
    return all(cell.lower() in ("true", "false") for cell in cells)


def _may_be_vertex(name: str) -> bool:
    if (value := number(name)) is not None:
        return value == value.to_integral_value()
    return is_balanced(name) and not _NO_VERTEX.fullmatch(name)


def _rivals_table(layout: Layout, options: ReadOptions) -> bool:
    """Whether rows that are all bits, but for a column of numbers, may still be edges."""
    tails = layout.column(0)
    if layout.has_index or not all(map(is_whole, tails)):
        return False
    if options.nonzero:
        return True
    if layout.width == 2:
        return not are_bits(tails)
    are_weights = layout.header is None and set(layout.column(2)) == {"1"}
    return are_weights and not (are_bits(tails) or counts_up(tails))


def are_pairs_of_bits(grid: Grid) -> bool:
    return all(len(cells) == 2 and None not in map(BINARY.bit, cells) for _, cells in grid.sample)
