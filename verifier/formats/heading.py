"""The lines of a table, an edge list or a list of sets that are not its data."""

from collections.abc import Callable, Collection, Sequence

from verifier.formats.cells import is_number, is_whole
from verifier.formats.columns import are_bits
from verifier.formats.delimited import COMMENTS, ENOUGH_LINES, OPENING_ROWS, Row
from verifier.formats.graph import Names
from verifier.formats.source import ParseError

IsTitle = Callable[[list[Row], int], bool]  # asked of a row by its place
HEADER_OR_NOT = ("--header", "--no-header")
_MOST_SIZES = 5  # v, b, r, k and λ of a design


def split_heading(
    rows: list[Row], is_title: IsTitle, is_header: Callable[[list[Row]], bool], *stated: bool | None
) -> tuple[list[Row], Row | None, list[Row]]:
    """The titles, the header and the body. A flag or the syntax may state if there is a header."""
    most = min(len(rows) - 1, OPENING_ROWS)
    start = next((place for place in range(most) if not is_title(rows, place)), most)
    titles, rows = rows[:start], rows[start:]
    has_header = next((answer for answer in stated if answer is not None), None)
    if not (is_header(rows) if has_header is None else has_header):
        return titles, None, rows
    if len(rows) == 1:
        raise ParseError(rows[0][0], "no data follows this line")
    return titles, rows[0], rows[1:]


def may_be_sizes(cells: Sequence[str]) -> bool:
    return 0 < len(cells) <= _MOST_SIZES and all(map(is_whole, cells))


def may_count(cells: Sequence[str], lines: int, names: Collection[str]) -> bool:
    """Whether the cells count the lines below them, and leave room for the names in those."""
    is_in_place = len(cells) == 2 or cells[2:] == [str(lines)]  # or after rows and columns
    if not (is_in_place and may_be_sizes(cells) and str(lines) in cells and lines > 1):
        return False
    room = max(int(cell) for place, cell in enumerate(cells) if place != cells.index(str(lines)))
    largest = max((int(name) for name in names if is_whole(name)), default=len(names))
    return largest <= room or room == len(names) >= ENOUGH_LINES


def require_sizes(lines: list[Row], rows: int, points: int) -> None:
    """Lines of sizes are left out only if they are true, as the data may have been cut short."""
    sizes = [int(cell) for _, cells in lines for cell in cells]
    is_one_size = sizes == [rows] or (sizes == [points] and points < rows)
    is_design = 2 < len(sizes) <= _MOST_SIZES and sizes[0] == points <= rows  # v, k and λ
    are_true = is_one_size or is_design or sorted(sizes[:2]) == sorted([rows, points])
    if sizes and not are_true:
        cause = f"this line is no row, and does not give the size of the rest, {rows} × {points}"
        raise ParseError(lines[0][0], cause)


def check_comments(comments: Sequence[Row], names: Names, start: int, width: int = 0) -> None:
    """A vertex or a point may be called #ml, except among numbers. Only edges have a width."""
    alike = [(line, cells) for line, cells in comments if cells[0][1:2].isalnum()]
    may_be_rows = not width and any(cells[2:] and are_bits(cells[1:]) for _, cells in alike)
    if not alike or (all(map(is_number, names)) and not may_be_rows):
        return
    known, has_tags = set(names), any(name.startswith(COMMENTS) for name in names)
    for line, cells in alike:
        fits = width in (0, len(cells)) or cells[-1].endswith("}")
        is_tied = has_tags or not known.isdisjoint(cells[: width or None])
        has_more_tags = any(cell[:1] == "#" and cell[1:2].isalpha() for cell in cells[1:])
        if has_more_tags or fits + is_tied + (line >= start) >= 2:
            what = "an edge" if width else "a set"
            raise ParseError(line, f"this may be a comment or {what}: quote the name, or remove it")
