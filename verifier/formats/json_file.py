"""JSON: rows, rows with names, the layouts of pandas that say which is which, sets, or a graph."""

import json
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from verifier.formats.graph import adjacency, from_links
from verifier.formats.objects import from_value
from verifier.formats.options import CELL_FLAGS, ReadOptions
from verifier.formats.source import ParseError, Source, library_errors, quoted
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

_ROWS = ("matrix", "data", "rows", "counterexample", "example")
_LAYOUTS = 'a list of rows, or an object with one under "matrix"; in pandas, use orient="split"'


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise InputError("an object repeats a key, so one value would be dropped")
    return dict(pairs)


def read(source: Source, options: ReadOptions) -> ConceptClass:
    exact = Decimal if options.margin else float
    with library_errors("JSON"):
        try:
            value = json.loads(source.text, object_pairs_hook=_without_repeats, parse_float=exact)
        except json.JSONDecodeError as error:
            raise ParseError(error.lineno, error.msg, error.colno) from None
    if not isinstance(value, dict):
        return _read_rows(value, None, None, options)
    if "nodes" in value:
        options.refuse("a graph", *CELL_FLAGS)
        return _read_graph(value, options)
    keys = [key for key in _ROWS if isinstance(value.get(key), list)]
    if not keys and len(value) > 1:
        with suppress(InputError):
            return from_value(value, options)  # sets with names
    if len(keys) != 1 or "schema" in value:  # there, the index is among the cells
        raise InputError(f"expected {_LAYOUTS}")
    concepts = value.get("concepts", value.get("index"))
    return _read_rows(value[keys[0]], concepts, value.get("points", value.get("columns")), options)


def _read_rows(rows: Any, concepts: object, points: object, options: ReadOptions) -> ConceptClass:
    if isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows):
        if odd := [i for i, row in enumerate(rows) if row.keys() != rows[0].keys()]:
            raise InputError(f"row {odd[0]} (from 0) has other keys than the first")
        rows, points = [[row[point] for point in rows[0]] for row in rows], list(rows[0])
    format = "matrix" if concepts or points else None
    data = from_value(rows, replace(options, closed=False, format=format), "JSON matrix")
    data = replace(data, point_names=_names(points, data.points) or data.point_names)
    return adjacency(replace(data, concept_names=_names(concepts, data.rows)), options)


def _names(names: object, count: int) -> list[str] | None:
    if isinstance(names, list) and len(names) != count:
        raise InputError(f"it has {len(names)} names for {count} rows or columns")
    return list(map(str, names)) if isinstance(names, list) else None


def _read_graph(graph: dict[str, Any], options: ReadOptions) -> ConceptClass:
    key = "links" if "links" in graph else "edges"
    listed = {name for name, part in graph.items() if isinstance(part, list) and part}
    if key not in listed and (others := listed - {"nodes"}):
        raise InputError(f"it is no node-link graph, and its {quoted(min(others))} are not read")
    with library_errors("a node-link graph"):
        ids = [_id(node.get("id", place)) for place, node in enumerate(graph["nodes"])]
        links = [(_id(e["source"]), _id(e["target"]), True, e.get("weight")) for e in graph[key]]
        names = {vertex: str(vertex) for vertex in ids}
        return from_links(names, links, bool(graph.get("directed")), options, "JSON graph")


def _id(value: Any) -> Any:
    return tuple(map(_id, value)) if isinstance(value, list) else value
