"""What `refute` returns. "Holds up to a size" must never read as "holds"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from verifier.checking.assurance import MEANINGS, UNCHECKED, Level
from verifier.checking.reference import Value
from verifier.engines.result import Result
from verifier.render.text import Shown
from verifier.runtime.plain import Json
from verifier.runtime.words import counted, plural, printable
from verifier.synthesis.kinds import Matrices
from verifier.synthesis.session import class_lines, size_phrase
from verifier.theorems.small_classes import Matrix


@dataclass(frozen=True, kw_only=True)
class RefuteResult(Shown):
    """`holds` speaks of classes within the size limits only, unless `any_size` is true.

    No class on `searched_points` points or fewer, with at most `max_concepts` concepts, breaks
    the claim, other than those as large as the counterexample. `assurance` says why.
    """

    claim: str
    status: Literal["refuted", "holds", "unknown"]
    counterexample: Matrix | None
    minimal: bool
    any_size: bool
    values: dict[str, Value]
    searched_points: int
    max_concepts: int | None
    assurance: Level
    stopped: str | None
    seconds: float
    measurements: dict[str, Result] = field(repr=False)
    graph6: str | None = None  # with `graphs`, where `counterexample` is the adjacency matrix
    # With `among`, where `holds` speaks of the classes tried, and a large matrix is left out.
    tried: int | None = None
    source: str | None = None
    counterexamples: tuple[Json, ...] = ()  # the `source` and the `values` of each one found
    # With `points`, where `holds` speaks of that size alone, and of the classes with the `group`.
    points: int | None = None
    group: str | None = None
    notes: tuple[str, ...] = ()
    _size: str = field(default="", repr=False)
    _kind: Matrices = field(default_factory=Matrices, repr=False, compare=False)

    def _lines(self) -> Iterator[str]:
        yield f"Claim: {self.claim}"
        if self.points is not None:
            yield self._line_on_one_size()
        else:
            yield from self._search_lines() if self.tried is None else self._among_lines(self.tried)
        yield from (f"note: {printable(note)}" for note in self.notes)
        if self.graph6 is not None:
            yield f"graph6: {self.graph6}"
        if self.status == "refuted":
            yield from class_lines(self.counterexample, self.measurements)
        elif not self.any_size:
            others = "Larger" if self.tried is None and self.points is None else "Other"
            cut_short = " The search was cut short." if self.stopped else ""
            yield f"{others} {plural(self._kind.words[0])} are undecided.{cut_short}"

    def _line_on_one_size(self) -> str:
        if self.counterexample is not None:
            return f"FALSE. A counterexample has {size_phrase(self.counterexample, self._kind)}."
        if self.status == "holds":
            return f"NO COUNTEREXAMPLE {self._size} ({MEANINGS[self.assurance]})."
        return f"UNDECIDED. No counterexample {self._size} was found, but there may be one."

    def _search_lines(self) -> Iterator[str]:
        basis, (noun, point, other) = MEANINGS[self.assurance], self._kind.words
        most = self.max_concepts and f"at most {counted(self.max_concepts, 'concept')}"
        searched = f"at most {counted(self.searched_points, point)}" + (
            f" and {most}" if most else ""
        )
        if self.counterexample is not None:
            yield f"FALSE. A counterexample has {size_phrase(self.counterexample, self._kind)}."
            if self.minimal:
                order = f"{plural(point)} and then {plural(other)}"
                among = f" with {most}" if most else ""
                yield f"No {noun}{among} is smaller, by {order} ({basis})."
            else:
                yield f"It may not be the smallest, but there is none with {searched} ({basis})."
        elif self.any_size:
            why = "no values of its quantities break it; " if self.assurance == UNCHECKED else ""
            yield f"TRUE for classes of every size ({why}{basis})."
        else:
            yield f"NO COUNTEREXAMPLE with {searched} ({basis})."

    def _among_lines(self, tried: int) -> Iterator[str]:
        among = f"among the {counted(tried, 'class')} tried"
        if not self.counterexamples:
            yield f"NO COUNTEREXAMPLE {among} ({MEANINGS[self.assurance]})."
            return
        yield f"FALSE. {counted(len(self.counterexamples), 'counterexample')} {among}:"
        for each in self.counterexamples:
            values = ", ".join(f"{name} = {value}" for name, value in each["values"].items())
            yield f"  {printable(each['source'])}: {values}"
