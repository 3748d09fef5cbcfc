"""GML, through networkx. A directed graph gives its out-neighbourhoods."""

import re

import networkx

from verifier.formats.graph import from_links
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors
from verifier.model.concept_class import ConceptClass

_OPENING = re.compile(r'(?m)^(?:[^"#\n]|"[^"\n]*")*?\bgraph\s*\[')


def read(source: Source, options: ReadOptions) -> ConceptClass:
    # networkx takes a repeated edge only in a multigraph.
    text = _OPENING.sub(r"\g<0> multigraph 1 ", source.text, count=1)
    lines = Source(source.name, text.encode(), source.deadline).lines()
    with library_errors("GML"):
        graph = networkx.parse_gml((line for _, line in lines), label=None)
    names = {vertex: str(data.get("label", vertex)) for vertex, data in graph.nodes(data=True)}
    edges = graph.edges(data=True)
    links = ((u, v, True, data.get("weight", data.get("value"))) for u, v, data in edges)
    return from_links(names, links, graph.is_directed(), options, "GML graph")
