"""Classes that are already in memory. No library is imported just to recognise its objects."""

import sys
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np

from verifier.formats.cells import is_number
from verifier.formats.columns import are_distinct, cells_in, why_no_bit
from verifier.formats.delimited import SAMPLE_LINES
from verifier.formats.doubts import checked
from verifier.formats.graph import adjacency, from_links
from verifier.formats.nested import lists
from verifier.formats.options import ReadOptions
from verifier.formats.source import ReadError, quoted
from verifier.model.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.model.names import BINARY, NONZERO, Notation, as_cell, best_notation, name_of, number
from verifier.runtime.errors import InputError
from verifier.runtime.words import shortened


def from_object(data: Any, options: ReadOptions) -> ConceptClass:
    return checked(partial(from_value, data), options)


def from_value(data: Any, options: ReadOptions, kind: str = "matrix") -> ConceptClass:
    options.refuse("anything but a file with a table of edges", "columns")
    if options.cell_kind:
        from verifier.formats.labelled import objects

        return objects.read(data, options.cell_kind)
    if isinstance(data, ConceptClass):
        return adjacency(data, options)
    if _is_a(data, "networkx", "Graph"):
        links = ((u, v, True, weight) for u, v, weight in data.edges(data="weight"))
        return from_links({v: str(v) for v in data}, links, data.is_directed(), options, "graph")
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
        matrix = _from_sparse(data, options)
    elif _is_a(data, "pandas", "DataFrame"):
        matrix = _from_frame(data, options)
    elif _are_sets(data) or (options.format == "sets" and _are_lists(data)):
        return _from_sets(data, options)
    else:
        try:
            matrix = _from_array(data, options)
        except ReadError as error:
            if _are_lists(data) and lists.are_sets(_as_lists(data), options):
                return _from_sets(data, replace(options, is_checked=True))
            error.advice += ["--format sets"] * (kind == "matrix" and _are_lists(data))
            raise
    kind = f"{kind} of nonzero cells" if options.nonzero else kind
    return adjacency(replace(matrix, description=kind), options)


def _is_a(data: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))


def _from_frame(frame: Any, options: ReadOptions) -> ConceptClass:
    if (values := frame.to_numpy()).dtype.kind not in "biuf":
        values = frame.astype(object).to_numpy(na_value=None)
    concepts, points = (list(map(str, names)) for names in frame.axes)
    return replace(_from_array(values, options), concept_names=concepts, point_names=points)


def _members(data: Any) -> Any:
    """The lists or sets that a collection holds. Anything else holds none."""
    if isinstance(data, Mapping):
        return data.values()
    return _in_order(data) if isinstance(data, list | tuple | Set) else ()


def _are_sets(data: object) -> bool:
    """`{}` is a dictionary, but among sets it is meant as the empty one."""
    others = [each for each in _members(data) if not isinstance(each, Set)]
    are_empty = all(isinstance(each, dict | list | tuple) and not each for each in others)
    return are_empty and len(others) < len(_members(data))


def _are_lists(data: Any) -> bool:
    kinds = set(map(type, members := _members(data)))
    are_lists = bool(kinds) and kinds <= {list, tuple, range}
    return are_lists and all(isinstance(item, str | Integral) for item in chain(*members))


def _as_lists(data: Any) -> lists.Lists:
    rows = [list(map(name_of, _in_order(items))) for items in _members(data)]
    names = list(map(name_of, data)) if isinstance(data, Mapping) else None
    return lists.Lists(list(enumerate(rows, 1)), names, "[")


def _from_sets(data: Any, options: ReadOptions) -> ConceptClass:
    """Sets have no order, so their points are sorted, with numbers first."""
    names = sorted(map(name_of, set(chain(*_members(data)))), key=_rank)
    if not are_distinct(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(f"two different items are both written {quoted(twice)}")
    return lists.as_sets(_as_lists(data), options, "list of sets", names)


def _rank(name: str) -> tuple[bool, Decimal, str]:
    return not is_number(name), number(name) or Decimal(0), name


def _in_order(data: Any) -> list[Any]:
    """The order of a set changes from run to run, and the numbers of concepts must not."""
    return sorted(data, key=name_of) if isinstance(data, Set) else list(data)


def _not_a_bit(row: int, point: int, value: object, around: Any, notation: Notation) -> ReadError:
    rows = [list(map(as_cell, cells[:SAMPLE_LINES])) for cells in around]
    why, advice = why_no_bit(as_cell(value), rows, notation)
    found = quoted(str(value)) if isinstance(value, str) else shortened(as_cell(value))
    cause = f"expected {notation.name}, found {found}{why}"
    return ReadError(f"row {row}, column {point} (from 0): {cause}", advice)


def _ones(numbers: np.ndarray, options: ReadOptions) -> np.ndarray:
    return np.asarray(np.isfinite(numbers) & (numbers != 0) if options.nonzero else numbers == 1)


def _from_array(data: Any, options: ReadOptions) -> ConceptClass:
    rows = data
    if isinstance(data, list | tuple | Set) or (isinstance(data, np.ndarray) and data.ndim == 1):
        rows = [cells_in(row) if isinstance(row, str) else row for row in _in_order(data)]
    if np.ma.is_masked(rows) or (isinstance(rows, list) and any(map(np.ma.is_masked, rows))):
        raise ReadError("the array has masked cells, and a cell must be 0 or 1", ["--partial"])
    try:
        dense = np.asarray(rows)
    except ValueError:
        raise ReadError("the rows differ in length") from None
    if dense.ndim != 2:
        expected = "a path, a two-dimensional 0/1 array, a list of sets, a data frame or a graph"
        found = f"a {type(data).__name__} with {dense.ndim} dimensions"
        raise ReadError(f"expected {expected}, not {found}")
    if dense.dtype.kind not in "biuf":
        return _from_cells(np.asarray(rows, dtype=object), options)
    ones, zeros = _ones(dense, options), dense == 0
    for row, point in np.argwhere(~ones & ~(zeros if zeros.any() else dense == -1))[:1]:
        raise _not_a_bit(row, point, dense[row, point], dense[row : row + 100], BINARY)
    return from_dense(ones)


def _from_cells(values: np.ndarray, options: ReadOptions) -> ConceptClass:
    cells = list(map(as_cell, values.flat))
    counts = Counter(cells)
    notation = NONZERO if options.nonzero and any(map(is_number, counts)) else best_notation(counts)
    bits = {cell: notation.bit(cell) for cell in counts}
    for cell in (cell for cell in counts if bits[cell] is None):
        row, point = divmod(cells.index(cell), values.shape[1])
        raise _not_a_bit(row, point, values[row, point], values[row : row + 100], notation)
    return from_dense(np.reshape([bits[cell] for cell in cells], values.shape))


def _from_sparse(data: Any, options: ReadOptions) -> ConceptClass:
    if data.ndim != 2:
        raise InputError(f"expected a two-dimensional array, not one with {data.ndim} dimensions")
    require_shape(*data.shape)
    cells = data.tocoo(copy=True)
    cells.sum_duplicates()
    ones = _ones(cells.data, options)
    for i in np.flatnonzero(~ones & (cells.data != 0))[:1]:
        raise _not_a_bit(cells.row[i], cells.col[i], cells.data[i], [cells.data[i:][:1]], BINARY)
    return from_ones(cells.row[ones], cells.col[ones], cells.shape)
