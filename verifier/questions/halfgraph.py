"""The largest half-graph, in one of three conventions."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.questions.halfgraph_search import HalfgraphPortfolio
from verifier.questions.question import Ceiling, KernelSearch, Question, Resources
from verifier.result import Json

CONVENTIONS = ("lt", "le", "chain")
_MAX_CELLS_FOR_RANK = 1 << 24


def require_convention(convention: str) -> None:
    if convention not in CONVENTIONS:
        raise InputError(f"the convention {convention!r} is unknown; choose lt, le or chain")


class Halfgraph(Question):
    name = "halfgraph"

    def __init__(self, data: ConceptClass, convention: str) -> None:
        require_convention(convention)
        super().__init__(data, {"convention": convention})
        self.convention = convention

    def smallest_witness(self) -> Json:
        return {"points": [], "concepts": [0] if self.convention == "chain" else []}

    def presolve(self, tick: Callable[[], None]) -> Iterator[Ceiling]:
        # A strict half-graph of size k holds a triangle of ones of size k - 1; the others, of k.
        strict = self.convention == "lt"
        row_ones = np.diff(self.data._starts)
        column_ones = np.bincount(self.data._items, minlength=self.data.points)
        triangle = min(_longest_staircase(row_ones), _longest_staircase(column_ones))
        yield Ceiling(
            triangle + strict, "the degrees fit no larger staircase", lambda: {"kind": "degrees"}
        )
        if self.data.rows * self.data.points <= _MAX_CELLS_FOR_RANK:
            rank = _rank_modulo_two(self.data, triangle)
            if rank < triangle:
                yield Ceiling(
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
    basis: list[int] = []
    for packed in np.packbits(dense if data.rows <= data.points else dense.T, axis=1):
        line = int.from_bytes(packed.tobytes())
        for vector in basis:
            line = min(line, line ^ vector)
        if line:
            basis.append(line)
        if len(basis) >= enough:
            break
    return len(basis)
