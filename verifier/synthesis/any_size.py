"""Deciding a claim for classes of every size, through the tree matrix.

Suppose a counterexample needs Ldim >= d while hereditary quantities stay below limits. The
leaves and nodes of its tree form a matrix that keeps those limits too. So if no tree matrix of
depth d keeps them, there is no counterexample of any size. Limits are imposed lazily: each
witness that the engines find in a model forbids all witnesses on its set of points.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from concept_encodings.unknown_class import TreeMatrix
from verifier.concept_class import from_dense
from verifier.plain import Json
from verifier.synthesis.claim import Apply, Term
from verifier.synthesis.growing import GrowingFormula, verify_unsatisfiable
from verifier.synthesis.quantities import quantity, support, transposed

_MAX_DEPTH = 8
_MAX_CASES = 64
_CONFLICTS_PER_WITNESS = 20
_MIRRORED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "==": "==", "!=": "!="}
_NEGATED = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "==": "!=", "!=": "=="}

_Case = list[tuple[str, bool, int]]  # all of: (quantity, is this a lower bound, the bound)


@dataclass(frozen=True)
class TreeProblem:
    depth: int
    limits: tuple[tuple[str, int], ...]  # each quantity is at most its limit
    transposed: bool


def _cases(term: Term, truth: bool) -> list[_Case]:
    """Cases that cover every way for `term` to have this truth value.

    A comparison that is not of one quantity with a constant is dropped, which only widens a case.
    """
    if not isinstance(term, Apply):
        return [[]] if term == truth else []
    if term.operator == "not":
        return _cases(term.operands[0], not truth)
    left, right = term.operands
    if term.operator in ("and", "or"):
        first, second = _cases(left, truth), _cases(right, truth)
        both = (term.operator == "and") == truth
        cases = [a + b for a, b in product(first, second)] if both else first + second
        return cases if len(cases) <= _MAX_CASES else [[]]
    relation = term.operator if truth else _NEGATED[term.operator]
    if isinstance(left, int):
        left, right, relation = right, left, _MIRRORED[relation]
    if not (isinstance(left, str) and isinstance(right, int)):
        return [[]]
    strict = relation in ("<", ">", "!=")
    above, below = (left, True, right + strict), (left, False, right - strict)
    if relation == "==":
        return [[above, below]]
    return [[above], [below]] if relation == "!=" else [[above if ">" in relation else below]]


def tree_problems(claim: Term) -> list[TreeProblem] | None:
    """Problems whose refutation proves the claim for every size; None if it has no such form."""
    problems = []
    for case in _cases(claim, False):
        least: dict[str, int] = {}
        most: dict[str, int] = {}
        for name, is_lower, bound in case:
            known, better = (least, max) if is_lower else (most, min)
            known[name] = better(known.get(name, bound), bound)
        if any(bound < max(0, least.get(name, 0)) for name, bound in most.items()):
            continue
        flipped = least.get("dual_ldim", 0) > least.get("ldim", 0)
        depth = least.get("dual_ldim" if flipped else "ldim", 0)
        limits = {
            transposed(name) if flipped else name: min(bound, 1 << _MAX_DEPTH)
            for name, bound in most.items()
            if quantity(name).hereditary
        }
        if not (1 <= depth <= _MAX_DEPTH and limits):
            return None
        problems.append(TreeProblem(depth, tuple(sorted(limits.items())), flipped))
    return list(dict.fromkeys(problems))


def search_tree_matrix(problem: TreeProblem, conflicts: int) -> Json:
    unknown = TreeMatrix(problem.depth)
    # Conflicts and witnesses cost more in a larger matrix, so it gets fewer for the same budget.
    formula = GrowingFormula(unknown.circuit.model, conflicts >> max(0, 2 * problem.depth - 8))
    while satisfiable := formula.solve():
        matrix = np.array(unknown.decode(formula.true))
        for rows, columns in _regions(problem.depth):
            found = [
                (name, limit, points)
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
        for name, limit, points in found:
            unknown.circuit.require(
                -quantity(name).circuit(unknown, [1 << x for x in points], limit + 1)
            )
        formula.charge(_CONFLICTS_PER_WITNESS * len(found))
    if satisfiable is None:
        return {"status": "open"}
    return {"status": "none", **verify_unsatisfiable(unknown.circuit.model)}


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
