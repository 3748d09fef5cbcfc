"""One concept to a line, as the names of its points. `{}` is the empty concept."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.cells import (
    are_bits,
    is_number,
    without_padding,
)
from verifier.formats.delimited import SAMPLE_LINES, Row, split_line
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described
from verifier.words import counted

_COMMENTS = ("#", "%")
_EMPTY = ("{}", "set()", "∅")
_BRACED = re.compile(r"\{(.*)\}[ \t]*[,;]?")
_NUMBERS = re.compile(r"[ \t]*[0-9][0-9 \t,;]*")
_LINES_FOR_DELIMITER = 100_000
UNUSED_FLAGS = ("closed", "directed", "bipartite", "header", "names", "nonzero", "columns")
_BLANK_LINE = "a blank line may or may not be the empty set: write {} for it, or remove it"
HINT = "for a list of sets, pass --format sets"


@dataclass(frozen=True)
class Lines:
    source: Source

    @cached_property
    def delimiter(self) -> str:
        """Spaces part items only where nothing else does, so names may hold them."""
        present = [mark for mark in "\t,;|" if mark in self.source.text]
        lines = islice(self.source.data_lines(_COMMENTS), _LINES_FOR_DELIMITER if present else 0)
        marks = Counter(m for _, text in lines for m in present if m in text.rstrip(",;"))
        return max(present, key=marks.__getitem__) if marks else " "

    @cached_property
    def are_braced(self) -> bool:
        sample = islice(self.source.data_lines(_COMMENTS), SAMPLE_LINES)
        return all(text in _EMPTY or _BRACED.fullmatch(text) for _, text in sample)

    @cached_property
    def rows(self) -> list[Row]:
        return list(self)

    def __iter__(self) -> Iterator[Row]:
        for number, text in self.source.data_lines(_COMMENTS):
            if not text.strip(",;| \t"):
                raise ParseError(number, _BLANK_LINE)
            braced = _BRACED.fullmatch(text)
            inner = "" if text in _EMPTY else braced[1] if braced else text.rstrip(",;")
            if _NUMBERS.fullmatch(inner):  # which hold no spaces
                cells = inner.replace(",", " ").replace(";", " ").split()
            else:
                cells = split_line(number, inner, self.delimiter)
            yield number, without_padding(cells)


def read_text(source: Source, options: ReadOptions) -> ConceptClass:
    return read(Lines(source), options)


def read(lines: Lines, options: ReadOptions) -> ConceptClass:
    options.refuse("a list of sets", *UNUSED_FLAGS)
    names: dict[str, int] = {}
    rows, points = array("i"), array("i")
    for row, (_, cells) in enumerate(lines.rows):
        items = [cell for cell in cells if cell]
        points.extend([names.setdefault(item, len(names)) for item in items])
        rows.extend([row] * len(items))
    comments = _count_comments(lines, names)
    ignored = [counted(comments, "comment line")] if comments else []
    return from_ones(
        rows,
        points,
        (len(lines.rows), len(names)),
        point_names=list(names),
        description=described("list of sets", (), ignored),
    )


def _count_comments(lines: Lines, names: dict[str, int]) -> int:
    """Refuses a skipped line that may be a set."""
    first, last = (lines.rows[0][0], lines.rows[-1][0]) if lines.rows else (0, 0)
    may_be_tags = not lines.are_braced and not all(map(is_number, names))
    has_tags = any(name.startswith(_COMMENTS) for name in names)
    comments = 0
    for number, line in lines.source.lines():
        text = line.strip()
        if not text and first < number < last:
            raise ParseError(number, _BLANK_LINE)
        if text.startswith(_COMMENTS):
            comments += 1
            items = split_line(number, text.replace('"', ""), lines.delimiter)
            is_row = len(items) > 1 and are_bits(items[1:])
            is_tag = text[1:2].isalnum() and (may_be_tags or is_row)
            is_tied = has_tags or any(item in names or item[:1] == "#" for item in items[1:])
            if is_tag and (number > first or is_tied):
                raise ParseError(number, "this may be a comment or a set: put a set in braces")
    return comments
