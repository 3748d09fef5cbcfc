"""What families are made with. Each states its size first, so that too large a one is refused."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from verifier.model.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.model.operations import MAX_CELLS, TooManyCellsError, require_cells, unpacked
from verifier.runtime.errors import InputError

Build = Callable[..., ConceptClass]
Concept = tuple[str, int]  # a name, and a mask with bit i for point i

EMPTY: Concept = ("∅", 0)
BEYOND_ANY_LIMIT = MAX_CELLS.bit_length()  # as an exponent of two


class Family(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    summary: str
    build: Build


class NoMemberError(InputError):
    """The family has no member of this size, as there is no field of order 6."""


def family(name: str, *arguments: str) -> Callable[[Build], Family]:
    return lambda build: Family(name, arguments, build.__doc__ or "", build)


def require_size(rows: int, points: int) -> None:
    require_cells(rows, points)
    require_shape(rows, points)


def require_at_most(size: int, largest: int) -> None:
    """For a family whose count has no handy formula, and passes the limit after this size."""
    if size > largest:
        raise TooManyCellsError


def two_to(exponent: int) -> int:
    return 1 << min(exponent, BEYOND_ANY_LIMIT)


def by_rule(rows: int, points: int, holds: Callable[..., object]) -> ConceptClass:
    """`holds` takes a column of concept numbers and a row of point numbers."""
    require_size(rows, points)
    concepts, columns = np.arange(rows, dtype=np.int32), np.arange(points, dtype=np.int32)
    return from_dense(np.asarray(holds(concepts[:, None], columns[None, :])))


def from_sets(sets: Iterable[Sequence[int]], rows: int, points: int) -> ConceptClass:
    require_size(rows, points)
    listed = list(sets)
    numbers = np.repeat(np.arange(rows), [len(members) for members in listed])
    return from_ones(numbers, np.fromiter(chain.from_iterable(listed), np.int64), (rows, points))


def from_masks(points: Sequence[str], concepts: Iterable[Concept]) -> ConceptClass:
    """A concept that comes twice keeps its first name."""
    names: dict[int, str] = {}
    for name, mask in concepts:
        names.setdefault(mask, name)
    dense = unpacked(names, len(points))
    return from_dense(dense, concept_names=list(names.values()), point_names=points)


def mask_of(holds: Iterable[object]) -> int:
    return int.from_bytes(np.packbits(np.fromiter(holds, bool), bitorder="little"), "little")
