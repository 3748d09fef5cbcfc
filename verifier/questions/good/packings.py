"""The sets of points that keep one budget: each concept has at most that many on one side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.good.majorities import Points


@dataclass(frozen=True, eq=False)
class Demand:
    """The weights of the set's points may add up to no more than `most`."""

    weights: Points
    most: int


class Ground:
    """The points that a set may use. The concepts `kept` matter even where they allow every set."""

    def __init__(self, data: ConceptClass, points: Points, kept: Sequence[int] = ()) -> None:
        self.data, self.points, self.kept = data, points, kept

    def demands(self, budget: int) -> list[Demand]:
        """What else is asked of the set."""
        return []

    @cached_property
    def matrix(self) -> Any:
        """A row for each distinct concept, and a column for each of the points."""
        from scipy import sparse  # slow to import, and many runs end before they need it

        data = self.data
        ones = np.ones(len(storage_of(data).items), dtype=np.int8)
        whole = sparse.csr_array(
            (ones, storage_of(data).items, storage_of(data).starts), (data.rows, data.points)
        )
        distinct = whole[storage_of(data).distinct]
        return distinct if len(self.points) == data.points else distinct[:, self.points]


class Packings:
    """A concept with no more than the budget on one side allows every set, and is left out.
    Points that the other concepts do not tell apart form a group, and only their number matters."""

    def __init__(self, ground: Ground, budget: int) -> None:
        self.budget = budget
        self._ground = ground
        distinct, sizes = storage_of(ground.data).distinct, np.diff(ground.matrix.indptr)
        is_heavy = (budget < sizes) & (sizes < len(ground.points) - budget)
        rows = np.flatnonzero(is_heavy | np.isin(distinct, ground.kept))
        self.concepts: Points = distinct[rows]
        self.sizes: Points = sizes[rows]
        matrix, demands = ground.matrix[rows], ground.demands(budget)
        # Equal sums of random keys stand for equal columns. If they are not, the checker says so.
        draw = partial(np.random.default_rng(0).integers, 1 << 64, dtype=np.uint64)
        keys = self._columns = draw(size=len(rows)) @ matrix
        for demand in demands:
            keys = keys + draw() * demand.weights.astype(np.uint64)
        _, firsts, self._group_of, self.room = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self.demands = [Demand(each.weights[firsts], each.most) for each in demands]
        self.matrix = matrix[:, firsts].astype(np.float64)  # concepts by groups
        self.transposed = self.matrix.T

    def groups_in(self, row: int) -> NDArray[np.int32]:
        groups: NDArray[np.int32] = self.matrix.indices[slice(*self.matrix.indptr[row : row + 2])]
        return groups

    def members(self, group: int) -> list[int]:
        points: list[int] = self._ground.points[self._group_of == group].tolist()
        return points

    def most_twins(self) -> list[int]:
        """The largest group of equal columns of which some points may meet each demand."""
        _, kind_of, counts = np.unique(self._columns, return_inverse=True, return_counts=True)
        for demand in self.demands:
            weights = demand.weights[self._group_of]
            lightest = np.full(len(counts), np.inf)
            np.minimum.at(lightest, kind_of, weights)
            negative = np.bincount(kind_of, weights.clip(max=0))
            counts[np.where(negative < 0, negative, lightest) > demand.most] = 0
        twins: list[int] = self._ground.points[kind_of == counts.argmax()].tolist()
        return twins if counts.any() else []

    def points_for(self, counts: Points) -> list[int]:
        """So many points of each group."""
        order = np.argsort(self._group_of, kind="stable")
        place = np.arange(len(order)) - np.repeat(np.cumsum(self.room) - self.room, self.room)
        return sorted(self._ground.points[order[place < np.repeat(counts, self.room)]].tolist())
