"""A table whose cells are not bits, perhaps with a header row and a name column.

Where any word is a label, names look like cells. So a first row or column is taken for names only
if it stands apart from all the rest, and reading stops if it does so only in part.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from verifier.formats.cells import is_balanced, is_number, is_word
from verifier.formats.columns import are_bit_strings, are_distinct, counts_up, rise
from verifier.formats.delimited import COMMENTS, Row
from verifier.formats.grid import Grid
from verifier.formats.labelled import from_written
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, described, quoted
from verifier.formats.tables.layout import CORNERS, OWN_CORNER, unguarded
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import UNDEFINED, CellKind, NoValueError, require_few_cells
from verifier.runtime.errors import InputError

_NULLS = ("None", "null", "NULL", "Null", "missing", "Missing[]")
_ENOUGH_CELLS = 24  # for it to mean something that a word is not among them


def read(grid: Grid, options: ReadOptions, kind: CellKind) -> ConceptClass:
    rows = _spelled_out(_trimmed(grid))
    has_header = next((s for s in (options.header, grid.has_header) if s is not None), None)
    first, width = rows[0][1], len(rows[-1][1])
    lacks_corner = len(rows) > 1 and len(first) == width - 1 and has_header is not False  # as in R
    for line, cells in rows[lacks_corner:]:
        if len(cells) != width:
            raise ParseError(line, f"{len(cells)} cells, but the table ends with {width}")
    if options.is_checked and is_word(first[0]) and not any(first[1:]) and width > 2:
        raise ParseError(rows[0][0], "this may be a title or a row: remove it, or fill it with *")
    named, has_header = _layout(rows, lacks_corner, options.names, has_header, kind)
    body = rows[has_header:]
    if not body or width == named:
        raise InputError("it holds nothing but names")
    values = [[unguarded(cell) for cell in cells[named:]] for _, cells in body]
    _refuse_doubts(grid, body, values, options)
    if (
        has_header
        and options.is_checked
        and len(values[0]) > 2
        and _are_names(values[0], Counter(chain(*values[1:])), kind, False)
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


def _spelled_out(rows: list[Row]) -> list[Row]:
    """Rows such as `01*0` and `name 0110`."""
    has_names = all(len(cells) == 2 and is_word(cells[0]) for _, cells in rows)
    ends = [re.sub("[*?]", "0", cells[-1]) for _, cells in rows if cells]
    if (has_names or all(len(cells) == 1 for _, cells in rows)) and are_bit_strings(ends):
        return [(line, [*cells[:-1], *cells[-1]]) for line, cells in rows]
    return rows


def _layout(
    rows: list[Row], lacks_corner: bool, named: bool | None, has_header: bool | None, kind: CellKind
) -> tuple[bool, bool]:
    """Whether there is a name column, and whether a header."""
    (line, first), below = rows[0], [cells for _, cells in rows[1:]]
    top, left = first[not lacks_corner :], [cells[0] for cells in below]
    inner = Counter(chain(*(cells[1:] for cells in below)))
    is_corner = lacks_corner or (first[0].lower() in CORNERS and first[0] not in inner)
    is_corner |= not first[0] and not kind.partial
    # As pandas numbers a frame. Its first cell is empty, as an undefined one may be.
    is_frame = not first[0] and counts_up(left) and are_distinct(top) and all(top) and bool(left)
    if first[0] == OWN_CORNER or (is_frame and (is_corner or counts_up(top))):
        return named is not False, has_header is not False
    if has_header is None:
        has_header = _are_names(top or first, inner + Counter(left), kind, is_corner)
        if has_header and not is_corner and first[0] and first[0] in (*inner, *left):
            has_header = None  # it starts like any other row
    if has_header is None or (lacks_corner and (named is False or not has_header)):
        cause = "this may be a row or a header" + ", and is one cell short" * lacks_corner
        raise ParseError(line, cause, advice=["--header", "--no-header"])
    if named is None and len(rows[-1][1]) > 1:
        column, others = left, inner
        if not has_header:
            column, others = [first[0], *left], inner + Counter(top)
        is_announced = has_header and (is_corner or not first[0]) and are_distinct(column)
        named = is_announced or _are_names(column, others, kind, False)
        if named is None or (lacks_corner and not named):
            raise ParseError(line, "this column may hold names", 1, ["--names", "--no-names"])
    return bool(named), has_header


def _are_names(
    line: Sequence[str], rest: Counter[str], kind: CellKind, hinted: bool
) -> bool | None:
    """Of a first row or column, beside the other cells. None if they may be names or values."""
    read, defined = kind.reader(rest.elements()), [cell for cell in line if cell not in UNDEFINED]
    new = [cell for cell in defined if cell not in rest]
    if not new or not rest:
        return None if hinted and are_distinct(line) and defined == line else False
    are_numbers = all(is_number(cell) or cell in UNDEFINED for cell in rest)
    if all(map(is_number, defined)) and (are_numbers or not kind.labels):
        stand_apart = len(new) == len(line) > 2 and rest.total() >= _ENOUGH_CELLS > len(rest)
        may_number = are_distinct(line) and (hinted or rise(line) or stand_apart)
        is_sure = hinted or not (kind.labels or kind.margin)  # no bits are so many numbers
        return (is_sure or None) if may_number else False
    if not kind.labels:
        return 2 * sum(not _is_value(read, cell) for cell in line) > len(line)
    if 2 * len(new) <= len(line) and not (are_numbers and are_distinct(line)):
        return False
    are_repeated = rest.total() >= max(_ENOUGH_CELLS, 4 * len(rest))
    if len(new) == len(line) and are_distinct(line) and (hinted or are_numbers or are_repeated):
        return hinted or counts_up(line) or not all(map(is_number, line)) or None
    return None if 4 * len(set(line)) >= 3 * len(line) else False


def _is_value(read: Callable[[str], object], cell: str) -> bool:
    try:
        read(cell)
    except NoValueError:
        return False
    return True


def _refuse_doubts(
    grid: Grid, body: list[Row], values: list[list[str]], options: ReadOptions
) -> None:
    """Whatever is left over from another syntax would pass for a label."""
    labels = set(chain(*values))
    for line, cells in grid.comments:
        if len(cells) == len(body[0][1]) > 1 and labels.issuperset(cells[1:]):
            raise ParseError(line, "this may be a comment or a row: quote its first cell")
    if not (options.labels and options.is_checked):
        return
    if len(values[0]) == 1 and any(len(label) > 1 for label in labels):
        cause = f"{quoted(values[0][0])} may be one label or a row: put commas between the cells"
        raise ParseError(body[0][0], cause, advice=["--format matrix"])
    for (line, _), cells in zip(body, values, strict=True):
        for cell in cells:
            is_mark = cell in (*COMMENTS, "...", "…", "|", "&") or cell.endswith((";", ",", "\\"))
            if is_mark or not is_balanced(cell) or _has_cells(cell, labels):
                cause = f"{quoted(cell)} may be a label, or another kind of separator"
                raise ParseError(line, cause, advice=["--format matrix"])
            if options.partial and cell in _NULLS:
                cause = f"{quoted(cell)} may be a label or undefined: write * for undefined"
                raise ParseError(line, cause, advice=["--format matrix"])


def _has_cells(cell: str, labels: set[str]) -> bool:
    parts = [] if cell.isalnum() else re.split(r"[\s;,]+", cell)
    return len(parts) > 1 and labels.issuperset(parts)
