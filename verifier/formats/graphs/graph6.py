"""graph6, sparse6 and digraph6: one graph to a line, and any number of lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from verifier.formats.catalogue import OPTIONAL_FLAGS
from verifier.formats.graph import Edges, Numbered
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

_MAX_VERTICES = 2_000_000
_LINE = re.compile(r"(?:>>(?:graph6|sparse6|digraph6)<<)?([:&]?)([?-~]+)")


def _order(body: str) -> tuple[int, int]:
    """The number of vertices, and how many characters say so."""
    start, end = (2, 8) if body.startswith("~~") else (1, 4) if body.startswith("~") else (0, 1)
    order = 0
    for character in body[start:end]:
        order = 64 * order + ord(character) - 63
    return order, end


def _fault(line: str) -> str | None:
    if not (match := _LINE.fullmatch(line)):
        return "it is neither graph6 nor sparse6"
    order, used = _order(match[2])
    if not 1 <= order <= _MAX_VERTICES or len(match[2]) < used:
        return f"a graph must have from 1 to {_MAX_VERTICES:,} vertices"
    cells = order * order if match[1] == "&" else order * (order - 1) // 2
    expected = used + (cells + 5) // 6
    if match[1] != ":" and len(match[2]) != expected:
        return f"{order} vertices call for {expected} characters, and there are {len(match[2])}"
    return None


def recognises(source: Source) -> bool:
    return all(_fault(line) is None for _, line in islice(source.data_lines(comments=()), 2))


def read_lines(lines: Iterable[tuple[int, str]], options: ReadOptions) -> Iterator[ConceptClass]:
    options.refuse("the format graph6", "bipartite", *OPTIONAL_FLAGS)
    graph = None
    for number, line in ((number, text) for number, line in lines if (text := line.strip())):
        if fault := _fault(line):
            raise ParseError(number, fault)
        encoded = line.rpartition("<<")[2]
        kind, decode = _KINDS.get(encoded[0], ("graph6", _graph6_edges))
        if kind != "digraph6":
            options.refuse(kind, "directed")
        body = encoded.lstrip(":&")
        order, used = _order(body)
        codes = np.frombuffer(body[used:].encode(), np.uint8) - 63
        tails, heads = decode(np.unpackbits(codes[:, None], axis=1)[:, 2:].ravel(), order)
        edges = Edges(tails, heads, Numbered(order, start=0))
        flags = replace(options, directed=kind == "digraph6")
        graph = edges.as_class(flags, f"{kind} line {number}")
        yield replace(graph, _origin={"line": number, "graph6": encoded})
    if graph is None:
        raise InputError("it holds no graph")


def _graph6_edges(bits: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
    """The bits are the upper triangle, column by column."""
    starts = np.arange(order + 1) * np.arange(-1, order) // 2
    ones = np.flatnonzero(bits[: starts[-1]])
    heads = np.searchsorted(starts, ones, side="right") - 1
    return ones - starts[heads], heads


def _digraph6_edges(bits: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
    """The bits are the whole matrix, row by row."""
    return np.divmod(np.flatnonzero(bits[: order * order]), order)


def _sparse6_edges(bits: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
    """Each record may step to the next vertex, and names a neighbour or a vertex to jump to."""
    width = (order - 1).bit_length()
    records = bits[: len(bits) - len(bits) % (width + 1)].reshape(-1, width + 1)
    named = records[:, 1:] @ (1 << np.arange(width)[::-1])
    steps = np.cumsum(records[:, 0], dtype=np.int64)
    jumped = np.maximum.accumulate(np.concatenate([[0], named - steps]))[:-1]
    current = steps + jumped
    is_edge = (named <= current) & (current < order)
    return named[is_edge], current[is_edge]


_KINDS = {":": ("sparse6", _sparse6_edges), "&": ("digraph6", _digraph6_edges)}


def read(source: Source, options: ReadOptions) -> ConceptClass:
    first, *others = islice(read_lines(source.lines(), options), 2)
    if others:
        raise InputError("it holds several graphs, and this needs exactly one")
    return first
