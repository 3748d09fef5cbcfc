"""The version spaces of a class, the moves between them, and when two are the same but for names.

A space is an integer. Its bit h + e * rows says that concept h may still make e errors.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, count, pairwise
from math import comb

from .fields import array, require
from .table import Table, bitset


class Board:
    def __init__(self, table: Table, errors: int) -> None:
        self._table, self._errors, self._rows = table, errors, len(table.rows)
        # The bits of concept 0, by the errors that it has left.
        self._layers = list(accumulate(1 << e * self._rows for e in range(errors + 1)))
        self.whole = bitset(table.concepts, self._rows) * self._layers[-1]
        self._answers, self._sides_of = cache(self._find_answers), cache(self._find_sides_of)

    def sides(self, space: int, point: int) -> list[int]:
        """What each answer leaves. A concept that disagrees loses an error, or is out."""
        return [space & side | space >> self._rows for side in self._answers(point)]

    def moves(self, space: int) -> Iterator[list[int]]:
        """The sides of every question. A move takes two sides of one."""
        spent = space >> self._rows
        return ([space & side | spent for side in sides] for sides in self.questions)

    def most_errors(self, space: int) -> int:
        """-1 for the empty space."""
        return (space.bit_length() - 1) // self._rows

    def most_levels(self, space: int) -> int:
        """Each of the 2^d paths of a shattered tree needs a concept, and one with e errors left
        serves binom(d, 0) + .. + binom(d, e) of them."""
        row = (1 << self._rows) - 1
        layers = [(space >> e * self._rows & row).bit_count() for e in range(self._errors + 1)]
        served = (sum(n * comb(d, e) for e, n in enumerate(layers)) for d in count())
        return next(d for d, paths in enumerate(served) if paths < 1 << d) - 1

    def read_copies(self, listed: object) -> list[int]:
        """Lists of concepts, each written h + e * rows. In all the lists, the concepts in the same
        place must have as many errors left, and the questions must split the places alike."""
        copies = [self._members(copy) for copy in array(listed, "an entry's spaces")]
        require(len(copies) == 1 or len(set(map(self._shape, copies))) == 1, "a copy differs")
        return [sum([self._layers[e] << h for e, h in copy]) for copy in copies]

    def _members(self, listed: object) -> list[tuple[int, int]]:
        numbers = array(listed, "a space")
        is_known = set(map(type, numbers)) == {int} and self._member.keys() >= set(numbers)
        require(is_known, "a space must list concepts")
        members = list(map(self._member.__getitem__, numbers))
        require(len({h for _, h in members}) == len(members), "a space must not repeat a concept")
        return members

    def _shape(self, members: list[tuple[int, int]]) -> object:
        """A question that does not split the space can only cost errors."""
        width = self._ends[-1]
        cells = b"".join([self._sides_of(h) for _, h in members])
        sides, empty = [cells[side::width] for side in range(width)], {bytes(len(members))}
        questions = (frozenset(sides[start:end]) - empty for start, end in pairwise(self._ends))
        splits = frozenset(each for each in questions if len(each) > 1 or self._errors)
        return splits, tuple(e for e, _ in members)

    @cached_property
    def _member(self) -> dict[int, tuple[int, int]]:
        """The errors left and the concept. Any of some equal rows may stand for it."""
        rows = self._table.rows
        concept = {rows[h]: h for h in self._table.concepts}
        same = [concept[row] for row in rows]
        return dict(enumerate((e, h) for e in range(self._errors + 1) for h in same))

    def _find_sides_of(self, concept: int) -> bytes:
        return bytes(side >> concept & 1 for sides in self.questions for side in sides)

    def _find_answers(self, point: int) -> list[int]:
        ones = bitset(self._table.columns[point], self._rows) * self._layers[-1]
        return [self.whole & ~ones, self.whole & ones]

    @cached_property
    def questions(self) -> list[list[int]]:
        return [self._answers(point) for point in range(self._table.points)]

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *accumulate(map(len, self.questions))]
