"""GraphML. A directed edge gives an out-neighbour.

networkx reads it too, but drops nested graphs, and fails on attributes that do not matter here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from verifier.formats.graph import Link, from_links
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors, quoted
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

_BYTES_AT_A_TIME = 1 << 18
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def read(source: Source, options: ReadOptions) -> ConceptClass:
    names: dict[str, str] = {}
    links: list[Link] = []
    with library_errors("GraphML"):
        root = _parsed(source)
        for element in root.iter() if ":" in root.tag else ():  # less the prefix of its namespace
            element.tag = element.tag.rpartition(":")[2]
        if len(graphs := root.findall("graph")) != 1:
            raise InputError(f"it holds {len(graphs)} graphs, and this needs exactly one")
        keys = {key.get("id"): key.findtext("default") for key in root if _is_weight(key)}
        for element, by_default in _members(graphs[0]):
            if element.tag == "node":
                names[element.attrib["id"]] = element.attrib["id"]
            elif element.tag == "edge":
                links.append(_link(element, by_default, keys))
            elif element.tag == "hyperedge":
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


def _is_weight(key: Element) -> bool:
    name = key.get("attr.name", key.get("id", "")).lower()
    return key.tag == "key" and name == "weight" and key.get("for", "all") in ("edge", "all")


def _members(graph: Element) -> Iterator[tuple[Element, bool]]:
    """Those of nested graphs too, each with whether its own graph is directed."""
    by_default = graph.get("edgedefault") == "directed"
    for element in graph:
        yield element, by_default
        for inner in element.findall("graph") if len(element) and element.tag != "data" else ():
            yield from _members(inner)


def _link(edge: Element, by_default: bool, defaults: dict[str | None, str | None]) -> Link:
    stated = edge.get("directed", edge.get("isDirect"))
    if (is_arc := by_default if stated is None else _TRUTH.get(stated.lower())) is None:
        raise InputError(f"'directed' must be true or false, not {quoted(stated)}")
    weights = [data.text for data in edge if data.get("key") in defaults] if defaults else ()
    weight = next(filter(None, [*weights, *defaults.values()]), None) if defaults else None
    return edge.attrib["source"], edge.attrib["target"], is_arc, weight
