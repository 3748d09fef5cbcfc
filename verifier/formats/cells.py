"""What one cell looks like."""

from verifier.model.names import number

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
    return name.isalnum() or all(name.count(a) == name.count(b) for a, b in ("()", "[]", "{}"))
