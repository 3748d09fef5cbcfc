"""The VC dimension: the size of the largest shattered set."""

from verifier import _kernel
from verifier.engines import tuning
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Question, Resources, Tick
from verifier.engines.search import SearchEngine, kernel_matrix
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.model.labelled import flags_of
from verifier.render.views import View, grid_view
from verifier.runtime.plain import Json

_MOST_PATTERNS = 512


class Vc(Question):
    name = "vc"
    heading = "VC dimension"
    witness_phrase = "a shattered set of size {}"
    reported = ("vc", "dual_vc")
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}

    @classmethod
    def case_of(cls, data: ConceptClass, parameters: Json) -> type[Question]:
        if not flags_of(data):
            return cls
        from verifier.questions.moves.sets import SetOfMoves

        return SetOfMoves

    def first_witness(self) -> Json:
        return {"points": []}

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return _Search(self.data, resources)

    def view(self, witness: Json) -> View:
        concepts, points = self.lines_used(witness, len(witness["points"]))
        cut = len(concepts) > _MOST_PATTERNS
        which = f"the first {_MOST_PATTERNS} patterns" if cut else "each pattern"
        caption = f"A shattered set of size {len(points)}, with a concept for {which}"
        return View(caption, grid_view(self.data, concepts[:_MOST_PATTERNS], points))

    def lines_used(self, witness: Json, size: int) -> tuple[list[int], list[int]]:
        points, patterns = witness["points"][:size], dict[tuple[bool, ...], int]()
        for concept, row in enumerate(storage_of(self.data).sets):
            patterns.setdefault(tuple(x in row for x in points), concept)
        return [patterns[pattern] for pattern in sorted(patterns)], points


class _Search:
    def __init__(self, data: ConceptClass, resources: Resources) -> None:
        patience = tuning.Vc.WORK_PER_CELL_BEFORE_SYMMETRY if resources.symmetry else None
        self._search = _kernel.VcSearch(kernel_matrix(data), resources.threads, patience)

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        points, refuted = self._search.decide(size, budget, tick)
        if points is not None:
            return Found({"points": sorted(points)})
        if refuted is None:
            return None
        return Refuted(size - 1, "no larger set is shattered", self._evidence)

    def _evidence(self) -> Json:
        if symmetries := self._search.symmetries():
            return {"kind": "symmetric-enumeration", "symmetries": symmetries}
        return {"kind": "enumeration"}


QUESTION = Vc
