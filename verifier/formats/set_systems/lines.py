"""One concept to a line, as the names of its points. `{}` is the empty concept."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

import numpy as np

from verifier.formats.catalogue import OPTIONAL_FLAGS
from verifier.formats.delimited import COMMENTS, Row, comment_rows, commonest_mark, split_items
from verifier.formats.graph import Names
from verifier.formats.heading import check_comments
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described
from verifier.model.concept_class import ConceptClass, from_ones

_EMPTY = ("set()", "∅")
_LINES_FOR_DELIMITER = 100_000
_BLANK_LINE = "a blank line may or may not be the empty set: write {} for it, or remove it"


class Lines:
    def __init__(self, source: Source) -> None:
        has_marks = any(mark in source.text for mark in "\t,;|")
        lines = islice(source.data_lines(), _LINES_FOR_DELIMITER * has_marks)
        self.source, self.delimiter = source, commonest_mark(text for _, text in lines)

    @cached_property
    def rows(self) -> list[Row]:
        return list(self)

    def __iter__(self) -> Iterator[Row]:
        for number, text in self.source.data_lines(COMMENTS):
            if not (text := text.rstrip(",; \t")).strip(",;| \t"):
                raise ParseError(number, _BLANK_LINE)
            inner = text[1:-1] if text[0] + text[-1] == "{}" else text
            yield number, split_items(number, "" if text in _EMPTY else inner, self.delimiter)

    def read(self, options: ReadOptions) -> ConceptClass:
        comments = list(comment_rows(self.source, self.delimiter))
        data = as_class(self.rows, options, described("list of sets", (), (), len(comments)))
        refuse_blank_lines(self.source, self.rows)
        check_comments(comments, data.point_names or (), self.rows[0][0])
        return data


def as_class(rows: list[Row], options: ReadOptions, kind: str, first: Names = ()) -> ConceptClass:
    """The points come in the order of `first`, and then as they appear."""
    options.refuse("a list of sets", "closed", "directed", "bipartite", *OPTIONAL_FLAGS)
    sets = [[item for item in items if item] if "" in items else items for _, items in rows]
    points = {name: place for place, name in enumerate(dict.fromkeys(chain(first, *sets)))}
    concepts = np.repeat(np.arange(len(sets)), list(map(len, sets)))
    members = np.fromiter(map(points.__getitem__, chain(*sets)), np.int32)
    shape = len(sets), len(points)
    return from_ones(concepts, members, shape, point_names=list(points), description=kind)


def refuse_blank_lines(source: Source, rows: list[Row]) -> None:
    for number, line in source.lines():
        if not line.strip() and rows[0][0] < number < rows[-1][0]:
            raise ParseError(number, _BLANK_LINE)
