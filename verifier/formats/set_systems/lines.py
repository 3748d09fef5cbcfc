"""One concept to a line, as the names of its points. `{}` is the empty concept."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.cells import are_bits, is_number
from verifier.formats.delimited import Row, commonest_mark, split_items, split_line
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described
from verifier.words import counted

_COMMENTS = ("#", "%")
_LINES_FOR_DELIMITER = 100_000
UNUSED_FLAGS = ("closed", "directed", "bipartite", "header", "names", "nonzero", "columns")
_BLANK_LINE = "a blank line may or may not be the empty set: write {} for it, or remove it"


@dataclass(frozen=True)
class Lines:
    source: Source

    @cached_property
    def delimiter(self) -> str:
        has_marks = any(mark in self.source.text for mark in "\t,;|")
        lines = islice(self.source.data_lines(), _LINES_FOR_DELIMITER * has_marks)
        return commonest_mark(text for _, text in lines)

    @cached_property
    def rows(self) -> list[Row]:
        return list(self)

    def __iter__(self) -> Iterator[Row]:
        for number, text in self.source.data_lines():
            if not (text := text.rstrip(",; \t")).strip(",;| \t"):
                raise ParseError(number, _BLANK_LINE)
            inner = text[1:-1] if text[0] + text[-1] == "{}" else text
            yield (
                number,
                [] if text in ("set()", "∅") else split_items(number, inner, self.delimiter),
            )

    def read(self, options: ReadOptions) -> ConceptClass:
        ignored = comments_among(self.source, self.rows, self.delimiter)
        return as_class(self.rows, None, options, described("list of sets", (), ignored))


def as_class(
    rows: list[Row],
    names: list[str] | None,
    options: ReadOptions,
    kind: str,
    first_points: Iterable[str] = (),
) -> ConceptClass:
    options.refuse("a list of sets", *UNUSED_FLAGS)
    points = {name: place for place, name in enumerate(first_points)}
    concepts, members = array("i"), array("i")
    for row, (_, cells) in enumerate(rows):
        items = [points.setdefault(cell, len(points)) for cell in cells if cell]
        members.extend(items)
        concepts.extend([row] * len(items))
    shape = (len(rows), len(points))
    return from_ones(
        concepts, members, shape, concept_names=names, point_names=list(points), description=kind
    )


def comments_among(source: Source, rows: list[Row], delimiter: str | None = None) -> list[str]:
    """Refuses a skipped line that may be a set. Sets in braces have no delimiter here."""
    first, last = (rows[0][0], rows[-1][0]) if rows else (0, 0)
    may_have_tags = delimiter and any(mark in source.text for mark in _COMMENTS)
    names = {item for _, items in rows for item in items} if may_have_tags else set()
    are_words, has_tags = (
        not all(map(is_number, names)),
        any(n.startswith(_COMMENTS) for n in names),
    )
    comments = 0
    for number, line in source.lines():
        text = line.strip()
        if not text and first < number < last:
            raise ParseError(number, _BLANK_LINE)
        comments += text.startswith(_COMMENTS)
        if delimiter and text.startswith(_COMMENTS) and text[1:2].isalnum():
            others = split_line(number, text.replace('"', ""), delimiter)[1:]
            is_tied = has_tags or any(item in names or item[:1] == "#" for item in others)
            if (are_words or (others and are_bits(others))) and (number > first or is_tied):
                raise ParseError(number, "this may be a comment or a set: put a set in braces")
    return [counted(comments, "comment line")] if comments else []
