"""Where a table's title, header row and name column are.

A row or column is taken for one of these only on evidence that it is not data with a fault in it.
Whatever else is there counts as data, so that a fault in it gets named.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from verifier.formats.cells import is_missing, is_number, is_whole, is_word
from verifier.formats.columns import are_bits, are_distinct, counts_up
from verifier.formats.delimited import OPENING_ROWS, SAMPLE_LINES, Row, filled, without_padding
from verifier.formats.grid import Grid
from verifier.formats.heading import may_be_sizes, split_heading
from verifier.formats.options import ReadOptions
from verifier.model.names import BINARY, CROSSES, NONZERO, Notation, best_notation
from verifier.runtime.errors import InputError
from verifier.runtime.files import spreadsheet_safe

OWN_CORNER = "concept"  # what `convert` writes above the names
CORNERS = ("", OWN_CORNER, "concepts", "name", "names", "id", "index", "unnamed: 0")
# A row without separators, and the same with a slip in it.
_STRING = re.compile(r"[0-9*?]{2,}|[-+−][-+−0*?]*[-+−]|[xX.]{2,}|1[-−1]+|[-−1]{3,}")
_STRING_WITH_SLIP = re.compile(r"[01]{2,}[^.,e][01]*|[01]*[^.,+-][01]{2,}|[01][^.,e][01]")


class Layout(NamedTuple):
    notation: Notation
    titles: list[Row]
    sizes: list[Row]
    header: Row | None
    named: bool
    body: list[Row]
    columns: list[str]  # the header, or else the first row, less any name column


def layout_of(rows: list[Row], grid: Grid, options: ReadOptions) -> Layout:
    """The layout of these rows, which are the grid's sample or all of it."""
    rows, sizes = _without_sizes(rows)
    if not (options.nonzero or (rows and rows[0][1][:1] == [OWN_CORNER])):
        rows = _spell_out_strings(rows, options)
    notation = _notation_of(rows, options)
    if notation is not CROSSES:  # there, a row of blanks is the empty concept
        rows = list(filled(rows))
        while rows and not any(cells[0] for _, cells in rows):  # a spreadsheet's empty columns
            rows = [(line, cells[1:]) for line, cells in rows]
    if not any(any(cells) for _, cells in rows):
        raise InputError("it holds no rows")
    stated = None if sizes and options.header else options.header  # the flag may mean the sizes
    is_title = partial(_is_title, notation=notation, options=options)
    is_header = partial(_is_header, notation=notation)
    titles, header, body = split_heading(rows, is_title, is_header, stated, grid.has_header)
    if notation is CROSSES and header is not None:
        header, body = _trim_crosses(header, body)
    named = _has_names(header, body, notation) if options.names is None else options.names
    first = (header or body[0])[1]
    has_corner = named and len(first) != len(body[0][1]) - 1  # R writes none
    return Layout(notation, titles, sizes, header, named, body, first[has_corner:])


def unguarded(cell: str) -> str:
    """Less the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if spreadsheet_safe(cell[1:]) == cell else cell


def _without_sizes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Lines such as `8` or `6 5` above wider rows of bits. The reader checks what they say."""
    last = without_padding(rows[-1][1]) if rows else []
    is_string = len(last) == 1 and _STRING.fullmatch(last[0]) and are_bits(last[0])
    width = len(last[0]) if is_string else len(last) * are_bits(last)
    sizes = []
    for line, padded in rows[: min(OPENING_ROWS, len(rows) - 2)]:
        cells = " ".join(padded).split()
        is_short = len("".join(cells) if is_string else cells) < width
        may_be_row = any(c[0] == "0" for c in cells) or set(cells) == {"1"} or counts_up(cells)
        if padded[0] and is_short and may_be_sizes(cells) and not may_be_row:
            sizes.append((line, cells))
        elif sizes or not any(map(is_word, cells)) or are_bits(cells[1:] or cells):
            break
    skipped = dict(sizes)
    return ([row for row in rows if row[0] not in skipped] if sizes else rows), sizes


def _notation_of(rows: Sequence[Row], options: ReadOptions) -> Notation:
    """Judged away from the first row and column, which may be names."""
    sample = [without_padding(cells) for _, cells in rows[-SAMPLE_LINES:]]
    inner = Counter(chain(*(cells[1:] or cells for cells in sample[1:] or sample)))
    if options.nonzero and any(map(is_number, inner)):
        return NONZERO
    # A few cells may fit several notations, and then the rest decide.
    border = Counter(cell for cells in sample[1:] for cell in cells[: len(cells) > 1])
    border.update(sample[0][:SAMPLE_LINES] if sample else ())
    overall = best_notation(inner + border)
    if all(overall.bit(cell) is not None for cell in inner):
        return overall
    notation = best_notation(inner)
    # Among other words, a stray t or y is no sign of a notation.
    explained = sum(count for cell, count in inner.items() if notation.bit(cell) is not None)
    return notation if notation is CROSSES or 2 * explained >= inner.total() else BINARY


