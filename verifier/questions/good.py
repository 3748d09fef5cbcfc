"""The largest ε-good set of points, and the largest ε-excellent set of concepts."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from verifier.concept_class import ConceptClass
from verifier.questions import good_heuristics
from verifier.questions.majorities import Majorities
from verifier.questions.question import Ceiling, Found, Question
from verifier.result import Json


class Good(Question):
    name = "good"
    engines = ("ilp", "sat")
    prover = "sat"

    def __init__(
        self, data: ConceptClass, epsilon: Fraction, within: Sequence[int] | None = None
    ) -> None:
        super().__init__(
            data, {"epsilon": str(epsilon), "within": None if within is None else sorted(within)}
        )
        self.epsilon = epsilon
        self.ground = np.arange(data.points) if within is None else np.array(sorted(within))

    @cached_property
    def majorities(self) -> Majorities:
        return Majorities(self.data, self.epsilon)

    def smallest_witness(self) -> Json:
        return {"points": [int(self.ground[0])]}

    def presolve(self, tick: Callable[[], None]) -> Iterator[Found | Ceiling]:
        yield Ceiling(
            good_heuristics.size_ceiling(self.majorities, self.ground),
            "one concept splits all larger sets",
        )
        part = good_heuristics.split(self.majorities, self.ground, None, tick).part
        if part is not None:
            yield Found({"points": part.tolist()})
        yield Found({"points": good_heuristics.peel(self.majorities, self.ground, tick).tolist()})


class Excellent(Question):
    name = "excellent"
    engines = ("sat", "ilp")
    prover = "sat"

    def __init__(self, data: ConceptClass, epsilon: Fraction) -> None:
        super().__init__(data, {"epsilon": str(epsilon)})
        self.epsilon = epsilon

    def smallest_witness(self) -> Json:
        return {"concepts": [0]}

    def presolve(self, tick: Callable[[], None]) -> Iterator[Found]:
        """The largest group of equal concepts: no set of points can split it."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for number, row in enumerate(self.data._sets):
            groups.setdefault(row, []).append(number)
        yield Found({"concepts": max(groups.values(), key=len)})
