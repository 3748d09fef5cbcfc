"""An edge list: two vertices to a line, perhaps with a header and with weights."""

import re
from array import array
from itertools import chain, islice

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.cells import is_whole, number
from verifier.formats.delimited import SAMPLE_LINES, Row, find_delimiter, rows_of
from verifier.formats.graph import neighbourhoods
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, quoted

_COLUMN_NAME = re.compile(
    r"(?i)(source|target|from|to|src|dst|dest|tail|head|start|end|node|vertex|concept|point|id)"
    r"[ _.]?(node|vertex|[12ab])?[ _.]?(id)?"
)
_EITHER = "pass --header or --no-header"


def is_edge_header(cells: list[str]) -> bool:
    ends = cells[1:3] if cells[:1] == [""] else cells[:2]
    return len(ends) == 2 and all(_COLUMN_NAME.fullmatch(cell) for cell in ends)


def read(source: Source, options: ReadOptions) -> ConceptClass:
    delimiter = find_delimiter(source)
    rows = (row for row in rows_of(source, delimiter) if any(row[1]))
    head = _without_title(list(islice(rows, SAMPLE_LINES)))
    has_header = _has_header(head) if options.header is None else options.header
    header = head[0][1] if has_header and head else []
    first = int(header[:1] == [""])  # pandas and R number the edges in a column without a name
    doubtful = options.header is None and not has_header

    left: dict[str, int] = {}
    right: dict[str, int] = {} if options.bipartite else left
    tails, heads = array("i"), array("i")
    extra = _Extra(header[first + 2 :], first + 2)
    for line, cells in chain(head[has_header:], rows):
        if len(cells) < first + 2 or not (cells[first] and cells[first + 1]):
            raise ParseError(
                line, "an edge needs two vertices; for a list of sets, pass --format sets"
            )
        if len(cells) > first + 2 or extra.weighted:
            extra.check(line, cells, is_first=not tails)
        tails.append(left.setdefault(cells[first], len(left)))
        heads.append(right.setdefault(cells[first + 1], len(right)))
    if doubtful and len(tails) > 1:
        _refuse_doubtful_first_line(head[0], tails, heads, options.bipartite, delimiter, len(left))

    kind = (
        ("bipartite " if options.bipartite else "")
        + "edge list"
        + (" with header" if has_header else "")
        + extra.note
    )
    if not options.bipartite:
        return neighbourhoods(tails, heads, list(left), options, kind)
    return from_ones(
        tails,
        heads,
        (len(left), len(right)),
        concept_names=list(left),
        point_names=list(right),
        description=kind,
    )


def _all_numbered(rows: list[Row]) -> bool:
    return bool(rows) and all(number(cell) is not None for _, cells in rows for cell in cells[:2])


def _without_title(head: list[Row]) -> list[Row]:
    """Lines of words before a header, or before vertices that are all numbers."""
    for start, (_, cells) in enumerate(head[:10]):
        if is_edge_header(cells):
            return head[start:]
        if _all_numbered(head[start:]):
            named = start > 0 and len(list(filter(None, head[start - 1][1]))) == len(
                list(filter(None, cells))
            )
            return head[start - named :]
        if is_whole(cells[0]) or (
            len(list(filter(None, cells))) == len(list(filter(None, head[-1][1])))
            and not _all_numbered(head[start + 1 :])
        ):
            break
    return head


def _has_header(head: list[Row]) -> bool:
    if len(head) < 2:
        return bool(head) and is_edge_header(head[0][1])
    first, second = head[0][1], head[1][1]
    if first[0] == "" or (
        len(first) > 2 < len(second) and first[2].isalpha() and number(second[2]) is not None
    ):
        return len(first) > 2
    recurs = any(cell in first[:2] for _, cells in head[1:] for cell in cells[:2])
    words = not any(number(cell) is not None for cell in first[:2])
    return not recurs and (is_edge_header(first) or (words and _all_numbered(head[1:])))


def _refuse_doubtful_first_line(
    row: Row,
    tails: "array[int]",
    heads: "array[int]",
    bipartite: bool,
    delimiter: str,
    vertices: int,
) -> None:
    line, cells = row
    rest = (tails[1:], heads[1:]) if bipartite else (tails[1:] + heads[1:],) * 2
    recurs = [tails[0] in rest[0], heads[0] in rest[1]]
    if all(map(is_whole, cells[:2])):
        counts_edges = int(cells[1]) == len(tails) - 1 > 2
        if counts_edges and not all(recurs) and int(cells[0]) == vertices - recurs.count(False):
            raise ParseError(
                line, f"this may be an edge, or the numbers of vertices and edges: {_EITHER}"
            )
    elif not any(recurs) and (delimiter != " " or cells[:2] in (["u", "v"], ["V1", "V2"])):
        raise ParseError(
            line, f"this may be an edge or a header, as its names never recur: {_EITHER}"
        )


class _Extra:
    """What follows the two vertices. It is left out only where it cannot unmake the edge."""

    def __init__(self, names: list[str], start: int) -> None:
        self._names = [name for name in names if name]
        self._start = start
        self.weighted = False
        self._attributes = False

    @property
    def note(self) -> str:
        if self._names:
            return f" (ignoring {', '.join(map(quoted, self._names))})"
        return (
            " (ignoring weights)"
            if self.weighted
            else " (ignoring attributes)"
            if self._attributes
            else ""
        )

    def check(self, line: int, cells: list[str], *, is_first: bool) -> None:
        values = [cell for cell in cells[self._start :] if cell]
        if values and values[0].startswith("{") and values[-1].endswith("}"):  # as networkx writes
            self._attributes |= values != ["{}"]
            return
        if len(self._names) > 1 or (
            self._names and values and number(values[0]) is None and not self.weighted
        ):
            for column, (name, cell) in enumerate(
                zip(self._names, cells[self._start :], strict=False)
            ):
                if name.lower() == "weight":
                    self._require_positive(line, cell, self._start + column)
            return
        self.weighted |= is_first and bool(values)
        if len(values) != self.weighted:
            cause = (
                f"{self._start + len(values)} cells, but an edge "
                f"here has {self._start + self.weighted}"
            )
            raise ParseError(line, f"{cause}; for a list of sets, pass --format sets")
        if values:
            self._require_positive(line, values[0], self._start)

    @staticmethod
    def _require_positive(line: int, cell: str, column: int) -> None:
        if (weight := number(cell)) is None or weight <= 0:
            raise ParseError(
                line, f"a weight of {quoted(cell)} may or may not mean an edge", column + 1
            )
