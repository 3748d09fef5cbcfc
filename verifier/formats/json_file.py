"""JSON: rows, rows with names, the layouts of pandas that say which is which, or a graph."""

import json
from dataclasses import replace
from typing import Any

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.graph import adjacency, from_graph, refuse_unlisted
from verifier.formats.objects import are_named_sets, from_value
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, library_errors, quoted

_ROWS = ("matrix", "data", "rows", "counterexample", "example")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise InputError("an object repeats a key, so one value would be dropped")
    return dict(pairs)


def read(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("JSON"):
        try:
            value = json.loads(source.text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise ParseError(error.lineno, error.msg, error.colno) from None
    if isinstance(value, dict) and "nodes" in value:
        return _read_graph(value, options)
    if isinstance(value, dict) and value.keys().isdisjoint(_ROWS) and are_named_sets(value):
        return from_value(value, options)
    concepts = points = None
    if isinstance(value, dict):
        keys = [key for key in _ROWS if isinstance(value.get(key), list)]
        if len(keys) != 1 or "schema" in value:  # there, the index is among the cells
            raise InputError(
                "expected a list of rows, or an object with one under "
                '"matrix"; in pandas, use orient="split"'
            )
        concepts, points = (
            value.get("concepts", value.get("index")),
            value.get("points", value.get("columns")),
        )
        value = value[keys[0]]
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        points = list(value[0])
        if odd := [i for i, row in enumerate(value) if row.keys() != value[0].keys()]:
            raise InputError(f"row {odd[0]} (from 0) has other keys than the first")
        value = [[row[point] for point in points] for row in value]
    matrix = from_value(
        value,
        replace(options, closed=False, format="matrix" if concepts or points else None),
        "JSON matrix",
    )
    named = replace(
        matrix,
        concept_names=_names(concepts, matrix.rows),
        point_names=_names(points, matrix.points) or matrix.point_names,
    )
    return adjacency(named, options)


def _read_graph(value: dict[str, Any], options: ReadOptions) -> ConceptClass:
    import networkx

    key = "links" if "links" in value else "edges"
    others = [
        k for k in value if k not in ("nodes", key) and isinstance(value[k], list) and value[k]
    ]
    with library_errors("a node-link graph"):
        has_ends = [{"source", "target"} <= edge.keys() for edge in value.get(key, ())]
        if not all(has_ends) or (others and not has_ends):
            unread = f"; its {quoted(others[0])} are not read" if others else ""
            raise InputError(f'a graph needs edges with a "source" and a "target"{unread}')
        graph = networkx.node_link_graph(value, edges=key)
        listed = networkx.node_link_graph(value | {key: []}, edges=key)
    refuse_unlisted(listed, graph, options)
    return from_graph(graph, options, "JSON graph")


def _names(names: object, count: int) -> list[str] | None:
    if not isinstance(names, list):
        return None
    if len(names) != count:
        raise InputError(f"it has {len(names)} names for {count} rows or columns")
    return [str(name) for name in names]
