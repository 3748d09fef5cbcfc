"""What a cell, or a row or column of them, looks like."""

from collections.abc import Iterable, Sequence

from verifier.names import best_notation, number

TRY_NONZERO = "--nonzero takes every nonzero number for a 1"
ENOUGH_LINES = 3  # for a pattern in them to mean something
_MISSING = ("", "?", "*", "-", "na", "n/a", "<na>", "nan", "null", "none", "inf")


def is_whole(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) <= 18


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_word(cell: str) -> bool:
    """Whether it can only be a name, and not a value of any kind."""
    return any(map(str.isalpha, cell)) and not (is_number(cell) or is_missing(cell))


def is_balanced(name: str) -> bool:
    """A name with half a pair of brackets is a piece of something else."""
    return all(name.count(left) == name.count(right) for left, right in ("()", "[]", "{}"))


def are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def are_bit_strings(cells: list[str]) -> bool:
    are_alike = len(set(map(len, cells))) == 1 and not "".join(cells).strip("01")
    return are_alike and len(cells[0]) > 2 and any(cell[0] == "0" for cell in cells)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, .. or 1, 2, 3, .."""
    return any(all(cell == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))


def without_padding(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells if end == len(cells) else cells[:end]


def are_bits(cells: Iterable[str]) -> bool:
    """Whether one notation explains them all."""
    distinct = set(cells)
    notation = best_notation(distinct)
    return all(notation.bit(cell) is not None for cell in distinct)
