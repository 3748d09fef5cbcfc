"""Version spaces, their dimensions, and what the SOA predicts from each.

A version space is an integer with a bit for each distinct concept that is left, at its row.
A hypothesis is a `bytes` with a 0 or 1 for each point.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from verifier import _kernel
from verifier.engines.search import kernel_matrix, memo_bytes
from verifier.learning.outcome import Example
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.good.majorities import gather
from verifier.runtime.clock import Deadline
from verifier.runtime.plain import Json

Space = int
Hypothesis = bytes

_CACHE_BYTES = 1 << 27


class VersionSpaces:
    """One kernel search serves every call, so what it has settled is kept between them."""

    def __init__(self, data: ConceptClass, ldim: int, tree: Json, deadline: Deadline) -> None:
        self.data, self.ldim, self.tree, self.tick = data, ldim, tree, deadline.tick
        self.whole = self.space_of(storage_of(data).distinct)
        self._search = _kernel.LdimSearch(kernel_matrix(data), memo_bytes(), 0, 1)
        cached = lru_cache(_CACHE_BYTES // (data.points + data.rows // 4 + 256) + 1)
        self._holders = cached(self._find_holders)
        self.reaches = cached(self._reaches)
        self.hypothesis = cached(self._hypothesis)

    def side(self, space: Space, point: int, label: int) -> Space:
        return space & self._holders(point) if label else space & ~self._holders(point)

    def fitting(self, examples: Iterable[Example]) -> Space:
        space = self.whole
        for point, label in examples:
            space = self.side(space, point, label)
        return space

    def rows(self, space: Space) -> NDArray[np.int32]:
        packed = np.frombuffer(space.to_bytes(space.bit_length() // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little")).astype(np.int32)

    def ones(self, space: Space) -> NDArray[np.int64]:
        """How many of the concepts hold each point."""
        items = gather(self.data, self.rows(space).astype(np.int64))
        return np.bincount(items, minlength=self.data.points)

    def dimension(self, space: Space) -> int:
        """Ldim, which is -1 for the empty space."""
        if space == self.whole:
            return self.ldim
        depth = -1
        while self.reaches(space, depth + 1):
            depth += 1
        return depth

    def _reaches(self, space: Space, depth: int) -> bool:
        self.tick()
        if depth > self.ldim or space.bit_count() < 1 << depth:
            return False
        return depth <= 1 or self._search.reaches(self.rows(space), depth, self.tick)

    def _hypothesis(self, space: Space) -> Hypothesis:
        """At each point, the label whose side has the larger dimension. Ties go to 1."""
        depth, size, ones = self.dimension(space), space.bit_count(), self.ones(space)
        labels = (2 * ones >= size).astype(np.uint8)
        split = np.flatnonzero((ones > 0) & (ones < size))
        preorder = iter(self._search.tree(self.rows(space), depth, self.tick))

        def majority_depths(levels: int) -> NDArray[np.int8]:
            """Per point, the deepest subtree whose leaves all give the counting majority."""
            node = next(preorder)
            if levels == 0:
                agrees = concept(self.data, node)[split] == labels[split]
                return np.where(agrees, np.int8(0), np.int8(-1))
            left, right = majority_depths(levels - 1), majority_depths(levels - 1)
            deepest: NDArray[np.int8] = np.maximum(left, right) + ((left == right) & (left >= 0))
            return deepest

        # The minority loses at once if it has too few concepts to match such a subtree.
        known = np.maximum(majority_depths(depth), 0).astype(np.int64)
        contested = np.minimum(ones, size - ones)[split] >= 1 << (known + labels[split])
        for point, level in zip(split[contested].tolist(), known[contested].tolist(), strict=True):
            labels[point] = self._deeper_label(space, point, int(labels[point]), level)
        return labels.tobytes()

    def _deeper_label(self, space: Space, point: int, majority: int, level: int) -> int:
        """The majority's side is known to reach `level`. The cheaper side is asked first."""
        larger = self.side(space, point, majority)
        while self.reaches(space ^ larger, level + majority):
            if not self.reaches(larger, level + 1):
                return 1 - majority
            level += 1
        return majority

    @cached_property
    def _dual(self) -> ConceptClass:
        return self.data.dual()

    def _find_holders(self, point: int) -> Space:
        return self.space_of(np.flatnonzero(concept(self._dual, point)))

    def space_of(self, rows: NDArray[np.integer]) -> Space:
        bits = np.zeros(self.data.rows, dtype=np.uint8)
        bits[rows] = 1
        return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def concept(data: ConceptClass, row: int) -> NDArray[np.uint8]:
    labels = np.zeros(data.points, dtype=np.uint8)
    labels[
        storage_of(data).items[storage_of(data).starts[row] : storage_of(data).starts[row + 1]]
    ] = 1
    return labels


def as_array(hypothesis: Hypothesis) -> NDArray[np.uint8]:
    return np.frombuffer(hypothesis, dtype=np.uint8)


def first_row(space: Space) -> int:
    return (space & -space).bit_length() - 1


def errors(data: ConceptClass, zeros_less_ones: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each row's errors on a sample, beyond those of the empty concept.

    The sample is given per point, as its examples labelled 0 less those labelled 1.
    """
    running = np.concatenate(([0], np.cumsum(zeros_less_ones[storage_of(data).items])))
    return np.diff(running[storage_of(data).starts])
