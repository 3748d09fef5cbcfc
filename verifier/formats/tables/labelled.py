"""A table whose cells are not bits, perhaps with a header row and a name column."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain

from verifier.formats.cells import is_balanced, is_number, is_word
from verifier.formats.columns import are_bit_strings
from verifier.formats.delimited import COMMENTS, Row
from verifier.formats.grid import Grid
from verifier.formats.labelled import from_written
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, described, quoted
from verifier.formats.tables.labelled_layout import are_names, layout_of
from verifier.formats.tables.layout import unguarded
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import CellKind, require_few_cells
from verifier.runtime.errors import InputError

_NULLS = ("None", "null", "NULL", "Null", "missing", "Missing[]")


def read(grid: Grid, options: ReadOptions, kind: CellKind) -> ConceptClass:
    rows = _spelled_out(_trimmed(grid), kind)
    has_header = next((s for s in (options.header, grid.has_header) if s is not None), None)
    first, width = rows[0][1], len(rows[-1][1])
    lacks_corner = len(rows) > 1 and len(first) == width - 1 and has_header is not False  # as in R
    for line, cells in rows[lacks_corner:]:
        if len(cells) != width:
            raise ParseError(line, f"{len(cells)} cells, but the table ends with {width}")
    if options.is_checked and is_word(first[0]) and not any(first[1:]) and width > 2:
        raise ParseError(rows[0][0], "this may be a title or a row: remove it, or fill it with *")
    named, has_header = layout_of(rows, lacks_corner, options.names, has_header, kind)
    body = rows[has_header:]
    if not body or width == named:
        raise InputError("it holds nothing but names")
    values = [[unguarded(cell) for cell in cells[named:]] for _, cells in body]
    _refuse_doubts(grid, body, values, options)
    if (
        has_header
        and options.is_checked
        and len(values[0]) > 2
        and are_names(values[0], Counter(chain(*values[1:])), kind, False)
    ):
        cause = "this may be a row or a second header"
        raise ParseError(body[0][0], cause, advice=["--format matrix"])

    def fault(row: int, point: int, cause: str, advice: list[str]) -> ParseError:
        return ParseError(body[row][0], cause, point + named + 1, advice)

    data = from_written(values, kind, fault)
    found = ["header"] * has_header + ["name column"] * named
    what = f"{grid.kind}: {data.description}" if grid.kind else data.description
    return replace(
        data,
        concept_names=[unguarded(cells[0]) for _, cells in body] if named else None,
        point_names=list(map(unguarded, first[-data.points :])) if has_header else None,
        description=described(what, found, (), len(grid.comments)),
    )


def _trimmed(grid: Grid) -> list[Row]:
    """Without the empty rows and columns around it. Those would change no dimension."""
    rows: list[Row] = []
    for row in grid.rows():
        rows.append(row)
        require_few_cells(len(rows), max(1, len(row[1]) - 1))
    filled = [place for place, (_, cells) in enumerate(rows) if any(cells)]
    if not filled:
        raise InputError("it holds no rows")
    rows = rows[filled[0] : filled[-1] + 1]
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while not any(cells[end] for _, cells in rows if cells):
            rows = [(line, cells[rest]) for line, cells in rows]
    return rows


def _spelled_out(rows: list[Row], kind: CellKind) -> list[Row]:
    """Rows such as `01*0` and `name 0110`."""
    has_names = all(len(cells) == 2 and is_word(cells[0]) for _, cells in rows)
    ends = [re.sub("[*?]", "0", cells[-1]) for _, cells in rows if cells]
    if (has_names or all(len(cells) == 1 for _, cells in rows)) and are_bit_strings(ends):
        if kind.margin and all(is_number(cells[-1]) and cells[-1][0] != "0" for _, cells in rows):
            return rows  # which is then asked about
        return [(line, [*cells[:-1], *cells[-1]]) for line, cells in rows]
    return rows


def _refuse_doubts(
    grid: Grid, body: list[Row], values: list[list[str]], options: ReadOptions
) -> None:
    """Whatever is left over from another syntax would pass for a label."""
    labels = set(chain(*values))
    for line, cells in grid.comments:
        is_in_place = line > body[0][0] and cells[0].lstrip("#%/")[:1].strip() != ""
        is_like_row = is_in_place or labels.issuperset(cells[1:])
        if len(cells) == len(body[0][1]) > 1 and is_like_row:
            raise ParseError(line, "this may be a comment or a row: quote its first cell")
    is_one_column = options.is_checked and len(values[0]) == 1
    if is_one_column and (
        are_bit_strings(list(labels)) or (options.labels and max(map(len, labels)) > 1)
    ):
        cause = f"{quoted(values[0][0])} may be one cell or a row: put commas between the cells"
        raise ParseError(body[0][0], cause, advice=["--format matrix"])
    if not (options.labels and options.is_checked):
        return
    doubts = {label: doubt for label in labels if (doubt := _doubt_on(label, labels, options))}
    for (line, _), cells in zip(body, values, strict=True):
        for cell in filter(doubts.__contains__, cells):
            cause = f"{quoted(cell)} may be a label, or {doubts[cell]}"
            raise ParseError(line, cause, advice=["--format matrix"])


def _doubt_on(cell: str, labels: set[str], options: ReadOptions) -> str | None:
    if options.partial and cell in _NULLS:
        return "undefined: write * for undefined"
    is_mark = cell in (*COMMENTS, "...", "…", "|", "&") or cell.endswith((";", ",", "\\"))
    parts = [] if cell.isalnum() else re.split(r"[\s;,]+", cell)
    if is_mark or not is_balanced(cell) or (len(parts) > 1 and labels.issuperset(parts)):
        return "another kind of separator"
    return None
