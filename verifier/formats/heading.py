"""What stands above the data of a table, an edge list or a list of sets."""

from collections.abc import Callable, Sequence

from verifier.formats.cells import is_whole
from verifier.formats.delimited import Row
from verifier.formats.source import ParseError

_MOST_SIZES = 5  # v, b, r, k and λ of a design


def split_heading(
    rows: list[Row],
    is_title: Callable[[int], bool],
    is_header: Callable[[list[Row]], bool],
    *stated: bool | None,
) -> tuple[list[Row], Row | None, list[Row]]:
    """The titles, the header and the body. A flag or the syntax may state if there is a header."""
    start = next(position for position in range(len(rows)) if not is_title(position))
    titles, rows = rows[:start], rows[start:]
    has_header = next((answer for answer in stated if answer is not None), None)
    if not (is_header(rows) if has_header is None else has_header):
        return titles, None, rows
    if len(rows) == 1:
        raise ParseError(rows[0][0], "no data follows this line")
    return titles, rows[0], rows[1:]


def may_be_sizes(cells: Sequence[str]) -> bool:
    return 0 < len(cells) <= _MOST_SIZES and all(map(is_whole, cells))


def require_sizes(lines: list[Row], rows: int, points: int) -> None:
    """Lines of sizes are left out only if they are true, as the data may have been cut short."""
    sizes = [int(cell) for _, cells in lines for cell in cells]
    if len(sizes) == 1:
        are_true = sizes[0] == rows or sizes[0] == points < rows
    else:  # the parameters of a design need not give the number of blocks
        are_true = sorted(sizes[:2]) == sorted([rows, points]) or (
            len(sizes) > 2 and sizes[0] == points <= rows
        )
    if sizes and not are_true:
        cause = f"this line is no row, and does not give the size of the rest, {rows} × {points}"
        raise ParseError(lines[0][0], cause)
