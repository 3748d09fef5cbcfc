"""An edge list: two vertices to a line, perhaps with a header, an index and other columns."""

import re
from array import array
from dataclasses import replace
from itertools import dropwhile

import numpy as np

from verifier.formats import bulk
from verifier.formats.catalogue import KONECT
from verifier.formats.cells import is_number
from verifier.formats.columns import are_bits
from verifier.formats.delimited import filled
from verifier.formats.graph import Edges, Names, Numbered, is_edge
from verifier.formats.graphs import edge_doubts
from verifier.formats.graphs.edge_layout import Layout, attributes_start, layout_of
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described, position, quoted
from verifier.model.concept_class import ConceptClass, require_shape
from verifier.model.names import best_notation, number
from verifier.runtime.errors import InputError

_WEIGHT_ATTRIBUTE = re.compile(r"""(?i)['"]weight['"]: *(?:[\w.]+\()?'?([^,')} ]+)""")
_KONECT_COUNTS = re.compile(r".*\n%[ \t]*(\d{1,18}) +(\d{1,18}) +(\d{1,18})[ \t]*\n")
_SETS = ("--format sets",)
_NUMBERING = ("id", "key", "index", "unnamed: 0")  # columns that may count from 0


def read_text(source: Source, options: ReadOptions) -> ConceptClass:
    konect = re.match(r"\s*" + KONECT, source.text)
    if konect is None:
        return read(Grid.of_text(source), options)
    if konect[2] == "dynamic":
        raise ParseError(1, "a dynamic network, whose edges come and go, is not one graph")
    if konect[1] == "bip":
        options.refuse("a bipartite network", "closed", "directed")
        options = replace(options, bipartite=True)
    elif konect[1] == "asym" and not (options.bipartite or options.format):
        options = replace(options, directed=True)
    grid = Grid.of_text(source, " ")
    layout = layout_of(grid, replace(options, header=False, columns=options.columns or (1, 2)))
    columns = ["from", "to", "weight", "time"][: layout.width]
    edges, ignored = _edges(grid, layout._replace(header=columns, width=len(columns)), options)
    if counts := _KONECT_COUNTS.match(source.text.lstrip()):
        stated, *sides = map(int, counts.groups())
        if stated != len(edges.tails) and stated != (found := sum(1 for _ in source.data_lines())):
            raise ParseError(2, f"the header says {stated} edges, but {found} follow")
        is_as_declared = konect[1] == "bip" or (sides[0] == sides[1] and not options.bipartite)
        if is_as_declared and not options.columns:
            tails, names = _with_isolated(edges.tails, edges.names, sides[0])
            heads, points = _with_isolated(edges.heads, edges.point_names or edges.names, sides[1])
            edges = Edges(tails, heads, names, points if options.bipartite else None)
    return edges.as_class(options, described("KONECT " + _kind(options), (), ignored))


def _with_isolated(ends: np.ndarray, names: Names, count: int) -> tuple[np.ndarray, Names]:
    """KONECT numbers its vertices from 1, so its count tells of those that no edge has."""
    if len(names) == count:
        return ends, names
    require_shape(count, count)
    return np.array([position(name, 2, "vertex", count) for name in names])[ends], Numbered(count)


def read(grid: Grid, options: ReadOptions) -> ConceptClass:
    layout = layout_of(grid, options)
    edge_doubts.check_layout(layout, grid.delimiter, options)
    edges, ignored = _edges(grid, layout, options)
    edge_doubts.check_edges(grid, layout, edges, options)
    parts = {"title": layout.titles, "header": layout.header, "index column": layout.has_index}
    kind = _kind(options) + (f" in {grid.kind}" if grid.kind else "")
    found = (part for part in parts if parts[part])
    return edges.as_class(options, described(kind, found, ignored, len(grid.comments)))


def _kind(options: ReadOptions) -> str:
    kind = "bipartite edge list" if options.bipartite else "edge list"
    return f"{kind} of nonzero weights" if options.nonzero else kind


def _edges(grid: Grid, layout: Layout, options: ReadOptions) -> tuple[Edges, list[str]]:
    """The edges, and what was left out of their lines."""
    if len(layout.others) > 1 and layout.header is None and not layout.ends_are_named:
        cause = f"{layout.width} cells, and nothing says which are the ends of an edge"
        raise ParseError(layout.body[0][0], cause, advice=["--columns 1,2", *_SETS])
    deciding = _deciding_columns(layout, options)
    unused = [place for place in layout.others if not (options.nonzero and place in deciding)]
    ignored = [quoted(layout.name(i)) if layout.name(i) else f"column {i + 1}" for i in unused]
    if ignored == ["column 3"] and deciding:
        ignored = ["weights"]
    edges = _in_bulk(grid, layout, deciding, options)
    edges = edges or _line_by_line(grid, layout, deciding, options, ignored)
    if layout.ends[0] > layout.ends[1]:  # vertices are still numbered from left to right
        sides = (edges.point_names, edges.names) if edges.point_names else (edges.names,)
        edges = Edges(edges.heads, edges.tails, *sides)
    return edges, ignored


