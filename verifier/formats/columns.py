"""What a column of cells, or a row of them, looks like."""

from collections.abc import Iterable, Sequence

from verifier.formats.cells import is_missing, is_number, is_whole
from verifier.model.names import Notation, best_notation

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


def are_bits(cells: Iterable[str]) -> bool:
    """Whether one notation explains them all."""
    distinct = set(cells)
    notation = best_notation(distinct)
    return all(notation.bit(cell) is not None for cell in distinct)


def why_no_bit(cell: str, rows: list[list[str]], notation: Notation) -> tuple[str, list[str]]:
    """What else to say of a cell of this table that is no bit, and the flags that may help."""
    if is_missing(cell):
        return "; partial classes, with unknown cells, are not supported", []
    if cell in ("...", "…"):
        return "; the printout is shortened, so save the whole matrix to a file", []
    labels = {each for cells in rows for each in cells}
    others = {each for each in labels if notation.bit(each) is None}
    places = [i for cells in rows for i, each in enumerate(cells) if each in others]
    if len(set(places)) == 1 < len(rows[0]) and len(places) == len(rows) > 1:
        return "; this column holds no bits, and only the first may hold names", []
    # Lists of points repeat nothing, but for the zeros that may pad them.
    are_lists = all(are_distinct([each for each in cells if each != "0"]) for cells in rows)
    are_points = all(map(is_whole, labels)) and len(labels) > 2
    if (are_lists and are_points) or len(set(map(len, rows))) > 1:
        return "", []
    are_digits = all(len(label.lstrip("-")) == 1 and is_number(label) for label in labels)
    are_classes = (are_digits or all(map(str.isalpha, labels))) and 2 < len(labels) <= _MOST_CLASSES
    is_multiclass = are_classes and len(places) > 1 and not are_lists
    return "; multiclass tables are not supported" if is_multiclass else "", ["--nonzero"]
