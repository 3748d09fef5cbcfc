"""What users write, in a file or in Python: names for points and concepts, and for 0 and 1."""

import operator
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from numbers import Integral

import numpy as np

from verifier.runtime.errors import InputError

Member = int | str
Members = Iterable[Member]


def _composed(name: str) -> str:
    """An accented letter has two spellings, which look the same."""
    return unicodedata.normalize("NFC", name)


class Directory:
    """Where the class has no names, a string may hold the number."""

    def __init__(self, names: Sequence[str] | None, count: int, what: str) -> None:
        self.count, self.what = count, what
        self._numbers: dict[str, list[int]] = {}
        for number, name in enumerate(map(str, range(count)) if names is None else names):
            self._numbers.setdefault(_composed(name), []).append(number)

    def __contains__(self, name: str) -> bool:
        return _composed(name) in self._numbers

    def number(self, member: Member) -> int:
        if isinstance(member, str):
            matches = self._numbers.get(_composed(member), [])
        elif isinstance(member, bool | np.bool_):
            raise InputError(f"give each {self.what} by name or by number, not as {member}")
        else:
            try:
                matches = [place] if 0 <= (place := operator.index(member)) < self.count else []
            except TypeError:
                matches = []
        if len(matches) != 1:
            how_many = "more than one" if matches else "no"
            raise InputError(f"{how_many} {self.what} is called {member!r}")
        return matches[0]


def resolve(
    members: Members, names: Sequence[str] | None, count: int, what: str
) -> tuple[int, ...]:
    """The numbers of a nonempty set."""
    if isinstance(members, str):
        raise InputError(f"give the {what}s as a list, not as one string")
    if isinstance(members, bytes | Mapping) or not np.iterable(members):
        raise InputError(f"give the {what}s as a list, not as {type(members).__name__}")
    directory = Directory(names, count, what)
    resolved: dict[int, None] = {}
    for member in members:
        if (number := directory.number(member)) in resolved:
            raise InputError(f"the {what} {member!r} is given twice")
        resolved[number] = None
    if not resolved:
        raise InputError(f"the set of {what}s is empty")
    return tuple(resolved)


def name_of(value: object) -> str:
    """As Python prints it, but for (2,3) and {1,2}: no spaces, quotes or types."""
    if isinstance(value, tuple | list):
        return f"({','.join(map(name_of, value))})"
    if isinstance(value, set | frozenset):
        members = sorted(map(name_of, value), key=lambda name: (len(name), name))
        return f"{{{','.join(members)}}}"
    return as_cell(value) if type(value) is int else str(value)


def as_cell(value: object) -> str:
    """A Python value as a file would hold it. True and False are Python's own 1 and 0."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Integral):
        return str(Decimal(int(value)))  # which has no limit on digits
    text = {"True": "1", "False": "0"}.get(str(value), str(value))
    # Only a string is a word such as y or x. A symbol that prints like one is not.
    return f"<{type(value).__name__}>" if _is_word_for_bit(text) else text


def _is_word_for_bit(text: str) -> bool:
    return number(text) is None and any(each.bit(text) is not None for each in NOTATIONS)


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


@dataclass(frozen=True)
class Notation:
    """A way to write 0 and 1. One class keeps to one of them."""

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
NOTATIONS = (
    BINARY,
    _notation("-1 or 1", [-1, "-", "−"], [1, "+"]),
    _notation("1 or a dot", ["."], [1]),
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

    return max(NOTATIONS, key=explained)
