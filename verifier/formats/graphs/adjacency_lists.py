"""A vertex to a line, and then its neighbours: `1 2 3` as networkx writes, or `1: 2 3`."""

import re
from itertools import islice

import numpy as np

from verifier.formats.cells import is_balanced
from verifier.formats.columns import are_distinct
from verifier.formats.delimited import SAMPLE_LINES, Row, comment_rows, commonest_mark, split_items
from verifier.formats.graph import Edges
from verifier.formats.heading import check_comments
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems.doubts import check
from verifier.formats.source import ParseError, ReadError, Source, described, quoted
from verifier.model.concept_class import ConceptClass

_WITH_COLON = re.compile(r"([^:,;{}\[\]]+?)\s*:(?:\s+|$|(?=[0-9\[{]))([^:]*?)[;,.]?")
_MORE_THAN_A_NAME = re.compile(r"\s[#%][a-zA-Z]|^[0-9]+\s+[0-9]")
_ENCLOSED = re.compile(r"^\[(.*)\]$|^\{(.*)\}$")
_NAUTY_TITLE = re.compile(r"Graph [0-9]+, order [0-9]+\.")
_NAMED_IN_COMMENT = re.compile(r"(?im)^#.*(?:networkx|adj(?:acency)?[ _-]?list)")


def recognises(source: Source) -> bool:
    """Without colons the lines look like sets, so a comment must say what they are."""
    if not _NAMED_IN_COMMENT.search(source.text[:2000]):
        return False
    widths = {len(text.split()) for _, text in _lines(source, SAMPLE_LINES)}
    if len(widths) == 1 and widths != {1}:
        return False  # as even as a table or an edge list
    rows = _rows(_lines(source))
    vertices = [cells[0] for _, cells in rows]
    return are_distinct(vertices) and {cell for _, cells in rows for cell in cells} == set(vertices)


def has_colons(source: Source) -> bool:
    lines = _lines(source, SAMPLE_LINES) if ":" in source.text else []
    have_colons = bool(lines) and all(":" in t and _WITH_COLON.fullmatch(t) for _, t in lines)
    return have_colons and all(are_distinct(cells[1:]) for _, cells in _rows(lines))


def _lines(source: Source, most: int | None = None) -> list[tuple[int, str]]:
    lines = list(islice(source.data_lines(), most))
    return lines[1:] if lines and _NAUTY_TITLE.fullmatch(lines[0][1]) else lines


def _rows(lines: list[tuple[int, str]]) -> list[Row]:
    if not (lines and _WITH_COLON.fullmatch(lines[0][1])):
        mark = commonest_mark(text for _, text in lines)
        return [(n, list(filter(None, split_items(n, text, mark))) or [""]) for n, text in lines]
    parts = []
    for number, text in lines:
        if not (match := _WITH_COLON.fullmatch(text)):
            raise ParseError(number, f"expected a vertex and a colon, found {quoted(text)}")
        parts.append((number, match[1], _ENCLOSED.sub(r"\1\2", match[2])))
    mark = commonest_mark(items for _, _, items in parts)
    return [(n, [name, *filter(None, split_items(n, items, mark))]) for n, name, items in parts]


def read(source: Source, options: ReadOptions) -> ConceptClass:
    rows, comments = _rows(_lines(source)), list(comment_rows(source, " "))
    vertices = _vertices(rows, options)
    listed = {cell for _, cells in rows for cell in cells[1:]}
    check_comments(comments, [*vertices, *listed], 2)  # networkx starts with one
    is_named = options.format is not None or options.directed or options.closed
    two_sides = options.bipartite or (bool(listed) and listed.isdisjoint(vertices) and not is_named)
    if not (two_sides or is_named) and (strangers := listed.difference(vertices)):
        cause = f"{quoted(min(strangers))} has no line of its own"
        raise ReadError(cause, ["--format adjlist", "--bipartite"])
    sets = [(line, cells[1:]) for line, cells in rows]
    if two_sides and options.is_checked and len(rows) > 1:
        check(sets, None if options.bipartite else list(vertices))
    points = {} if two_sides else vertices
    arcs = [(u, points.setdefault(v, len(points))) for u, row in enumerate(sets) for v in row[1]]
    if not (two_sides or options.directed or options.format):
        _refuse_half_directed(set(arcs), may_be_numbered=has_colons(source))
    tails, heads = np.array(arcs, dtype=np.int32).reshape(-1, 2).T
    edges = Edges(tails, heads, list(vertices), list(points) if two_sides else None)
    kind = "list of named sets" if two_sides else "adjacency list"
    skipped = sum(1 for _ in source.data_lines(comments=())) - len(rows)
    return edges.as_class(options, described(kind, (), (), skipped))


def _vertices(rows: list[Row], options: ReadOptions) -> dict[str, int]:
    vertices: dict[str, int] = {}
    for line, cells in rows:
        for cell in cells:
            if not cell or cell.startswith("{") or cell.count('"') % 2 or not is_balanced(cell):
                raise ParseError(line, f"expected a vertex, found {quoted(cell)}")
        if options.is_checked and _MORE_THAN_A_NAME.search(cells[0]):
            raise ParseError(line, f"{quoted(cells[0])} may be a name, or the items of a set")
        if cells[0] in vertices:
            raise ParseError(line, f"{quoted(cells[0])} already has its line")
        vertices[cells[0]] = len(vertices)
    return vertices


def _refuse_half_directed(arcs: set[tuple[int, int]], *, may_be_numbered: bool) -> None:
    """An undirected graph lists every edge once, or every edge twice."""
    are_mutual = {(head, tail) in arcs for tail, head in arcs if tail != head}
    if False in are_mutual and may_be_numbered and any(tail == head for tail, head in arcs):
        raise ReadError("a line lists its own name, so these may be numbered sets", ["--bipartite"])
    if len(are_mutual) > 1:
        raise ReadError("only some edges are listed twice", ["--directed", "--format adjlist"])
