"""The largest half-graph, in one of three conventions."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from verifier.checking.assurance import UNCHECKED
from verifier.engines import tuning
from verifier.engines.findings import Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Parameter, Question, Resources, Tick
from verifier.engines.result import Result
from verifier.engines.search import SearchEngine
from verifier.model.concept_class import ConceptClass, require_graph, storage_of
from verifier.questions.halfgraph import ranks
from verifier.questions.halfgraph.search import HalfgraphPortfolio
from verifier.render.views import MOST_LINES, View, grid_view
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json

_CONVENTIONS = {
    "lt": "x_i in h_j iff i < j",
    "le": "x_i in h_j iff i <= j",
    "chain": "x_i in h_j iff i <= j, from h_0",
}
_HELP = "x_i in h_j iff i < j (lt, the default), iff i <= j, or the latter with h_0 too."
_DISTINCT = "In a graph, let no vertex be both a point and a concept."


def halfgraph_name(convention: str) -> str:
    if convention not in _CONVENTIONS:
        raise InputError(f"the convention {convention!r} is unknown; choose lt, le or chain")
    return "halfgraph" if convention == "lt" else f"halfgraph_{convention}"


class Halfgraph(Question):
    name = "halfgraph"
    heading = "Largest half-graph"
    witness_phrase = "a half-graph of size {}"
    takes = (
        Parameter("convention", _HELP, choices=tuple(_CONVENTIONS), default="lt"),
        Parameter("distinct", _DISTINCT, is_switch=True),
    )
    variants = {halfgraph_name(each): {"convention": each} for each in ("le", "chain")}
    reported = ("halfgraph", *variants)
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}
    pace = tuning.RESUMING

    def __init__(
        self,
        original: ConceptClass,
        dual: bool = False,
        convention: str = "lt",
        distinct: bool = False,
    ) -> None:
        super().__init__(original, dual)
        halfgraph_name(convention)
        self.convention = self.parameters["convention"] = convention
        self.distinct = bool(distinct)
        if distinct:
            require_graph(original, "--distinct")
            self.parameters["distinct"] = True  # absent otherwise, as in version 1
        self._limit = min(original.rows, original.points)

    @property
    def title(self) -> str:
        apart = " on distinct vertices" * self.distinct
        return f"{super().title}{apart} ({self.convention}: {_CONVENTIONS[self.convention]})"

    def remarks(self, result: Result) -> Iterator[str]:
        """k-stable means that there is no half-graph of size k."""
        least = "the least such k" if result.value is not None else f"and not {result.lower}-stable"
        sense = "convention" + " and on distinct vertices" * self.distinct
        doubt = " (unchecked)" * (result.assurance.upper == UNCHECKED)
        yield f"{result.upper + 1}-stable{doubt} in this {sense}, {least}"

    def view(self, witness: Json) -> View:
        concepts, points = witness["concepts"], witness["points"]
        cut = f"; the first {MOST_LINES} of each side" if len(points) > MOST_LINES else ""
        grid = grid_view(self.data, concepts[:MOST_LINES], points[:MOST_LINES], as_graph=True)
        return View(f"A half-graph ({self.convention}) of size {len(points)}{cut}", grid)

    def first_witness(self) -> Json:
        return {"points": [], "concepts": [0] if self.convention == "chain" else []}

    def presolve(self, tick: Tick) -> Iterator[Refuted]:
        # A strict half-graph of size k holds a triangle of ones of size k - 1; the others, of k.
        strict = self.convention == "lt"
        row_ones = np.diff(storage_of(self.data).starts)
        column_ones = np.bincount(storage_of(self.data).items, minlength=self.data.points)
        triangle = min(_longest_staircase(row_ones), _longest_staircase(column_ones))
        self._limit = triangle + strict
        yield Refuted(
            self._limit, "the degrees fit no larger staircase", lambda: {"kind": "degrees"}
        )
        if self.data.rows * self.data.points <= ranks.MAX_CELLS:
            rank = ranks.rank_modulo_two(self.data, triangle)
            if rank < triangle:
                self._limit = rank + strict
                yield Refuted(
                    self._limit, f"the matrix has rank {rank} modulo 2", lambda: {"kind": "rank"}
                )

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return HalfgraphPortfolio(self.data, self.convention, self.distinct, self._limit, resources)


def _longest_staircase(ones: NDArray[np.int64]) -> int:
    """The largest k such that distinct lines have at least k, k - 1, ..., 1 ones."""
    falling = np.sort(ones)[::-1]
    places = np.arange(len(falling))
    return int(np.count_nonzero(np.minimum.accumulate(falling + places) > places))


QUESTION = Halfgraph
