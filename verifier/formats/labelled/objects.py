"""Rows, arrays and frames whose cells are not bits."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np

from verifier.formats.columns import cells_in
from verifier.formats.labelled import from_written
from verifier.formats.source import ReadError
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import CellKind, require_few_cells, written
from verifier.runtime.errors import InputError


def read(data: Any, kind: CellKind) -> ConceptClass:
    if isinstance(data, ConceptClass):
        require_few_cells(data.rows, data.points)
        names = data.concept_names, data.point_names
        found = replace(read(data.to_array(), kind), description=data.description)
        return replace(found, concept_names=names[0], point_names=names[1])
    if len(getattr(data, "shape", ())) == 2:
        require_few_cells(*data.shape)
    if hasattr(data, "iloc") and data.ndim == 2:  # by columns, each of which keeps its type
        columns = [_cells(column.array) for _, column in data.items()]
        concepts, points = (list(map(str, names)) for names in data.axes)
        found = from_written(list(zip(*columns, strict=True)), kind, _fault)
        return replace(found, concept_names=concepts, point_names=points)
    data = data.toarray() if hasattr(data, "toarray") else data
    rows = list(map(_cells, _in_order(data.A if isinstance(data, np.matrix) else data)))
    if len(set(map(len, rows))) != 1:
        raise InputError("the rows differ in length" if rows else "there are no rows")
    return from_written(rows, kind, _fault)


def _in_order(values: Any) -> Iterable[Any]:
    is_row = isinstance(values, Iterable) and not isinstance(values, Set | Mapping | str | bytes)
    if not is_row or getattr(values, "ndim", 1) == 0 or hasattr(values, "nodes"):
        what = type(values).__name__
        raise InputError(f"a class that is not 0/1 needs rows of cells, and this has a {what}")
    return list(values)


def _cells(row: Any) -> list[str]:
    if isinstance(row, str) and not row.strip().replace("*", "0").replace("?", "0").isalnum():
        is_parted = "," in row or len(row.split()) > 1
        if not is_parted:  # as 0.5 would fall into three cells
            raise InputError(f"the row {row[:20]!r} needs spaces or commas between its cells")
    cells = cells_in(row) if isinstance(row, str) else _in_order(row)
    if any(isinstance(cell, list | np.ndarray) and cell is not np.ma.masked for cell in cells):
        raise InputError("expected two dimensions; a label with several parts must be a tuple")
    return list(map(written, cells))


def _fault(row: int, point: int, cause: str, advice: list[str]) -> ReadError:
    return ReadError(f"row {row}, column {point} (from 0): {cause}", advice)
