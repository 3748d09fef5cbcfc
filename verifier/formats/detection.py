"""Telling the format from a file's name and first lines."""

from itertools import islice

from verifier.errors import InputError
from verifier.formats.graph import GraphOptions
from verifier.formats.matrix import cells_of
from verifier.formats.source import Source

_BY_SUFFIX = {
    ".cxt": "cxt",
    ".mtx": "mtx",
    ".col": "dimacs",
    ".clq": "dimacs",
    ".gr": "dimacs",
    ".dimacs": "dimacs",
    ".edges": "edges",
    ".sets": "sets",
}


def detect(source: Source, options: GraphOptions) -> str:
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    head = [line for _, line in islice(source.data_lines(comments="#"), 1000)]
    if not head:
        raise InputError("it holds no data")
    if head[0].lower().startswith("%%matrixmarket"):
        return "mtx"
    if head[0] == "B":
        return "cxt"
    if next((line for line in head if not line.startswith("c")), "").startswith("p "):
        return "dimacs"
    rows = [line for line in head if not line.startswith("%")]
    cells = [cell for line in rows for cell in cells_of(line)]
    pairs = sum(len(line.replace(",", " ").split()) == 2 for line in rows)
    if set(cells) <= {"0", "1"}:
        return "matrix"
    if 2 * pairs > len(rows):
        return "edges"
    return "matrix" if 2 * sum(cell in ("0", "1") for cell in cells) > len(cells) else "sets"
