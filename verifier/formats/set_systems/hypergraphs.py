"""Numbered lists under a line of counts: PACE and hMETIS hypergraphs, and METIS graphs."""

from array import array

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.graph import Numbered, neighbourhoods
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, require_shape_at

_Line = tuple[int, list[str]]


def read_hypergraph(source: Source, options: ReadOptions) -> ConceptClass:
    """`p hs POINTS SETS` or `SETS POINTS`, and then a set to a line."""
    options.refuse("a hypergraph", "closed", "directed", "bipartite")
    (line, header), lines = _header_and_lines(source)
    is_pace = header[:2] == ["p", "hs"]
    counts = _counts(line, header[2:] if is_pace else header)
    sets, points = reversed(counts) if is_pace else counts
    require_shape_at(line, sets, points)
    rows, members = _lists(line, lines, sets, points)
    kind = "PACE hypergraph" if is_pace else "hMETIS hypergraph"
    return from_ones(rows, members, (sets, points), point_names=Numbered(points), description=kind)


def read_metis(source: Source, options: ReadOptions) -> ConceptClass:
    """`VERTICES EDGES`, and then the neighbours of each vertex in turn."""
    options.refuse("a METIS graph", "directed", "bipartite")
    (line, header), lines = _header_and_lines(source)
    vertices, edges = _counts(line, header)
    require_shape_at(line, vertices, vertices)
    tails, heads = _lists(line, lines, vertices, vertices)
    if len(tails) != 2 * edges:
        raise ParseError(line, f"{edges} edges call for {2 * edges} neighbours, not {len(tails)}")
    return neighbourhoods(tails, heads, Numbered(vertices), options, "METIS graph")


def _header_and_lines(source: Source) -> tuple[_Line, list[_Line]]:
    """A blank line after the header is an empty list."""
    lines = [
        (n, text.split()) for n, text in source.lines() if not text.startswith(("c", "%", "#"))
    ]
    start = next((i for i, (_, words) in enumerate(lines) if words), None)
    return ((1, []), []) if start is None else (lines[start], lines[start + 1 :])


def _counts(line: int, words: list[str]) -> list[int]:
    if len(words) < 2:
        raise ParseError(line, "expected a line with two counts")
    if any(word.strip("0") for word in words[2:]):
        raise ParseError(line, "expected two counts and no more; weights are not supported")
    return [natural(word, line, "a count") for word in words[:2]]


def _lists(
    header_line: int, lines: list[_Line], count: int, vertices: int
) -> tuple["array[int]", "array[int]"]:
    if len(lines) > count == sum(bool(words) for _, words in lines):
        lines = [line for line in lines if line[1]]
    if len(lines) < count or any(words for _, words in lines[count:]):
        raise ParseError(
            header_line, f"the header calls for {count} lines, but {len(lines)} follow"
        )
    rows, members = array("i"), array("i")
    for row, (number, words) in enumerate(lines):
        members.extend(position(word, number, "vertex", vertices) for word in words)
        rows.extend([row] * len(words))
    return rows, members
