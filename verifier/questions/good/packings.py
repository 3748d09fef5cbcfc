"""The sets of points that keep one budget: each concept has at most that many on one side."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.concept_class import ConceptClass
from verifier.questions.good.majorities import Points


@dataclass(frozen=True, eq=False)
class Ground:
    """A set may use these points, and must have at least `quota` of those that are `marked`."""

    data: ConceptClass
    points: Points
    marked: Points = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    quota: int = 0

    @cached_property
    def matrix(self) -> Any:
        """A row for each distinct concept, and a column for each of the points."""
        from scipy import sparse  # slow to import, and many runs end before they need it

        data = self.data
        ones = np.ones(len(data._items), dtype=np.int8)
        whole = sparse.csr_array((ones, data._items, data._starts), (data.rows, data.points))
        distinct = whole[data._distinct]
        return distinct if len(self.points) == data.points else distinct[:, self.points]


class Packings:
    """A concept with no more than the budget on one side allows every set, and is left out.
    Points that the other concepts do not tell apart form a group, and only their number matters."""

    def __init__(self, ground: Ground, budget: int) -> None:
        self.budget, self.quota = budget, ground.quota
        self._ground = ground
        sizes = np.diff(ground.matrix.indptr)
        heavy = np.flatnonzero((budget < sizes) & (sizes < len(ground.points) - budget))
        self.concepts: Points = ground.data._distinct[heavy]
        self.sizes: Points = sizes[heavy]
        matrix, marked = ground.matrix[heavy], np.isin(ground.points, ground.marked)
        # Equal sums of random keys stand for equal columns. If they are not, the checker says so.
        keys = np.random.default_rng(0).integers(1 << 64, size=len(heavy), dtype=np.uint64)
        self._keys = keys @ matrix
        _, firsts, self._group_of, self.room = np.unique(
            self._keys + marked, return_index=True, return_inverse=True, return_counts=True
        )
        self.marked: NDArray[np.bool_] = marked[firsts]
        self.matrix = matrix[:, firsts].astype(np.float64)  # concepts by groups
        self.transposed = self.matrix.T

    def groups_in(self, row: int) -> NDArray[np.int32]:
        groups: NDArray[np.int32] = self.matrix.indices[slice(*self.matrix.indptr[row : row + 2])]
        return groups

    def members(self, group: int) -> list[int]:
        points: list[int] = self._ground.points[self._group_of == group].tolist()
        return points

    def most_twins(self) -> list[int]:
        """The largest set that meets the quota, and that no concept here divides at all."""
        _, kind_of, counts = np.unique(self._keys, return_inverse=True, return_counts=True)
        counts[np.bincount(kind_of, self.marked[self._group_of]) < self.quota] = 0
        twins: list[int] = self._ground.points[kind_of == counts.argmax()].tolist()
        return twins if counts.any() else []

    def points_for(self, counts: Points) -> list[int]:
        """So many points of each group."""
        order = np.argsort(self._group_of, kind="stable")
        place = np.arange(len(order)) - np.repeat(np.cumsum(self.room) - self.room, self.room)
        return sorted(self._ground.points[order[place < np.repeat(counts, self.room)]].tolist())
