"""The ways in which people write 0 and 1. One table keeps to one of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import lru_cache


@lru_cache(maxsize=1 << 12)
def number(cell: str) -> Decimal | None:
    """Exact, so that nothing rounds to 0 or 1."""
    try:
        value = Decimal(cell.replace(",", ".").replace("−", "-"))
    except InvalidOperation:
        return None
    # With a comma, three zeros may be a thousand.
    return value if value.is_finite() and "_" not in cell and not cell.endswith(",000") else None


def is_whole(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) <= 18


@dataclass(frozen=True)
class Notation:
    name: str
    zeros: frozenset[object]
    ones: frozenset[object]

    def bit(self, cell: str) -> int | None:
        value = number(cell)
        key = cell.lower() if value is None else value
        return 1 if key in self.ones else 0 if key in self.zeros else None


def _notation(name: str, zeros: Iterable[object], ones: Iterable[object]) -> Notation:
    return Notation(name, frozenset(zeros), frozenset(ones))


BINARY = _notation("0 or 1", [0], [1])
CROSSES = _notation("x or a blank", ["", "."], ["x", "×", "✓"])
_NOTATIONS = (
    BINARY,
    _notation("-1 or 1", [-1, "-"], [1, "+"]),
    _notation("true or false", ["false", "f"], ["true", "t"]),
    _notation("yes or no", ["no", "n"], ["yes", "y"]),
    CROSSES,
)


def best_notation(cells: Iterable[str]) -> Notation:
    """The one that explains most cells. Blanks count for crosses only beside some cross."""
    counts = Counter(cells)

    def explained(notation: Notation) -> int:
        if notation is CROSSES and not any(CROSSES.bit(cell) for cell in counts):
            return 0
        return sum(count for cell, count in counts.items() if notation.bit(cell) is not None)

    return max(_NOTATIONS, key=explained)
