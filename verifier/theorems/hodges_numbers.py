"""The constructions of the lemmas on Hodges numbers. docs/definitions.md has the proofs."""

from verifier.theorems.small_classes import Matrix


def product(left: Matrix, right: Matrix) -> Matrix:
    """Both Ldim and the longest chain add up."""
    return [first + second for first in left for second in right]


def doubled(matrix: Matrix) -> Matrix:
    """From chains of size K - 1 to `le` of size K, with one more level of tree."""
    blank = [0] * len(matrix[0])
    return [[1, *row, *blank] for row in matrix] + [[0, *blank, *row] for row in matrix]


def flipped(matrix: Matrix) -> Matrix:
    """It keeps Ldim, and swaps `le` with `lt`."""
    return [[1 - entry for entry in row] for row in matrix]
