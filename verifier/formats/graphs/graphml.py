"""GraphML. A directed edge gives an out-neighbour.

networkx reads it too, but drops nested graphs, and fails on attributes that do not matter here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.graph import Link, from_links
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors, quoted

_BYTES_AT_A_TIME = 1 << 18
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def read(source: Source, options: ReadOptions) -> ConceptClass:
    names: dict[str, str] = {}
    links: list[Link] = []
    with library_errors("GraphML"):
        root = _parsed(source)
        prefix = root.tag.removesuffix("graphml")  # of its namespace
        if len(graphs := _children(root, prefix + "graph")) != 1:
            raise InputError(f"it holds {len(graphs)} graphs, and this needs exactly one")
        weights = {key.get("id"): key for key in _children(root, prefix + "key") if _is_weight(key)}
        defaults = [
            part.text for key in weights.values() for part in _children(key, prefix + "default")
        ]
        for element, are_arcs in _members(graphs[0], prefix):
            if element.tag == prefix + "node":
                names[element.attrib["id"]] = element.attrib["id"]
            elif element.tag == prefix + "edge":
                stated = [part.text for part in element if part.get("key") in weights]
                weight = next(filter(None, stated + defaults), None)
                links.append((*_ends(element, are_arcs), weight))
            elif element.tag == prefix + "hyperedge":
                raise InputError("it has hyperedges, which are not supported")
    is_directed = graphs[0].get("edgedefault") == "directed" or any(link[2] for link in links)
    return from_links(names, links, is_directed, options, "GraphML graph")


def _parsed(source: Source) -> Element:
    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = tree.data, _refuse_entity
    for start in range(0, len(source.content), _BYTES_AT_A_TIME):
        if start:
            source.tick()
        parser.Parse(source.content[start : start + _BYTES_AT_A_TIME])
    parser.Parse(b"", True)
    return tree.close()


def _refuse_entity(*_: object) -> None:
    raise InputError("it defines XML entities, which can expand without end")


def _children(element: Element, tag: str) -> list[Element]:
    return [child for child in element if child.tag == tag]


def _is_weight(key: Element) -> bool:
    name = key.get("attr.name", key.get("id", ""))
    return name.lower() == "weight" and key.get("for", "all") in ("edge", "all")


def _members(graph: Element, prefix: str) -> Iterator[tuple[Element, bool]]:
    """Those of nested graphs too, each with whether its own graph is directed."""
    for element in graph:
        yield element, graph.get("edgedefault") == "directed"
        for inner in element:
            if inner.tag == prefix + "graph" and element.tag != prefix + "data":
                yield from _members(inner, prefix)


def _ends(edge: Element, by_default: bool) -> tuple[str, str, bool]:
    stated = edge.get("directed", edge.get("isDirect", str(by_default)))
    if stated.lower() not in _TRUTH:
        raise InputError(f"'directed' must be true or false, not {quoted(stated)}")
    return edge.attrib["source"], edge.attrib["target"], _TRUTH[stated.lower()]
