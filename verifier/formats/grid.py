"""Rows of cells, from delimited text, a Markdown table or a sheet, before they have a meaning."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from verifier.formats import delimited
from verifier.formats.delimited import OPENING_ROWS, SAMPLE_LINES, Row
from verifier.formats.source import Source

# Wide rows fill a sample sooner, but it always gets several of them.
_SAMPLE_CELLS = 100_000
_MOST_CELLS_COUNTED_PER_ROW = 20_000

_RULE = re.compile(r"(?=.*\|)(?=\|.*-|.*(?:--|:-|-:))[-:|+ \t]+")
_BOLD_BIT = re.compile(r"^([*_`]+)([-+]?[01])\1$")
_BAR = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]
    delimiter: str = ""
    source: Source | None = None  # only if each row is a line of it, cut at the delimiter
    comments: Sequence[Row] = ()
    kind: str | None = None  # what to call it, if it is more than plain text
    has_header: bool | None = None  # None: the syntax does not say

    @classmethod
    def of_rows(cls, rows: list[Row], kind: str) -> "Grid":
        return cls(rows.__iter__, kind=kind)

    @classmethod
    def of_text(cls, source: Source, delimiter: str | None = None) -> "Grid":
        for _, line in islice(source.data_lines(), OPENING_ROWS):
            if "|" in line and _RULE.fullmatch(line):
                return _markdown(source)
        delimiter = delimiter or delimited.find_delimiter(source)
        comments = list(delimited.comment_rows(source, delimiter))
        return cls(partial(delimited.rows_of, source, delimiter), delimiter, source, comments)

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows. They propose a reading, which every row must then bear out."""
        rows, cells = [], 0
        for row in islice(self.rows(), SAMPLE_LINES):
            rows.append(row)
            cells += min(len(row[1]), _MOST_CELLS_COUNTED_PER_ROW)
            if cells >= _SAMPLE_CELLS:
                break
        return rows


def _markdown(source: Source) -> Grid:
    """The rule under the first row makes that row a header."""
    rows: list[Row] = []
    comments: list[Row] = []
    has_header = None
    for number, line in source.data_lines(comments=()):
        cells = _BAR.split(line.removeprefix("|").removesuffix("|"))
        row = (number, [_BOLD_BIT.sub(r"\2", cell.strip()).replace("\\|", "|") for cell in cells])
        if _RULE.fullmatch(line):
            if has_header is None and rows and len(rows[-1][1]) == len(re.findall("-+", line)):
                has_header = any(rows[-1][1])
        elif len(cells) == 1 and line.startswith(("#", "```")):
            comments.append(row)
        else:
            rows.append(row)
    return Grid(rows.__iter__, "|", None, comments, "Markdown table", has_header)
