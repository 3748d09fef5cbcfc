"""From a grid of cells to a class: finding the title, the header row and the name column.

A row or column is taken for names only on evidence that it is not data with a fault in it.
Anything else that is not a bit is an error that names its place.
"""

import re
from collections.abc import Sequence

import numpy as np

from verifier.concept_class import ConceptClass, from_dense
from verifier.errors import InputError
from verifier.files import spreadsheet_safe
from verifier.formats.cells import CROSSES, Notation, best_notation, is_whole, number
from verifier.formats.delimited import SAMPLE_LINES, Row
from verifier.formats.graph import adjacency
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, quoted

OWN_CORNER = "concept"  # what `convert` writes above the names
_CORNERS = ("", OWN_CORNER, "concepts", "name", "names", "id", "index", "unnamed: 0")
_MISSING = ("", "?", "na", "n/a", "nan", "null", "none", "-", "inf")


def notation_of(rows: Sequence[Row]) -> Notation:
    """Judged away from the first row and column, which may be names."""
    sample = rows[-SAMPLE_LINES:]
    inner = [
        cell for _, cells in sample[1:] or sample for cell in _without_padding(cells[1:]) or cells
    ]
    notation = best_notation(inner)
    # A few cells may fit several notations, and then the rest decide.
    everything = best_notation(cell for _, cells in sample for cell in _without_padding(cells))
    return everything if all(everything.bit(cell) is not None for cell in inner) else notation


def _without_padding(cells: list[str]) -> list[str]:
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]


def read_table(
    rows: list[Row],
    options: ReadOptions,
    kind: str,
    comments: Sequence[Row] = (),
    *,
    spaces_part_cells: bool = False,
) -> ConceptClass:
    if not (rows and rows[0][1][:1] == [OWN_CORNER]):
        rows = _spell_out_bit_strings(rows)
    notation = notation_of(rows)
    if notation is not CROSSES:  # there, a row of blanks is the empty concept
        rows = [
            (line, kept)
            for line, cells in rows
            if (kept := cells if cells and cells[-1] else _without_padding(cells))
        ]
    if not any(any(cells) for _, cells in rows):
        raise InputError("it holds no rows")
    titles = _title_rows(rows, notation)
    has_header = _is_header(rows[titles:], notation) if options.header is None else options.header
    if titles and not has_header and not spaces_part_cells:
        _refuse_misfit_header(rows[titles - 1], len(rows[titles][1]))
    rows = rows[titles:]
    header, body = (rows[0][1], rows[1:]) if has_header else (None, rows)
    if notation is CROSSES and header is not None:
        header, body = _trim_crosses(header, body)
    if not body:
        raise ParseError(rows[0][0], "no row of 0 and 1 follows this line")
    named = _has_names(header, body, notation) if options.names is None else options.names
    width = len(body[0][1])
    if header is not None:
        # R writes no cell above the names.
        short = named and len(header) == width - 1
        width, header = len(header) + short, header[named and not short :]
    matrix = _bits(body, int(named), width, notation, has_header)
    for line, cells in comments if named else ():
        if len(cells) >= width and _looks_like_a_row(cells, notation):
            raise ParseError(line, "this may be a comment or a row: quote the name, or remove it")
    found = {"title": titles, "header": has_header, "name column": named}
    parts = [part for part, there in found.items() if there]
    table = from_dense(
        matrix,
        concept_names=[_name(cells[0]) for _, cells in body] if named else None,
        point_names=None if header is None else [_name(cell) for cell in header],
        description=f"{kind} with {' and '.join(parts)}" if parts else kind,
    )
    return adjacency(table, options)


def _refuse_misfit_header(title: Row, width: int) -> None:
    """A title is a phrase. Several short cells name columns, and one of those is missing."""
    line, cells = title[0], _without_padding(title[1])
    if len(cells) > 1 and (len(cells) > width or not any(" " in cell for cell in cells)):
        raise ParseError(line, f"this header has {len(cells)} cells, but the table has {width}")


def _looks_like_a_row(cells: list[str], notation: Notation) -> bool:
    rest = _without_padding(cells)[1:]
    return (
        bool(rest)
        and " " not in cells[0][:2]
        and all(notation.bit(cell) is not None for cell in rest)
    )


