"""Whether a table that is not 0/1 has a header row and a name column.

Where any word is a label, names look like cells. So a first row or column is taken for names only
if it stands apart from all the rest, and reading stops if it does so only in part.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from verifier.formats.cells import is_number, is_whole
from verifier.formats.columns import are_distinct, counts_up, rise
from verifier.formats.delimited import Row
from verifier.formats.source import ParseError
from verifier.formats.tables.layout import CORNERS, OWN_CORNER
from verifier.model.labelled import UNDEFINED, CellKind, NoValueError

_ENOUGH_CELLS = 24  # for it to mean something that a word is not among them


def layout_of(
    rows: list[Row], lacks_corner: bool, named: bool | None, has_header: bool | None, kind: CellKind
) -> tuple[bool, bool]:
    """Whether there is a name column, and whether a header. A flag may state either."""
    (line, first), below = rows[0], [cells for _, cells in rows[1:]]
    top, left = first[not lacks_corner :], [cells[0] for cells in below]
    inner = Counter(chain(*(cells[1:] for cells in below)))
    may_be_hole = kind.partial and not first[0]
    is_corner = first[0].lower() in CORNERS and first[0] not in inner and not may_be_hole
    is_corner |= lacks_corner
    is_frame = not first[0] and len(left) > 2 * may_be_hole and counts_up(left) and counts_up(top)
    if first[0] == OWN_CORNER or is_frame:  # as we write it, and as pandas numbers it
        return named is not False, has_header is not False
    if has_header is None:
        has_header = are_names(top or first, inner + Counter(left), kind, is_corner)
        if has_header and not is_corner and first[0] and first[0] in (*inner, *left):
            has_header = None  # it starts like any other row
        elif has_header is False:
            is_framed = may_be_hole and all(map(_are_complete, (top, left)))
            is_new = not inner.keys() | left >= set(first)
            has_header = None if is_framed or (is_new and _go_in_steps(first)) else False
    if has_header is None or (lacks_corner and (named is False or not has_header)):
        cause = "this may be a row or a header" + ", and is one cell short" * lacks_corner
        raise ParseError(line, cause, advice=["--header", "--no-header"])
    if named is None and len(rows[-1][1]) > 1:
        column = left if has_header else [first[0], *left]
        others = inner if has_header else inner + Counter(top)
        is_announced = has_header and (is_corner or not first[0]) and are_distinct(column)
        named = is_announced or are_names(column, others, kind, False)
        are_ids = len(column) > 2 and all(map(is_whole, column)) and are_distinct(column)
        if named is False and has_header and are_ids and not all(map(is_whole, others)):
            named = None
        if named is None or (lacks_corner and not named):
            raise ParseError(line, "this column may hold names", 1, ["--names", "--no-names"])
    return bool(named), has_header


def are_names(line: Sequence[str], rest: Counter[str], kind: CellKind, hinted: bool) -> bool | None:
    """Of a first row or column, beside the other cells. None if they may be names or values."""
    defined = [cell for cell in line if cell not in UNDEFINED]
    new = [cell for cell in defined if cell not in rest]
    if not new or not rest:
        return None if hinted and _are_complete(line) else False
    are_numbers = kind.labels and all(is_number(cell) or cell in UNDEFINED for cell in rest)
    if all(map(is_number, defined)) and (are_numbers or not kind.labels):
        stand_apart = len(new) == len(line) > 2 and rest.total() >= _ENOUGH_CELLS > len(rest)
        may_number = are_distinct(line) and (hinted or rise(line) or stand_apart)
        is_sure = hinted or not (kind.labels or kind.margin)  # no bits are so many numbers
        return (is_sure or None) if may_number else False
    if not kind.labels:
        are_words = 2 * _count_no_values(line, rest, kind) > len(line)
        return (are_distinct(line) or None) if are_words else False
    if 2 * len(new) <= len(line) and not (are_numbers and are_distinct(line)):
        return None if _go_in_steps(line) else False
    are_repeated = rest.total() >= max(_ENOUGH_CELLS, 4 * len(rest))
    if len(new) == len(line) and are_distinct(line) and (hinted or are_numbers or are_repeated):
        return hinted or counts_up(line) or not all(map(is_number, line)) or None
    return None if 4 * len(set(line)) >= 3 * len(line) else False


def _are_complete(line: Sequence[str]) -> bool:
    """Names are all there, and all different."""
    return bool(line) and are_distinct(line) and not any(cell in UNDEFINED for cell in line)


def _go_in_steps(line: Sequence[str]) -> bool:
    """As years do, or the letters of a spreadsheet."""
    return rise([str(ord(cell)) if len(cell) == 1 else "" for cell in line]) or rise(line)


def _count_no_values(line: Sequence[str], rest: Counter[str], kind: CellKind) -> int:
    read, count = kind.reader(rest), 0
    for cell in line:
        try:
            read(cell)
        except NoValueError:
            count += 1
    return count
