"""The Littlestone dimension: the depth of the deepest shattered tree."""

from collections.abc import Iterable, Iterator

from verifier.engines.findings import Refuted
from verifier.engines.question import KernelSearch, Question, Resources, Tick
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import flags_of
from verifier.questions.games import ERRORS, Game, require_errors
from verifier.questions.ldim import search
from verifier.questions.trees import DeepestTree
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json


class Ldim(DeepestTree):
    heading = "Littlestone dimension"
    reported = ("ldim", "dual_ldim")
    takes = (ERRORS,)
    presolve_is_close = True

    def __init__(self, original: ConceptClass, dual: bool = False, errors: int = 0) -> None:
        super().__init__(original, dual)

    @classmethod
    def case_of(cls, data: ConceptClass, parameters: Json) -> type[Question]:
        has_errors = require_errors(parameters.get("errors", 0)) > 0
        if not flags_of(data):
            return LdimWithErrors if has_errors else cls
        if has_errors:
            raise InputError("--errors needs a 0/1 class")
        from verifier.questions.moves.trees import TreeOfMoves

        return TreeOfMoves

    def presolve(self, tick: Tick) -> Iterator[Refuted]:
        yield search.counting_bound(self.data)

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return search.Search(self.data, resources)

    def lines_used(self, witness: Json, size: int) -> tuple[Iterable[int], Iterable[int]]:
        level, points = [witness], []
        for _ in range(size):
            points += [node["point"] for node in level]
            level = [node[side] for node in level for side in "01"]
        while "concept" not in level[0]:
            level = [node["0"] for node in level]
        return [leaf["concept"] for leaf in level], points


class LdimWithErrors(Game):
    name = Ldim.name
    heading = Ldim.heading
    witness_phrase = "a tree that forces {} mistakes"
    proved_by_default = True
    rules = "LDIM"
    tree_name = "A shattered tree"


QUESTION = Ldim