def _name(cell: str) -> str:
    """Less the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if spreadsheet_safe(cell[1:]) == cell else cell


def _spell_out_bit_strings(rows: list[Row]) -> list[Row]:
    """Rows such as `0110` and `name 0110`."""
    last = next((cells for _, padded in reversed(rows) if (cells := _without_padding(padded))), [])
    is_string = re.compile(r"[0-9]{2,}|[01]{2,}[^.,e][01]*|[01]*[^.,+-][01]{2,}").fullmatch
    if not (1 <= len(last) <= 2 and is_string(last[-1])) or (len(last) == 2 and last[0].isdigit()):
        return rows
    trimmed = ((line, _without_padding(cells)) for line, cells in rows)
    return [
        (
            line,
            [*cells[:-1], *cells[-1]]
            if len(cells) == len(last) and is_string(cells[-1])
            else cells,
        )
        for line, cells in trimmed
    ]


def _title_rows(rows: list[Row], notation: Notation) -> int:
    """How many leading rows are words, and cannot be the header or a short row."""
    last = rows[-1][1]
    named = notation.bit(last[0]) is None

    def is_title(position: int) -> bool:
        cells = _without_padding(rows[position][1])
        if notation is CROSSES:
            # A lone name may be the empty concept, unless a header is still to come.
            later = (_without_padding(row)[1:] for _, row in rows[position + 1 : position + 20])
            header_follows = any(any(notation.bit(cell) is None for cell in row) for row in later)
            lone = len(cells) == 1 and notation.bit(cells[0]) is None
            return (header_follows and len(cells) <= 1) or (
                lone and len(rows[position][1]) < len(last)
            )
        if len(cells) == 1 and 2 * sum(map(cells[0].count, "01")) >= len(cells[0]):
            return False  # a bit string with a slip
        if cells[:1] == [OWN_CORNER]:
            return False
        words = [
            cell for cell in cells if notation.bit(cell) is None and any(map(str.isalpha, cell))
        ]
        data_follows = all(notation.bit(cell) is not None for cell in rows[position + 1][1][named:])
        fits = len(cells) == len(last) or (named and len(cells) == len(last) - 1 and len(cells) > 1)
        if (
            len(cells) > 1
            and all(notation.bit(cell) is not None for cell in cells[1:])
            and (named or fits)
        ):
            return False
        if fits and (data_follows or len(words) < len(cells)):
            return False
        return bool(words) and 2 * sum(notation.bit(cell) is not None for cell in cells) <= len(
            cells
        )

    return next(
        (position for position in range(len(rows) - 1) if not is_title(position)), len(rows) - 1
    )


def _counts_up(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(i + start) for i in range(len(cells))] for start in (0, 1))


def _are_labels(cells: Sequence[str], notation: Notation) -> bool:
    """Whether these cannot be bits with a slip or two among them."""
    others = [cell for cell in cells if notation.bit(cell) is None and cell.lower() not in _MISSING]
    if not any(number(cell) is not None for cell in cells):
        distinct = len(set(cells)) == len(cells)
        return len(others) == len(cells) or (
            distinct and 2 * len(others) >= len(cells) + (len(cells) > 2)
        )
    sound = all(is_whole(cell) or number(cell) is None for cell in cells) and len(
        set(cells)
    ) == len(cells)
    return sound and (len(others) >= 2 and 2 * len(others) >= len(cells))


def _is_header(rows: list[Row], notation: Notation) -> bool:
    first = _without_padding(rows[0][1])
    if len(rows) == 1 or not first:
        return False
    if first[0] == OWN_CORNER:
        return True
    if len(first) == 1:
        return len(rows[1][1]) <= 2 and notation is not CROSSES and _are_labels(first, notation)
    if first[0].lower() in _CORNERS and _counts_up(first[1:]):
        below = [cells[0] for _, cells in rows[1:]]
        return len(set(below)) == len(below) or _are_labels(below, notation)
    if _counts_up(first) and all(len(cells) == len(first) + 1 for _, cells in rows[1:]):
        return _are_labels([cells[0] for _, cells in rows[1:]], notation)  # as pandas prints
    if all(notation.bit(cell) is not None for cell in first[1:]):
        below = rows[1][1]  # "a, x" above a row of bits is a header, and "a, 1" is a faulty row
        return (
            notation.bit(below[0]) is not None
            and first[0] != ""
            and _are_labels(first, notation)
            and first[1].isalpha()
        )
    return _are_labels(first[1:], notation) or _are_labels(first, notation)


def _trim_crosses(header: list[str], body: list[Row]) -> tuple[list[str], list[Row]]:
    """Blank cells past the header are padding, and so is a blank row where rows have names."""
    header = _without_padding(header)
    if any(CROSSES.bit(cells[0]) is None for _, cells in body):
        body = [row for row in body if any(row[1])]
    return header, [
        (line, cells if any(cells[len(header) :]) else cells[: len(header)]) for line, cells in body
    ]


def _has_names(header: list[str] | None, body: list[Row], notation: Notation) -> bool:
    column = [cells[0] for _, cells in body]
    if len(body[0][1]) < 2:
        return False
    announced = header is not None and (
        header[0].lower() in _CORNERS or len(header) == len(body[0][1]) - 1
    )
    return _are_labels(column, notation) or (announced and len(set(column)) == len(column))


def _bits(
    body: list[Row], skipped: int, width: int, notation: Notation, has_header: bool
) -> np.ndarray:
    known: dict[str, int] = {}
    data = bytearray()
    for position, (line, cells) in enumerate(body):
        for cell in set(cells[skipped:]) - known.keys():
            if (bit := notation.bit(cell)) is not None:
                known[cell] = bit
        try:
            data += bytes(map(known.__getitem__, cells[skipped:]))
        except KeyError as error:
            column = cells.index(error.args[0], skipped)
            found = quoted(error.args[0]) if error.args[0] else "an empty cell"
            hint = (
                "; if this row is a header, pass --header" if not (position or has_header) else ""
            )
            hint = "; if this column has names, pass --names" if column == 0 and position else hint
            raise ParseError(
                line, f"expected {notation.name}, found {found}{hint}", column + 1
            ) from None
        if len(cells) != width:
            raise ParseError(
                line, f"{len(cells)} cells, but the table has {width}", min(len(cells), width) + 1
            )
    return np.frombuffer(data, dtype=np.uint8).reshape(len(body), width - skipped)
