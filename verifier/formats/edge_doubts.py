"""Signs that a line or a column of an edge list, though well formed, is something else."""

import re

import numpy as np

from verifier.formats.cells import are_distinct, counts_up, is_missing, is_number, is_whole
from verifier.formats.delimited import COMMENTS
from verifier.formats.edge_layout import Layout
from verifier.formats.graph import Edges
from verifier.formats.grid import Grid
from verifier.formats.source import ParseError, quoted

_EITHER = "pass --header or --no-header"
_USUAL_HEADERS = (["u", "v"], ["V1", "V2"], ["X1", "X2"], ["i", "j"], ["0", "1"])
_WHOLE_AS_FLOAT = re.compile(r"([0-9]+)\.0+")
_ENOUGH_LINES = 3  # for a pattern in them to mean something


def refuse_doubtful_columns(layout: Layout) -> None:
    """The first of three columns may be an index or names, and then the third is no weight."""
    if layout.ends_are_named or layout.width < 3 or layout.width - layout.has_index == 2:
        return
    first, second, third = (layout.column(layout.has_index + place) for place in range(3))
    if len(first) < 2 or layout.name(layout.has_index + 2).lower().startswith("weight"):
        return
    if any(map(is_number, third)) and not all(map(is_whole, third)):
        return
    is_labelled = not any(map(is_number, first)) and all(map(is_number, second + third))
    if layout.header:
        is_doubtful = layout.has_index or are_distinct(first)
        is_doubtful &= all(map(is_number, second)) == all(map(is_number, third))
    else:
        is_doubtful = counts_up(first)
        is_doubtful |= is_labelled and len(set(first)) in (1, len(first))
    if is_doubtful:
        raise ParseError(
            layout.body[0][0],
            "nothing says which columns hold the ends: pass --columns, or for a table of counts "
            "--format matrix --nonzero",
        )


def refuse_doubtful_first_line(layout: Layout, edges: Edges, delimiter: str) -> None:
    """It may be a header, or give the numbers of vertices and edges."""
    line, cells = layout.body[0]
    tails, heads = np.asarray(edges.tails), np.asarray(edges.heads)
    if len(tails) < 2:
        return
    if _may_be_counts(cells, edges):
        cause = f"this may be an edge, or the numbers of vertices and edges: {_EITHER}"
        raise ParseError(line, cause)
    ends = [cells[place] for place in layout.ends]
    if all(map(is_number, ends)) and (ends != ["0", "1"] or is_number(layout.body[1][1][0])):
        return
    if cells != ["0", "1", "2"] and any(is_number(cells[i]) for i in layout.others if cells[i:]):
        return
    if edges.point_names is not None:
        heads = heads + len(edges.names)
    degrees = np.bincount(np.concatenate([tails, heads]))
    is_apart = (degrees[tails] == 1) & (degrees[heads] == 1)
    # Programs part edges by spaces and write no header, so there it takes more to raise a doubt.
    are_words = all(end.isalpha() and len(end) > 1 for end in ends) and is_apart.sum() == 1
    if is_apart[0] and (delimiter != " " or ends in _USUAL_HEADERS or are_words):
        cause = f"this may be an edge or a header, as its names never recur: {_EITHER}"
        raise ParseError(line, cause)


def _may_be_counts(cells: list[str], edges: Edges) -> bool:
    """Whether the line fits the rest as `vertices edges`, `edges vertices` or `rows cols edges`."""
    rest = len(edges.tails) - 1
    if len(cells) > 3 or not all(map(is_whole, cells)) or str(rest) not in cells or rest < 2:
        return False
    counts = [int(cell) for cell in cells]
    tails, heads = np.unique(edges.tails[1:]), np.unique(edges.heads[1:])
    names = {edges.names[i] for i in tails} | {(edges.point_names or edges.names)[i] for i in heads}
    if not all(map(is_whole, names)):
        return counts == [len(names), rest]
    largest = max(map(int, names))
    if len(counts) == 3:
        return counts[2] == rest and largest <= max(counts[:2])
    if counts[1] == rest and (largest <= counts[0] or counts[0] == len(names) >= _ENOUGH_LINES):
        return True
    return counts[0] == rest >= _ENOUGH_LINES and counts[1] - largest in (0, 1)


def refuse_doubtful_names(grid: Grid, layout: Layout, edges: Edges) -> None:
    """A stray word among numbers, or a number in two spellings, is no vertex of its own."""
    for names in filter(None, (edges.names, edges.point_names)):
        others = [name for name in names if not name.isdecimal()]
        if not others:
            continue
        known = set(names)
        for name in others:
            if (whole := _WHOLE_AS_FLOAT.fullmatch(name)) and whole[1] in known:
                cause = f"{quoted(name)} may or may not be the vertex {whole[1]}"
                raise ParseError(_lines_with(grid, layout, {name})[0], cause)
        words = {name for name in others if not is_number(name)}
        if 0 < len(words) <= 2 and len(names) - len(words) >= _ENOUGH_LINES:
            lines = _lines_with(grid, layout, words)
            word = min(words, key=lambda word: (not is_missing(word), word))
            if is_missing(word) or (len(lines) == 1 and len(edges.tails) > _ENOUGH_LINES):
                cause = f"{quoted(word)} is no number, unlike the other vertices"
                raise ParseError(lines[0], f"{cause}; if it is a vertex, pass --format edges")


def _lines_with(grid: Grid, layout: Layout, names: set[str]) -> list[int]:
    start = layout.body[0][0]
    return [line for line, cells in grid.rows() if line >= start and names.intersection(cells)]


def refuse_comments_like_edges(grid: Grid, layout: Layout, edges: Edges) -> None:
    """A vertex may be called #ml. Among numbers, or above the header, it cannot."""
    start = layout.body[0][0]
    alike = [(line, cells) for line, cells in grid.comments if cells[0].strip("#%/") and cells[1:]]
    if not alike or 0 not in layout.ends or all(map(is_number, edges.names)):
        return
    names = {*edges.names, *(edges.point_names or ())}
    has_tags = any(name.startswith(COMMENTS) for name in names)
    for line, cells in alike:
        is_edge_like = len(cells) == layout.width or cells[-1].endswith("}")
        is_tied = has_tags or names.intersection(cells[:2])
        is_among_edges = line > start or (layout.header is not None and line == start - 1)
        signs = is_edge_like + bool(is_tied) + is_among_edges
        if signs >= 2 or any(cell[:1] == "#" and cell[1:2].isalpha() for cell in cells[1:]):
            raise ParseError(line, "this may be a comment or an edge: quote the name, or remove it")
