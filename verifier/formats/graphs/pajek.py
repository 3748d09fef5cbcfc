"""Pajek networks. networkx reads them too, but not without a line for every vertex."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.graph import Edges, Numbered, is_edge, weighted
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at
from verifier.names import NONZERO, number

_WORD = re.compile(r'"((?:[^"\\]|\\.)*)"|(\S+)')
_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")


@dataclass
class _Network:
    count: int
    first_mode: int  # how many vertices are concepts, in a two-mode network; or else 0
    options: ReadOptions
    labels: dict[int, str] = field(default_factory=dict)
    edges: list[tuple[int, int]] = field(default_factory=list)
    arcs: list[tuple[int, int]] = field(default_factory=list)
    has_weights: bool = False
    matrix_rows: int = 0

    def add(self, section: str, line: int, words: list[str]) -> None:
        if section == "*matrix":
            self._add_matrix_row(line, words)
            return
        tail = position(words[0], line, "vertex", self.count)
        if section == "*vertices":
            self.labels[tail] = words[1] if words[1:] else words[0]
            return
        is_list = section.endswith("list")
        if not is_list and len(words) < 2:
            raise ParseError(line, "an edge needs two vertices")
        heads = [position(w, line, "vertex", self.count) for w in words[1 : None if is_list else 2]]
        if not is_list and words[2:] and (weight := number(words[2])) is not None:
            self.has_weights |= weight != 1
            heads = heads if is_edge(weight, words[2], self.options, (line, 3)) else []
        (self.arcs if "arcs" in section else self.edges).extend((tail, head) for head in heads)

    def _add_matrix_row(self, line: int, words: list[str]) -> None:
        height, width = self.first_mode or self.count, self.count - self.first_mode
        if len(words) != width or self.matrix_rows == height:
            raise ParseError(line, f"the matrix must have {height} rows of {width} cells")
        for column, word in enumerate(words):
            if (bit := NONZERO.bit(word)) is None:
                raise ParseError(line, f"expected a number, found {quoted(word)}", column + 1)
            if bit:
                self.has_weights |= number(word) != 1
                self.arcs.append((self.matrix_rows, self.first_mode + column))
        self.matrix_rows += 1


def read(source: Source, options: ReadOptions) -> ConceptClass:
    lines = ((line, _words(text)) for line, text in source.data_lines())
    line, words = next((row for row in lines if row[1][0].lower() != "*network"), (1, [""]))
    if (section := words[0].lower()) != "*vertices" or len(words) not in (2, 3):
        raise ParseError(line, "a Pajek network starts with a line like '*Vertices 5'")
    count, first_mode = (natural(word, line, "a count") for word in [*words, "0"][1:3])
    require_shape_at(line, first_mode or count, count - first_mode)
    network = _Network(count, first_mode, options)
    for line, words in lines:
        if not words[0].startswith("*"):
            network.add(section, line, words)
        elif (section := words[0].lower()) not in _SECTIONS:
            raise ParseError(line, f"expected the edges of one network, found {quoted(words[0])}")
    if 0 < network.matrix_rows < (first_mode or count):
        raise InputError("its matrix has too few rows")
    return _as_class(network, options)


def _words(text: str) -> list[str]:
    return [in_quotes or bare for in_quotes, bare in _WORD.findall(text)]


def _as_class(network: _Network, options: ReadOptions) -> ConceptClass:
    names: Sequence[str] = Numbered(network.count)
    if network.labels:
        names = [network.labels.get(vertex, name) for vertex, name in enumerate(names)]
    pairs = network.arcs + network.edges + [(head, tail) for tail, head in network.edges]
    tails, heads = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
    kind = "two-mode Pajek network" if network.first_mode else "Pajek network"
    kind = weighted(kind, options) if network.has_weights else kind
    if not (side := network.first_mode):
        options.refuse("a one-mode Pajek network", "bipartite")
        options = replace(options, directed=bool(network.arcs))
        return Edges(tails, heads, names).as_class(options, kind)
    options.refuse("a two-mode Pajek network", "closed", "directed")
    tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
    if (tails >= side).any() or (heads < side).any():
        raise InputError("an edge of this two-mode network stays within one mode")
    return Edges(tails, heads - side, names[:side], names[side:]).as_class(options, kind)
