"""From edges to the class of neighbourhoods."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from verifier.concept_class import ConceptClass, from_ones, require_shape
from verifier.errors import InputError
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, ReadError, quoted
from verifier.names import NONZERO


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
    names: Sequence[str]
    point_names: Sequence[str] | None = None  # of the heads, if they are a side of their own

    def as_class(self, options: ReadOptions, kind: str) -> ConceptClass:
        if self.point_names is None:
            return neighbourhoods(self.tails, self.heads, self.names, options, kind)
        sides = from_ones(
            self.tails,
            self.heads,
            (len(self.names), len(self.point_names)),
            concept_names=self.names,
            point_names=self.point_names,
            description=kind,
        )
        return replace(sides, _has_two_sides=True)


def is_edge(
    weight: Decimal | int | None,
    text: str,
    options: ReadOptions,
    line: int,
    column: int | None = None,
    *,
    signed: bool = True,
) -> bool:
    """Whether a pair with this weight is an edge. Only --nonzero lets it be none."""
    if weight is not None and (options.nonzero or weight > 0 or (signed and weight < 0)):
        return weight != 0
    cause = f"a weight of {quoted(text)} may or may not mean an edge"
    raise ParseError(line, cause, column, ["--nonzero"])


def has_edge(weight: object, tail: object, head: object, options: ReadOptions) -> bool:
    """The same for an attribute of any type, which leaves an edge alone unless it is zero."""
    if weight is None or NONZERO.bit(str(weight).strip()) != 0:
        return True
    if options.nonzero:
        return False
    ends = f"{quoted(str(tail))} and {quoted(str(head))}"
    raise ReadError(f"the weight 0 between {ends} may or may not mean an edge", ["--nonzero"])


def refuse_unlisted(
    listed: Collection[object], ends: Iterable[object], options: ReadOptions
) -> None:
    """Such an end may be a slip, or a place in the list."""
    for end in ends if listed and options.is_checked else ():
        if end not in listed:
            raise InputError(f"an edge ends at {quoted(str(end))}, which is not among its nodes")


def weighted(kind: str, options: ReadOptions) -> str:
    return f"{kind} of nonzero weights" if options.nonzero else f"{kind} (ignoring weights)"


def neighbourhoods(
    tails: ArrayLike, heads: ArrayLike, names: Sequence[str], options: ReadOptions, kind: str
) -> ConceptClass:
    count = len(names)
    require_shape(count, count)
    rows, points = [np.asarray(tails, dtype=np.int32)], [np.asarray(heads, dtype=np.int32)]
    if not options.directed:
        rows, points = rows + points, points + rows
    if options.closed:
        rows.append(np.arange(count, dtype=np.int32))
        points.append(rows[-1])
    which = ("closed " if options.closed else "") + ("out-" if options.directed else "")
    return from_ones(
        np.concatenate(rows),
        np.concatenate(points),
        (count, count),
        concept_names=names,
        point_names=names,
        description=f"{kind} ({which}neighbourhoods)" if which else kind,
    )


def adjacency(matrix: ConceptClass, options: ReadOptions) -> ConceptClass:
    """A matrix already lists neighbourhoods, so only --closed changes it."""
    if not options.closed:
        return matrix
    if matrix.rows != matrix.points:
        raise InputError(f"--closed needs a square matrix, not {matrix.rows} × {matrix.points}")
    if None not in (matrix.concept_names, matrix.point_names) and list(
        matrix.concept_names or ()
    ) != list(matrix.point_names or ()):
        raise InputError("--closed needs rows and columns with the same names in the same order")
    diagonal = np.arange(matrix.rows)
    return from_ones(
        np.concatenate([matrix._row_of_each_item(), diagonal]),
        np.concatenate([matrix._items, diagonal]),
        (matrix.rows, matrix.points),
        concept_names=matrix.concept_names,
        point_names=matrix.point_names,
        description=f"{matrix.description} (closed neighbourhoods)",
    )


def from_graph(
    graph: Any,
    options: ReadOptions,
    kind: str,
    names: list[str] | None = None,
    weights: tuple[str, ...] = ("weight",),
) -> ConceptClass:
    options.refuse(
        "a graph that is not an edge list",
        "bipartite",
        *([] if graph.is_directed() else ["directed"]),
    )
    place = {vertex: i for i, vertex in enumerate(graph)}
    tails, heads, has_weights = [], [], False
    for tail, head, attributes in graph.edges(data=True):
        weight = next((attributes[key] for key in weights if key in attributes), None)
        has_weights |= weight is not None
        if has_edge(weight, tail, head, options):
            tails.append(place[tail])
            heads.append(place[head])
    return neighbourhoods(
        tails,
        heads,
        names or [str(vertex) for vertex in graph],
        replace(options, directed=graph.is_directed()),
        weighted(kind, options) if has_weights else kind,
    )
