"""One concept to a line, as the names of its points. `{}` is the empty concept."""

from array import array

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source


def read(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("a list of sets", "closed", "directed", "bipartite")
    names: dict[str, int] = {}
    rows, points = array("i"), array("i")
    count, blank = 0, None
    for number, line in source.lines():
        text = line.strip()
        if text.startswith(("#", "%")):
            continue
        if not text:
            blank = blank or (number if count else None)
            continue
        if blank:
            cause = "a blank line may or may not be the empty set: write {} for it, or remove it"
            raise ParseError(blank, cause)
        if text.startswith("{") and text.endswith("}"):
            text = text[1:-1]
        items = text.replace(",", " ").split()
        points.extend([names.setdefault(item, len(names)) for item in items])
        rows.extend([count] * len(items))
        count += 1
    shape = (count, len(names))
    return from_ones(rows, points, shape, point_names=list(names), description="list of sets")
