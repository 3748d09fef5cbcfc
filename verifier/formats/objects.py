"""Classes that are already in memory. No library is imported just to recognise its objects."""

import sys
from dataclasses import replace
from typing import Any

import numpy as np

from verifier.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.errors import InputError
from verifier.formats.graph import GraphOptions, adjacency, neighbourhoods


def from_object(data: Any, options: GraphOptions) -> ConceptClass:
    if isinstance(data, ConceptClass):
        return adjacency(data, options)
    if _is_a(data, "networkx", "Graph"):
        return _from_graph(data, options)
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
        return adjacency(_from_sparse(data), options)
    if _is_a(data, "pandas", "DataFrame"):
        frame = replace(
            _from_array(data.to_numpy(dtype=object, na_value=None)),
            concept_names=[str(name) for name in data.index],
            point_names=[str(name) for name in data.columns],
        )
        return adjacency(frame, options)
    return adjacency(_from_array(data), options)


def _is_a(data: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))


def _not_a_bit(row: int, point: int, value: object) -> InputError:
    plain = value.item() if isinstance(value, np.generic) else value
    return InputError(f"row {row}, column {point} (from 0): expected 0 or 1, found {plain!r}")


def _from_array(data: Any) -> ConceptClass:
    if np.ma.is_masked(data):
        raise InputError("the array has masked cells, and a cell must be 0 or 1")
    try:
        dense = np.asarray(data)
    except ValueError:
        raise InputError("the rows differ in length") from None
    if dense.ndim != 2:
        raise InputError(
            "expected a path, a two-dimensional 0/1 array, a data frame or a graph, "
            f"not a {type(data).__name__} with {dense.ndim} dimensions"
        )
    if dense.dtype.kind not in "biuf":
        dense = dense.astype(object)
    ones = dense == 1
    for row, point in np.argwhere(~ones & (dense != 0))[:1]:
        raise _not_a_bit(row, point, dense[row, point])
    return from_dense(ones)


def _from_sparse(data: Any) -> ConceptClass:
    if data.ndim != 2:
        raise InputError(f"expected a two-dimensional array, not one with {data.ndim} dimensions")
    require_shape(*data.shape)
    cells = data.tocoo(copy=True)
    cells.sum_duplicates()
    ones = cells.data == 1
    for entry in np.flatnonzero(~ones & (cells.data != 0))[:1]:
        raise _not_a_bit(cells.row[entry], cells.col[entry], cells.data[entry])
    return from_ones(cells.row[ones], cells.col[ones], cells.shape)


def _from_graph(graph: Any, options: GraphOptions) -> ConceptClass:
    options.refuse("a graph object; pass its biadjacency matrix", "bipartite")
    number = {vertex: i for i, vertex in enumerate(graph)}
    return neighbourhoods(
        [number[tail] for tail, _ in graph.edges()],
        [number[head] for _, head in graph.edges()],
        [str(vertex) for vertex in graph],
        replace(options, directed=graph.is_directed()),
        "graph",
    )
