"""A class as a graph, and the counts that say whether a partition of it is regular."""

from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from concept_encodings.good.budgets import budget
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.excellent.counting import equal_concepts
from verifier.questions.good.majorities import Majorities, Points, gather
from verifier.runtime.plain import Json

Labels = NDArray[np.int64]  # the number of each vertex's part


def parts_of(labels: Labels) -> list[Points]:
    """Without the empty ones."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def labels_of(parts: list[Points]) -> Labels:
    labels = np.empty(sum(map(len, parts)), dtype=np.int64)
    labels[np.concatenate(parts)] = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    return labels


def edges_between(data: ConceptClass, parts: list[Points]) -> Points:
    """The number of ones in each block of the matrix. The parts need not cover the graph."""
    side = len(parts) + 1
    labels = np.full(data.rows, len(parts))
    for number, part in enumerate(parts):
        labels[part] = number
    blocks = labels[storage_of(data).row_of_each_item()] * side + labels[storage_of(data).items]
    return np.bincount(blocks, minlength=side * side).reshape(side, side)[:-1, :-1]


def equal_sizes(vertices: int, count: int) -> list[int]:
    """Those of an equitable partition, the larger first."""
    size, larger = divmod(vertices, count)
    return [size + 1] * larger + [size] * (count - larger)


class Graph:
    """Vertices go by number, so twins, which are equal rows, stay apart."""

    def __init__(self, data: ConceptClass, epsilon: Fraction) -> None:
        self.data = data
        self.epsilon = epsilon
        self.order = data.rows
        self.degrees = np.diff(storage_of(data).starts)
        self.majorities = Majorities(data, epsilon)

    @cached_property
    def _distinct_degrees(self) -> Points:
        return np.unique(self.degrees)

    @cached_property
    def twins(self) -> list[Points]:
        return [np.array(group) for group in equal_concepts(self.data)]

    def budget(self, size: int) -> int:
        return budget(self.epsilon, size)

    def neighbours(self, part: Points) -> tuple[Points, Points]:
        """The vertices that are joined to the part, and to how many of its members."""
        vertices, counts = np.unique(gather(self.data, part), return_counts=True)
        return vertices.astype(np.int64), counts

    def evenest_cut(self, part: Points, share: Fraction) -> NDArray[np.bool_] | None:
        """Which members the most divided vertex is joined to. None if it is good for this share."""
        vertices, counts = self.neighbours(part)
        minorities = np.minimum(counts, len(part) - counts)
        if minorities.max(initial=0) <= max(0, budget(share, len(part))):
            return None
        return self.majorities.holds(int(vertices[minorities.argmax()]), part)

    def joined_to_most(self, part: Points) -> Points:
        if len(part) == 1:
            return gather(self.data, part).astype(np.int64)
        vertices, counts = self.neighbours(part)
        return vertices[2 * counts > len(part)]

    def dense_to(self, parts: list[Points]) -> list[Points]:
        """For each part, the parts in which most vertices are joined to most of it."""
        labels, sizes = labels_of(parts), np.array(list(map(len, parts)))
        tallies = (np.unique(labels[self.joined_to_most(p)], return_counts=True) for p in parts)
        return [others[2 * counts > sizes[others]] for others, counts in tallies]

    def witness(self, parts: list[Points], equitable: bool) -> Json:
        """Unequal parts go by size. Parts that are dense to the same parts come together."""
        dense = self.dense_to(parts)
        keys = [
            (0 if equitable else -len(part), not len(to), to.astype(">u4").tobytes(), part.min())
            for part, to in zip(parts, dense, strict=True)
        ]
        order = sorted(range(len(parts)), key=keys.__getitem__)
        # A dense graph has millions of dense pairs, which share these objects.
        places, numbers = np.argsort(order), np.arange(len(parts)).astype(object)
        return {
            "parts": [np.sort(parts[number]).tolist() for number in order],
            "dense": [numbers[np.sort(places[dense[number]])].tolist() for number in order],
            "excellent": None,
        }

    def twins_allow(self, count: int) -> bool:
        """Whether the smaller equitable parts fit, if they are too small to hold any but twins."""
        size, larger = divmod(self.order, count)
        return self.budget(size) > 0 or count - larger <= sum(len(t) // size for t in self.twins)

    def degrees_allow(self, count: int) -> bool:
        """Whether each degree is a sum of almost none or almost all of each equitable part."""
        sizes = np.array(equal_sizes(self.order, count)[::-1])
        spare = np.where(sizes == sizes[0], self.budget(int(sizes[0])), self.budget(int(sizes[-1])))
        # To almost fill j parts takes a degree from least[j] to most[j].
        least = np.arange(count + 1) * (sizes[0] - spare[0])
        most = np.append(0, np.cumsum((sizes - spare)[::-1])) + spare.sum()
        degrees = self._distinct_degrees
        return bool((degrees <= most[np.searchsorted(least, degrees, "right") - 1]).all())
