"""The matrix of a bundle: its two sizes, and then the points of each row, counted from 0."""

from itertools import chain

import numpy as np

from verifier.checking.reference.folder import read_rows
from verifier.formats.graph import adjacency
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source
from verifier.model.concept_class import ConceptClass, from_ones
from verifier.runtime.errors import InputError


def read(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("a bundle's matrix", "directed", "bipartite")
    try:
        rows, points = read_rows(source.text.encode())
    except ValueError:
        raise InputError("expected the numbers of rows and points, then rising points") from None
    numbers = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    items = np.fromiter(chain.from_iterable(rows), np.int64)
    matrix = from_ones(numbers, items, (len(rows), points), description="rows of a bundle")
    return adjacency(matrix, options)
