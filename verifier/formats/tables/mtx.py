"""Matrix Market. SciPy reads it too, but sums repeated entries and cannot name a bad cell."""

from array import array
from itertools import islice
from typing import NamedTuple

import numpy as np

from verifier.formats import bulk
from verifier.formats.graph import Edges, Numbered, adjacency
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at
from verifier.model.concept_class import ConceptClass
from verifier.model.names import BINARY, NONZERO

_BANNER = (
    ("%%matrixmarket", "%matrixmarket"),
    ("matrix",),
    ("coordinate", "array"),
    ("pattern", "integer", "real", "unsigned-integer", "double"),
    ("general", "symmetric"),
)


class _Header(NamedTuple):
    line: int  # of the sizes
    listed: bool
    valued: bool
    symmetric: bool
    shape: tuple[int, int]
    entries: int


def read(source: Source, options: ReadOptions) -> ConceptClass:
    header = _header(source)
    blocks = source.blocks(header.line + 1)
    plain = header.listed and bulk.positions(blocks, header.entries, header.shape, header.valued)
    if not plain or (header.valued and plain[2].max() > 1 and not options.nonzero):
        plain = list(_line_by_line(source, header, options))
    rows, points = (ends[plain[2] != 0] if plain[2:] else ends for ends in plain[:2])
    if header.symmetric:
        rows, points = np.concatenate([rows, points]), np.concatenate([points, rows])
    kind = "Matrix Market of nonzero cells" if options.nonzero else "Matrix Market"
    return adjacency(Edges(rows, points, *map(Numbered, header.shape)).as_matrix(kind), options)


def _header(source: Source) -> _Header:
    line, banner = next(source.data_lines(comments=()), (1, ""))
    words = banner.lower().split()
    for word, allowed in zip(words + [""] * len(_BANNER), _BANNER, strict=False):
        if word not in allowed:
            cause = f"expected {' or '.join(allowed[:3])} in the banner, found {quoted(word)}"
            raise ParseError(line, cause)
    listed, valued, symmetric = words[2] != "array", words[3] != "pattern", words[4] != "general"
    if not (listed or valued):
        raise ParseError(line, "an array cannot be a pattern")
    line, text = next(source.data_lines(comments="%"), (line, ""))
    sizes = [natural(word, line, "a size") for word in text.split()]
    if len(sizes) != 2 + listed:
        raise ParseError(line, f"expected {2 + listed} sizes, found {len(sizes)}")
    height, width = sizes[:2]
    require_shape_at(line, height, width)
    if symmetric and height != width:
        raise ParseError(line, f"a symmetric matrix cannot be {height} × {width}")
    whole = height * (height + 1) // 2 if symmetric else height * width
    return _Header(line, listed, valued, symmetric, (height, width), sizes[2] if listed else whole)


def _line_by_line(source: Source, header: _Header, options: ReadOptions) -> np.ndarray:
    """The rows, the columns and the bits of the entries."""
    (height, width), field_count = header.shape, 2 * header.listed + header.valued
    cells = ((i, j) for j in range(width) for i in range(j if header.symmetric else 0, height))
    notation, entries = NONZERO if options.nonzero else BINARY, array("i")
    for number, line in islice(source.data_lines(comments="%"), 1, None):
        if len(fields := line.split()) != field_count:
            raise ParseError(number, f"expected {field_count} fields, found {len(fields)}")
        if len(entries) == 3 * header.entries:
            raise ParseError(number, f"the header says {header.entries} entries, but more follow")
        if (bit := notation.bit(fields[-1]) if header.valued else 1) is None:
            cause = f"expected {notation.name}, found {quoted(fields[-1])}"
            raise ParseError(number, cause, advice=["--nonzero"])
        if header.listed:
            row = position(fields[0], number, "row", height)
            entries.extend((row, position(fields[1], number, "column", width), bit))
        else:
            entries.extend((*next(cells), bit))  # an array goes column by column
    if (found := len(entries) // 3) < header.entries:
        cause = f"the header says {header.entries} entries, but {found} follow"
        raise ParseError(header.line, cause)
    return np.reshape(entries, (-1, 3)).T
