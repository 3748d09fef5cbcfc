"""The largest half-graph, in one of three conventions."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from verifier.concept_class import ConceptClass
from verifier.engines.findings import Refuted
from verifier.engines.formula import FormulaEngine
from verifier.engines.question import KernelSearch, Parameter, Question, Resources, Tick
from verifier.engines.search import SearchEngine
from verifier.errors import InputError
from verifier.plain import Json
from verifier.questions.halfgraph.search import HalfgraphPortfolio
from verifier.render.views import MOST_LINES, View, grid_view
from verifier.result import Result

_CONVENTIONS = {
    "lt": "x_i in h_j iff i < j",
    "le": "x_i in h_j iff i <= j",
    "chain": "x_i in h_j iff i <= j, from h_0",
}
_HELP = "x_i in h_j iff i < j (lt, the default), iff i <= j, or the latter with h_0 too."
_MAX_CELLS_FOR_RANK = 1 << 24


def halfgraph_name(convention: str) -> str:
    if convention not in _CONVENTIONS:
        raise InputError(f"the convention {convention!r} is unknown; choose lt, le or chain")
    return "halfgraph" if convention == "lt" else f"halfgraph_{convention}"


class Halfgraph(Question):
    name = "halfgraph"
    heading = "Largest half-graph"
    witness_phrase = "a half-graph of size {}"
    takes = (Parameter("convention", _HELP, choices=tuple(_CONVENTIONS), default="lt"),)
    variants = {halfgraph_name(each): {"convention": each} for each in ("le", "chain")}
    reported = ("halfgraph", *variants)
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}

    def __init__(self, original: ConceptClass, dual: bool = False, convention: str = "lt") -> None:
        super().__init__(original, dual)
        halfgraph_name(convention)
        self.convention = self.parameters["convention"] = convention

    @property
    def title(self) -> str:
        return f"{super().title} ({self.convention}: {_CONVENTIONS[self.convention]})"

    def remarks(self, result: Result) -> Iterator[str]:
        """k-stable means that there is no half-graph of size k."""
        least = "the least such k" if result.value is not None else f"and not {result.lower}-stable"
        yield f"{result.upper + 1}-stable in this convention, {least}"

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
        row_ones = np.diff(self.data._starts)
        column_ones = np.bincount(self.data._items, minlength=self.data.points)
        triangle = min(_longest_staircase(row_ones), _longest_staircase(column_ones))
        yield Refuted(
            triangle + strict, "the degrees fit no larger staircase", lambda: {"kind": "degrees"}
        )
        if self.data.rows * self.data.points <= _MAX_CELLS_FOR_RANK:
            rank = _rank_modulo_two(self.data, triangle)
            if rank < triangle:
                yield Refuted(
                    rank + strict, f"the matrix has rank {rank} modulo 2", lambda: {"kind": "rank"}
                )

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return HalfgraphPortfolio(self.data, self.convention, resources)


def _longest_staircase(ones: NDArray[np.int64]) -> int:
    """The largest k such that distinct lines have at least k, k - 1, ..., 1 ones."""
    falling = np.sort(ones)[::-1]
    places = np.arange(len(falling))
    return int(np.count_nonzero(np.minimum.accumulate(falling + places) > places))


def _rank_modulo_two(data: ConceptClass, enough: int) -> int:
    dense = data.to_array()
    basis: dict[int, int] = {}  # by the highest bit
    for packed in np.packbits(dense if data.rows <= data.points else dense.T, axis=1):
        line = int.from_bytes(packed.tobytes())
        while line.bit_length() in basis:
            line ^= basis[line.bit_length()]
        if line:
            basis[line.bit_length()] = line
        if len(basis) >= enough:
            break
    return len(basis)


QUESTION = Halfgraph