def _spell_out_strings(rows: list[Row], options: ReadOptions) -> list[Row]:
    """Rows such as `0110`, `name 0110` and `+--+`."""
    kept = list(filled(rows))
    last = kept[-1][1] if kept else []
    if len(last) not in (1, 2) or (len(last) == 2 and last[0].isdigit() and not options.names):
        return rows
    ends = [cells[-1] for _, cells in kept if len(cells) == len(last)]
    if 2 * sum(bool(_STRING.fullmatch(end)) for end in ends) < len(ends):
        return rows
    strings = {end for end in ends if _STRING.fullmatch(end) or _STRING_WITH_SLIP.fullmatch(end)}
    return [(n, [*row[:-1], *row[-1]] if row[-1] in strings else row) for n, row in kept]


def _is_title(rows: list[Row], position: int, notation: Notation, options: ReadOptions) -> bool:
    """Whether this row is words that can be neither the header nor a faulty row."""
    cells, last = without_padding(rows[position][1]), rows[-1][1]
    if notation is CROSSES:
        return _is_title_of_crosses(rows, position)
    is_string = len(cells) == 1 and 2 * sum(map(cells[0].count, "01+-")) >= len(cells[0])
    if is_string or cells[0] == OWN_CORNER:
        return False
    named = options.names or notation.bit(last[0]) is None
    fits = len(cells) == len(last) or (named and len(cells) == len(last) - 1 > (not options.names))
    cells = cells[:SAMPLE_LINES]
    is_bit = [notation.bit(cell) is not None for cell in cells]
    are_words = [is_word(cell) and notation.bit(cell) is None for cell in cells]
    if fits:  # then it is the header, unless it is all words and a header follows
        below = rows[position + 1][1][:SAMPLE_LINES]
        are_names = are_distinct(below) and _are_labels(below[1:] or below, notation)
        return are_names and 2 * sum(are_words[1:] or are_words) >= len(cells)
    is_row = named and len(cells) > 1 and all(is_bit[1:])
    return any(are_words) and not is_row and 2 * sum(is_bit) <= len(cells)


def _are_padded_names(cells: Sequence[str], neighbour: str) -> bool:
    """00 and 01 have the values of bits, but beside bits that are not padded they are names."""
    are_padded = all(is_whole(cell) and len(cell) > 1 for cell in cells)
    return are_padded and len(neighbour) == 1 and are_distinct(cells) and cells[0][0] == "0"


def _is_title_of_crosses(rows: list[Row], position: int) -> bool:
    """A lone name may be the empty concept, unless a header is still to come."""
    cells = without_padding(rows[position][1])
    later = (row[1:] for _, row in rows[position + 1 : position + OPENING_ROWS])
    if len(cells) <= 1 and any(CROSSES.bit(cell) is None for row in later for cell in row):
        return True
    is_lone_name = len(cells) == 1 and CROSSES.bit(cells[0]) is None
    return is_lone_name and len(rows[position][1]) < len(rows[-1][1])


def _are_labels(cells: Sequence[str], notation: Notation) -> bool:
    """Whether these cannot be bits, with a slip or two among them or in another notation."""
    others = sum(notation.bit(cell) is None and not is_missing(cell) for cell in cells)
    if any(map(is_number, cells)):
        are_ids = are_distinct(cells) and all(is_whole(c) or not is_number(c) for c in cells)
        return are_ids and others >= 2 and 2 * others >= len(cells)
    if are_bits(cells) and not (are_distinct(cells) and all(len(cell) <= 1 for cell in cells)):
        return False
    mostly = 2 * others >= len(cells) + (len(cells) > 2)
    return others == len(cells) or (mostly and are_distinct(cells))


def _is_header(rows: list[Row], notation: Notation) -> bool:
    first = without_padding(rows[0][1])
    if len(rows) == 1 or not first:
        return False
    below, column = rows[1][1], [cells[0] for _, cells in rows[1:]]
    has_corner = first[0].lower() in CORNERS
    if first[0] == OWN_CORNER or _are_padded_names(first[has_corner:] or first, below[-1]):
        return True
    if len(first) == 1 and not (first == ["0"] and len(below) == 2):
        return len(below) <= 2 and notation is not CROSSES and _are_labels(first, notation)
    if has_corner and counts_up(first[1:]):
        return are_distinct(column) or _are_labels(column, notation)
    if counts_up(first) and all(len(cells) == len(first) + 1 for _, cells in rows[1:]):
        return _are_labels(column, notation)  # as pandas prints
    if has_corner and all(map(is_whole, first[1:])) and are_distinct(first):
        return None in map(notation.bit, first[1:])
    # A name column says nothing about this row: beside the name, it may be bits with a slip.
    is_named = notation.bit(below[0]) is None
    return _are_labels(first[has_corner or (is_named and not is_number(first[0])) :], notation)


def _trim_crosses(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """Blank cells past the header are padding, and so is a blank row where rows have names."""
    names = without_padding(header[1])
    if any(CROSSES.bit(cells[0]) is None for _, cells in body):
        body = [row for row in body if any(row[1])]
    width = len(names)
    return (header[0], names), [(n, row if any(row[width:]) else row[:width]) for n, row in body]


def _has_names(header: Row | None, body: list[Row], notation: Notation) -> bool:
    column, width = [cells[0] for _, cells in body], len(body[0][1])
    if width < 2:
        return False
    if _are_padded_names(column, body[0][1][1]):
        return True
    names = header[1] if header else []
    announced = bool(names) and (names[0].lower() in CORNERS or len(names) == width - 1)
    return (announced and are_distinct(column)) or _are_labels(column, notation)
