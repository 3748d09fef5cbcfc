"""Numbered lists under a line of counts: PACE and hMETIS hypergraphs, and METIS graphs."""

from itertools import dropwhile

import numpy as np

from verifier.formats.delimited import Row
from verifier.formats.graph import Edges, Numbered
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, require_shape_at
from verifier.model.concept_class import ConceptClass, from_ones


def read_hypergraph(source: Source, options: ReadOptions) -> ConceptClass:
    """`p hs POINTS SETS` or `SETS POINTS`, and then a set to a line."""
    options.refuse("a hypergraph", "closed", "directed", "bipartite")
    (line, header), *lines = _lines(source)
    is_pace = header[:2] == ["p", "hs"]
    sets, points = _counts(line, header[2:])[::-1] if is_pace else _counts(line, header)
    rows, members = _lists(line, lines, sets, points)
    kind = "PACE hypergraph" if is_pace else "hMETIS hypergraph"
    return from_ones(rows, members, (sets, points), point_names=Numbered(points), description=kind)


def read_metis(source: Source, options: ReadOptions) -> ConceptClass:
    """`VERTICES EDGES`, and then the neighbours of each vertex in turn."""
    options.refuse("a METIS graph", "directed", "bipartite")
    (line, header), *lines = _lines(source)
    vertices, edges = _counts(line, header)
    tails, heads = _lists(line, lines, vertices, vertices)
    if len(tails) != 2 * edges:
        raise ParseError(line, f"{edges} edges call for {2 * edges} neighbours, not {len(tails)}")
    return Edges(tails, heads, Numbered(vertices)).as_class(options, "METIS graph")


def _lines(source: Source) -> list[Row]:
    """From the header on. A blank line after it is an empty list."""
    rows = ((n, text.split()) for n, text in source.lines() if not text.startswith(("c", "%", "#")))
    return list(dropwhile(lambda row: not row[1], rows)) or [(1, [])]


def _counts(line: int, words: list[str]) -> list[int]:
    if len(words) < 2 or any(word.strip("0") for word in words[2:]):
        raise ParseError(line, "expected two counts and no more; weights are not supported")
    return [natural(word, line, "a count") for word in words[:2]]


def _lists(line: int, lines: list[Row], count: int, points: int) -> tuple[np.ndarray, np.ndarray]:
    require_shape_at(line, count, points)
    if len(lines) > count == sum(bool(words) for _, words in lines):
        lines = [row for row in lines if row[1]]
    if len(lines) < count or any(words for _, words in lines[count:]):
        raise ParseError(line, f"the header calls for {count} lines, but {len(lines)} follow")
    members = (position(word, n, "vertex", points) for n, words in lines for word in words)
    rows = np.repeat(np.arange(len(lines)), [len(words) for _, words in lines])
    return rows, np.fromiter(members, np.int32)
