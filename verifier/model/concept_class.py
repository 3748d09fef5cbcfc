"""A concept class: a sparse 0/1 matrix with optional names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verifier.model.graphs import why_no_graph
from verifier.model.storage import Storage
from verifier.runtime.arguments import require_integer
from verifier.runtime.errors import InputError

if TYPE_CHECKING:  # most runs use no operation, and are spared the import
    from verifier.model.names import Members
    from verifier.model.operations import Sets

MAX_SIDE = 50_000_000


@dataclass(frozen=True, eq=False, repr=False)
class ConceptClass:
    """Rows are concepts and columns are points. Get one from `verifier.read`."""

    _starts: NDArray[np.int64]
    _items: NDArray[np.int32]
    points: int
    concept_names: Sequence[str] | None = None
    point_names: Sequence[str] | None = None
    description: str = field(default="matrix")
    _file: Path | None = None  # where it was read from, which no output may replace
    _origin: Mapping[str, int | str] = field(default_factory=dict)  # its place in a stream
    _has_two_sides: bool = False  # the input says that no concept is also a point

    @property
    def rows(self) -> int:
        return len(self._starts) - 1

    @property
    def concepts(self) -> int:
        """The number of distinct rows."""
        return len(self._storage.distinct)

    def dual(self) -> "ConceptClass":
        return self._dual

    @cached_property
    def _dual(self) -> "ConceptClass":
        columns = self._storage.transposed()
        return replace(
            self,
            _starts=columns.starts,
            _items=columns.items,
            points=self.rows,
            concept_names=self.point_names,
            point_names=self.concept_names,
        )

    def complement(self) -> "ConceptClass":
        """The complement of each concept."""
        return self._from(self._as_sets().complement(), "complement")

    def restrict(
        self, points: "Members | None" = None, concepts: "Members | None" = None
    ) -> "ConceptClass":
        """Only these points and concepts, each given by name or by number."""
        return self._from(self._as_sets().restrict(points, concepts), "restriction")

    def product(self, other: "ConceptClass") -> "ConceptClass":
        """A concept of each class, side by side on the points of both."""
        return self._from(self._as_sets().product(other._as_sets()), "product")

    def union(self, other: "ConceptClass") -> "ConceptClass":
        """The concepts of both classes, which have the same points."""
        return self._from(self._as_sets().union(other._as_sets()), "union")

    def intersections(self, other: "ConceptClass | None" = None) -> "ConceptClass":
        """Every g ∩ h, with g from this class and h from the other, or from this one too."""
        return self._pairwise(other, "∩", "intersections")

    def unions(self, other: "ConceptClass | None" = None) -> "ConceptClass":
        """Every g ∪ h, likewise."""
        return self._pairwise(other, "∪", "unions")

    def differences(self, other: "ConceptClass | None" = None) -> "ConceptClass":
        """Every g ∖ h, likewise."""
        return self._pairwise(other, "\\", "differences")

    def power(self, radius: int) -> "ConceptClass":
        """The graph that joins the vertices of this one at distance at most `radius`."""
        require_graph(self, "power")
        radius = require_integer("the radius", radius, 0)
        return self._from(self._as_sets().power(min(radius, self.points)), f"power {radius}")

    def balls(self) -> "ConceptClass":
        """The balls of this graph, of every radius and around every vertex."""
        require_graph(self, "balls")
        return self._from(self._as_sets().balls(), "balls")

    def _pairwise(self, other: "ConceptClass | None", sign: str, what: str) -> "ConceptClass":
        return self._from(self._as_sets().pairwise((other or self)._as_sets(), sign), what)

    def _as_sets(self) -> "Sets":
        from verifier.model.operations import Sets

        return Sets(self._storage.sets, self.points, self.concept_names, self.point_names)

    def _from(self, sets: "Sets", operation: str) -> "ConceptClass":
        rows = np.repeat(np.arange(len(sets.rows)), list(map(len, sets.rows)))
        points = np.fromiter(chain.from_iterable(sets.rows), np.int64)
        return replace(
            from_ones(rows, points, (len(sets.rows), sets.points)),
            concept_names=sets.concept_names,
            point_names=sets.point_names,
            description=f"{operation} of {self.description}",
            _file=self._file,
            _has_two_sides=self._has_two_sides,
        )

    def to_array(self) -> NDArray[np.uint8]:
        """The dense matrix."""
        dense = np.zeros((self.rows, self.points), dtype=np.uint8)
        dense[self._storage.row_of_each_item(), self._items] = 1
        return dense

    def __repr__(self) -> str:
        return f"<ConceptClass: {self.description}, {self.rows} rows × {self.points} points>"

    @cached_property
    def _storage(self) -> Storage:
        return Storage(self._starts, self._items, self.points)


# The rest of the program reaches into a class only through these, as its methods are public API.


def storage_of(data: ConceptClass) -> Storage:
    return data._storage


def concept_name(data: ConceptClass, row: int) -> str:
    return str(row) if data.concept_names is None else data.concept_names[row]


def point_name(data: ConceptClass, point: int) -> str:
    return str(point) if data.point_names is None else data.point_names[point]


def origin_of(data: ConceptClass) -> Mapping[str, int | str]:
    return data._origin


def path_of(data: ConceptClass) -> Path | None:
    return data._file


def require_graph(data: ConceptClass, asker: str) -> None:
    if why := why_no_graph(
        data._storage, data.concept_names, data.point_names, data._has_two_sides
    ):
        raise InputError(f"{asker} needs an undirected graph, and {why}")


def combination(
    classes: Sequence[ConceptClass], combine: Callable[..., int], name: Callable[..., str]
) -> ConceptClass:
    """`combine` gets a concept of each class as a mask, and `name` gets their names in a tuple."""
    first, *others = (each._as_sets() for each in classes)
    return classes[0]._from(first.combined(others, combine, name), "aggregate")


def require_shape(rows: int, points: int) -> None:
    if rows < 1 or points < 1:
        raise InputError(f"a class needs a concept and a point, and this one is {rows} × {points}")
    if max(rows, points) > MAX_SIDE:
        raise InputError(f"{rows:,} × {points:,} exceeds the limit of {MAX_SIDE:,} on each side")


def from_ones(
    rows: ArrayLike,
    points: ArrayLike,
    shape: tuple[int, int],
    *,
    concept_names: Sequence[str] | None = None,
    point_names: Sequence[str] | None = None,
    description: str = "matrix",
) -> ConceptClass:
    """The class with a 1 at each (rows[i], points[i]); pairs may repeat."""
    height, width = shape
    require_shape(height, width)
    cells = np.asarray(rows, dtype=np.int64) * width + np.asarray(points, dtype=np.int64)
    cells.sort()
    cells = cells[np.diff(cells, prepend=-1) != 0]
    starts = np.searchsorted(cells, np.arange(height + 1) * width).astype(np.int64)
    items = (cells % width).astype(np.int32)
    return ConceptClass(starts, items, width, concept_names, point_names, description)


def from_dense(
    matrix: ArrayLike,
    *,
    concept_names: Sequence[str] | None = None,
    point_names: Sequence[str] | None = None,
    description: str = "matrix",
) -> ConceptClass:
    """The class of a two-dimensional array whose entries are known to be 0 or 1."""
    dense = np.asarray(matrix)
    rows, points = np.nonzero(dense)
    return from_ones(
        rows,
        points,
        (dense.shape[0], dense.shape[1]),
        concept_names=concept_names,
        point_names=point_names,
        description=description,
    )
