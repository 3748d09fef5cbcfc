"""Telling the format from a file's name and first lines. Where two are plausible, it stops."""

import re
from itertools import islice

from verifier.errors import InputError
from verifier.formats import graph6, pasted
from verifier.formats.cells import BINARY, CROSSES, is_whole, number
from verifier.formats.delimited import SAMPLE_LINES, Row, find_delimiter, rows_of
from verifier.formats.edges import is_edge_header
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, quoted
from verifier.formats.table import OWN_CORNER, notation_of

_BY_SUFFIX = {
    **{
        f".{name}": name
        for name in (
            "cxt",
            "mtx",
            "dimacs",
            "edges",
            "sets",
            "graphml",
            "gml",
            "npy",
            "npz",
            "xlsx",
        )
    },
    **dict.fromkeys((".col", ".clq", ".gr"), "dimacs"),
    **dict.fromkeys((".edgelist", ".el"), "edges"),
    **dict.fromkeys(graph6.SUFFIXES, "graph6"),
}
_BY_OPENING = {
    r"(?i)%%matrixmarket": "mtx",
    r"B[ \t]*\n.*\n\s*[0-9]+\s*\n\s*[0-9]*\s*\n": "cxt",
    r"(?:(?:c\b.*|[#%].*|\s*)\n)*+p[ \t]+[a-z]+[ \t]+[0-9]+[ \t]+[0-9]+\s*\n": "dimacs",
    r"(?s)<.*<graphml\b|<graphml\b": "graphml",
    r"(?:(?:Creator|Version|#).*\n\s*)*+graph\s*\[": "gml",
    r"\{\s*\"|\[\s*(?:\{\s*)?\"": "json",
}


def detect(source: Source, options: ReadOptions) -> str:
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.content.startswith(b"\x93NUMPY"):
        return "npy"
    if source.content.startswith(b"PK\x03\x04"):
        return "xlsx" if b"xl/workbook" in source.content else "npz"
    head = [line[:10_000] for _, line in islice(source.lines(), SAMPLE_LINES)]
    text = "\n".join(head).lstrip() + "\n"
    if not text.strip():
        raise InputError("it holds no data")
    for opening, format in _BY_OPENING.items():
        if re.match(opening, text):
            return format
    if graph6.recognises(source):
        return "graph6"
    if pasted.recognises(source) or options.names is not None:
        return "matrix"
    braced = all(line.startswith("{") for _, line in islice(source.data_lines(), 3))
    if (braced and "{" in text) or "{}" in head:
        return "sets"
    rows = list(
        islice(
            (row for row in rows_of(source, find_delimiter(source)) if any(row[1])), SAMPLE_LINES
        )
    )
    return _by_cells(rows, source.suffix, options) if rows else "matrix"


def _by_cells(rows: list[Row], suffix: str, options: ReadOptions) -> str:
    """A matrix repeats its few values, a set never repeats an item, and an edge has two ends."""
    notation = notation_of(rows)
    filled = [(line, [cell for cell in cells if cell]) for line, cells in rows]
    if any(is_edge_header(cells) for _, cells in rows[:10]) and len(filled[-1][1]) > 1:
        return "edges"
    if rows[0][1][0] == OWN_CORNER and not options.bipartite:
        return "matrix"
    # A title or a header says nothing about the rows under it.
    start = next(
        (
            i
            for i, (_, cells) in enumerate(filled[:10])
            if any(number(c) is not None for c in cells[1:])
        ),
        0,
    )
    body = filled[start + (rows[start][1][0] == "" and start + 1 < len(rows)) :]
    widths = [len(cells) for _, cells in body]
    usual = max(set(widths), key=widths.count)
    odd = [
        (line, column, cell)
        for line, cells in body
        for column, cell in enumerate(cells, 1)
        if notation.bit(cell) is None
    ]
    inner = [cell for _, cells in body[len(body) > 1 :] for cell in cells[1:]]
    inner_bits = sum(notation.bit(cell) is not None for cell in inner)
    numbered = all(is_whole(cell) for _, cells in body for cell in cells)

    if not odd:
        return "edges" if usual == 2 and notation is BINARY and options.bipartite else "matrix"
    if notation is CROSSES and inner_bits == len(inner):
        return "matrix"
    if re.fullmatch(r"[01]{2,}", body[-1][1][-1]) and usual <= 2 and not (usual == 2 and numbered):
        return "matrix"
    if any(_is_fraction(cell) for _, cells in body for cell in cells[:2]) and inner_bits:
        return "matrix"  # no vertex is called 0.5
    if usual == 2 and 2 * widths.count(2) > len(widths):
        return _two_columns(body, odd, inner_bits == len(inner), numbered, suffix)
    if inner and all(cells[2:3] and cells[2].startswith("{") for _, cells in body):
        return "edges"
    repeats = any(len(set(cells)) < len(cells) for _, cells in body)
    if (
        set(widths) == {3}
        and 4 * inner_bits < 3 * len(inner)
        and all(number(cells[2]) is not None for _, cells in body)
    ):
        if numbered and not (repeats and len(odd) > 2):
            raise InputError(
                "it may be edges with weights, or sets of three: "
                "pass --format edges or --format sets"
            )
        return "edges" if repeats or not numbered else "sets"
    fractions = any(number(cell) is not None and not is_whole(cell) for cell in inner)
    if (
        repeats
        or fractions
        or (inner and 2 * inner_bits > len(inner))
        or len(odd) == 1
        or _bit_strings(body)
    ):
        return "matrix"
    if suffix in (".csv", ".tsv") and len(set(widths)) == 1:
        line, column, cell = odd[-1]
        raise ParseError(
            line,
            (
                f"expected {notation.name}, found {quoted(cell)}; "
                f"for a list of sets, pass --format sets"
            ),
            column,
        )
    return "sets"


def _is_fraction(cell: str) -> bool:
    return (value := number(cell)) is not None and 0 < value < 1


def _bit_strings(body: list[Row]) -> bool:
    return (
        any(len(cells) == 1 and re.fullmatch(r"0[01]+|[01]{3,}", cells[0]) for _, cells in body)
        and len(body[-1][1]) == 1
    )


def _two_columns(
    body: list[Row],
    odd: list[tuple[int, int, str]],
    bits_on_the_right: bool,
    numbered: bool,
    suffix: str,
) -> str:
    if (
        bits_on_the_right
        and not numbered
        and not any(is_whole(cells[0]) and int(cells[0]) > 1 for _, cells in body)
    ):
        return "matrix"
    few_bits = sum(BINARY.bit(cell) is not None for _, cells in body for cell in cells)
    if len(odd) == 1 and few_bits:
        line, column, cell = odd[0]
        raise ParseError(
            line,
            f"{quoted(cell)} is not 0 or 1; if this is an edge list, pass --format edges",
            column,
        )
    if suffix == ".dat":
        raise InputError("it may be edges, or sets of two: pass --format edges or --format sets")
    return "edges"
