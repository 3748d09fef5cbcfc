"""The fewest parts of a regular partition, as a question for the driver.

It is not in the catalogue, as it has no dual, no formula for every class and no place in claims.
"""

from functools import cached_property
from typing import Any

from verifier.engines.bounds import Bounds
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.model.concept_class import ConceptClass
from verifier.questions import pose
from verifier.questions.regularity import starts
from verifier.questions.regularity.graph import Graph
from verifier.questions.regularity.result import RegularityResult
from verifier.questions.regularity.search import Search
from verifier.render.views import View, partition_view
from verifier.runtime.arguments import Epsilon, parse_epsilon
from verifier.runtime.plain import Json
from verifier.runtime.words import counted


def _search(question: "Regularity", bounds: Bounds, options: Options) -> Search:
    return Search(question.graph, question.parameters["equitable"], bounds, options)


class Regularity(Question):
    name = "regularity"
    witness_phrase = "a partition into {} good parts, with no irregular pair"
    engines = {"ilp": _search}
    prover = None
    result_type = RegularityResult

    def __init__(self, original: ConceptClass, *, epsilon: Epsilon, equitable: bool) -> None:
        super().__init__(original)
        self.epsilon = parse_epsilon(epsilon)
        self.parameters = {"epsilon": str(self.epsilon), "equitable": bool(equitable)}

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.data, self.epsilon)

    @property
    def noun(self) -> str:
        return f"{self.epsilon}-regular {'equitable ' * self.parameters['equitable']}partition"

    @property
    def title(self) -> str:
        return f"Fewest parts of a {self.noun}"

    def first_witness(self) -> Json:
        equitable = self.parameters["equitable"]
        return self.graph.witness(starts.of_twins(self.graph, equitable), equitable)

    def view(self, witness: Json) -> View:
        content = partition_view(self.data, witness["parts"], witness["dense"])
        return View(f"A {self.noun} into {counted(len(witness['parts']), 'part')}", content)


def certified_question(name: str, data: ConceptClass, dual: bool, **parameters: Any) -> Question:
    """The one that a certificate is about."""
    if name == Regularity.name:
        return Regularity(data, **parameters)
    return pose(name, data, dual, **parameters)
