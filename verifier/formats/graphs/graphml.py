"""GraphML, read as it streams by. A directed edge gives an out-neighbour.

networkx reads it too, but drops nested graphs, and fails on attributes that do not matter here.
"""

from array import array
from dataclasses import replace
from xml.parsers import expat

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.graph import has_edge, neighbourhoods, refuse_unlisted, weighted
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors, quoted

_BYTES_AT_A_TIME = 1 << 18
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.vertices: dict[str, int] = {}
        self.edges: list[tuple[str, str, bool, bool]] = []  # ends, directed, present
        self.graphs = 0
        self.is_directed = self.has_weights = False
        self._directed_by_default: list[bool] = []  # for each open graph
        self._open: list[tuple[str, dict[str, str]]] = []
        self._weight_keys: set[str] = set()
        self._default_weight: str | None = None
        self._weight: str | None = None
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if self._open and self._open[-1][0] in ("data", "foreign"):
            tag = "foreign"  # another program's markup
        self._open.append((tag, attributes))
        self._text.clear()
        if tag == "node":
            self.vertices.setdefault(_required(attributes, "id"), len(self.vertices))
        elif tag == "edge":
            self._weight = None
        elif tag == "graph":
            self.graphs += not self._directed_by_default
            self._directed_by_default.append(attributes.get("edgedefault") == "directed")
            self.is_directed |= self._directed_by_default[-1]
        elif (
            tag == "key"
            and attributes.get("attr.name", attributes.get("id", "")).lower() == "weight"
        ):
            if attributes.get("for", "all") in ("edge", "all"):
                self._weight_keys.add(_required(attributes, "id"))
        elif tag == "hyperedge":
            raise InputError("it has hyperedges, which are not supported")

    def text(self, text: str) -> None:
        self._text.append(text)

    def end(self, _tag: str) -> None:
        tag, attributes = self._open.pop()
        if tag == "edge":
            self._add_edge(attributes)
        elif tag == "data" and attributes.get("key") in self._weight_keys:
            self._weight = "".join(self._text)
        elif tag == "default" and self._open and self._open[-1][1].get("id") in self._weight_keys:
            self._default_weight = "".join(self._text)
        elif tag == "graph":
            self._directed_by_default.pop()

    def _add_edge(self, attributes: dict[str, str]) -> None:
        tail, head = _required(attributes, "source"), _required(attributes, "target")
        stated = attributes.get("directed", attributes.get("isDirect"))
        directed = self._directed_by_default[-1] if stated is None else _TRUTH.get(stated.lower())
        if directed is None:
            raise InputError(f"'directed' must be true or false, not {quoted(str(stated))}")
        weight = self._weight or self._default_weight
        self.has_weights |= weight is not None
        self.is_directed |= directed
        self.edges.append((tail, head, directed, has_edge(weight, tail, head, self.options)))


def _required(attributes: dict[str, str], name: str) -> str:
    if name not in attributes:
        raise InputError(f"an element lacks its {name!r}")
    return attributes[name]


def _refuse_entity(*_: object) -> None:
    raise InputError("it defines XML entities, which can expand without end")


def read(source: Source, options: ReadOptions) -> ConceptClass:
    reader = _Reader(options)
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = reader.text, _refuse_entity
    with library_errors("GraphML"):
        for start in range(0, len(source.content), _BYTES_AT_A_TIME):
            if start:
                source.tick()
            parser.Parse(source.content[start : start + _BYTES_AT_A_TIME])
        parser.Parse(b"", True)
    if reader.graphs != 1:
        raise InputError(f"it holds {reader.graphs} graphs, and this needs exactly one")
    options.refuse("GraphML", "bipartite", *([] if reader.is_directed else ["directed"]))
    vertices, tails, heads = reader.vertices, array("i"), array("i")
    refuse_unlisted(vertices, (end for edge in reader.edges for end in edge[:2]), options)
    for tail, head, directed, present in reader.edges:
        u, v = vertices.setdefault(tail, len(vertices)), vertices.setdefault(head, len(vertices))
        if present:
            both_ways = reader.is_directed and not directed
            tails.extend((u, v) if both_ways else (u,))
            heads.extend((v, u) if both_ways else (v,))
    kind = weighted("GraphML graph", options) if reader.has_weights else "GraphML graph"
    options = replace(options, directed=reader.is_directed)
    return neighbourhoods(tails, heads, list(vertices), options, kind)
