"""What a question returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol, cast

from verifier.checking.assurance import Assurance
from verifier.checking.reference import Value
from verifier.engines.packed import unpacked
from verifier.model.concept_class import ConceptClass, origin_of
from verifier.render.text import Shown
from verifier.render.views import View
from verifier.runtime.errors import Portable
from verifier.runtime.plain import Json, plain, public_fields
from verifier.runtime.words import ANSWERS, interval


class Subject(Protocol):
    """What a result needs of its question, to show itself."""

    original: ConceptClass

    @property
    def data(self) -> ConceptClass: ...
    @property
    def title(self) -> str: ...
    def remarks(self, result: "Result") -> Iterable[str]: ...
    def witness_lines(self, witness: Json) -> Iterable[str]: ...
    def view(self, witness: Json) -> View: ...


class _OnDemand:
    """A certificate may be large, so it is written out only when it is first asked for."""

    def __get__(self, result: "Result | None", _owner: type | None = None) -> Json | None:
        if result is None:
            return None
        certificate: Json | None = unpacked(packed_certificate(result))
        self.__set__(result, certificate)
        return certificate

    def __set__(self, result: object, value: Json | Callable[[], Json] | None) -> None:
        vars(result)["certificate"] = value


@dataclass(frozen=True, kw_only=True)
class Result(Shown):
    question: str
    dual: bool
    lower: Value
    upper: Value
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
    lower_reason: str = ""
    upper_reason: str
    stopped: str | None
    notes: tuple[str, ...]
    read_as: str = ""  # how the input was read
    certificate: _OnDemand = field(default=_OnDemand(), repr=False)
    _question: Subject = field(repr=False, compare=False)

    @property
    def value(self) -> Value | None:
        return self.lower if self.lower == self.upper else None

    @property
    def answer(self) -> bool | None:
        """The reply to `at_least`; None if it was not asked or is not settled."""
        if self.at_least is None or self.lower < self.at_least <= self.upper:
            return None
        return bool(self.lower >= self.at_least)

    def to_json(self) -> Json:
        asked = (
            {}
            if self.at_least is None
            else {"at_least": plain(self.at_least), "answer": self.answer}
        )
        apart = ("parameters", "at_least", "witness", "certificate")
        return {
            "question": self.question,
            **self.parameters,
            **asked,
            "value": plain(self.value),
            **public_fields(self, *apart),
            **origin_of(self._question.data),
            "seconds": round(self.seconds, 6),
            "witness": self.witness,
        }

    def _summary(self) -> Iterator[str]:
        if self.at_least is not None:
            yield f"At least {self.at_least}? {ANSWERS[self.answer]}"
        yield f"{self._question.title}: {interval(self.lower, self.upper)}"
        width = len(str(self.upper))
        yield f"  at least {self.lower!s:>{width}}  {self.assurance.lower}: {self.lower_reason}"
        yield f"  at most  {self.upper!s:>{width}}  {self.assurance.upper}: {self.upper_reason}"
        yield from (f"  {remark}" for remark in self._question.remarks(self))
        solver = f" ({self.solver})" if self.solver else ""
        yield f"  engine: {self.engine}{solver}, {self.seconds:.3f} s"
        yield from (f"  note: {note}" for note in self.notes)

    def _lines(self) -> Iterable[str]:
        return [*self._summary(), "", *self._question.witness_lines(self.witness)]

    def _repr_html_(self) -> str:
        from verifier.render.html import figure, preformatted

        return preformatted(self._summary()) + figure(self._question.view(self.witness))


def packed_certificate(result: Result) -> Json | None:
    """Enough to save it or to read its bounds, and far cheaper where it is large."""
    fields = vars(result)
    if callable(fields["certificate"]):
        fields["certificate"] = fields["certificate"]()
    return cast(Json | None, fields["certificate"])


def one_line(result: Result) -> str:
    answer = "" if "answer" not in result.to_json() else f"; answer: {ANSWERS[result.answer]}"
    return (
        f"{result.read_as}; {result._question.title}: {interval(result.lower, result.upper)} "
        f"(lower {result.assurance.lower}, upper {result.assurance.upper}){answer}"
    )


class Interrupted(Portable, KeyboardInterrupt):
    """Ctrl-C, carrying the bounds that had been reached."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result
