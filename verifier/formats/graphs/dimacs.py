"""DIMACS graphs (`p edge N M`, `e U V`) and PACE graphs (`p tw N M`, `U V`)."""

from collections.abc import Iterator

import numpy as np

from verifier.formats import bulk
from verifier.formats.graph import Edges, Numbered
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at
from verifier.model.concept_class import ConceptClass

_DIMACS = ("edge", "edges", "col")
_PACE = ("tw", "td", "tdp", "tww", "cep", "ds")


def read(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("a DIMACS or PACE graph", "bipartite")
    lines = source.data_lines(comments=("c", "#", "%"))
    line, header = next(lines, (1, ""))
    words = header.split()
    if len(words) != 4 or words[0] != "p" or words[1] not in _DIMACS + _PACE:
        raise ParseError(line, f"expected a line like 'p edge 5 7', found {quoted(header)}")
    vertices, edges = (natural(word, line, "a count") for word in words[2:])
    require_shape_at(line, vertices, vertices)
    blocks = (("\n" + block).replace("\ne ", "\n") for block in source.blocks(line + 1))
    ends = bulk.positions(blocks, edges, (vertices, vertices), valued=False)
    tails, heads = ends or np.fromiter(_ends(lines, vertices), np.int32).reshape(-1, 2).T
    if len(tails) != edges and not _both_ways(tails.tolist(), heads.tolist(), edges):
        raise ParseError(line, f"the header says {edges} edges, but {len(tails)} follow")
    kind = "DIMACS graph" if words[1] in _DIMACS else "PACE graph"
    return Edges(tails, heads, Numbered(vertices)).as_class(options, kind)


def _ends(lines: Iterator[tuple[int, str]], vertices: int) -> Iterator[int]:
    for number, line in lines:
        words = line.split()
        if words[0] != "n":  # which gives a vertex a weight
            if len(ends := words[words[0] == "e" :]) != 2:
                raise ParseError(number, f"expected an edge, found {quoted(line)}")
            yield position(ends[0], number, "vertex", vertices)
            yield position(ends[1], number, "vertex", vertices)


def _both_ways(tails: list[int], heads: list[int], edges: int) -> bool:
    """Some files list each edge in both directions and count it once."""
    pairs = set(zip(tails, heads, strict=True))
    return len(tails) == 2 * edges == len(pairs) and all((v, u) in pairs for u, v in pairs)
