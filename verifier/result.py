"""What a question returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from verifier.assurance import Assurance
from verifier.errors import Portable
from verifier.words import counted, printable

if TYPE_CHECKING:
    from verifier.concept_class import ConceptClass

Json = dict[str, Any]


class ShownInNotebooks:
    def _repr_html_(self) -> str | None:
        from verifier.render.html_page import fragment

        return fragment(self)


class _OnDemand:
    """A certificate may be large, so it is written out only when it is first asked for."""

    def __get__(self, result: object, _owner: type | None = None) -> Json | None:
        fields = vars(result) if result is not None else {"certificate": None}
        if callable(fields["certificate"]):
            fields["certificate"] = fields["certificate"]()
        certificate: Json | None = fields["certificate"]
        return certificate

    def __set__(self, result: object, value: Json | Callable[[], Json] | None) -> None:
        vars(result)["certificate"] = value


@dataclass(frozen=True, kw_only=True)
class Result(ShownInNotebooks):
    question: str
    dual: bool
    lower: int
    upper: int
    assurance: Assurance
    witness: Json = field(repr=False)
    rows: int
    concepts: int
    points: int
    engine: str
    seconds: float
    parameters: Json
    at_least: int | None
    solver: str | None
    upper_reason: str
    stopped: str | None
    notes: tuple[str, ...]
    read_as: str = ""  # how the input was read
    certificate: _OnDemand = field(default=_OnDemand(), repr=False)
    _data: "ConceptClass" = field(repr=False, compare=False)  # the class asked about

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    @property
    def answer(self) -> bool | None:
        """The reply to `at_least`; None if it was not asked or is not settled."""
        if self.at_least is None or self.lower < self.at_least <= self.upper:
            return None
        return self.lower >= self.at_least

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        asked = {} if self.at_least is None else {"at_least": self.at_least, "answer": self.answer}
        return {
            "question": self.question,
            "dual": self.dual,
            **self.parameters,
            **asked,
            "value": self.value,
            "lower": self.lower,
            "upper": self.upper,
            "assurance": {"lower": self.assurance.lower, "upper": self.assurance.upper},
            "upper_reason": self.upper_reason,
            "witness": self.witness,
            "read_as": self.read_as,
            **self._data._origin,
            "rows": self.rows,
            "concepts": self.concepts,
            "points": self.points,
            "engine": self.engine,
            "solver": self.solver,
            "seconds": round(self.seconds, 6),
            "stopped": self.stopped,
            "notes": list(self.notes),
        }


class Interrupted(Portable, KeyboardInterrupt):
    """Ctrl-C, carrying the bounds that had been reached."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def read_as(data: "ConceptClass") -> str:
    rows, points = counted(data.rows, "concept"), counted(data.points, "point")
    return f"{printable(data.description)}, {rows} ({data.concepts:,} distinct) × {points}"
