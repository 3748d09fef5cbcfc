"""From edges to the class of neighbourhoods."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, ReadError, quoted
from verifier.model.concept_class import ConceptClass, from_ones, storage_of
from verifier.model.names import NONZERO
from verifier.runtime.errors import InputError

Names = Sequence[str]
Place = tuple[int, int]  # a line, and a column or 0
Link = tuple[Hashable, Hashable, bool, object]  # two ends, whether it is an arc, and any weight


class Numbered(Sequence[str]):
    """The names of a format that numbers its vertices."""

    def __init__(self, count: int, start: int = 1) -> None:
        self._numbers = range(start, start + count)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index):  # type: ignore[no-untyped-def]
        if isinstance(index, slice):
            return [str(number) for number in self._numbers[index]]
        return str(self._numbers[index])


class Edges(NamedTuple):
    tails: np.ndarray
    heads: np.ndarray
    names: Names
    point_names: Names | None = None  # of the heads, if they are a side of their own

    def as_matrix(self, kind: str) -> ConceptClass:
        """A 1 for each pair, as it stands."""
        points = self.names if self.point_names is None else self.point_names
        matrix = from_ones(self.tails, self.heads, (len(self.names), len(points)))
        return replace(matrix, concept_names=self.names, point_names=points, description=kind)

    def as_class(self, options: ReadOptions, kind: str, has_weights: bool = False) -> ConceptClass:
        if has_weights:
            kind += " of nonzero weights" if options.nonzero else " (ignoring weights)"
        if self.point_names is not None:
            return replace(self.as_matrix(kind), _has_two_sides=True)
        tails, heads = [self.tails], [self.heads]
        if not options.directed:
            tails, heads = tails + heads, heads + tails
        loops = [np.arange(len(self.names))] if options.closed else []
        which = ("closed " if options.closed else "") + ("out-" if options.directed else "")
        arcs = Edges(np.concatenate(tails + loops), np.concatenate(heads + loops), self.names)
        return arcs.as_matrix(f"{kind} ({which}neighbourhoods)" if which else kind)


def is_edge(weight: Decimal | int | None, text: str, options: ReadOptions, at: Place) -> bool:
    """Whether a pair with this weight is an edge. Only --nonzero lets it be none."""
    if weight is not None and (options.nonzero or weight):
        return weight != 0
    cause = f"a weight of {quoted(text)} may or may not mean an edge"
    raise ParseError(at[0], cause, at[1], ["--nonzero"])


def adjacency(matrix: ConceptClass, options: ReadOptions) -> ConceptClass:
    """A matrix already lists neighbourhoods, so only --closed changes it."""
    if not options.closed:
        return matrix
    size, concepts, points = matrix.rows, matrix.concept_names, matrix.point_names
    if size != matrix.points:
        raise InputError(f"--closed needs a square matrix, not {size} × {matrix.points}")
    if concepts and points and list(concepts) != list(points):
        raise InputError("--closed needs rows and columns with the same names in the same order")
    ones, kind = storage_of(matrix), f"{matrix.description} (closed neighbourhoods)"
    rows, columns = np.r_[ones.row_of_each_item(), :size], np.r_[ones.items, :size]
    closed = from_ones(rows, columns, (size, size), description=kind)
    return replace(closed, concept_names=concepts, point_names=points)


def from_links(
    names: dict[Any, str], links: Iterable[Link], is_directed: bool, options: ReadOptions, kind: str
) -> ConceptClass:
    """A graph that lists its vertices, by id and name, and says for itself if it is directed."""
    options.refuse(f"this {kind}", "bipartite", *([] if is_directed else ["directed"]))
    places = {vertex: place for place, vertex in enumerate(names)}
    ends: list[int] = []
    has_weights = False
    for tail, head, is_arc, weight in links:
        u, v = places.setdefault(tail, len(places)), places.setdefault(head, len(places))
        has_weights |= weight is not None
        if weight is None or NONZERO.bit(str(weight).strip()) != 0:
            ends += (u, v, v, u) if is_directed and not is_arc else (u, v)
        elif not options.nonzero:
            cause = f"the weight 0 between {quoted(str(tail))} and {quoted(str(head))}"
            raise ReadError(f"{cause} may or may not mean an edge", ["--nonzero"])
    unlisted = [str(vertex) for vertex in places if vertex not in names]
    if names and unlisted and options.is_checked:  # it may be a slip, or a place in the list
        raise InputError(f"an edge ends at {quoted(unlisted[0])}, which is not among its nodes")
    edges = Edges(np.array(ends[::2]), np.array(ends[1::2]), [*names.values(), *unlisted])
    return edges.as_class(replace(options, directed=is_directed), kind, has_weights)
