"""Signs that a line or a column of an edge list, though well formed, is something else."""

import re

import numpy as np

from verifier.formats.cells import (
    ENOUGH_LINES,
    are_bit_strings,
    are_distinct,
    counts_up,
    is_missing,
    is_number,
    is_whole,
    is_word,
)
from verifier.formats.delimited import COMMENTS
from verifier.formats.edge_layout import Layout
from verifier.formats.graph import Edges
from verifier.formats.grid import Grid
from verifier.formats.source import ParseError, quoted
from verifier.names import number

_EITHER = "pass --header or --no-header"
_USUAL_HEADERS = (["u", "v"], ["V1", "V2"], ["X1", "X2"], ["i", "j"], ["0", "1"])
_AMOUNT = re.compile(r"(?i)weight|value|count|score|rating|time|cost|dist|length|freq|capacity")


def refuse_doubtful_columns(layout: Layout) -> None:
    """Three columns may also be an index and two ends, or a table of counts."""
    if layout.width - layout.has_index >= 3 and not _third_is_weight(layout):
        raise ParseError(
            layout.body[0][0],
            "nothing says which columns hold the ends: pass --columns, or for a table of counts "
            "--format matrix --nonzero",
        )


def refuse_rows_of_bits(layout: Layout) -> None:
    """`001 0110` may be a named row. Strings that name vertices recur, on either side."""
    tails, heads = map(layout.column, layout.ends)
    if layout.ends_are_named or not are_bit_strings(heads) or not are_distinct(tails):
        return
    if len(tails) > 1 and 2 * len(set(tails) & set(heads)) < len(tails) - 1:
        cause = "these may be edges, or named rows of bits: pass --format edges or --names"
        raise ParseError(layout.body[0][0], cause)


def _third_is_weight(layout: Layout) -> bool:
    first, second, third = (layout.column(layout.has_index + place) for place in range(3))
    name = layout.name(layout.has_index + 2)
    if layout.ends_are_named and (layout.header is None or len(layout.header) == layout.width):
        return True
    if len(second) > 1 and len(set(second)) == 1 and is_word(second[0]) and set(first) & set(third):
        return False  # as in `1 likes 2`
    if not all(map(is_whole, third)) or not all(map(is_number, second)):
        return True  # it is not of a kind with the second
    may_be_index = len(first) > 1 and are_distinct(first)
    if name:
        return name.lower() in ("weight", "w") or (bool(_AMOUNT.search(name)) and not may_be_index)
    if layout.header or layout.titles:
        return not may_be_index
    if not any(map(is_number, first)):
        return len(first) == 1 or len(set(first)) not in (1, len(first))
    return not (may_be_index and counts_up(first))


def refuse_doubtful_title(layout: Layout, delimiter: str) -> None:
    """A title is a phrase. Several short cells name columns, and those do not fit."""
    if layout.titles and layout.header is None and delimiter != " ":
        line, cells = layout.titles[-1]
        if len(cells) > 1 and not any(" " in cell for cell in cells):
            cause = f"this header has {len(cells)} cells, but an edge here has {layout.width}"
            raise ParseError(line, cause)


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
    if counts[1] == rest and (largest <= counts[0] or counts[0] == len(names) >= ENOUGH_LINES):
        return True
    return counts[0] == rest >= ENOUGH_LINES and counts[1] - largest in (0, 1)


def refuse_doubtful_names(grid: Grid, layout: Layout, edges: Edges) -> None:
    """A stray word among numbers, or a number in two spellings, is no vertex of its own."""
    for names in filter(None, (edges.names, edges.point_names)):
        if (joined := "".join(names)).isascii() and joined.isdigit():
            continue
        others = [name for name in names if not is_whole(name)]
        values = {int(name) for name in names if is_whole(name)}
        for name in others:
            if number(name) in values:
                cause = f"{quoted(name)} may or may not be the vertex that has this number"
                raise ParseError(_lines_with(grid, layout, {name})[0], cause)
        words = {name for name in others if not is_number(name)}
        if 0 < len(words) <= 2 and len(names) - len(words) >= ENOUGH_LINES:
            lines = _lines_with(grid, layout, words)
            word = min(words, key=lambda word: (not is_missing(word), word))
            if is_missing(word) or (len(lines) == 1 and len(edges.tails) > ENOUGH_LINES):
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
