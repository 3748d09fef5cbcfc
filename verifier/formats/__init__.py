"""Reading a class from a file.

catalogue.py lists the formats, and detection.py finds the one that a file declares. Other text is
left to nested/ if it is in brackets, and else to bare_text.py. doubts.py checks the result.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from verifier.formats.catalogue import FORMATS, format_called, read_as
from verifier.formats.detection import OPENINGS, declared_format
from verifier.formats.doubts import checked
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, located
from verifier.model.concept_class import ConceptClass
from verifier.runtime.clock import Deadline
from verifier.runtime.files import PathLike, display_name, stream_lines


def read_file(path: PathLike, options: ReadOptions, deadline: Deadline) -> ConceptClass:
    source = Source.open(path, deadline)
    with located(source.name):
        return _read(source, None if options.format else declared_format(source), options)


def read_classes(
    path: PathLike, options: ReadOptions, deadline: Deadline
) -> Iterator[ConceptClass]:
    """One class, or one per line of graph6. If that format is named, lines are not read ahead."""
    named = options.format and format_called(options.format)
    source = None if named == "graph6" else Source.open(path, deadline)
    with located(display_name(path)):
        if source and (format := named or declared_format(source)) != "graph6":
            yield _read(source, format, options)
            return
        from verifier.formats.graphs import graph6

        lines = source.lines() if source else enumerate(stream_lines(path), 1)
        yield from (_with_encoding(graph, source) for graph in graph6.read_lines(lines, options))


def _read(source: Source, format: str | None, options: ReadOptions) -> ConceptClass:
    # Without their suffix, these formats could only have been guessed.
    is_named = any(source.suffix in FORMATS[name].suffixes for name in ("sets", "edges", "adjlist"))
    options = replace(options, is_checked=not (options.format or is_named))
    return _with_encoding(checked(partial(_attempt, source, format), options), source)


def _with_encoding(data: ConceptClass, source: Source | None) -> ConceptClass:
    encodings = source.encodings if source else []
    return replace(data, description=f"{data.description} in {encodings[0]}") if encodings else data


def _attempt(source: Source, format: str | None, options: ReadOptions) -> ConceptClass:
    format = format_called(options.format) if options.format else format
    if options.cell_kind:  # only a table has such cells
        format = format or "matrix"
    if format in ("sets", "dimacs") and re.match(OPENINGS["hgr"], source.text):
        format = "hgr"  # PACE's own way to list sets
    may_be_pasted = ("matrix",) if options.cell_kind else (None, "matrix", "sets", "edges")
    if format in may_be_pasted and any(mark in source.text for mark in "[{(∅"):
        from verifier.formats.nested import pasted

        if pasted.recognises(source, format):
            return pasted.read(source, replace(options, format=format))
    if format:
        return read_as(format, source, options)
    from verifier.formats.bare_text import read_grid

    options.refuse("text", "select")
    return read_grid(Grid.of_text(source), options, source)
