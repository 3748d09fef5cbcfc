"""An edge list: two vertex names to a line."""

from array import array

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.graph import GraphOptions, neighbourhoods
from verifier.formats.source import ParseError, Source


def read(source: Source, options: GraphOptions) -> ConceptClass:
    left: dict[str, int] = {}
    right: dict[str, int] = {} if options.bipartite else left
    tails, heads = array("i"), array("i")
    for number, line in source.data_lines():
        ends = [end.strip() for end in line.split(",")] if "," in line else line.split()
        if len(ends) != 2 or not all(ends):
            raise ParseError(
                number, f"an edge needs 2 vertices, and this line has {sum(map(bool, ends))}"
            )
        tails.append(left.setdefault(ends[0], len(left)))
        heads.append(right.setdefault(ends[1], len(right)))
    if not options.bipartite:
        return neighbourhoods(tails, heads, list(left), options, "edge list")
    return from_ones(
        tails,
        heads,
        (len(left), len(right)),
        concept_names=list(left),
        point_names=list(right),
        description="bipartite edge list",
    )
