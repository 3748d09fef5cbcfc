"""Signs that a line or a column of an edge list, though well formed, is something else."""

import re
from collections import Counter
from itertools import chain

import numpy as np

from verifier.formats.cells import (
    are_bit_strings,
    are_distinct,
    counts_up,
    is_missing,
    is_number,
    is_whole,
    is_word,
)
from verifier.formats.delimited import ENOUGH_LINES
from verifier.formats.graph import Edges
from verifier.formats.graphs.edge_layout import Layout
from verifier.formats.grid import Grid
from verifier.formats.heading import may_count
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, quoted
from verifier.names import number

_EITHER = ("--header", "--no-header")
_SIDE = re.compile(
    r"(concept|hypothesis|set|block|(?:hyper)?edge|line|row|object|user|transaction|basket"
    r"|student|author|actor|doc(?:ument)?|point|item|element|col(?:umn)?|attribute|feature|node"
    r"|vertex|member|group|instance|example|course|paper|movie|term|product|tag)"
    r"s?[ _.]?(?:id|name|index)?"
)
_USUAL_HEADERS = (["u", "v"], ["V1", "V2"], ["X1", "X2"], ["i", "j"], ["0", "1"])
_AMOUNT = re.compile(r"(?i)weight|value|count|score|rating|time|cost|dist|length|freq|capacity")


def refuse_doubtful_columns(layout: Layout, options: ReadOptions) -> None:
    line, (tails, heads) = layout.body[0][0], map(layout.column, layout.ends)
    if not layout.ends_are_named:
        _refuse_rows_of_bits(layout, options)
    if not (options.bipartite or options.directed) and _names_two_sides(layout, tails, heads):
        names = " and ".join(quoted(layout.name(place)) for place in layout.ends)
        cause = f"{names} may be two sides; for one graph, call them source and target"
        raise ParseError(line - 1, cause, advice=["--bipartite"])
    if layout.width - layout.has_index < 3:
        return
    if layout.header is None and not layout.ends_are_named and are_blocks(layout):
        raise ParseError(line, "every name is in equally many lines, as in a design")
    if not _third_is_weight(layout):  # it may be an index and two ends, or a table of counts
        advice = ["--columns 1,2", "--columns 2,3", "--format matrix --nonzero"]
        raise ParseError(line, "nothing says which columns hold the ends", advice=advice)


def are_blocks(layout: Layout) -> bool:
    """The first line may give the parameters."""
    rows = [cells for _, cells in layout.body]
    degrees = (set(Counter(chain(*blocks)).values()) for blocks in (rows, rows[1:]))
    is_regular = any(len(each) == 1 and each != {1} for each in degrees)
    return is_regular and len(rows) > ENOUGH_LINES and all(map(are_distinct, rows[1:]))


def _names_two_sides(layout: Layout, tails: list[str], heads: list[str]) -> bool:
    """By words such as concept and point, or by loops, as arise where both sides are numbered."""
    first, second = (layout.name(place).lower() for place in layout.ends)
    if first[:3] == second[:3] or len(first + second) <= 4:  # node1 and node2, or u and v
        return False
    loops = [row for row, tail in enumerate(tails) if tail == heads[row] and is_whole(tail)]
    may_be_numbered = not (layout.ends_are_named or first == "sender") and (0 in loops or loops[1:])
    return bool(may_be_numbered or (_SIDE.fullmatch(first) and _SIDE.fullmatch(second)))


def _refuse_rows_of_bits(layout: Layout, options: ReadOptions) -> None:
    """`0110 12` may be a row and its count. Strings that name vertices recur, on either side."""
    (line, first), (tails, heads) = layout.body[0], map(layout.column, layout.ends)
    shared = len(set(tails) & set(heads))
    if are_bit_strings(heads) and are_distinct(tails) and 2 * shared < len(tails) - 1:
        raise ParseError(line, "these may be edges, or named rows of bits", advice=["--names"])
    are_rows = are_bit_strings(first if len(tails) == 1 else tails)
    is_explained = shared or (len(tails) > 1 and are_bit_strings(heads)) or options.bipartite
    if are_rows and not is_explained:
        raise ParseError(line, "these may be edges, or rows of bits with something after them")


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
    if str(len(tails) - 1) in cells and may_count(cells, len(tails) - 1, _later_names(edges)):
        cause = "this may be an edge, or the numbers of vertices and edges"
        raise ParseError(line, cause, advice=_EITHER)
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
        cause = "this may be an edge or a header, as its names never recur"
        raise ParseError(line, cause, advice=_EITHER)


def _later_names(edges: Edges) -> set[str]:
    tails, heads = np.unique(edges.tails[1:]), np.unique(edges.heads[1:])
    return {edges.names[i] for i in tails} | {(edges.point_names or edges.names)[i] for i in heads}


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
                raise ParseError(lines[0], cause)


def _lines_with(grid: Grid, layout: Layout, names: set[str]) -> list[int]:
    start = layout.body[0][0]
    return [line for line, cells in grid.rows() if line >= start and names.intersection(cells)]
