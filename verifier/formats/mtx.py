"""Matrix Market. SciPy reads it too, but sums repeated entries and cannot name a bad cell."""

from array import array
from collections.abc import Iterator

from verifier.concept_class import ConceptClass, from_ones
from verifier.formats.cells import BINARY, NONZERO, TRY_NONZERO, is_number
from verifier.formats.graph import Numbered, adjacency
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, natural, position, quoted, require_shape_at

_BANNER = (
    ("%%matrixmarket", "%matrixmarket"),
    ("matrix",),
    ("coordinate", "array"),
    ("pattern", "integer", "real", "unsigned-integer", "double"),
    ("general", "symmetric"),
)


def read(source: Source, options: ReadOptions) -> ConceptClass:
    banner_line, banner = next(source.data_lines(comments=()), (1, ""))
    words = banner.lower().split()
    for word, allowed in zip(words + [""] * len(_BANNER), _BANNER, strict=False):
        if word not in allowed:
            cause = f"expected {' or '.join(allowed[:3])} in the banner, found {quoted(word)}"
            raise ParseError(banner_line, cause)
    listed, valued, symmetric = (
        words[2] == "coordinate",
        words[3] != "pattern",
        words[4] == "symmetric",
    )
    if not (listed or valued):
        raise ParseError(banner_line, "an array cannot be a pattern")

    lines = source.data_lines(comments="%")
    size_line, size_text = next(lines, (banner_line, ""))
    sizes = [natural(word, size_line, "a size") for word in size_text.split()]
    if len(sizes) != 2 + listed:
        raise ParseError(size_line, f"expected {2 + listed} sizes, found {len(sizes)}")
    height, width = sizes[:2]
    require_shape_at(size_line, height, width)
    if symmetric and height != width:
        raise ParseError(size_line, f"a symmetric matrix cannot be {height} × {width}")
    whole = height * (height + 1) // 2 if symmetric else height * width
    expected = sizes[2] if listed else whole

    rows, points, found = array("i"), array("i"), 0
    cells = _column_by_column(height, width, symmetric)
    for number, line in lines:
        fields = line.split()
        if len(fields) != 2 * listed + valued:
            raise ParseError(number, f"expected {2 * listed + valued} fields, found {len(fields)}")
        found += 1
        if found > expected:
            raise ParseError(number, f"the header says {expected} entries, but more follow")
        if listed:
            row = position(fields[0], number, "row", height)
            point = position(fields[1], number, "column", width)
        else:
            row, point = next(cells)
        if not valued or _bit(fields[-1], number, options):
            rows.append(row)
            points.append(point)
    if found < expected:
        raise ParseError(size_line, f"the header says {expected} entries, but {found} follow")
    if symmetric:
        rows, points = rows + points, points + rows
    matrix = from_ones(
        rows,
        points,
        (height, width),
        concept_names=Numbered(height),
        point_names=Numbered(width),
        description="Matrix Market of nonzero cells" if options.nonzero else "Matrix Market",
    )
    return adjacency(matrix, options)


def _column_by_column(height: int, width: int, symmetric: bool) -> Iterator[tuple[int, int]]:
    return ((i, j) for j in range(width) for i in range(j if symmetric else 0, height))


def _bit(field: str, line: int, options: ReadOptions) -> int:
    notation = NONZERO if options.nonzero else BINARY
    if (bit := notation.bit(field)) is None:
        hint = f"; {TRY_NONZERO}" if is_number(field) else ""
        raise ParseError(line, f"expected {notation.name}, found {quoted(field)}{hint}")
    return bit
