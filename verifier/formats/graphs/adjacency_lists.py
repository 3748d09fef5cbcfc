"""A vertex to a line, and then its neighbours: `1 2 3` as networkx writes, or `1: 2 3`."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from verifier.concept_class import ConceptClass
from verifier.formats.cells import are_distinct, is_balanced
from verifier.formats.delimited import SAMPLE_LINES, Row, find_delimiter, split_line
from verifier.formats.graph import Edges
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems.doubts import check
from verifier.formats.source import ParseError, ReadError, Source, described, quoted
from verifier.words import counted

_WITH_COLON = re.compile(r"([^:,;{}\[\]]+?)\s*:(?:\s+|$|(?=[0-9\[{]))([^:]*?)[;,.]?")
_MORE_THAN_A_NAME = re.compile(r"\s[#%][a-zA-Z]|^[0-9]+\s+[0-9]")
_ENCLOSED = re.compile(r"\[(.*)\]|\{(.*)\}")
_NAUTY_TITLE = re.compile(r"Graph [0-9]+, order [0-9]+\.")
_NAMED_IN_COMMENT = re.compile(r"(?im)^#.*(?:networkx|adj(?:acency)?[ _-]?list)")


def recognises(source: Source) -> bool:
    """Without colons the lines look like sets, so a comment must say what they are."""
    if not _NAMED_IN_COMMENT.search(source.text[:2000]):
        return False
    sample = [text for _, text in islice(source.data_lines(), SAMPLE_LINES)]
    if all(len(text.split()) > 1 for text in sample) and len({len(t.split()) for t in sample}) == 1:
        return False  # as even as a table or an edge list
    rows = _rows(source)
    vertices = [cells[0] for _, cells in rows]
    return are_distinct(vertices) and {cell for _, cells in rows for cell in cells} == set(vertices)


def has_colons(source: Source) -> bool:
    lines = islice(_lines(source), SAMPLE_LINES)
    matches = (_WITH_COLON.fullmatch(text) if ":" in text else None for _, text in lines)
    return all(match and are_distinct(_items(match[2])) for match in matches)


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    for position, (number, text) in enumerate(source.data_lines()):
        if position or not _NAUTY_TITLE.fullmatch(text):
            yield number, text


def _items(text: str) -> list[str]:
    if enclosed := _ENCLOSED.fullmatch(text):
        text = enclosed[1] or enclosed[2] or ""
    return [item.strip() for item in text.split("," if "," in text else None) if item.strip()]


def _rows(source: Source) -> list[Row]:
    lines = list(_lines(source))
    if not (lines and _WITH_COLON.fullmatch(lines[0][1])):
        delimiter = find_delimiter(source)
        if all(len(text.split()) == 1 for _, text in lines):
            delimiter = next((mark for mark in ",;" if any(mark in t for _, t in lines)), " ")
        return [
            (n, list(filter(None, split_line(n, text, delimiter))) or [""]) for n, text in lines
        ]
    rows = []
    for number, text in lines:
        if not (match := _WITH_COLON.fullmatch(text)):
            raise ParseError(number, f"expected a vertex and a colon, found {quoted(text)}")
        rows.append((number, [match[1], *_items(match[2])]))
    return rows


def read(source: Source, options: ReadOptions) -> ConceptClass:
    rows = _rows(source)
    _refuse_comments_like_vertices(source, rows)
    vertices: dict[str, int] = {}
    for line, cells in rows:
        for cell in cells:
            if not cell or cell.startswith("{") or not is_balanced(cell):
                raise ParseError(line, f"expected a vertex, found {quoted(cell)}")
        if options.is_checked and _MORE_THAN_A_NAME.search(cells[0]):
            raise ParseError(line, f"{quoted(cells[0])} may be a name, or the items of a set")
        if cells[0] in vertices:
            raise ParseError(line, f"{quoted(cells[0])} already has its line")
        vertices[cells[0]] = len(vertices)
    listed = {cell for _, cells in rows for cell in cells[1:]}
    is_named = options.format is not None or options.directed or options.closed
    two_sides = options.bipartite or (bool(listed) and listed.isdisjoint(vertices) and not is_named)
    if not (two_sides or is_named) and (strangers := listed.difference(vertices)):
        cause = f"{quoted(min(strangers))} has no line of its own"
        raise ReadError(cause, ["--format adjlist", "--bipartite"])
    if two_sides and options.is_checked and len(rows) > 1:
        check(
            [(line, cells[1:]) for line, cells in rows],
            None if options.bipartite else list(vertices),
        )
    points = {} if two_sides else vertices
    pairs = [
        (row, points.setdefault(cell, len(points)))
        for row, (_, cells) in enumerate(rows)
        for cell in cells[1:]
    ]
    if not (two_sides or options.directed or options.format):
        _refuse_half_directed(pairs)
    tails, heads = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
    edges = Edges(tails, heads, list(vertices), list(points) if two_sides else None)
    skipped = sum(1 for _ in source.data_lines(comments=())) - len(rows)
    kind = "list of named sets" if two_sides else "adjacency list"
    return edges.as_class(
        options, described(kind, (), [counted(skipped, "comment line")][:skipped])
    )


def _refuse_comments_like_vertices(source: Source, rows: list[Row]) -> None:
    """A vertex may be called #ml. The first comment that networkx writes looks like one."""
    if rows and all(cells[0].isdecimal() for _, cells in rows):
        return
    for number, text in islice(source.data_lines(comments=()), 1, None):
        if text[0] in "#%" and text[1:2].isalnum():
            raise ParseError(number, "this may be a comment or a vertex: quote it, or remove it")


def _refuse_half_directed(pairs: list[tuple[int, int]]) -> None:
    """An undirected graph lists every edge once, or every edge twice."""
    arcs = set(pairs)
    if len({(head, tail) in arcs for tail, head in arcs if tail != head}) > 1:
        cause = "only some edges are listed at both ends"
        raise ReadError(cause, ["--directed", "--format adjlist"])
