"""A class that is not 0/1, and the moves that its cells allow."""

import hashlib
import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import Any

from .fields import array, fraction, record, require
from .table import Table, bitset

FLAGS = ("labels", "partial", "margin")
_NUMBER = re.compile(r"-?[0-9]{1,1000}(/[1-9][0-9]{0,999})?")


class Cells(Table):
    """A row has a cell for each point: a label, a number in lowest terms, or None for undefined.

    A *move* is a point and two sets of concepts that it tells apart. They give it two different
    labels, or with a margin G, values at most a and at least b, where b - a is 2G or more.
    """

    def __init__(self, rows: Sequence[tuple[Any, ...]], flags: dict[str, Any]) -> None:
        super().__init__(rows, len(rows[0]))
        self.flags = flags

    @classmethod
    def read(cls, content: object) -> "Cells":
        """From the JSON that the digest covers."""
        flags, matrix = record(content, "a matrix", "flags", "matrix")
        require(
            type(flags) is dict and {*flags} <= {*FLAGS} and bool(flags), "the flags are unknown"
        )
        require(not {"labels", "margin"} <= {*flags}, "cells are either labels or numbers")
        for flag, value in flags.items():
            is_valid = fraction(value, "the margin") > 0 if flag == "margin" else value is True
            require(is_valid, f"the flag {flag} has no valid value")
        width = len(array(array(matrix, "the rows")[0], "a row")) if matrix else 0
        require(width > 0, "a class needs a concept and a point")
        rows = [tuple(array(row, "a row", width)) for row in matrix]
        for cell in (cell for row in rows for cell in row):
            if cell is None or "labels" in flags:
                require(type(cell) is str or (cell is None and "partial" in flags), "a bad cell")
            else:
                require(_number(cell) in (0, 1) or "margin" in flags, "a cell must be 0 or 1")
        return cls(rows, flags)

    def text(self) -> bytes:
        content = {"flags": self.flags, "matrix": self.rows}
        return json.dumps(content, separators=(",", ":"), sort_keys=True).encode() + b"\n"

    def fingerprint(self) -> dict[str, int | str]:
        digest = hashlib.sha256(self.text()).hexdigest()
        return {"rows": len(self.rows), "points": self.points, "sha256": digest}

    def transposed(self) -> "Cells":
        return Cells(list(zip(*self.rows, strict=True)), self.flags)

    def sides(self, point: int, labels: object) -> tuple[int, int]:
        """The concepts on either side of a move, as bits."""
        a, b = array(labels, "a move's labels", 2)
        require(type(a) is type(b) is str and a != b, "a move needs two different labels")
        givers = self._givers[point]
        if "margin" not in self.flags:
            return givers.get(a, 0), givers.get(b, 0)
        low, high = _number(a), _number(b)
        require(high - low >= 2 * Fraction(self.flags["margin"]), "a move is within the margin")
        return (
            sum(concepts for value, concepts in givers.items() if value <= low),
            sum(concepts for value, concepts in givers.items() if value >= high),
        )

    def questions(self, point: int) -> list[list[int]]:
        """Lists of sides, such that any move at the point has its sides inside two of one list."""
        givers = self._givers[point]
        if "margin" not in self.flags:
            return [list(givers.values())] * (len(givers) > 1)
        values, gap = sorted(givers), 2 * Fraction(self.flags["margin"])
        at_most = list(accumulate(map(givers.__getitem__, values), or_))
        # Of the low sides that go with the same high side, the last holds the others.
        pairs = {
            bisect_left(values, low + gap): side for low, side in zip(values, at_most, strict=True)
        }
        return [
            [side, at_most[-1] ^ at_most[high - 1]]
            for high, side in pairs.items()
            if high < len(values)
        ]

    @cached_property
    def _givers(self) -> list[dict[Any, int]]:
        """For each point, the concepts that give it each value."""
        found = []
        for point in range(self.points):
            lists: dict[Any, list[int]] = defaultdict(list)
            for h in self.concepts:
                lists[self.rows[h][point]].append(h)
            lists.pop(None, None)
            value_of = Fraction if "margin" in self.flags else str
            found.append({value_of(c): bitset(hs, len(self.rows)) for c, hs in lists.items()})
        return found


def _number(text: object) -> Fraction:
    is_written = type(text) is str and _NUMBER.fullmatch(text) and str(Fraction(text)) == text
    require(bool(is_written), 'a number must be a string in lowest terms, like "-7/10"')
    return Fraction(str(text))
