"""The result for good and excellent sets."""

from collections.abc import Iterator
from dataclasses import dataclass

from verifier.checking.assurance import MEANINGS
from verifier.engines.result import Result
from verifier.model.concept_class import concept_name, storage_of
from verifier.render.text import Shown, list_lines
from verifier.runtime.plain import Json
from verifier.runtime.words import ANSWERS, printable


@dataclass(frozen=True, kw_only=True)
class SetResult(Result):
    """A result that may also hold the outcome of `test`, or what the theorem guarantees.

    After a test, `split_by` is {"concept": h} or {"points": a good set} if the answer is no.
    `guarantee` is ⌈ε^D · |Y|⌉, where D, `dual_ldim_at_most`, bounds the dual's dimension.
    """

    tested: tuple[int, ...] | None = None
    split_by: Json | None = None
    guarantee: int | None = None
    dual_ldim_at_most: int | None = None

    @property
    def answer(self) -> bool | None:
        if self.tested is None:
            return super().answer
        if self.split_by is not None:
            return False
        return True if sorted(self.tested) in self.witness.values() else None

    def to_json(self) -> Json:
        unused = ["guarantee", "dual_ldim_at_most"] if self.guarantee is None else []
        unused += ["tested", "split_by"] if self.tested is None else []
        found = {key: value for key, value in super().to_json().items() if key not in unused}
        return found if self.tested is None else found | {"answer": self.answer}

    def _lines(self) -> Iterator[str]:
        epsilon, data = self.parameters["epsilon"], self._question.data
        if self.tested is None:
            yield from super()._lines()
            if self.guarantee is not None:
                ground = len(self.parameters["within"] or range(self.points))
                yield (
                    f"\nThe theorem guarantees ({epsilon})^{self.dual_ldim_at_most} · {ground}, so "
                    f"{self.guarantee}, as the dual's Ldim is at most {self.dual_ldim_at_most}."
                )
            return
        size = len(self.tested)
        yield f"Is this set of {size} {epsilon}-{self.question}? {ANSWERS[self.answer]}"
        if self.answer:
            yield f"  {MEANINGS[self.assurance.lower]}"
        elif self.split_by is not None and "concept" in self.split_by:
            concept = self.split_by["concept"]
            name = printable(concept_name(data, concept))
            held = len(set(storage_of(data).sets[concept]).intersection(self.tested))
            yield f"  concept {name} splits it into {held} and {size - held}"
        elif self.split_by is not None:
            yield "  the concepts disagree too much on the majority of this good set"
            yield from list_lines(self.split_by, data)
        yield from (f"  note: {note}" for note in self.notes)

    def _repr_html_(self) -> str:
        return super()._repr_html_() if self.tested is None else Shown._repr_html_(self)
