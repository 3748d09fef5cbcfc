"""What every learning experiment returns."""

from dataclasses import dataclass, field

from verifier.concept_class import ConceptClass
from verifier.plain import Json, public_fields

Example = tuple[int, int]  # a point and its label
Curve = dict[str, list[float]]  # the first column is the horizontal axis


@dataclass(frozen=True, kw_only=True)
class Outcome:
    _data: ConceptClass = field(repr=False, compare=False)

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        return public_fields(self)
