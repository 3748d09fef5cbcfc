"""What checking and drawing need to know of a partition's certificate.

It is not in the catalogue, as it has no dual, no formula for every class and no place in claims.
"""

from typing import Any

from verifier.arguments import Epsilon, parse_epsilon
from verifier.concept_class import ConceptClass
from verifier.engines.question import Question
from verifier.plain import Json
from verifier.questions import pose
from verifier.render.views import View, partition_view
from verifier.words import counted


class Regularity(Question):
    name = "regularity"

    def __init__(self, original: ConceptClass, *, epsilon: Epsilon, equitable: bool) -> None:
        super().__init__(original)
        self.epsilon = parse_epsilon(epsilon)
        self.parameters = {"epsilon": str(self.epsilon), "equitable": bool(equitable)}

    @property
    def noun(self) -> str:
        return f"{self.epsilon}-regular {'equitable ' * self.parameters['equitable']}partition"

    @property
    def title(self) -> str:
        return f"Fewest parts of a {self.noun}"

    def first_witness(self) -> Json:
        parts = [[vertex] for vertex in range(self.data.rows)]
        return {"parts": parts, "dense": list(map(list, self.data._sets)), "excellent": None}

    def view(self, witness: Json) -> View:
        content = partition_view(self.data, witness["parts"], witness["dense"])
        return View(f"A {self.noun} into {counted(len(witness['parts']), 'part')}", content)


def certified_question(name: str, data: ConceptClass, dual: bool, **parameters: Any) -> Question:
    """The one that a certificate is about."""
    if name == Regularity.name:
        return Regularity(data, **parameters)
    return pose(name, data, dual, **parameters)
