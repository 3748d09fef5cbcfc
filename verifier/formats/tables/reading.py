"""A table of bits, perhaps with a title, a header row and a name column."""

import re
from typing import NoReturn

import numpy as np

from verifier.formats import bulk
from verifier.formats.columns import are_bit_strings, are_distinct, counts_up, rise, why_no_bit
from verifier.formats.delimited import without_padding
from verifier.formats.graph import adjacency
from verifier.formats.grid import Grid
from verifier.formats.heading import HEADER_OR_NOT, require_sizes
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described, quoted
from verifier.formats.tables.layout import OWN_CORNER, Layout, layout_of, unguarded
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.model.names import BINARY, CROSSES, NONZERO

_MARKED_BIT = re.compile(r"(?:\\[a-zA-Z]+|<\w>|[\W_])*[01](?:</\w>|[\W_])*")  # as in \bar1 or (0)
_NAMES_OR_NOT = ("--names", "--no-names")


def read_text(source: Source, options: ReadOptions) -> ConceptClass:
    return read(Grid.of_text(source), options)


def read(grid: Grid, options: ReadOptions) -> ConceptClass:
    options.refuse("a table", "columns")
    if options.cell_kind:
        from verifier.formats.tables import labelled

        return labelled.read(grid, options, options.cell_kind)
    layout, matrix = _in_bulk(grid, options) or _row_by_row(grid, options)
    require_sizes(layout.sizes, *matrix.shape)
    _refuse_doubts(grid, layout, len(matrix), options)
    parts = {"title": layout.titles, "sizes": layout.sizes, "header": layout.header}
    found = [part for part in parts if parts[part]] + ["name column"] * layout.named
    kind = grid.kind or ("table" if layout.notation is NONZERO else "0/1 matrix")
    kind += " of nonzero cells" if layout.notation is NONZERO else ""
    table = from_dense(
        matrix,
        concept_names=[unguarded(cells[0]) for _, cells in layout.body] if layout.named else None,
        point_names=list(map(unguarded, layout.columns)) if layout.header else None,
        description=described(kind, found, (), len(grid.comments)),
    )
    return adjacency(table, options)


def _in_bulk(grid: Grid, options: ReadOptions) -> tuple[Layout, np.ndarray] | None:
    layout = layout_of(grid.sample, grid, options)
    if grid.source is None or layout.named or layout.notation not in (BINARY, NONZERO):
        return None
    matrix = bulk.bits(grid.source.blocks(layout.body[0][0]), grid.delimiter, len(layout.columns))
    return None if matrix is None else (layout, matrix)


def _row_by_row(grid: Grid, options: ReadOptions) -> tuple[Layout, np.ndarray]:
    layout = layout_of(list(grid.rows()), grid, options)
    skipped, width = int(layout.named), layout.named + len(layout.columns)
    known: dict[str, int] = {}
    data = bytearray()
    for position, (line, cells) in enumerate(layout.body):
        for cell in set(cells[skipped:]).difference(known):
            if (bit := layout.notation.bit(cell)) is not None:
                known[cell] = bit
        try:
            data += bytes(map(known.__getitem__, cells[skipped:]))
        except KeyError as error:
            _refuse_cell(layout, position, cells.index(error.args[0], skipped))
        if len(cells) != width:
            cause = f"{len(cells)} cells, but the table has {width}"
            raise ParseError(line, cause, min(len(cells), width) + 1)
    return layout, np.frombuffer(data, dtype=np.uint8).reshape(len(layout.body), width - skipped)


def _refuse_cell(layout: Layout, position: int, column: int) -> NoReturn:
    line, cells = layout.body[position]
    rows = [others for _, others in layout.body[: position + 100]]
    values = {cell for row in rows for cell in row[1:]}
    skipped = layout.named and values.isdisjoint(row[0] for row in rows if row)
    why, advice = why_no_bit(cells[column], [row[skipped:] for row in rows], layout.notation)
    found = quoted(cells[column]) if cells[column] else "an empty cell"
    if position == 0 and layout.header is None and are_distinct(cells):
        advice.insert(0, "--header")
    if column == 0 and are_distinct([row[0] for row in rows if row]):
        advice.insert(0, "--names")
    cause = f"expected {layout.notation.name}, found {found}{why}"
    raise ParseError(line, cause, column + 1, advice)


