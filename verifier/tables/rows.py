"""The rows of a table, and their counts by combination of values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verifier.checking.assurance import Assurance, Level, weakest
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, origin_of
from verifier.render.text import read_as
from verifier.runtime.plain import Json


class Entry(NamedTuple):
    """What a table shows of a result."""

    lower: int
    upper: int
    assurance: Assurance

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    @property
    def level(self) -> Level:
        return weakest(self.assurance.lower, self.assurance.upper)

    def to_json(self) -> Json:
        bounds = {"lower": self.lower, "upper": self.upper, "assurance": vars(self.assurance)}
        return {"value": self.value, **bounds}


@dataclass(frozen=True)
class TableRow:
    """One class. If it could not be built or read, `data` is None and `error` says why."""

    source: str
    data: ConceptClass | None = field(repr=False)
    error: str | None = None
    parameter: float | None = None
    values: dict[str, Result] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)  # why a quantity has no result
    _series: str = field(default="", repr=False)
    arguments: dict[str, object] = field(default_factory=dict, kw_only=True)  # if some vary

    def _entries(self, quantities: Sequence[str]) -> list[Entry | None]:
        results = map(self.values.get, quantities)
        return [Entry(r.lower, r.upper, r.assurance) if r else None for r in results]

    def to_json(self) -> Json:
        if self.data is None:
            empty: Json = {"concepts": None, "points": None, "values": {}}
            return {"source": self.source, **empty, "error": self.error}
        return {
            "source": self.source,
            **({"arguments": self.arguments} if self.arguments else {}),
            **origin_of(self.data),
            "concepts": self.data.concepts,
            "points": self.data.points,
            "read_as": read_as(self.data),
            "values": {name: result.to_json() for name, result in self.values.items()},
            **({"errors": self.errors} if self.errors else {}),
        }


@dataclass(frozen=True)
class Combination:
    """The classes that have these values. A bound has the weakest assurance that any gave it."""

    values: dict[str, Entry | None]
    count: int
    example: str

    def to_json(self) -> Json:
        values = {name: entry and entry.to_json() for name, entry in self.values.items()}
        return {"values": values, "count": self.count, "example": self.example}


class Tally:
    def __init__(self, quantities: Sequence[str]) -> None:
        self._quantities = quantities
        self._found: dict[tuple[tuple[int, ...], ...], Combination] = {}

    def add(self, row: TableRow) -> None:
        entries = row._entries(self._quantities)
        key = tuple((each.lower, each.upper) if each else () for each in entries)
        count, example = 1, row.source
        if before := self._found.get(key):
            entries = list(map(_weaker, entries, before.values.values()))
            count, example = before.count + 1, before.example
        values = dict(zip(self._quantities, entries, strict=True))
        self._found[key] = Combination(values, count, example)

    def combinations(self) -> tuple[Combination, ...]:
        return tuple(self._found[key] for key in sorted(self._found))


def _weaker(one: Entry | None, other: Entry | None) -> Entry | None:
    if one is None or other is None or one == other:
        return one
    lower = weakest(one.assurance.lower, other.assurance.lower)
    upper = weakest(one.assurance.upper, other.assurance.upper)
    return one._replace(assurance=Assurance(lower, upper))
