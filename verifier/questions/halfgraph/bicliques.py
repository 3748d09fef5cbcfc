"""Upper bounds from bicliques, sought from above for as long as they improve."""

from functools import cached_property

from verifier import _kernel
from verifier.concept_class import ConceptClass
from verifier.engines.findings import Refuted
from verifier.engines.question import Tick
from verifier.engines.search import kernel_matrix

_MAX_SIZE = 790  # the checker takes sides below 400
_MAX_CELLS_FOR_ZEROS = 1 << 28
_LEAST_PATIENCE = 1 << 24


class BicliqueBounds:
    def __init__(
        self, data: ConceptClass, matrix: _kernel.Matrix, convention: str, limit: int
    ) -> None:
        cells = data.rows * data.points
        self._data, self._matrix = data, matrix
        # The rarer entry makes the smaller bicliques.
        self._label = int(2 * len(data._items) <= cells or cells > _MAX_CELLS_FOR_ZEROS)
        # The two sides of a half-graph's bicliques add up to its size and this.
        self._spare = int(convention != ("lt" if self._label else "le"))
        self._useless = 1  # sizes up to this have their biclique
        self._refuted = min(limit, _MAX_SIZE) + 1
        self._stride = self._refuted
        self._spent_before = 0  # when the size in hand was taken up

    @cached_property
    def _search(self) -> _kernel.Bicliques:
        matrix = self._matrix if self._label else kernel_matrix(self._data.complement())
        return _kernel.Bicliques(matrix)

    def improve(self, reached: int, work: int, tick: Tick) -> Refuted | None:
        """Halve the open sizes. Where one costs more than all before it, take shorter steps."""
        self._useless = max(self._useless, reached)
        best, start = None, self._search.spent
        while self._refuted > self._useless + 1 and self._search.spent < start + work:
            stride = min(self._stride, (self._refuted - self._useless) // 2)
            size = self._refuted - stride
            sides = self._sides(size)
            found = self._search.decide(*sides, start + work - self._search.spent, tick)
            if found is None:
                if self._search.spent < 2 * self._spent_before + _LEAST_PATIENCE:
                    break
                self._stride = max(stride // 2, 1)
            elif found:
                self._useless = size
            else:
                self._refuted, best = size, self._refutation(size, *sides)
            self._spent_before = self._search.spent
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
