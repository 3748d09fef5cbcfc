"""A class as a file. A format that cannot hold the whole class is refused, with the reason."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from verifier.formats.tables.layout import OWN_CORNER
from verifier.model.concept_class import ConceptClass, concept_name, point_name, storage_of
from verifier.model.labelled import cells_of, flags_of, needs_bits
from verifier.runtime.errors import InputError
from verifier.runtime.files import MAX_BYTES, spreadsheet_safe
from verifier.runtime.words import printable

_PLAIN_NAME = re.compile(r"[^\s,;|\"{}#%/][^\s,;|\"{}]*")
# What a terminal would act on, and the halves of characters that UTF-8 cannot hold.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def _text(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def _dense(data: ConceptClass) -> np.ndarray:
    if flags_of(data):
        raise InputError(needs_bits("this format"))
    if 2 * data.rows * data.points > MAX_BYTES:
        raise InputError("the class is too large for a dense format; mtx holds it")
    return data.to_array()


def _names(data: ConceptClass) -> tuple[list[str], list[str]]:
    concepts = [concept_name(data, row) for row in range(data.rows)]
    return concepts, [point_name(data, point) for point in range(data.points)]


def _require_plain(names: Sequence[str], format: str) -> None:
    odd = [name for name in names if not (_PLAIN_NAME.fullmatch(name) and name.isprintable())]
    if odd or len(set(names)) < len(names):
        why = f"the name {odd[0]!r}" if odd else "repeated names"
        others = "json can" if any(map(_NOT_TEXT.search, names)) else "csv and json can"
        raise InputError(f"{format} cannot hold {why}; {others}")


def _edges_of(data: ConceptClass, format: str) -> list[tuple[int, int]]:
    if data.rows != data.points or storage_of(data).sets != storage_of(data.dual()).sets:
        raise InputError(f"{format} cannot hold a matrix that is not symmetric; mtx holds it")
    return [(u, v) for u, row in enumerate(storage_of(data).sets) for v in row if u <= v]


def _rows(data: ConceptClass) -> list[list[Any]]:
    if not flags_of(data):
        return list(_dense(data).tolist())
    return [["*" if cell is None else cell for cell in row] for row in cells_of(data)]


def _matrix(data: ConceptClass) -> bytes:
    if flags_of(data):
        _require_plain(list(set(chain(*(rows := _rows(data))))), "matrix")
        return _text(map(" ".join, rows))
    characters = np.repeat(_dense(data).astype(np.uint8) + ord("0"), 2, axis=1)
    characters[:, 1::2], characters[:, -1] = ord(" "), ord("\n")
    return characters.tobytes()


def _as_cell(name: str) -> str:
    return spreadsheet_safe(_NOT_TEXT.sub(lambda found: printable(found[0]), name))


def _delimited(data: ConceptClass, delimiter: str) -> bytes:
    concepts, points = (list(map(_as_cell, names)) for names in _names(data))
    text = io.StringIO()
    values = [list(map(_as_cell, row)) for row in _rows(data)] if flags_of(data) else _rows(data)
    rows = ([name, *row] for name, row in zip(concepts, values, strict=True))
    out = csv.writer(text, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    out.writerows([[OWN_CORNER, *points], *rows])
    return text.getvalue().encode()


def _json(data: ConceptClass) -> bytes:
    concepts, points = _names(data)
    content = {"concepts": concepts, "points": points, "matrix": _rows(data)}
    return _text([json.dumps(content)])


def _latex(data: ConceptClass) -> bytes:
    rows = (" & ".join(map(str, row)) + r" \\" for row in _dense(data).tolist())
    begin = rf"\left(\begin{{array}}{{*{{{data.points}}}{{c}}}}"
    return _text([begin, *rows, r"\end{array}\right)"])


def _npy(data: ConceptClass) -> bytes:
    content = io.BytesIO()
    np.save(content, _dense(data))
    return content.getvalue()


def _sets(data: ConceptClass) -> bytes:
    _, points = _names(data)
    _require_plain(points, "sets")
    if len(np.unique(storage_of(data).items)) < data.points:
        raise InputError("sets cannot hold a point that is in no concept; mtx holds it")
    return _text("{" + ", ".join(points[x] for x in row) + "}" for row in storage_of(data).sets)


def _edges(data: ConceptClass) -> bytes:
    edges, (_, names) = _edges_of(data, "edges"), _names(data)
    _require_plain(names, "edges")
    if not all(storage_of(data).sets):
        raise InputError("edges cannot hold an isolated vertex; dimacs holds it")
    return _text(["source target", *(f"{names[u]} {names[v]}" for u, v in edges)])


def _cxt(data: ConceptClass) -> bytes:
    concepts, points = _names(data)
    if odd := [name for name in concepts + points if not name.strip() or not name.isprintable()]:
        raise InputError(f"cxt cannot hold the name {odd[0]!r}; json can")
    rows = ("".join(".X"[cell] for cell in row) for row in _dense(data).tolist())
    return _text(["B", "", str(data.rows), str(data.points), "", *concepts, *points, *rows])


def _mtx(data: ConceptClass) -> bytes:
    rows = enumerate(storage_of(data).sets, 1)
    entries = (f"{i} {point + 1}" for i, row in rows for point in row)
    size = f"{data.rows} {data.points} {len(storage_of(data).items)}"
    return _text(["%%MatrixMarket matrix coordinate pattern general", size, *entries])


def _dimacs(data: ConceptClass) -> bytes:
    edges = _edges_of(data, "dimacs")
    return _text([f"p edge {data.rows} {len(edges)}", *(f"e {u + 1} {v + 1}" for u, v in edges)])


def _graph(data: ConceptClass, format: str) -> bytes:
    import networkx

    graph: Any = networkx.empty_graph(data.rows)
    graph.add_edges_from(_edges_of(data, format))
    if format == "graph6":
        if _dense(data).trace():
            raise InputError("graph6 cannot hold a loop; sparse6 holds it")
        return bytes(networkx.to_graph6_bytes(graph, header=False))
    if format == "sparse6":
        return bytes(networkx.to_sparse6_bytes(graph, header=False))
    _, names = _names(data)
    if len(set(names)) < len(names) or not all(name.isprintable() for name in names):
        raise InputError(f"{format} cannot hold repeated or unprintable names; json can")
    generate = networkx.generate_graphml if format == "graphml" else networkx.generate_gml
    return _text(generate(networkx.relabel_nodes(graph, dict(enumerate(names)))))


WRITERS: dict[str, Callable[[ConceptClass], bytes]] = {
    "matrix": _matrix,
    "csv": partial(_delimited, delimiter=","),
    "tsv": partial(_delimited, delimiter="\t"),
    "json": _json,
    "latex": _latex,
    "npy": _npy,
    "sets": _sets,
    "edges": _edges,
    "cxt": _cxt,
    "mtx": _mtx,
    "dimacs": _dimacs,
    **{name: partial(_graph, format=name) for name in ("graph6", "sparse6", "graphml", "gml")},
}
