"""How a matrix is kept: for each row the points that it holds, laid end to end."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from verifier.runtime.compiled import is_compiled


@dataclass(frozen=True, eq=False)
class Storage:
    starts: NDArray[np.int64]  # of each row in `items`, and then their end
    items: NDArray[np.int32]
    points: int

    @cached_property
    def sets(self) -> list[tuple[int, ...]]:
        """Each row as the sorted tuple of its points."""
        items = tuple(self.items.tolist())
        return [items[start:stop] for start, stop in pairwise(self.starts.tolist())]

    @cached_property
    def distinct(self) -> NDArray[np.int64]:
        """The first row of each group of equal rows."""
        if not is_compiled("_kernel"):
            firsts = {row: number for number, row in reversed(list(enumerate(self.sets)))}
            return np.array(sorted(firsts.values()), dtype=np.int64)
        from verifier._kernel import Matrix

        return Matrix(self.starts, self.items, self.points).distinct().astype(np.int64)

    def transposed(self) -> "Storage":
        if not is_compiled("_kernel"):
            order = np.argsort(self.items, kind="stable")
            starts = np.searchsorted(self.items[order], np.arange(self.points + 1)).astype(np.int64)
            return Storage(starts, self.row_of_each_item()[order], len(self.starts) - 1)
        from verifier._kernel import Matrix

        return Storage(
            *Matrix(self.starts, self.items, self.points).columns(), len(self.starts) - 1
        )

    def row_of_each_item(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def ones_per_point(self) -> NDArray[np.int64]:
        """How many distinct concepts hold each point."""
        is_first = np.zeros(len(self.starts) - 1, dtype=bool)
        is_first[self.distinct] = True
        items = self.items if is_first.all() else self.items[is_first.repeat(np.diff(self.starts))]
        ones = np.zeros(self.points, dtype=np.int64)
        np.add.at(ones, items, 1)  # bincount would first copy them all as 64-bit numbers
        return ones