def _refuse_doubts(grid: Grid, layout: Layout, height: int, options: ReadOptions) -> None:
    """Every cell is a bit, but what was left out, or kept, may still be something else."""
    lines, side = [line for line, _ in layout.body], len(layout.columns)
    gaps = [i for i in range(1, len(lines)) if lines[i] > lines[i - 1] + 1]
    is_stack = side > 1 and height % side == 0 and gaps == list(range(side, len(lines), side))
    if options.is_checked and gaps and is_stack:
        raise ParseError(lines[side], "a second square matrix may begin here: split the file")
    if layout.titles and layout.header is None:
        _refuse_title_like_header(layout, grid.delimiter, options)
    if layout.header is None or layout.header[1][0] != OWN_CORNER:
        _refuse_more_names(layout, options)
        _refuse_bits_as_names(layout, options)
    for line, cells in grid.comments if layout.named else ():
        values = cells[1:] if layout.notation is CROSSES else without_padding(cells[1:])
        is_row = len(values) >= side and None not in map(layout.notation.bit, values)
        if is_row and (grid.delimiter != " " or cells[0].strip("#%/")):
            raise ParseError(line, "this may be a comment or a row: quote the name, or remove it")


def _refuse_more_names(layout: Layout, options: ReadOptions) -> None:
    """pandas leaves a blank above each level of an index, and beside each level of a header."""
    (line, first), names = layout.body[0], layout.columns
    if layout.header and options.names is None and names[:1] == [""] and any(names):
        cause = "a column with no name may be an index: name it"
        raise ParseError(layout.header[0], cause, layout.named + 1, _NAMES_OR_NOT)
    lacks_name = layout.named and not first[0]
    if layout.header and options.header is None and lacks_name and not are_distinct(names):
        raise ParseError(line, "a row with no name may be a second header: name it, or remove it")
    if layout.notation is NONZERO:  # where any number is a bit, so are those that number
        if options.header is None and layout.header is None and rise(names):
            raise ParseError(line, "this may be a row or a header", advice=HEADER_OR_NOT)
        if options.names is None and not layout.named and rise([row[0] for _, row in layout.body]):
            raise ParseError(line, "this column may hold names", 1, _NAMES_OR_NOT)


def _refuse_bits_as_names(layout: Layout, options: ReadOptions) -> None:
    line, column = layout.body[0][0], [cells[0] for _, cells in layout.body if layout.named]
    concepts = column if options.is_checked and not options.names else []
    points = layout.columns if options.is_checked and layout.header and not options.header else []
    for names in (names for names in (concepts, points) if all(map(_MARKED_BIT.fullmatch, names))):
        marks = set("".join(names)) - {"0", "1"}  # R's [1,] is a name, and \bar1 is not
        if marks & set("\\*<") or (marks and not are_distinct(names)):
            raise ParseError(line, f"{quoted(max(names, key=len))} may be a name, or a marked bit")
    if len(layout.columns) == 1 < len(concepts) and are_bit_strings(concepts):
        raise ParseError(line, f"{quoted(concepts[0])} may be a name, or a row with a label")


def _refuse_title_like_header(layout: Layout, delimiter: str, options: ReadOptions) -> None:
    line, cells = layout.titles[-1][0], without_padding(layout.titles[-1][1])
    width, column = layout.named + len(layout.columns), [cells[0] for _, cells in layout.body]
    is_lone_phrase = len(cells) == 1 and " " in cells[0]
    lacks_corner = len(cells) == width - 1 and counts_up(column) and not is_lone_phrase
    if options.names is None and lacks_corner:
        cause = "this may be a title, or a header above row numbers"
        raise ParseError(line, cause, advice=_NAMES_OR_NOT)
    # A title is a phrase. Several short cells name columns, and one of those is missing.
    is_phrase = delimiter == " " or (len(cells) <= width and any(" " in cell for cell in cells))
    if len(cells) > 1 and not is_phrase:
        raise ParseError(line, f"this header has {len(cells)} cells, but the table has {width}")
