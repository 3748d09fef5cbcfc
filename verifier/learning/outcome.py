"""What every learning experiment returns."""

import math
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction

from verifier.concept_class import ConceptClass
from verifier.result import Json

Example = tuple[int, int]  # a point and its label
Curve = dict[str, list[float]]  # the first column is the horizontal axis


@dataclass(frozen=True, kw_only=True)
class Outcome:
    _data: ConceptClass = field(repr=False, compare=False)

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        return _public_fields(self)


def _public_fields(record: object) -> Json:
    assert is_dataclass(record)
    names = [entry.name for entry in fields(record) if not entry.name.startswith("_")]
    return {name: _plain(getattr(record, name)) for name in names}


def _plain(value: object) -> object:
    if is_dataclass(value):
        return _public_fields(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction):
        return str(value)
    return "Infinity" if value == math.inf else value  # JSON has no such number
