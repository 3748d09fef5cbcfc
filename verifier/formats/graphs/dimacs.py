"""DIMACS graphs (`p edge N M`, `e U V`) and PACE graphs (`p tw N M`, `U V`)."""

from array import array
from collections.abc import Iterator

import numpy as np

from verifier.concept_class import ConceptClass
from verifier.formats import bulk
from verifier.formats.graph import Edges, Numbered
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at

_DIMACS = ("edge", "edges", "col")
_PACE = ("tw", "td", "tdp", "tww", "cep", "ds")


def read(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("a DIMACS or PACE graph", "bipartite")
    lines = source.data_lines(comments=("c", "#", "%"))
    header_line, header = next(lines, (1, ""))
    words = header.split()
    if len(words) != 4 or words[0] != "p" or words[1] not in _DIMACS + _PACE:
        raise ParseError(header_line, f"expected a line like 'p edge 5 7', found {quoted(header)}")
    vertices = natural(words[2], header_line, "the number of vertices")
    edges = natural(words[3], header_line, "the number of edges")
    require_shape_at(header_line, vertices, vertices)
    blocks = (("\n" + block).replace("\ne ", "\n") for block in source.blocks(header_line + 1))
    ends = bulk.positions(blocks, edges, (vertices, vertices))
    tails, heads = ends or _line_by_line(lines, vertices, edges, header_line)
    kind = "DIMACS graph" if words[1] in _DIMACS else "PACE graph"
    return Edges(tails, heads, Numbered(vertices)).as_class(options, kind)


def _line_by_line(
    lines: Iterator[tuple[int, str]], vertices: int, edges: int, header_line: int
) -> list[np.ndarray]:
    tails, heads = array("i"), array("i")
    for number, line in lines:
        ends = line.split()
        if ends[0] == "n":  # a vertex weight
            continue
        if ends[0] == "e":
            del ends[0]
        if len(ends) != 2:
            raise ParseError(number, f"expected an edge, found {quoted(line)}")
        tails.append(position(ends[0], number, "vertex", vertices))
        heads.append(position(ends[1], number, "vertex", vertices))
    if len(tails) != edges and not _both_ways(tails, heads, edges):
        raise ParseError(header_line, f"the header says {edges} edges, but {len(tails)} follow")
    return [np.asarray(tails), np.asarray(heads)]


def _both_ways(tails: "array[int]", heads: "array[int]", edges: int) -> bool:
    """Some files list each edge in both directions and count it once."""
    pairs = set(zip(tails, heads, strict=True))
    return len(tails) == 2 * edges == len(pairs) and all((v, u) in pairs for u, v in pairs)
