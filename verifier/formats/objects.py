"""Classes that are already in memory. No library is imported just to recognise its objects."""

import sys
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from verifier.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.errors import InputError
from verifier.formats.cells import TRY_NONZERO, are_distinct, is_missing, is_number
from verifier.formats.graph import adjacency, has_edge, neighbourhoods, weighted
from verifier.formats.options import ReadOptions
from verifier.formats.source import quoted
from verifier.names import BINARY, NONZERO, Notation, as_cell, best_notation, name_of, number
from verifier.words import shortened


def from_object(data: Any, options: ReadOptions, kind: str = "matrix") -> ConceptClass:
    options.refuse("anything but a file with a table of edges", "columns")
    if isinstance(data, ConceptClass):
        return adjacency(data, options)
    if _is_a(data, "networkx", "Graph"):
        return from_graph(data, options, "graph")
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
        matrix = _from_sparse(data, options)
    elif _is_a(data, "pandas", "DataFrame"):
        matrix = replace(
            _from_array(_values_of(data), options),
            concept_names=[str(name) for name in data.index],
            point_names=[str(name) for name in data.columns],
        )
    elif _are_sets(data):
        return _from_sets(data, options)
    else:
        matrix = _from_array(data, options)
    return adjacency(
        matrix._described(f"{kind} of nonzero cells" if options.nonzero else kind), options
    )


def _is_a(data: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))


def _values_of(frame: Any) -> Any:
    values = frame.to_numpy()
    is_plain = values.dtype.kind in "biuf"
    return values if is_plain else frame.astype(object).to_numpy(na_value=None)


def _are_sets(data: object) -> bool:
    """`{}` is a dictionary, but among sets it is meant as the empty one."""
    if not isinstance(data, list | tuple | Set | Mapping):
        return False
    members = data.values() if isinstance(data, Mapping) else data
    others = [each for each in members if not isinstance(each, Set)]
    are_empty = all(isinstance(each, dict | list | tuple) and not each for each in others)
    return are_empty and len(others) < len(data)


def _from_sets(data: Any, options: ReadOptions) -> ConceptClass:
    """Sets have no order, so their points are sorted, with numbers first."""
    options.refuse("a list of sets", "closed", "directed", "bipartite", "nonzero")
    sets = list(data.values()) if isinstance(data, Mapping) else _in_order(data)
    items = sorted({item for members in sets for item in members}, key=_rank)
    place, names = {item: i for i, item in enumerate(items)}, list(map(name_of, items))
    if not are_distinct(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(f"two different items are both written {quoted(twice)}")
    return from_ones(
        np.repeat(np.arange(len(sets)), list(map(len, sets))),
        [place[item] for members in sets for item in members],
        (len(sets), len(items)),
        concept_names=list(map(name_of, data)) if isinstance(data, Mapping) else None,
        point_names=names,
        description="list of sets",
    )


def _rank(item: object) -> tuple[bool, Decimal, str]:
    value = number(name_of(item))
    return value is None, value or Decimal(0), name_of(item)


def _in_order(data: Any) -> list[Any]:
    """The order of a set changes from run to run, and the numbers of concepts must not."""
    return sorted(data, key=name_of) if isinstance(data, Set) else list(data)


def _not_a_bit(row: int, point: int, value: object, notation: Notation) -> InputError:
    cell = as_cell(value)
    found = quoted(str(value)) if isinstance(value, str) else shortened(cell)
    cause = f"row {row}, column {point} (from 0): expected {notation.name}, found {found}"
    if is_number(cell):
        return InputError(f"{cause}; multiclass tables are not supported; {TRY_NONZERO}")
    if is_missing(cell):
        return InputError(f"{cause}; partial classes, with unknown cells, are not supported")
    return InputError(cause)


def _ones(numbers: np.ndarray, options: ReadOptions) -> np.ndarray:
    return np.asarray(np.isfinite(numbers) & (numbers != 0) if options.nonzero else numbers == 1)


def _from_array(data: Any, options: ReadOptions) -> ConceptClass:
    if isinstance(data, list | tuple | Set) or (isinstance(data, np.ndarray) and data.ndim == 1):
        rows = [_cells_of(row) if isinstance(row, str) else row for row in _in_order(data)]
    else:
        rows = data
    if np.ma.is_masked(rows) or (isinstance(rows, list) and any(map(np.ma.is_masked, rows))):
        raise InputError("the array has masked cells, and a cell must be 0 or 1")
    try:
        dense = np.asarray(rows)
    except ValueError:
        raise InputError("the rows differ in length") from None
    if dense.ndim != 2:
        raise InputError(
            "expected a path, a two-dimensional 0/1 array, a list of sets, a data frame or a "
            f"graph, not a {type(data).__name__} with {dense.ndim} dimensions"
        )
    if dense.dtype.kind not in "biuf":
        return _from_cells(np.asarray(rows, dtype=object), options)
    ones, zeros = _ones(dense, options), dense == 0
    for row, point in np.argwhere(~ones & ~(zeros if zeros.any() else dense == -1))[:1]:
        raise _not_a_bit(row, point, dense[row, point], BINARY)
    return from_dense(ones)


def _cells_of(row: str) -> list[str]:
    """`0110`, `0 1 1 0` or `0,1,1,0`."""
    cells = row.split(",") if "," in row else row.split()
    return cells if len(cells) > 1 else list(row.strip())


def _from_cells(values: np.ndarray, options: ReadOptions) -> ConceptClass:
    cells = list(map(as_cell, values.flat))
    counts = Counter(cells)
    notation = NONZERO if options.nonzero and any(map(is_number, counts)) else best_notation(counts)
    bits = {cell: notation.bit(cell) for cell in counts}
    for cell in (cell for cell in counts if bits[cell] is None):
        row, point = divmod(cells.index(cell), values.shape[1])
        raise _not_a_bit(row, point, values[row, point], notation)
    return from_dense(np.reshape([bits[cell] for cell in cells], values.shape))


def _from_sparse(data: Any, options: ReadOptions) -> ConceptClass:
    if data.ndim != 2:
        raise InputError(f"expected a two-dimensional array, not one with {data.ndim} dimensions")
    require_shape(*data.shape)
    cells = data.tocoo(copy=True)
    cells.sum_duplicates()
    ones = _ones(cells.data, options)
    for entry in np.flatnonzero(~ones & (cells.data != 0))[:1]:
        raise _not_a_bit(cells.row[entry], cells.col[entry], cells.data[entry], BINARY)
    return from_ones(cells.row[ones], cells.col[ones], cells.shape)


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
