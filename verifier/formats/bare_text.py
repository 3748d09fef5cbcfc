"""Rows of cells that declare no format: a table, an edge list or a list of sets?

Each has a test of its shape. If one passes, its reader must account for the whole file.
If several pass, or none, reading stops. A reader is loaded only when the text may be its own.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, NoReturn

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats import edge_shape, sets, table
from verifier.formats.catalogue import reader_of
from verifier.formats.cells import is_number, without_padding
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source
from verifier.formats.table import Fit
from verifier.formats.table_layout import OWN_CORNER
from verifier.names import BINARY

_EDGES_OR_SETS = "pass --format edges or --format sets"


class _Reading(NamedTuple):
    format: str
    what: str
    read: Callable[[], ConceptClass]


def read_bare_text(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("text", "select")
    lines = sets.Lines(source)
    if lines.are_braced and next(source.data_lines(), None):
        return _read_braces(lines, options)
    grid = Grid.of_text(source)
    if options.names is not None or not grid.sample:
        return _read_table(grid, options)
    if edge_shape.is_announced(grid, options) or (
        options.bipartite and edge_shape.are_pairs_of_bits(grid)
    ):
        return _read_edges(grid, options)
    if grid.sample[0][1][0] == OWN_CORNER and not options.bipartite:
        return table.read(grid, options)
    fit = table.fit(grid, options)
    if not fit.is_sound and ":" in source.text:
        from verifier.formats.adjacency_lists import has_colons

        if has_colons(source):
            return reader_of("adjlist", options)(source, options)
    return _read_by_shape(grid, lines, fit, options)


def _read_by_shape(grid: Grid, lines: sets.Lines, fit: Fit, options: ReadOptions) -> ConceptClass:
    """Lines that are all bits are a table, though some would also pass for sets or edges."""
    sets_apply = options == ReadOptions() and grid.kind is None and fit is not Fit.EXACT
    are_sets = sets_apply and _misfit(lines) is None
    are_edges = edge_shape.fits(grid, options, is_table=fit.is_sound)
    if are_edges and sets_apply and fit is Fit.NONE:
        widths = {len(cells) for _, cells in grid.sample}
        if widths == {2} and lines.source.suffix == ".dat":  # as lists of transactions are called
            raise InputError(f"it may be edges, or sets of two: {_EDGES_OR_SETS}")
        if widths == {3} and are_sets:
            raise InputError(f"it may be edges with weights, or sets of three: {_EDGES_OR_SETS}")
    readings = []
    if fit is not Fit.NONE:
        readings.append(_Reading("matrix", "a table", partial(table.read, grid, options)))
    if are_edges:
        readings.append(_Reading("edges", "an edge list", partial(_read_edges, grid, options)))
    if are_sets:
        readings.append(_Reading("sets", "a list of sets", partial(_read_sets, lines, options)))
    if not readings:
        raise _nearest_fault(grid, lines, options)
    return readings[0].read() if len(readings) == 1 else _refuse_several(readings)


def read_sheet(grid: Grid, options: ReadOptions) -> ConceptClass:
    """A sheet holds a table, unless two columns are named as the ends of edges."""
    if options.names is None and edge_shape.is_announced(grid, options):
        return _read_edges(grid, options)
    return _read_table(grid, options)


def _read_table(grid: Grid, options: ReadOptions) -> ConceptClass:
    options.refuse("a table", "columns")
    return table.read(grid, options)


def _read_edges(grid: Grid, options: ReadOptions) -> ConceptClass:
    from verifier.formats import edges

    return edges.read(grid, options, is_detected=True)


def _misfit(lines: sets.Lines) -> InputError | None:
    from verifier.formats.set_shape import misfit

    return misfit(lines)


def _read_sets(lines: sets.Lines, options: ReadOptions) -> ConceptClass:
    from verifier.formats.set_shape import refuse_doubts

    refuse_doubts(lines)
    return sets.read(lines, options)


def _read_braces(lines: sets.Lines, options: ReadOptions) -> ConceptClass:
    """A set never repeats an item, and a row of more than two bits always does."""
    is_row = any(
        len(items) > len(set(items)) and all(is_number(i) or i in ("True", "False") for i in items)
        for _, items in lines.rows
    )
    if is_row or options.nonzero:
        from verifier.formats import pasted

        return _read_table(pasted.grid_of(lines.source), options)
    options.refuse("a list of sets", *sets.UNUSED_FLAGS)
    if misfit := _misfit(lines):
        raise misfit
    return _read_sets(lines, options)


def _refuse_several(readings: list[_Reading]) -> NoReturn:
    """A faulty table must not pass for a sound list, so a reading that fails still counts."""
    sound, faults = [], []
    for reading in readings:
        try:
            reading.read()
            sound.append(reading)
        except InputError as error:
            faults.append(error)
    if len(sound) > 1 and not faults:
        choices = ", or ".join(reading.what for reading in sound)
        flags = " or ".join(f"--format {reading.format}" for reading in sound)
        raise InputError(f"it may be {choices}: pass {flags}")
    hints = [f"for {reading.what}, pass --format {reading.format}" for reading in sound]
    others = [f"or else, {fault}" for fault in faults[1:] if "--format" in str(fault)]
    raise _with_hints(faults[0], hints + others)


def _nearest_fault(grid: Grid, lines: sets.Lines, options: ReadOptions) -> InputError:
    """Bits, or even rows of numbers or of a few labels, are nearest to a table. All else, sets."""
    rows = [without_padding(cells) for _, cells in grid.sample if any(cells)]
    values = [cell for cells in rows[1:] or rows for cell in cells[1:] or cells]
    widths = {len(cells) for cells in rows[1:]}
    mostly_bits = 2 * sum(BINARY.bit(value) is not None for value in values) >= len(values)
    are_labels = all(map(is_number, values)) or len(set(values)) <= table.FEW_LABELS < len(values)
    if mostly_bits or grid.kind or (len(widths) <= 1 and are_labels):
        try:
            table.read(grid, options)
        except InputError as error:
            fault = error
        else:
            return InputError("its first rows fit no format: pass --format")
    elif (misfit := _misfit(lines)) is None:
        options.refuse("a list of sets", *sets.UNUSED_FLAGS)
        return InputError("it fits no format: pass --format")
    else:
        fault = misfit
    if len(widths) == 1 and min(widths) > 2 and not mostly_bits:
        return _with_hints(fault, ["for a table of edges, pass --columns", sets.HINT])
    return fault


def _with_hints(fault: InputError, hints: list[str]) -> InputError:
    fault.args = ("; ".join([str(fault), *(hint for hint in hints if hint not in str(fault))]),)
    return fault
