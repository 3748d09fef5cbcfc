"""Looks for a tree matrix within a claim's limits. Each witness that the engines find in a model
puts that limit on the witness's set of points."""

from collections.abc import Iterator

import numpy as np

from concept_encodings.claims.every_size import TreeFormula, TreeProblem
from verifier.model.concept_class import from_dense
from verifier.runtime.plain import Json
from verifier.synthesis.claims import support
from verifier.synthesis.growing import GrowingFormula, verify_unsatisfiable

_CONFLICTS_PER_WITNESS = 20


def search_tree_matrix(problem: TreeProblem, conflicts: int, keep: bool = False) -> Json:
    formula, lemmas = TreeFormula(problem), []
    # Conflicts and witnesses cost more in a larger matrix, so it gets fewer for the same budget.
    solver = GrowingFormula(formula.model, conflicts >> max(0, 2 * problem.depth - 8))
    while satisfiable := solver.solve():
        matrix = np.array(formula.unknown.decode(solver.true))
        for rows, columns in _regions(problem.depth):
            found = [
                (name, points)
                for name, limit in problem.limits
                for points in _witness_points(matrix[rows], columns, name, limit + 1)
            ]
            if found:
                break
        else:
            return {
                "status": "found",
                "matrix": (matrix.T if problem.transposed else matrix).tolist(),
            }
        for name, points in found:
            formula.limit(name, points)
        lemmas += found
        solver.charge(_CONFLICTS_PER_WITNESS * len(found))
    if satisfiable is None:
        return {"status": "open"}
    return verify_unsatisfiable(formula.model, lemmas, keep)


def _regions(depth: int) -> Iterator[tuple[slice, list[int]]]:
    """Each subtree with the path above it, smallest first: one of them may be the whole reason."""
    for level in reversed(range(min(depth, 2))):
        for root in reversed(range(1 << level, 2 << level)):
            below = [
                node
                for node in range(root, 1 << depth)
                if node >> (node.bit_length() - 1 - level) == root
            ]
            above = [root >> up for up in range(1, level + 1)]
            first = (root << (depth - level)) - (1 << depth)
            yield slice(first, first + (1 << (depth - level))), [node - 1 for node in above + below]


def _witness_points(
    matrix: np.ndarray, columns: list[int], name: str, size: int
) -> Iterator[list[int]]:
    """The points of several witnesses, each found without some point of the one before."""
    columns = list(columns)
    while columns and (used := support(name, from_dense(matrix[:, columns]), size)) is not None:
        points = [columns[x] for x in used]
        yield sorted(points)
        columns.remove(max(points))
