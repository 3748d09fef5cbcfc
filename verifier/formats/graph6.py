"""graph6 and sparse6: one graph to a line, and any number of lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.graph import Numbered, neighbourhoods
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source

SUFFIXES = (".g6", ".s6", ".graph6", ".sparse6")
_MAX_VERTICES = 2_000_000
_LINE = re.compile(r"(?:>>(?:graph6|sparse6)<<)?(:?)([?-~]+)")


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
    expected = used + (order * (order - 1) // 2 + 5) // 6
    if not match[1] and len(match[2]) != expected:
        return f"{order} vertices call for {expected} characters, and there are {len(match[2])}"
    return None


def recognises(source: Source) -> bool:
    first = [line for _, line in islice(source.data_lines(comments=()), 2)]
    return bool(first) and all(_fault(line) is None for line in first)


def read_lines(lines: Iterable[tuple[int, str]], options: ReadOptions) -> Iterator[ConceptClass]:
    import networkx

    options.refuse("graph6", "directed", "bipartite")
    for number, line in ((number, text) for number, line in lines if (text := line.strip())):
        if fault := _fault(line):
            raise ParseError(number, fault)
        encoded = line.rpartition("<<")[2].encode()
        sparse = encoded.startswith(b":")
        graph = (
            networkx.from_sparse6_bytes(encoded) if sparse else networkx.from_graph6_bytes(encoded)
        )
        tails, heads = ([edge[end] for edge in graph.edges()] for end in (0, 1))
        kind = f"{'sparse6' if sparse else 'graph6'} line {number}"
        yield neighbourhoods(tails, heads, Numbered(len(graph), start=0), options, kind)


def read(source: Source, options: ReadOptions) -> ConceptClass:
    graphs = list(islice(read_lines(source.lines(), options), 2))
    if len(graphs) != 1:
        raise InputError(
            f"it holds {'several graphs' if graphs else 'no graph'}, and this needs exactly one"
        )
    return graphs[0]
