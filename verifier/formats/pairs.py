"""Two-column files about a class: `point,label` examples and `name,weight` distributions."""

import re
from collections.abc import Iterator
from fractions import Fraction

from verifier.formats import cells, delimited
from verifier.formats.source import ParseError, Source, located, quoted
from verifier.model.names import BINARY, CROSSES, Directory, best_notation, number
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike

Example = tuple[int, int, int]  # its line, its point and its label
_MAX_EXPONENT = 99
_TITLES = ("y", "class", "target", "value", "p", "probability", "count", "frequency")


def read_examples(path: PathLike, points: Directory, deadline: Deadline) -> list[Example]:
    source = Source.open(path, deadline)
    with located(source.name):
        rows = list(_pairs(source, points, "label"))
        notation = best_notation(cell for _, _, cell in rows)
        notation = BINARY if notation is CROSSES else notation
        examples = []
        for line, point, cell in rows:
            if (label := notation.bit(cell)) is None:
                raise ParseError(line, f"a label must be {notation.name}, not {quoted(cell)}")
            examples.append((line, point, label))
        return examples


def read_weights(path: PathLike, names: Directory, deadline: Deadline) -> dict[int, Fraction]:
    source = Source.open(path, deadline)
    with located(source.name):
        rows = list(_pairs(source, names, "weight"))
        # 1,200 may be either number, and so may 1.200 among decimal commas.
        marks = ",." if any("," in cell for _, _, cell in rows) else ","
        weights: dict[int, Fraction] = {}
        rule = "a weight must be a number like 0.25 or 1/4, within 1e±99, and not negative"
        for line, member, cell in rows:
            if re.fullmatch(rf"[1-9][0-9]{{0,2}}[{marks}][0-9]{{3}}", cell):
                cause = f"{quoted(cell)} may be thousands or a decimal; use only decimal points"
                raise ParseError(line, cause)
            if (weight := _weight(cell)) is None:
                raise ParseError(line, f"{rule}, not {quoted(cell)}")
            if member in weights:
                raise ParseError(line, f"this {names.what} already has a weight")
            weights[member] = weight
        return weights


def _pairs(source: Source, names: Directory, second: str) -> Iterator[tuple[int, int, str]]:
    delimiter = delimited.find_delimiter(source)
    _, first = next(delimited.rows_of(source, delimiter), (0, []))
    if len(first) == 1:  # other lines lack their separator, and are the ones to complain of
        delimiter = next((other for other in ";," if other in first[0]), delimiter)
    for line, row in delimited.comment_rows(source, delimiter):
        if row[0] in names:
            raise ParseError(line, f"{quoted(row[0])} looks like a comment; put it in quotes")
    rows = list(delimited.filled(delimited.rows_of(source, delimiter)))
    has_header = bool(rows) and len(rows[0][1]) == 2 and _is_header(rows[0][1], names, second)
    if len(rows) == has_header:
        raise InputError("it holds no data")
    swapped = has_header and rows[0][1][0].lower() == second
    for line, row in rows[has_header:]:
        if len(row) != 2:
            cause = f"expected two cells, a {names.what} and its {second}, and found {len(row)}"
            raise ParseError(line, cause)
        name, value = row[::-1] if swapped else row
        try:
            yield line, names.number(name), value
        except InputError as error:
            raise ParseError(line, str(error)) from None


def _is_header(row: list[str], names: Directory, second: str) -> bool:
    """Only known titles count, so that a mistyped first line is not dropped."""
    left, right = row[0].lower(), row[1].lower()
    is_title = row[0] not in names and (left in (names.what, second) or right in _TITLES)
    return right == second or (is_title and right[0].isalpha() and (left == "x" or right != "y"))


def _weight(cell: str) -> Fraction | None:
    above, slash, below = cell.partition("/")
    if slash:
        is_fraction = cells.is_whole(above) and cells.is_whole(below) and int(below) > 0
        return Fraction(int(above), int(below)) if is_fraction else None
    value = number(cell)
    if value is None or value < 0 or abs(value.adjusted()) > _MAX_EXPONENT:
        return None
    return Fraction(value)
