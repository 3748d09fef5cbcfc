"""Telling a file's format, without guessing.

Most formats declare themselves, by a suffix or by how the file opens. What remains is bare rows
of cells, which may be a table, an edge list or a list of sets. Each of those has a test. If one
passes, its reader must account for the whole file. If several pass, or none, reading stops.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple, NoReturn

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats import adjacency_lists, edges, graph6, pasted, sets, table
from verifier.formats.catalogue import FORMATS, reader_of
from verifier.formats.cells import BINARY, is_number, without_padding
from verifier.formats.delimited import SAMPLE_LINES
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source
from verifier.formats.table import Fit
from verifier.formats.table_layout import OWN_CORNER

_EDGES_OR_SETS = "pass --format edges or --format sets"
_OPENING_WIDTH = 10_000  # characters of a line
_DOT_COMMENTS = r"(?:(?://|#).*\n\s*|/\*(?s:.*?)\*/\s*)*+"
# Formats that are known only so as not to be taken for another.
_NOT_READ = {
    _DOT_COMMENTS + r"(?:strict\s+)?(?:di)?graph\b[^{\n]*\s*\{": "a DOT graph",
    r"(?:[\w ]*=\s*)?(?:[\w.]+\()?\{\s*(?:\w+|'[^']*')\s*:\s*[\[{(]": "a Python dictionary",
    r"(?:#.*\n)*+LEDA\.GRAPH": "a LEDA graph",
    r"# (?:[0-9]+|\S+(?=\n\D))\n(?:[^#\s]+(?: \S+)?\n)+# \S+\n[^#\s]": "an LGL graph",
    r"(?i)(?:%.*\n\s*)*+@relation\b": "an ARFF table",
    r"(?i)dl[\s,]+n\s*=": "a UCINET network",
    r"Graph [0-9]+, order [0-9]+\.\n(?![^\n]*:|[01 ]+\n)": "a listing by nauty",
    r"(?:.*\n){0,4}? *\([0-9]+, ?[0-9]+\)\s+[0-9.]+\n": "a printed sparse matrix",
    r"<(?:[?!]|(?:html|table|gexf|graph)\b)": "XML or HTML",
}


def declared_format(source: Source) -> str | None:
    """The format that the file's name or opening gives away."""
    for name, format in FORMATS.items():
        if source.suffix in format.suffixes:
            return name
    if source.content.startswith(b"\x93NUMPY"):
        return "npy"
    if source.content.startswith(b"PK\x03\x04"):
        return "xlsx" if b"xl/workbook" in source.content else "npz"
    if not source.text or source.text.isspace():
        raise InputError("it holds no data")
    head = (line[:_OPENING_WIDTH] for _, line in islice(source.lines(), SAMPLE_LINES))
    opening = "\n".join(head).lstrip() + "\n"
    for name, format in FORMATS.items():
        if format.opening and re.match(format.opening, opening):
            return name
    if graph6.recognises(source):
        return "graph6"
    if adjacency_lists.recognises(source):
        return "adjlist"
    for pattern, what in _NOT_READ.items():
        if re.match(pattern, opening):
            raise InputError(
                f"it looks like {what}, which is not read: save it as a table or as edges"
            )
    return "matrix" if pasted.recognises(source) else None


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
    if edges.is_announced(grid, options) or (options.bipartite and edges.are_pairs_of_bits(grid)):
        return edges.read(grid, options, is_detected=True)
    if grid.sample[0][1][0] == OWN_CORNER and not options.bipartite:
        return table.read(grid, options)
    fit = table.fit(grid, options)
    if not fit.is_sound and adjacency_lists.has_colons(source):
        return reader_of("adjlist", options)(source, options)
    return _read_by_shape(grid, lines, fit, options)


def _read_by_shape(grid: Grid, lines: sets.Lines, fit: Fit, options: ReadOptions) -> ConceptClass:
    """Lines that are all bits are a table, though some would also pass for sets or edges."""
    sets_apply = options == ReadOptions() and grid.kind is None and fit is not Fit.EXACT
    are_sets = sets_apply and sets.misfit(lines) is None
    are_edges = edges.fits(grid, options, is_table=fit.is_sound)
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
        read_edges = partial(edges.read, grid, options, is_detected=True)
        readings.append(_Reading("edges", "an edge list", read_edges))
    if are_sets:
        readings.append(_Reading("sets", "a list of sets", partial(_read_sets, lines, options)))
    if not readings:
        raise _nearest_fault(grid, lines, options)
    return readings[0].read() if len(readings) == 1 else _refuse_several(readings)


def read_sheet(grid: Grid, options: ReadOptions) -> ConceptClass:
    """A sheet holds a table, unless two columns are named as the ends of edges."""
    if options.names is None and edges.is_announced(grid, options):
        return edges.read(grid, options, is_detected=True)
    return _read_table(grid, options)


def _read_table(grid: Grid, options: ReadOptions) -> ConceptClass:
    options.refuse("a table", "columns")
    return table.read(grid, options)


def _read_sets(lines: sets.Lines, options: ReadOptions) -> ConceptClass:
    sets.refuse_doubts(lines)
    return sets.read(lines, options)


def _read_braces(lines: sets.Lines, options: ReadOptions) -> ConceptClass:
    """A set never repeats an item, and a row of more than two bits always does."""
    is_row = any(
        len(items) > len(set(items)) and all(is_number(i) or i in ("True", "False") for i in items)
        for _, items in lines.rows
    )
    if is_row or options.nonzero:
        return _read_table(pasted.grid_of(lines.source), options)
    options.refuse("a list of sets", *sets.UNUSED_FLAGS)
    if misfit := sets.misfit(lines):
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
    elif (misfit := sets.misfit(lines)) is None:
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
