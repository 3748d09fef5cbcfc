"""Deciding a claim for classes of every size, through the tree matrix.

Suppose a counterexample needs Ldim >= d while hereditary quantities stay below limits. The
leaves and nodes of its tree form a matrix that keeps those limits too. So if no tree matrix of
depth d keeps them, there is no counterexample of any size. Limits are imposed lazily: each
is added for one set of points at a time, and holds for any set whatever.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from concept_encodings.claims.names import has_circuit, quantity, transposed
from concept_encodings.claims.terms import Apply, Term
from concept_encodings.unknown_class import TreeMatrix

_MAX_DEPTH = 8
_MAX_CASES = 64
_MIRRORED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "==": "==", "!=": "!="}
_NEGATED = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "==": "!=", "!=": "=="}

_Case = list[tuple[str, bool, int]]  # all of: (quantity, is this a lower bound, the bound)


@dataclass(frozen=True)
class TreeProblem:
    depth: int
    limits: tuple[tuple[str, int], ...]  # each quantity is at most its limit
    transposed: bool

    def to_json(self) -> dict[str, object]:
        return {"depth": self.depth, "limits": dict(self.limits), "transposed": self.transposed}


def _cases(term: Term, truth: bool) -> list[_Case]:
    """Cases that cover every way for `term` to have this truth value.

    A comparison that is not of one quantity with a constant is dropped, which only widens a case.
    So is one of a quantity with no circuit, whose values need not be whole.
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
    if not (isinstance(left, str) and has_circuit(left) and isinstance(right, int)):
        return [[]]
    strict = relation in ("<", ">", "!=")
    above, below = (left, True, right + strict), (left, False, right - strict)
    if relation == "==":
        return [[above, below]]
    return [[above], [below]] if relation == "!=" else [[above if ">" in relation else below]]


def tree_problems(claim: Term, deepest: int = _MAX_DEPTH) -> list[TreeProblem] | None:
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
        if not (1 <= depth <= deepest and limits):
            return None
        problems.append(TreeProblem(depth, tuple(sorted(limits.items())), flipped))
    return list(dict.fromkeys(problems))


class TreeFormula:
    """Satisfiable if a tree matrix keeps the limits."""

    def __init__(self, problem: TreeProblem) -> None:
        self.unknown = TreeMatrix(problem.depth)
        self.model = self.unknown.circuit.model
        self._limits = dict(problem.limits)

    def limit(self, name: str, points: Sequence[int]) -> None:
        bits = [1 << x for x in points]
        exceeds = quantity(name).circuit(self.unknown, bits, self._limits[name] + 1)
        self.unknown.circuit.require(-exceeds)
