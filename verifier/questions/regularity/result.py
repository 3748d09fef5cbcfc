"""What `regularity` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from concept_encodings.good.budgets import budget
from verifier.checking.assurance import Level
from verifier.engines.result import Result
from verifier.model.concept_class import point_name
from verifier.questions.regularity.graph import edges_between
from verifier.render.text import name_list, table_lines
from verifier.runtime.plain import Json
from verifier.runtime.words import counted

_MOST_TABULATED = 2048
_PRINTED_PARTS = 16
_PRINTED_NAMES = 8


@dataclass(frozen=True, kw_only=True)
class RegularityResult(Result):
    """A checked partition into `upper` parts. None has fewer than `lower`.

    `excellent` is the level at which all parts were shown to be excellent, if they were.
    """

    excellent: Level | None = None

    @property
    def epsilon(self) -> str:
        return str(self.parameters["epsilon"])

    @property
    def equitable(self) -> bool:
        return bool(self.parameters["equitable"])

    @cached_property
    def parts(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, self.witness["parts"]))

    @property
    def trivial(self) -> bool:
        return self._triviality() is not None

    @property
    def remarks(self) -> list[str]:
        """What makes the partition say less than it might."""
        if triviality := self._triviality():
            return [f"this is trivial: {triviality}"]
        if not any(self.witness["dense"]):
            return ["no pair is dense, so the reduced graph has no edge"]
        return []

    def _triviality(self) -> str | None:
        if self.upper == self.points:
            return "each vertex is a part by itself, which every graph allows"
        if self.upper == 1:
            return (
                "each vertex is joined to almost none or almost all; a smaller epsilon shows more"
            )
        if budget(Fraction(self.epsilon), max(map(len, self.parts))) == 0:
            return "the parts are too small to have exceptions, so each is one vertex or some twins"
        return None

    @cached_property
    def pairs(self) -> list[list[int]] | None:
        """`pairs[a][b]` is most of part a's opinion of part b. None above 2,048 parts."""
        return self._pairs(self.upper) if self.upper <= _MOST_TABULATED else None

    @cached_property
    def densities(self) -> list[list[float]] | None:
        """The share of ones in each block of the matrix. None above 2,048 parts."""
        return self._densities(self.upper) if self.upper <= _MOST_TABULATED else None

    def _pairs(self, count: int) -> list[list[int]]:
        table = [[0] * count for _ in range(count)]
        for b, dense in enumerate(self.witness["dense"][:count]):
            for a in (a for a in dense if a < count):
                table[a][b] = 1
        return table

    def _densities(self, count: int) -> list[list[float]]:
        parts = [np.array(part) for part in self.parts[:count]]
        sizes = list(map(len, parts))
        shares = edges_between(self._question.data, parts) / np.outer(sizes, sizes)
        table: list[list[float]] = shares.tolist()
        return table

    def to_json(self) -> Json:
        """The tables take the place of the witness."""
        common = {key: value for key, value in super().to_json().items() if key != "witness"}
        tables = {"pairs": self.pairs, "densities": self.densities}
        return common | {"parts": self.witness["parts"], "trivial": self.trivial, **tables}

    def _lines(self) -> Iterator[str]:
        levels, kind = self.assurance, f"{self.epsilon}-regular{' equitable' * self.equitable}"
        yield f"A {kind} partition into {counted(self.upper, 'part')}"
        yield f"  {levels.upper}: each part is good, and no pair is irregular"
        if self.excellent:
            yield f"  {self.excellent}: each part is excellent"
        if self.lower > 1:
            fewer = "fewer parts" if self.lower == self.upper else f"fewer than {self.lower} parts"
            yield f"  {levels.lower}: none has {fewer}, as {self.lower_reason}"
        yield from (f"  note: {note}" for note in self.notes)
        count = min(self.upper, _PRINTED_PARTS)
        yield ""
        yield from table_lines([("Part", "Size", "Vertices"), *map(self._row, range(count))])
        if count < self.upper:
            yield f"and {self.upper - count:,} more (--json has them all)"
        among = f" among the first {count} parts" if count < self.upper else ""
        yield f"\nDensities{among} (* marks a dense pair)"
        pairs, densities = self._pairs(count), self._densities(count)
        cells = (
            [str(a), *(f"{densities[a][b]:.2f}{'*' * pairs[a][b]}" for b in range(count))]
            for a in range(count)
        )
        yield from table_lines([["", *map(str, range(count))], *cells])

    def _row(self, number: int) -> tuple[str, str, str]:
        part = self.parts[number]
        names = name_list(part[:_PRINTED_NAMES], partial(point_name, self._question.data))
        return str(number), str(len(part)), names + ", …" * (len(part) > _PRINTED_NAMES)

    def _repr_html_(self) -> str:
        from verifier.render.html import figure, preformatted

        return preformatted(self._lines()) + figure(self._question.view(self.witness))
