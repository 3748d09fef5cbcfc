"""GraphML and GML, through networkx. A directed graph gives its out-neighbourhoods."""

import io
import warnings

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.objects import from_graph
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors


def read_graphml(source: Source, options: ReadOptions) -> ConceptClass:
    import networkx

    if "<!ENTITY" in source.text:
        raise InputError("it defines XML entities, which can expand without end")
    with library_errors("GraphML"), warnings.catch_warnings(action="ignore"):
        graphs = list(networkx.GraphMLReader()(path=io.BytesIO(source.content)))
        graphs = graphs or [networkx.read_graphml(io.BytesIO(source.content))]  # with no namespace
    if len(graphs) > 1:
        raise InputError(f"it holds {len(graphs)} graphs, and this needs exactly one")
    return from_graph(graphs[0], options, "GraphML graph")


def read_gml(source: Source, options: ReadOptions) -> ConceptClass:
    import networkx

    with library_errors("GML"):
        graph = networkx.parse_gml(source.text, label=None)
    names = [str(graph.nodes[vertex].get("label", vertex)) for vertex in graph]
    return from_graph(graph, options, "GML graph", names)
