"""Upper bounds from bicliques, sought from above for as long as they improve."""

from functools import cached_property

from verifier import _kernel
from verifier.engines import tuning
from verifier.engines.descent import Descent
from verifier.engines.findings import Refuted
from verifier.engines.question import Tick
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import ConceptClass, from_dense, storage_of

_MAX_SIZE = 790  # the checker takes sides below 400
_MAX_CELLS_FOR_ZEROS = 1 << 28


class BicliqueBounds:
    def __init__(self, data: ConceptClass, matrix: _kernel.Matrix, convention: str) -> None:
        cells = data.rows * data.points
        self._data, self._matrix = data, matrix
        # The rarer entry makes the smaller bicliques.
        self._label = int(2 * len(storage_of(data).items) <= cells or cells > _MAX_CELLS_FOR_ZEROS)
        # The two sides of a half-graph's bicliques add up to its size and this.
        self._spare = int(convention != ("lt" if self._label else "le"))
        self._useless = 1  # sizes up to this have their biclique
        self._refuted = _MAX_SIZE + 1
        self._descent = Descent(tuning.Halfgraph.FIRST_BICLIQUE_PATIENCE)

    @cached_property
    def _search(self) -> _kernel.Bicliques:
        if self._label:
            return _kernel.Bicliques(self._matrix)
        return _kernel.Bicliques(kernel_matrix(from_dense(self._data.to_array() == 0)))

    def improve(self, reached: int, limit: int, work: int, tick: Tick) -> Refuted | None:
        self._useless, self._refuted = max(self._useless, reached), min(self._refuted, limit + 1)
        best, end = None, self._search.spent + work
        while self._refuted > self._useless + 1 and (start := self._search.spent) < end:
            size = self._descent.size(self._useless, self._refuted - 1)
            sides = self._sides(size)
            found = self._search.decide(*sides, end - start, tick)
            if found is None:
                self._descent.report(self._search.spent - start)
                break
            if found:
                self._useless = size
            else:
                self._refuted, best = size, self._refutation(size, *sides)
        return best

    def _sides(self, size: int) -> tuple[int, int]:
        """The concepts and the points. Even sides are the hardest to find."""
        fewer, more = (size + self._spare) // 2, (size + self._spare + 1) // 2
        return (fewer, more) if self._data.points <= self._data.rows else (more, fewer)

    def _refutation(self, size: int, concepts: int, points: int) -> Refuted:
        verb = "hold" if self._label else "lack"
        evidence = {"kind": "biclique", "label": self._label}
        return Refuted(
            size - 1,
            f"no {concepts} concepts all {verb} the same {points} points",
            lambda: evidence | {"concepts": concepts, "points": points},
        )
