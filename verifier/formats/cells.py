"""The ways in which people write 0 and 1. One table keeps to one of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import lru_cache

TRY_NONZERO = "--nonzero takes every nonzero number for a 1"
ENOUGH_LINES = 3  # for a pattern in them to mean something
_MISSING = ("", "?", "*", "-", "na", "n/a", "<na>", "nan", "null", "none", "inf")


@lru_cache(maxsize=1 << 12)
def number(cell: str) -> Decimal | None:
    """Exact, so that nothing rounds to 0 or 1."""
    if cell[:1].isalpha():
        return None
    try:
        value = Decimal(cell.replace(",", ".").replace("−", "-"))
    except InvalidOperation:
        return None
    # With a comma, three zeros may be a thousand.
    return value if value.is_finite() and "_" not in cell and not cell.endswith(",000") else None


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


@dataclass(frozen=True)
class Notation:
    name: str
    zeros: frozenset[object]
    ones: frozenset[object]

    def bit(self, cell: str) -> int | None:
        value = number(cell)
        key = cell.lower() if value is None else value
        return 1 if key in self.ones else 0 if key in self.zeros else None


class _Nonzero(Notation):
    def bit(self, cell: str) -> int | None:
        value = number(cell)
        return super().bit(cell) if value is None else int(value != 0)


def _notation(name: str, zeros: Iterable[object], ones: Iterable[object]) -> Notation:
    return Notation(name, frozenset(zeros), frozenset(ones))


BINARY = _notation("0 or 1", [0], [1])
CROSSES = _notation("x or a blank", ["", "."], ["x", "×", "✓"])
NONZERO = _Nonzero("a number", frozenset(["false"]), frozenset(["true"]))
_NOTATIONS = (
    BINARY,
    _notation("-1 or 1", [-1, "-", "−"], [1, "+"]),
    _notation("true or false", ["false", "f"], ["true", "t"]),
    _notation("yes or no", ["no", "n"], ["yes", "y"]),
    CROSSES,
)


def best_notation(cells: Iterable[str] | Counter[str]) -> Notation:
    """The one that explains most cells. Blanks count for crosses only beside some cross."""
    counts = Counter(cells)

    def explained(notation: Notation) -> int:
        if notation is CROSSES and not any(CROSSES.bit(cell) for cell in counts):
            return 0
        return sum(count for cell, count in counts.items() if notation.bit(cell) is not None)

    return max(_NOTATIONS, key=explained)


def are_bits(cells: Iterable[str]) -> bool:
    """Whether one notation explains them all."""
    distinct = set(cells)
    notation = best_notation(distinct)
    return all(notation.bit(cell) is not None for cell in distinct)