def _deciding_columns(layout: Layout, options: ReadOptions) -> list[int]:
    """The columns that may say that a pair is no edge: weights, and anything like yes and no."""
    others = [place for place in layout.others if layout.name(place).lower() not in _NUMBERING]
    if layout.header is None:  # then only what follows the ends can be a weight
        others = [place for place in others if place == max(layout.ends) + 1]
    weights = [place for place in others if layout.name(place).lower() == "weight"]
    if options.nonzero and weights:
        return weights
    deciding = set(weights)
    for place, cells in ((place, layout.column(place)) for place in others):
        are_answers = any(cells) and are_bits(filter(None, cells))
        is_text = layout.name(place) and not any(map(is_number, cells))
        is_third = len(others) == 1 and not (options.columns or is_text)
        may_be_weights = options.nonzero or layout.header is None
        if are_answers or is_third or (may_be_weights and all(map(is_number, cells))):
            deciding.add(place)
    if options.nonzero and len(deciding) > 1:
        raise InputError("--nonzero needs one column of weights: call it 'weight' in the header")
    return sorted(deciding)


def _in_bulk(grid: Grid, layout: Layout, deciding: list[int], options: ReadOptions) -> Edges | None:
    if grid.source is None or max(layout.ends) >= layout.width:
        return None
    blocks = grid.source.blocks(layout.body[0][0])
    if "{" in grid.source.text:  # networkx writes {} after an edge without attributes
        blocks = (block.replace(grid.delimiter + "{}\n", "\n") for block in blocks)
    columns = bulk.records(blocks, grid.delimiter, layout.width, layout.ends)
    if columns is None or not all(columns[place].all() for place in deciding):
        return None
    left, right = (columns[place] for place in sorted(layout.ends))
    if options.bipartite:
        (left, left_names), (right, right_names) = map(bulk.by_first_appearance, (left, right))
        return Edges(left, right, left_names, right_names)
    both, names = bulk.by_first_appearance(np.column_stack([left, right]).ravel())
    return Edges(both[::2], both[1::2], names)


def _line_by_line(
    grid: Grid, layout: Layout, deciding: list[int], options: ReadOptions, ignored: list[str]
) -> Edges:
    left: dict[str, int] = {}
    right: dict[str, int] = {} if options.bipartite else left
    lefts, rights = array("i"), array("i")
    (first, second), width, start = sorted(layout.ends), layout.width, layout.body[0][0]
    may_be_empty = layout.name(width - 1) and grid.delimiter != " "
    least = second + 1 if may_be_empty else width
    notations = {place: best_notation(layout.column(place)) for place in deciding}
    is_counted = layout.has_index and is_number(layout.body[0][1][0])
    for line, cells in dropwhile(lambda row: row[0] < start, filled(grid.rows())):
        present, end = True, attributes_start(cells)
        if end < len(cells) and cells[end] != "{}":
            ignored += [] if "attributes" in ignored else ["attributes"]
            present = _attributes_allow(" ".join(cells[end:]), line, options)
        if end <= second or not (cells[first] and cells[second]):
            raise ParseError(line, "an edge needs two vertices", advice=_SETS)
        if not least <= end <= width:
            raise ParseError(line, f"{end} cells, but an edge here has {width}", advice=_SETS)
        if is_counted and not is_number(cells[0]):
            raise ParseError(line, f"expected a row number, found {quoted(cells[0])}", 1)
        for place, notation in notations.items():
            cell = cells[place] if place < end else ""
            weight = number(cell) if is_number(cell) else notation.bit(cell)
            is_unclear = weight is None or (weight < 0 and not options.nonzero)  # -1 may mean no
            present &= is_edge(None if is_unclear else weight, cell, options, (line, place + 1))
        u, v = left.setdefault(cells[first], len(left)), right.setdefault(cells[second], len(right))
        if present:
            lefts.append(u)
            rights.append(v)
    point_names = list(right) if options.bipartite else None
    return Edges(np.asarray(lefts), np.asarray(rights), list(left), point_names)


def _attributes_allow(attributes: str, line: int, options: ReadOptions) -> bool:
    text = found[1] if (found := _WEIGHT_ATTRIBUTE.search(attributes)) else "1"
    weight = 0 if text.lower().endswith(("false", "false_")) else number(text)
    return (weight is None and not options.nonzero) or is_edge(weight, text, options, (line, 0))
