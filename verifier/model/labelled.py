"""A class whose cells are labels or numbers, or may be undefined."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from numbers import Integral, Number
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from verifier.model.concept_class import ConceptClass, require_shape, storage_of
from verifier.model.names import BINARY, CROSSES, as_cell, best_notation, name_of, number
from verifier.runtime.arguments import Epsilon, exact_fraction
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json

Cell = str | None  # a label, or a number in lowest terms. None is undefined
MOST_CELLS = 5_000_000
UNDEFINED = ("*", "?", "NA", "", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan")
NOTHING = ("na", "none", "null")  # in any case; they are undefined unless they can be labels
_MOST_DIGITS = 400  # which every float keeps to
_FRACTION = re.compile(r"[-+]?[0-9]{1,400}/[1-9][0-9]{0,399}")
_SAVED_FLOAT = re.compile(r"-?[0-9]\.[0-9]{18}e[-+][0-9]{2,3}")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*)?([eE][-+][0-9]{2,3})?")


class NoValueError(Exception):
    """It says what a cell should have been."""


@dataclass(frozen=True)
class CellKind:
    labels: bool
    partial: bool
    margin: Fraction | None

    @classmethod
    def of(cls, labels: bool, partial: bool, margin: Epsilon | None) -> "CellKind | None":
        """None for a 0/1 class."""
        if margin is not None and labels:
            raise InputError("cells are either labels or numbers: give --labels or --margin")
        exact = None if margin is None else exact_fraction(margin, "the margin")
        if exact is not None and exact <= 0:
            raise InputError(f"the margin must be above 0, not {exact}")
        return cls(labels, partial, exact) if labels or partial or exact else None

    @property
    def flags(self) -> Json:
        """As a certificate's parameters have them."""
        given = vars(self) | {"margin": self.margin and str(self.margin)}
        return {name: value for name, value in given.items() if value}

    def reader(self, sample: Counter[str]) -> Callable[[str], Cell]:
        """From a cell as it is written to its one spelling. The sample shows how bits look."""
        are_bits = not (self.labels or self.margin)
        notation = best_notation(sample - Counter({"": sample[""]})) if are_bits else BINARY
        notation = BINARY if notation is CROSSES else notation  # whose 0 is a blank

        @cache
        def read(cell: str) -> Cell:
            if self.partial and (
                cell in UNDEFINED or (cell.lower() in NOTHING and not self.labels)
            ):
                return None
            if self.labels:
                found, expected = _label(cell), "a label"
            elif self.margin:
                found, expected = _exact(cell), "a number"
            else:
                found = None if (bit := notation.bit(cell)) is None else str(bit)
                expected = f"{notation.name}, or * for undefined"
            if found is None:
                raise NoValueError(expected)
            return found

        return read


def _exact(cell: str) -> str | None:
    if _FRACTION.fullmatch(cell):
        return str(Fraction(cell))
    if _SAVED_FLOAT.fullmatch(cell) and f"{float(cell):.18e}" == cell:
        cell = repr(float(cell))  # so that numpy.savetxt changes no value
    if (value := number(cell)) is None or max(abs(value.adjusted()), len(cell)) > _MOST_DIGITS:
        return None
    above, below = value.as_integer_ratio()
    return f"{above}/{below}" if below > 1 else str(above)


def _label(cell: str) -> str | None:
    """1.0 is the label 1, as a table with holes is often saved in floats. 01 is a word."""
    if not (_PLAIN_NUMBER.fullmatch(cell) and _exact(cell)):
        return cell or None
    text = f"{Decimal(cell):f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


def written(value: object) -> str:
    """A Python value as a file of such cells would hold it."""
    if isinstance(value, str | Integral):
        return as_cell(value)
    if value is None or value is np.ma.masked or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, Number | np.bool_):
        return as_cell(value)
    if " at 0x" in (text := name_of(value)):
        raise InputError(f"a {type(value).__name__} is no label, as equal ones may print apart")
    return text


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LabelledClass(ConceptClass):
    """It has no 0/1 matrix, so all that reaches for one is refused."""

    _cells: tuple[tuple[Cell, ...], ...]
    _kind: CellKind

    @property
    def rows(self) -> int:
        return len(self._cells)

    @cached_property
    def concepts(self) -> int:
        return len(set(self._cells))

    @cached_property
    def _dual(self) -> ConceptClass:
        return replace(
            self,
            _cells=tuple(zip(*self._cells, strict=True)),
            points=self.rows,
            concept_names=self.point_names,
            point_names=self.concept_names,
        )

    def to_array(self) -> NDArray[Any]:
        """The cells as strings, with None where they are undefined."""
        return np.array(self._cells, dtype=object)

    @property
    def _storage(self) -> NoReturn:
        raise InputError(needs_bits("this"))


def needs_bits(asker: str) -> str:
    return f"{asker} needs a 0/1 class; only ldim and vc take --labels, --partial or --margin"


def cells_of(data: ConceptClass) -> Sequence[tuple[Cell, ...]]:
    assert isinstance(data, LabelledClass)
    return data._cells


def flags_of(data: ConceptClass) -> Json:
    """There are none for a 0/1 class."""
    return data._kind.flags if isinstance(data, LabelledClass) else {}


def stored_size(data: ConceptClass) -> int:
    """Its cells, or of a 0/1 class its ones."""
    return data.rows * data.points if flags_of(data) else len(storage_of(data).items)


def require_few_cells(rows: int, points: int) -> None:
    if rows * points > MOST_CELLS:
        raise InputError(
            f"it has more than {MOST_CELLS:,} cells, the limit where they are not bits"
        )
    require_shape(rows, points)


def from_cells(rows: Iterable[Iterable[Cell]], kind: CellKind) -> LabelledClass:
    cells = tuple(map(tuple, rows))
    no_ones = np.zeros(1, np.int64), np.zeros(0, np.int32)
    return LabelledClass(*no_ones, len(cells[0]), _cells=cells, _kind=kind)


def shown_number(cell: str) -> str:
    """As a decimal, if a short one is exact."""
    value = Fraction(cell)
    decimal = repr(float(value)) if value.denominator > 1 and abs(value) < 10**9 else cell
    return decimal if Fraction(decimal) == value else cell
