"""Burmeister's format for formal contexts: objects are concepts, attributes are points."""

import numpy as np

from verifier.formats.graph import Edges, adjacency
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, quoted
from verifier.model.concept_class import ConceptClass, require_shape


def read(source: Source, options: ReadOptions) -> ConceptClass:
    lines = [(number, line.strip()) for number, line in source.lines()]
    while lines and not lines[-1][1]:
        lines.pop()
    if len(lines) < 4 or lines[0][1] != "B":
        raise ParseError(1, "a context starts with the line B, a title line and two counts")
    # Some writers leave out the title line; a blank line after the counts then gives it away.
    counts_at = 1 if lines[1][1].isdigit() and not lines[3][1].isdigit() else 2
    objects = natural(lines[counts_at][1], counts_at + 1, "the number of objects")
    attributes = natural(lines[counts_at + 1][1], counts_at + 2, "the number of attributes")
    require_shape(objects, attributes)
    body = lines[counts_at + 2 :]
    expected = 2 * objects + attributes
    if body and not body[0][1]:
        body = body[1:]
    if len(body) != expected:
        cause = f"the counts call for {expected} lines of names and rows, but {len(body)} follow"
        raise ParseError(lines[-1][0], cause)
    for number, text in body[-objects:]:
        if len(text) != attributes:
            raise ParseError(number, f"{len(text)} cells, but there are {attributes} attributes")
        if rest := text.lstrip("Xx."):
            cause = f"expected X or a dot, found {quoted(rest[0])}"
            raise ParseError(number, cause, attributes - len(rest) + 1)
    rows, points = np.nonzero([[cell != "." for cell in text] for _, text in body[-objects:]])
    names = [text for _, text in body[:-objects]]
    context = Edges(rows, points, names[:objects], names[objects:]).as_matrix("formal context")
    return adjacency(context, options)
