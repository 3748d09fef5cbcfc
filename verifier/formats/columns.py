"""What a column of cells, or a row of them, looks like."""

from collections.abc import Iterable, Sequence

from verifier.formats.cells import is_missing, is_number, is_whole
from verifier.model.names import CROSSES, NOTATIONS, Notation, number

_MOST_CLASSES = 10  # more labels than this are counts or names


def are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def are_bit_strings(cells: Sequence[str]) -> bool:
    """Rows such as 0110 or +--+. A few short ones, such as 100 and 101, may well be numbers."""
    if not any(cells) or any(len(cell) != len(cells[0]) or cell.strip("01+-") for cell in cells):
        return False
    is_no_number = any(cell[0] == "0" or not is_number(cell) for cell in cells)
    length = len(cells[0])
    return length > 3 or (length > 1 and is_no_number) or (length == 3 and len(cells) > 2)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, .. or 1, 2, 3, .."""
    return any(all(cell == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))


def rise(cells: Sequence[str]) -> bool:
    """Whether these count on in steps of one, as row numbers and years do."""
    are_numbers = len(cells) > 2 and all(map(is_whole, cells))
    return are_numbers and counts_up([str(int(cell) - int(cells[0])) for cell in cells])


def are_bits(cells: Iterable[str]) -> bool:
    """Whether one notation explains them all. Blanks are bits only beside some cross."""
    distinct = set(cells)
    fitting = (each for each in NOTATIONS if None not in map(each.bit, distinct))
    return any(each is not CROSSES or any(map(each.bit, distinct)) for each in fitting)


def has_one_odd_line(rows: Sequence[Sequence[str]]) -> bool:
    """Whether several lines hold bits and just one does not, as under a line of totals."""
    return len(rows) > 3 and sum(not are_bits(cells) for cells in rows) == 1


def cells_in(row: str) -> list[str]:
    """`0110`, `0 1 1 0` or `0,1,1,0`."""
    cells = row.split(",") if "," in row else row.split()
    return cells if len(cells) > 1 else list(row.strip())


def why_no_bit(cell: str, rows: list[list[str]], notation: Notation) -> tuple[str, list[str]]:
    """What else to say of a cell of this table that is no bit, and the flags that may help."""
    if is_missing(cell):
        known = [each for cells in rows for each in cells if not is_missing(each)]
        return "; a class with unknown cells is partial", [f"{flag_for(known)} --partial".strip()]
    if cell in ("...", "…"):
        return "; the printout is shortened, so save the whole matrix to a file", []
    labels = {each for cells in rows for each in cells}
    others = {each for each in labels if notation.bit(each) is None}
    places = [i for cells in rows for i, each in enumerate(cells) if each in others]
    if len(set(places)) == 1 < len(rows[0]) and len(places) == len(rows) > 1:
        return "; this column holds no bits, and only the first may hold names", []
    # Lists of points repeat nothing, but for the zeros that may pad them.
    are_lists = all(are_distinct([each for each in cells if each != "0"]) for cells in rows)
    are_lists &= len(rows) == 1 or len(set(map(frozenset, rows))) > 1  # or else permutations
    are_points = all(map(is_whole, labels)) and len(labels) > 2
    if (are_lists and are_points) or len(set(map(len, rows))) > 1:
        return "", []
    if len(places) > 1 and has_one_odd_line(rows):
        return "; the other lines hold bits, so remove this one if it gives totals", []
    are_digits = all(len(label.lstrip("-")) == 1 and is_number(label) for label in labels)
    are_classes = (are_digits or all(map(str.isalpha, labels))) and 2 < len(labels) <= _MOST_CLASSES
    is_multiclass = are_classes and len(places) > 1 and not are_lists
    flags = flag_for([each for each in labels if not is_missing(each)])
    flags += " --partial" * any(map(is_missing, labels))
    is_slip = not (is_multiclass or is_number(cell))
    return "; the table may be multiclass" * is_multiclass, [*[flags] * (not is_slip), "--nonzero"]


def flag_for(cells: Sequence[str]) -> str:
    """The flag that reads these cells, if they are not bits."""
    if are_bits(cells):
        return ""
    values = {number(cell) for cell in cells}
    are_real = None not in values and any(v and v != v.to_integral_value() for v in values)
    return "--margin G" if are_real else "--labels"
