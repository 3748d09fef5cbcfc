"""Rows of cells that declare no format: a table, an edge list or a list of sets?

Each has a test of its shape. If one passes, its reader must account for the whole file.
If several pass, or none, reading stops.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import IntEnum
from functools import partial
from itertools import chain, dropwhile
from typing import NoReturn

from verifier.formats.catalogue import read_as
from verifier.formats.cells import is_balanced, is_missing, is_number, is_whole, is_word
from verifier.formats.columns import (
    are_bit_strings,
    are_bits,
    are_distinct,
    counts_up,
    flag_for,
    has_one_odd_line,
)
from verifier.formats.delimited import filled
from verifier.formats.graphs import adjacency_lists, edge_layout, edges
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems import doubts as sets
from verifier.formats.source import ReadError, Source, advising
from verifier.formats.tables import reading as table
from verifier.formats.tables.layout import OWN_CORNER, Layout, layout_of
from verifier.model.concept_class import ConceptClass
from verifier.model.names import BINARY, NONZERO, number
from verifier.runtime.errors import InputError

_KINDS = {"matrix": "a table", "edges": "an edge list", "sets": "a list of sets"}
_SHARE_OF_BITS = 0.8  # above this, other cells may well be slips
_FEW_LABELS = 3
_NO_VERTEX = re.compile(r"[-<>=:|&~]+|.*:|\{.*\}")


class Fit(IntEnum):
    NONE = 0
    FAULTY = 1  # a table with slips, gaps or a third label
    UNDER_TITLE = 2  # exact, but only once some lines are left out
    EXACT = 3


def read_grid(grid: Grid, options: ReadOptions, source: Source | None = None) -> ConceptClass:
    """Without a text as its source the grid is a sheet, which holds edges only if it says so."""
    try:
        return _read_grid(grid, options, source)
    except ReadError as error:
        error.advice += [] if options.cell_kind else _flags_for_cells(grid)
        raise


def _flags_for_cells(grid: Grid) -> list[str]:
    """For a rectangle that is far from bits, and is no list of sets or of edges either."""
    rows = [cells for _, cells in grid.sample]
    if len(rows) < 2 or len(set(map(len, rows[1:]))) > 1 or len(rows[-1]) < 3:
        return []
    values = [cell for cells in rows[1:] for cell in cells]
    known = [cell for cell in values if not is_missing(cell)]
    # A list of numbers may end in its support, or be padded with zeros.
    are_lists = all(is_whole(cells[-1]) for cells in rows[1:])
    items = [list(dropwhile("0".__eq__, cells[-2::-1])) if are_lists else cells for cells in rows]
    repeat = not all(map(are_distinct, items[1:]))
    are_orders = len(rows) > 2 and len(set(map(frozenset, rows[1:]))) == 1
    columns = [[c for c in column if not is_missing(c)] for column in zip(*rows[1:], strict=True)]
    odd = [column for column in columns if not are_bits(column)]
    is_far = len(odd) > 1 or (odd == columns[:1] and len(set(odd[0])) < len(odd[0]))
    are_many = sum(not are_bits([cell]) for cell in known) > (1 - _SHARE_OF_BITS) * len(known)
    is_far &= len(odd) == 1 or not has_one_odd_line([cells[1:] for cells in rows[1:]])
    if not (is_far and are_many and (repeat or are_orders)):
        return []
    return [flag_for(known) + " --partial" * (len(known) < len(values))]


def _read_grid(grid: Grid, options: ReadOptions, source: Source | None) -> ConceptClass:
    if options.names is not None or options.cell_kind or not grid.sample:
        return table.read(grid, options)
    ends = None
    with suppress(InputError):
        ends = edge_layout.layout_of(grid, options)
    if options.columns or (ends and ends.ends_are_named):
        return edges.read(grid, options)
    if source is None or (grid.sample[0][1][0] == OWN_CORNER and not options.bipartite):
        return table.read(grid, options)
    if options.bipartite and all(len(row) == 2 and {*row} <= {"0", "1"} for _, row in grid.sample):
        return edges.read(grid, options)
    fit = _fit_as_table(grid, options)
    if fit <= Fit.FAULTY and adjacency_lists.has_colons(source):
        return read_as("adjlist", source, options)
    readings = {}
    if fit is not Fit.NONE:
        readings["matrix"] = partial(table.read, grid, options)
    if ends and _are_edges(ends, fit, options):
        readings["edges"] = partial(edges.read, grid, options)
    # Lines that are all bits are a table, though some would also pass for sets.
    if options == ReadOptions() and grid.kind is None and fit is not Fit.EXACT:
        with suppress(ReadError):
            lines = sets.in_shape(source, allows_pairs=source.suffix == ".dat" and fit is Fit.NONE)
            readings["sets"] = partial(sets.read, source, options, lines)
    if len(readings) > 1:
        _refuse_several(readings)
    return readings.popitem()[1]() if readings else _refuse_nearest(grid, source, options)


def _refuse_several(readings: Mapping[str, Callable[[], ConceptClass]]) -> NoReturn:
    """A faulty table must not pass for a sound list, so a reading that fails still counts."""
    kinds = ", or ".join(_KINDS[format] for format in readings)
    fault = ReadError(f"it may be {kinds}", [f"--format {format}" for format in readings])
    for read in reversed(list(readings.values())):
        try:
            read()
        except ReadError as earlier:
            earlier.advice += fault.advice
            fault = earlier
    raise fault


def _refuse_nearest(grid: Grid, source: Source, options: ReadOptions) -> NoReturn:
    """Bits, or even rows of numbers or of a few labels, are nearest to a table. All else, sets."""
    rows = [cells for _, cells in filled(grid.sample)]
    values = [cell for cells in rows[1:] or rows for cell in cells[1:] or cells]
    mostly_bits = 2 * sum(not value.strip("01+-.") for value in values) >= len(values)
    are_labels = all(map(is_number, values)) or len(set(values)) <= _FEW_LABELS < len(values)
    advice = ["--format sets", *["--columns 1,2"] * _start_with_ends(rows)]
    with advising(*([] if mostly_bits else advice)):
        if mostly_bits or grid.kind or (len(set(map(len, rows[1:]))) <= 1 and are_labels):
            table.read(grid, options)
        else:
            sets.read(source, options, sets.in_shape(source))  # which may refuse a flag
        raise ReadError("its first rows fit no format", advice=["--format matrix"])


def _start_with_ends(rows: list[list[str]]) -> bool:
    """Whether the first two of a few columns, and no others, draw on the same names."""
    columns = [set(column) for column in zip(*rows, strict=False)]
    if len(columns) not in (3, 4) or columns[0].isdisjoint(columns[1]):
        return False
    vertices = (columns[0] | columns[1]) - {"1"}  # which is also the usual weight
    return all(map(vertices.isdisjoint, columns[2:]))


def _fit_as_table(grid: Grid, options: ReadOptions) -> Fit:
    try:
        layout = _as_bare_pairs(layout_of(grid.sample, grid, options), grid)
    except InputError:
        return Fit.NONE
    counts = Counter(chain(*(cells[layout.named :] for _, cells in layout.body)))
    bits = sum(count for cell, count in counts.items() if layout.notation.bit(cell) is not None)
    points = len(layout.columns)
    is_rectangle = all(len(cells) == layout.named + points for _, cells in layout.body)
    if bits == counts.total() and is_rectangle:
        return Fit.EXACT if not layout.titles or (layout.header and points > 2) else Fit.UNDER_TITLE
    if bits <= any(map(is_word, counts)) or (layout.notation is not BINARY and points == 1):
        return Fit.NONE  # among words, a lone t or y means nothing
    explained = bits + sum(count for cell, count in counts.items() if is_missing(cell))
    has_slips = explained >= counts.total() - 1 or explained > _SHARE_OF_BITS * counts.total()
    pairs = [tuple(cells[:2]) for _, cells in layout.body]
    is_unlike_edges = len(set(pairs)) < len(pairs) or any(len(set(pair)) == 1 for pair in pairs)
    is_multiclass = len(counts) <= _FEW_LABELS and points > 2 and is_unlike_edges
    return Fit.FAULTY if has_slips or (is_multiclass and is_rectangle) else Fit.NONE


def _as_bare_pairs(layout: Layout, grid: Grid) -> Layout:
    """In two columns of numbers, what looks like names or a header is far more often vertices."""
    rows = [cells for _, cells in filled(grid.sample[len(layout.titles) :])]
    if not rows or any(len(cells) != 2 or not all(map(is_number, cells)) for cells in rows):
        return layout
    may_have_names = layout.titles and are_distinct([cells[0] for cells in rows])
    if may_have_names or (layout.header and len(rows) > 2 and are_bits(chain(*rows[1:]))):
        return layout
    notation = BINARY if layout.notation is NONZERO else layout.notation
    return Layout(notation, layout.titles, [], None, False, [(0, row) for row in rows], rows[0])


def _are_edges(layout: edge_layout.Layout, fit: Fit, options: ReadOptions) -> bool:
    """Two vertices on most lines, or two vertices and a weight on all of them."""
    tails, heads = map(layout.column, layout.ends)
    widths = [len(cells) - layout.has_index for _, cells in layout.body]
    weights = layout.column(layout.has_index + 2)
    are_weights = all(map(is_number, weights)) or {"true", "false"} >= set(map(str.lower, weights))
    are_pairs = 2 * widths.count(2) > len(widths) and layout.width - layout.has_index == 2
    if not (are_pairs or (set(widths) == {3} and are_weights)):
        return False
    has_corner = layout.header and not layout.has_index and not layout.header[0]
    are_all_bits = len(tails) > 2 and are_bits(tails) and are_bits(heads) and not options.nonzero
    are_named_rows = are_bit_strings(heads) and not are_bit_strings(tails)
    if has_corner or are_all_bits or are_named_rows or not all(map(_is_vertex, {*tails, *heads})):
        return False
    if fit <= Fit.FAULTY:
        return True
    # All is bits but for a column of numbers, which may be names or may be vertices.
    may_be_weighted = not layout.header and set(weights) == {"1"} and not counts_up(tails)
    may_be_vertices = (layout.width == 2 or may_be_weighted) and not are_bits(tails)
    are_numbers = not layout.has_index and all(map(is_whole, tails))
    return are_numbers and (options.nonzero or may_be_vertices)


def _is_vertex(name: str) -> bool:
    if (value := number(name)) is not None:
        return value == value.to_integral_value()
    return is_balanced(name) and not _NO_VERTEX.fullmatch(name)
