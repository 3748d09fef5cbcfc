"""From edges to the class of neighbourhoods."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from verifier.concept_class import ConceptClass, from_ones, require_shape
from verifier.errors import InputError
from verifier.formats.options import ReadOptions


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
