"""Signs that a line or a column of an edge list, though well formed, is something else."""

import re
from collections import Counter
from itertools import chain

import numpy as np

from verifier.formats.cells import is_missing, is_number, is_whole, is_word
from verifier.formats.columns import are_bit_strings, are_distinct, counts_up
from verifier.formats.delimited import ENOUGH_LINES
from verifier.formats.graph import Edges, Names
from verifier.formats.graphs.edge_layout import Layout
from verifier.formats.grid import Grid
from verifier.formats.heading import HEADER_OR_NOT, check_comments, may_count
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, quoted
from verifier.model.names import number

_SIDE = re.compile(
    r"(concept|hypothesis|set|block|(?:hyper)?edge|line|row|object|user|transaction|basket"
    r"|student|author|actor|doc(?:ument)?|point|item|element|col(?:umn)?|attribute|feature|node"
    r"|vertex|member|group|instance|example|course|paper|movie|term|product|tag)"
    r"s?[ _.]?(?:id|name|index)?"
)
_USUAL_HEADERS = (["u", "v"], ["V1", "V2"], ["X1", "X2"], ["i", "j"], ["0", "1"])
_AMOUNT = re.compile(r"(?i)weight|value|count|score|rating|time|cost|dist|length|freq|capacity")


def check_layout(layout: Layout, delimiter: str, options: ReadOptions) -> None:
    line, cells = layout.titles[-1] if layout.titles else (0, [])
    is_phrase = len(cells) <= 1 or delimiter == " " or any(" " in cell for cell in cells)
    if layout.header is None and not is_phrase:  # several short cells name columns
        raise ParseError(line, f"this header has {len(cells)} cells, but edges have {layout.width}")
    if not options.is_checked:
        return
    line, (tails, heads) = layout.body[0][0], map(layout.column, layout.ends)
    if not layout.ends_are_named:
        _refuse_rows_of_bits(layout, options)
    if not (options.bipartite or options.directed) and _names_two_sides(layout, tails, heads):
        names = " and ".join(quoted(layout.name(place)) for place in layout.ends)
        cause = f"{names} may be two sides; for one graph, call them source and target"
        raise ParseError(line - 1, cause, advice=["--bipartite"])
    has_third = layout.width - layout.has_index > 2
    if has_third and layout.header is None and not layout.ends_are_named and _are_blocks(layout):
        raise ParseError(line, "every name is in equally many lines, as in a design")
    if has_third and not _third_is_weight(layout):  # or an index and two ends, or counts
        rise = (all(map(is_whole, c)) and c == sorted({*c}, key=int) for _, c in layout.body)
        if (layout.titles or layout.header) and all(rise):  # no flag reads sets under a title
            raise ParseError(line, "every line rises, as sets do: if they are, put each in braces")
        advice = ["--columns 1,2", "--columns 2,3", "--format matrix --nonzero"]
        raise ParseError(line, "nothing says which columns hold the ends", advice=advice)


def _are_blocks(layout: Layout) -> bool:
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
    may_be_numbered = not layout.ends_are_named and (0 in loops or loops[1:])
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


def check_edges(grid: Grid, layout: Layout, edges: Edges, options: ReadOptions) -> None:
    sides = [names for names in (edges.names, edges.point_names) if names]
    if options.header is None and layout.header is None and len(edges.tails) > 1:
        _refuse_first_line(grid, layout, edges)
    for names in sides if options.is_checked else ():
        if not ((joined := "".join(names)).isascii() and joined.isdigit()):
            _refuse_odd_names(grid, layout, names, len(edges.tails))
    if grid.comments and 0 in layout.ends:
        start = layout.body[0][0] - bool(layout.header)
        check_comments(grid.comments, list(chain(*sides)), start, layout.width)


def _refuse_first_line(grid: Grid, layout: Layout, edges: Edges) -> None:
    """It may be a header, or give the numbers of vertices and edges."""
    (line, cells), tails, heads = layout.body[0], edges.tails, edges.heads
    if str(len(tails) - 1) in cells:
        names = {cell for n, row in grid.rows() if n > line for cell in row[:2]}
        if may_count(cells, len(tails) - 1, names):
            cause = "this may be an edge, or the numbers of vertices and edges"
            raise ParseError(line, cause, advice=HEADER_OR_NOT)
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
    if is_apart[0] and (grid.delimiter != " " or ends in _USUAL_HEADERS or are_words):
        cause = "this may be an edge or a header, as its names never recur"
        raise ParseError(line, cause, advice=HEADER_OR_NOT)


def _refuse_odd_names(grid: Grid, layout: Layout, names: Names, edges: int) -> None:
    """A stray word among numbers, or a number in two spellings, is no vertex of its own."""
    values = {int(name) for name in names if is_whole(name)}
    twins = [name for name in names if not is_whole(name) and number(name) in values]
    words = sorted((name for name in names if not is_number(name)), key=is_missing, reverse=True)
    if twins or (0 < len(words) <= 2 and len(names) - len(words) >= ENOUGH_LINES):
        odd, start = {*(twins[:1] or words)}, layout.body[0][0]
        lines = [line for line, cells in grid.rows() if line >= start and odd.intersection(cells)]
        if twins:
            cause = f"{quoted(twins[0])} may or may not be the vertex that has this number"
            raise ParseError(lines[0], cause)
        if is_missing(words[0]) or (len(lines) == 1 and edges > ENOUGH_LINES):
            raise ParseError(lines[0], f"{quoted(words[0])} is no number, unlike other vertices")
