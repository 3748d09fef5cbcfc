"""Reading examples that are private.

The usual reader finds a file's delimiter, notation and encoding from all its lines. One example
could then decide whether the others can be read. Here each line is read alone, with the class.
"""

import csv
import json
from collections.abc import Iterator
from contextlib import suppress

from verifier.learning.outcome import Example
from verifier.model.names import CROSSES, NOTATIONS, Directory
from verifier.runtime.errors import InputError

_DELIMITERS = ",;\t| "


def read_secret_examples(content: bytes, points: Directory) -> list[Example]:
    try:
        lines = content.decode(json.detect_encoding(content)).splitlines()
    except UnicodeDecodeError:
        raise InputError("they are not Unicode") from None
    examples: list[Example] = []
    may_be_header, order = True, 1
    for line in (line for line in lines if line.strip(_DELIMITERS)):
        pairs = [pair[::order] for pair in _pairs(line)]
        readings = {example for pair in pairs for example in _examples(pair, points)}
        if len(readings) == 1:
            examples += readings
        elif line.lstrip().startswith("#"):
            continue
        elif may_be_header and (titles := [p for p in pairs if _is_header(p, points)]):
            order = -1 if titles[0][0].lower() == "label" else 1
        else:
            raise InputError("a line is no example")
        may_be_header = False
    return examples


def _pairs(line: str) -> Iterator[list[str]]:
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            (row,) = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
            if len(cells := [cell.strip() for cell in row if cell.strip()]) == 2:
                yield cells


def _examples(pair: list[str], points: Directory) -> Iterator[Example]:
    for notation in NOTATIONS:
        with suppress(InputError):
            if notation is not CROSSES and (label := notation.bit(pair[1])) is not None:
                yield points.number(pair[0]), label


def _is_header(pair: list[str], points: Directory) -> bool:
    is_label = any(notation.bit(pair[1]) is not None for notation in NOTATIONS)
    are_titles = pair[0] not in points and all(map(str.isalpha, pair)) and not is_label
    return are_titles or (pair == ["x", "y"] and "x" not in points)
