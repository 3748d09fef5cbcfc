"""Plain numeric text, parsed by NumPy a block at a time.

Each function gives None for text that is not perfectly plain. The caller then goes line by line,
which reads the same plain text in the same way, and can name a fault.
"""

import io
import re
import warnings
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Blocks = Iterable[str]
Columns = list[np.ndarray]
_BIT = re.compile(r"[01](?:\.0*(?:e\+0+)?)?")
_MAX_SPREAD = 4  # of the numbers over their count, for a table with a place for each number


def bits(blocks: Blocks, delimiter: str, width: int) -> NDArray[np.bool_] | None:
    """A table whose lines differ only in having 0 or 1 at the same places."""
    parts: list[NDArray[np.bool_]] = []
    for block in blocks:
        lines = block.strip("\n") + "\n"
        pattern = lines[: lines.index("\n") + 1]
        if not lines.isascii() or len(lines) % len(pattern):
            return None
        if not parts:
            first, places = pattern.replace("1", "0"), _places_of_bits(pattern, delimiter)
            blank = np.frombuffer(first.encode(), np.uint8)
            allowed = np.zeros_like(blank)
            allowed[places] = 1
        if len(places) != width or len(pattern) != len(first):
            return None
        # The codes of 0 and 1 differ in their last bit alone.
        changes = np.frombuffer(lines.encode(), np.uint8).reshape(-1, len(first)) ^ blank
        if (changes > allowed).any():
            return None
        parts.append(changes[:, places].view(np.bool_))
    return np.concatenate(parts) if parts else None


def _places_of_bits(line: str, delimiter: str) -> NDArray[np.intp]:
    """Where each cell of the line starts. Empty unless they are all bits."""
    cells = line.split() if delimiter == " " else line.split(delimiter)
    codes = np.frombuffer(line.encode(), np.uint8)
    in_cell = ~np.isin(codes, list(f" \t\n{delimiter}".encode()))
    if len(cells) == 1 and not cells[0].strip("01\n"):  # a bit string
        return np.flatnonzero(in_cell)
    if not all(_BIT.fullmatch(cell.strip()) for cell in set(cells)):
        return np.empty(0, np.intp)
    return np.flatnonzero(in_cell & np.diff(in_cell, prepend=False))


def records(blocks: Blocks, delimiter: str, width: int, whole: tuple[int, ...]) -> Columns | None:
    """The columns of lines of numbers. Those listed in `whole` hold whole numbers."""
    layout = np.dtype([(f"f{i}", np.int64 if i in whole else np.float64) for i in range(width)])
    parts = []
    for block in blocks:
        if not _has_plain_numbers(block, delimiter):
            return None
        try:
            with warnings.catch_warnings(action="error"):
                separator = None if delimiter == " " else delimiter
                parts.append(np.loadtxt(io.StringIO(block), layout, delimiter=separator, ndmin=1))
        except (ValueError, Warning):
            return None
    if not parts:
        return None
    return [np.concatenate([part[f"f{i}"] for part in parts]) for i in range(width)]


def positions(blocks: Blocks, count: int, shape: tuple[int, int], valued: bool) -> Columns | None:
    """So many lines of a row and a column, counted from 1, and perhaps a value. Counts from 0."""
    columns = records(blocks, " ", 2 + valued, (0, 1, 2))
    if columns is None or len(columns[0]) != count:
        return None
    for column, size in zip(columns, shape, strict=False):
        if column.min() < 1 or column.max() > size:
            return None
        column -= 1
    return columns


def _has_plain_numbers(block: str, delimiter: str) -> bool:
    """No sign and no leading zero, so that equal whole numbers are also equal as names."""
    content = b"\n" + block.encode()
    separators = f" \t\n{delimiter}".encode()
    if content.translate(None, b"0123456789.e+-" + separators):
        return False
    codes = np.frombuffer(content, np.uint8)
    starts_cell = (codes[:-2] <= ord(" ")) | (codes[:-2] == ord(delimiter))
    first, second = codes[1:-1], codes[2:]
    padded = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    return not (starts_cell & (padded | (first == ord("+")) | (first == ord("-")))).any()


def by_first_appearance(values: NDArray[np.int64]) -> tuple[NDArray[np.int32], list[str]]:
    """Each value's number, and the name that each number stands for."""
    places = values
    if values.max() > _MAX_SPREAD * len(values):
        places = np.unique(values, return_inverse=True)[1]
    first = np.full(places.max() + 1, len(values), np.int32)
    np.minimum.at(first, places, np.arange(len(values), dtype=np.int32))
    firsts = np.sort(first[first < len(values)])
    number = np.empty(len(first), np.int32)
    number[places[firsts]] = np.arange(len(firsts))
    return number[places], list(map(str, values[firsts].tolist()))
