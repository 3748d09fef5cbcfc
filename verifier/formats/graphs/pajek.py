"""Pajek networks. networkx reads them too, but not without a line for every vertex."""

import re
from dataclasses import replace

import numpy as np

from verifier.formats.graph import Edges, Names, Numbered, is_edge
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at
from verifier.model.concept_class import ConceptClass
from verifier.model.names import number
from verifier.runtime.errors import InputError

_WORD = re.compile(r'"((?:[^"\\]|\\.)*)"|(\S+)')
_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")


class _Network:
    def __init__(self, line: int, words: list[str], options: ReadOptions) -> None:
        if words[0].lower() != "*vertices" or len(words) not in (2, 3):
            raise ParseError(line, "a Pajek network starts with a line like '*Vertices 5'")
        # With two modes, the first so many vertices are the concepts and the rest are the points.
        self.count, self.side = (natural(word, line, "a count") for word in [*words, "0"][1:3])
        self.height, self.width = self.side or self.count, self.count - self.side
        require_shape_at(line, self.height, self.width)
        self.options, self.has_weights, self.matrix_rows = options, False, 0
        self.labels: dict[int, str] = {}
        self.edges: list[tuple[int, int]] = []
        self.arcs: list[tuple[int, int]] = []

    def add_edges(self, section: str, line: int, words: list[str]) -> None:
        ends = words if section.endswith("list") else [*words, ""][:2]
        tail, *heads = (position(word, line, "vertex", self.count) for word in ends)
        if words[len(ends) :] and (weight := number(words[2])) is not None:
            self.has_weights |= weight != 1
            heads = heads if is_edge(weight, words[2], self.options, (line, 3)) else []
        (self.arcs if "arcs" in section else self.edges).extend((tail, head) for head in heads)

    def add_matrix_row(self, line: int, words: list[str]) -> None:
        weights = list(map(number, words))
        if len(weights) != self.width or None in weights:
            raise ParseError(line, f"a row of the matrix must have {self.width} numbers")
        self.has_weights |= not set(weights) <= {0, 1}
        self.arcs += [(self.matrix_rows, self.side + i) for i, each in enumerate(weights) if each]
        self.matrix_rows += 1


def read(source: Source, options: ReadOptions) -> ConceptClass:
    rows = ((n, [a or b for a, b in _WORD.findall(text)]) for n, text in source.data_lines())
    line, words = next((row for row in rows if row[1][0].lower() != "*network"), (1, [""]))
    network, section = _Network(line, words, options), "*vertices"
    for line, words in rows:
        if words[0].startswith("*"):
            if (section := words[0].lower()) not in _SECTIONS:
                raise ParseError(line, f"expected the edges of one network, not {quoted(words[0])}")
        elif section == "*vertices":
            network.labels[position(words[0], line, "vertex", network.count)] = words[:2][-1]
        elif section == "*matrix":
            network.add_matrix_row(line, words)
        else:
            network.add_edges(section, line, words)
    if network.matrix_rows not in (0, network.height):
        raise InputError(f"its matrix must have {network.height} rows")
    return _as_class(network, options)


def _as_class(network: _Network, options: ReadOptions) -> ConceptClass:
    names: Names = Numbered(network.count)
    if network.labels:
        names = [network.labels.get(vertex, name) for vertex, name in enumerate(names)]
    pairs = network.arcs + network.edges + [(head, tail) for tail, head in network.edges]
    tails, heads = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
    kind = "two-mode Pajek network" if (side := network.side) else "Pajek network"
    options.refuse(f"this {kind}", *(["closed", "directed"] if side else ["bipartite"]))
    edges = Edges(tails, heads, names)
    if side:
        tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        if (tails >= side).any() or (heads < side).any():
            raise InputError("an edge of this two-mode network stays within one mode")
        edges = Edges(tails, heads - side, names[:side], names[side:])
    options = replace(options, directed=bool(network.arcs), bipartite=False)
    return edges.as_class(options, kind, network.has_weights)
