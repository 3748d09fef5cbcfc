"""A 0/1 matrix, one row to a line."""

import numpy as np

from verifier.concept_class import ConceptClass, from_dense
from verifier.errors import InputError
from verifier.formats.graph import GraphOptions, adjacency
from verifier.formats.source import ParseError, Source, quoted


def cells_of(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split(",")] if "," in line else line.split()
    return list(cells[0]) if len(cells) == 1 else cells


def read(source: Source, options: GraphOptions) -> ConceptClass:
    rows: list[str] = []
    for number, line in source.data_lines():
        cells = cells_of(line)
        for column, cell in enumerate(cells, 1):
            if cell not in ("0", "1"):
                raise ParseError(number, f"expected 0 or 1, found {quoted(cell)}", column)
        if rows and len(cells) != len(rows[0]):
            raise ParseError(number, f"{len(cells)} cells, but the first row has {len(rows[0])}")
        rows.append("".join(cells))
    if not rows:
        raise InputError("it holds no rows")
    ones = np.frombuffer("".join(rows).encode(), dtype=np.uint8) == ord("1")
    return adjacency(from_dense(ones.reshape(len(rows), -1), description="0/1 matrix"), options)
