"""Reading a class from a file.

catalogue.py lists the formats, detection.py finds the one that a file declares, and bare_text.py
decides for a file that declares none.
"""

import re
from collections.abc import Iterator

from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, display_name, stream_lines
from verifier.formats.catalogue import FORMATS, format_called, reader_of
from verifier.formats.detection import declared_format
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, located


def read_file(path: PathLike, options: ReadOptions, deadline: Deadline) -> ConceptClass:
    named = options.format and format_called(options.format)
    source = Source.open(path, deadline)
    with located(source.name):
        return _read(source, named or declared_format(source), options)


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
        from verifier.formats import graph6

        reader_of("graph6", options)  # refuses the flags that do not apply
        lines = source.lines() if source else enumerate(stream_lines(path), 1)
        graphs = graph6.read_lines(lines, options)
        if (first := next(graphs, None)) is None:
            raise InputError("it holds no graph")
        yield first
        yield from graphs


def _read(source: Source, format: str | None, options: ReadOptions) -> ConceptClass:
    if format is None:
        from verifier.formats.bare_text import read_bare_text

        return read_bare_text(source, options)
    if format in ("sets", "dimacs") and re.match(FORMATS["hgr"].opening, source.text):
        format = "hgr"  # PACE's own way to list sets
    return reader_of(format, options)(source, options)
