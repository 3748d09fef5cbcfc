"""Classes that are already in memory. No library is imported just to recognise its objects."""

import math
import sys
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from verifier.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.errors import InputError
from verifier.formats.cells import TRY_NONZERO, is_missing
from verifier.formats.graph import adjacency, has_edge, neighbourhoods, weighted
from verifier.formats.options import ReadOptions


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
            _from_array(data.astype(object).to_numpy(na_value=None), options),
            concept_names=[str(name) for name in data.index],
            point_names=[str(name) for name in data.columns],
        )
    else:
        matrix = _from_array(data, options)
    return adjacency(
        matrix._described(f"{kind} of nonzero cells" if options.nonzero else kind), options
    )


def _is_a(data: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))


def _not_a_bit(row: int, point: int, value: object) -> InputError:
    plain = value.item() if isinstance(value, np.generic) else value
    cause = f"row {row}, column {point} (from 0): expected 0 or 1, found {plain!r}"
    if _is_finite(plain):
        return InputError(f"{cause}; multiclass tables are not supported; {TRY_NONZERO}")
    if plain is None or is_missing(str(plain)):
        return InputError(f"{cause}; partial classes, with unknown cells, are not supported")
    return InputError(cause)


def _is_finite(value: object) -> bool:
    return isinstance(value, Integral) or (isinstance(value, Real) and math.isfinite(value))


def _ones(values: np.ndarray, options: ReadOptions) -> np.ndarray:
    if not options.nonzero:
        return np.asarray(values == 1)
    is_finite = np.vectorize(_is_finite, [bool]) if values.dtype == object else np.isfinite
    return np.asarray(is_finite(values) & (values != 0))


def _from_array(data: Any, options: ReadOptions) -> ConceptClass:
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
    ones = _ones(dense, options)
    zeros = dense == 0
    for row, point in np.argwhere(~ones & ~(zeros if zeros.any() else dense == -1))[:1]:
        raise _not_a_bit(row, point, dense[row, point])
    return from_dense(ones)


def _from_sparse(data: Any, options: ReadOptions) -> ConceptClass:
    if data.ndim != 2:
        raise InputError(f"expected a two-dimensional array, not one with {data.ndim} dimensions")
    require_shape(*data.shape)
    cells = data.tocoo(copy=True)
    cells.sum_duplicates()
    ones = _ones(cells.data, options)
    for entry in np.flatnonzero(~ones & (cells.data != 0))[:1]:
        raise _not_a_bit(cells.row[entry], cells.col[entry], cells.data[entry])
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
    number = {vertex: i for i, vertex in enumerate(graph)}
    tails, heads, has_weights = [], [], False
    for tail, head, attributes in graph.edges(data=True):
        weight = next((attributes[key] for key in weights if key in attributes), None)
        has_weights |= weight is not None
        if has_edge(weight, tail, head, options):
            tails.append(number[tail])
            heads.append(number[head])
    return neighbourhoods(
        tails,
        heads,
        names or [str(vertex) for vertex in graph],
        replace(options, directed=graph.is_directed()),
        weighted(kind, options) if has_weights else kind,
    )
