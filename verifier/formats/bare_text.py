"""Rows of cells that declare no format: a table, an edge list or a list of sets?

Each has a test of its shape. If one passes, its reader must account for the whole file.
If several pass, or none, reading stops.
"""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from verifier.concept_class import ConceptClass
from verifier.formats.catalogue import reader_of
from verifier.formats.cells import are_bit_strings, is_number, without_padding
from verifier.formats.graphs import edge_shape, edges
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems import doubts as sets
from verifier.formats.set_systems.lines import UNUSED_FLAGS, Lines
from verifier.formats.source import ReadError, Source, advising
from verifier.formats.tables import reading as table
from verifier.formats.tables.layout import OWN_CORNER
from verifier.formats.tables.reading import Fit
from verifier.names import BINARY

_KINDS = {"matrix": "a table", "edges": "an edge list", "sets": "a list of sets"}


def read_bare_text(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("text", "select")
    grid = Grid.of_text(source)
    if options.names is not None or not grid.sample:
        return table.read(grid, options)
    if edge_shape.is_announced(grid, options) or (
        options.bipartite and edge_shape.are_pairs_of_bits(grid)
    ):
        return edges.read(grid, options)
    if grid.sample[0][1][0] == OWN_CORNER and not options.bipartite:
        return table.read(grid, options)
    fit = table.fit(grid, options)
    if not fit.is_sound and ":" in source.text:
        from verifier.formats.graphs.adjacency_lists import has_colons

        if has_colons(source):
            return reader_of("adjlist", options)(source, options)
    return _read_by_shape(grid, Lines(source), fit, options)


def _read_by_shape(grid: Grid, lines: Lines, fit: Fit, options: ReadOptions) -> ConceptClass:
    """Lines that are all bits are a table, though some would also pass for sets or edges."""
    readings: dict[str, Callable[[], ConceptClass]] = {}
    if fit is not Fit.NONE:
        readings["matrix"] = partial(table.read, grid, options)
    if edge_shape.fits(grid, options, is_table=fit.is_sound):
        readings["edges"] = partial(edges.read, grid, options)
    if options == ReadOptions() and grid.kind is None and fit is not Fit.EXACT:
        is_transactions = lines.source.suffix == ".dat" and list(readings) == ["edges"]
        are_pairs = all(len(cells) == 2 for _, cells in grid.sample)
        if (is_transactions and are_pairs) or sets.misfit(lines) is None:
            readings["sets"] = partial(sets.read, lines, options)
    if len(readings) == 1:
        return readings.popitem()[1]()
    if not readings:
        _refuse_nearest(grid, lines, options)
    faults = []
    for read in readings.values():  # a faulty table must not pass for a sound list
        try:
            read()
        except ReadError as fault:
            faults.append(fault)
    advice = [flags for fault in faults[1:] for flags in fault.advice]
    with advising(*(f"--format {format}" for format in readings), *advice):
        raise (
            faults[0]
            if faults
            else ReadError(f"it may be {', or '.join(map(_KINDS.__getitem__, readings))}")
        )


def _refuse_nearest(grid: Grid, lines: Lines, options: ReadOptions) -> NoReturn:
    """Bits, or even rows of numbers or of a few labels, are nearest to a table. All else, sets."""
    rows = [without_padding(cells) for _, cells in grid.sample if any(cells)]
    values = [cell for cells in rows[1:] or rows for cell in cells[1:] or cells]
    widths = {len(cells) for cells in rows[1:]}
    spelled = [bit for value in values for bit in (value if are_bit_strings([value]) else [value])]
    mostly_bits = 2 * sum(BINARY.bit(v) is not None or v in ("+", "-") for v in spelled) >= len(
        spelled
    )
    are_labels = all(map(is_number, values)) or len(set(values)) <= table.FEW_LABELS < len(values)
    with advising(*([] if mostly_bits else ["--format sets", *edge_shape.advice(grid)])):
        if mostly_bits or grid.kind or (len(widths) <= 1 and are_labels):
            table.read(grid, options)
        elif misfit := sets.misfit(lines):
            raise misfit
        else:
            options.refuse("a list of sets", *UNUSED_FLAGS)
        raise ReadError("its first rows fit no format", advice=["--format matrix"])


def read_sheet(grid: Grid, options: ReadOptions) -> ConceptClass:
    """A sheet holds a table, unless two columns are named as the ends of edges."""
    is_edges = options.names is None and edge_shape.is_announced(grid, options)
    return edges.read(grid, options) if is_edges else table.read(grid, options)
