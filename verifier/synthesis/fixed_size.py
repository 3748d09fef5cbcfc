"""Looks for a class of one size that breaks the claim."""

import sys
from math import isqrt

from concept_encodings.claims import ClaimError
from concept_encodings.claims.boxes import BoxFormula
from concept_encodings.claims.one_size import SizeFormula
from concept_encodings.claims.terms import Term
from concept_encodings.orbits import Generators
from verifier.engines.tuning import OneSize
from verifier.model.concept_class import from_dense
from verifier.runtime.errors import EngineError, InputError
from verifier.runtime.plain import Json
from verifier.synthesis.claims import breaks, measure
from verifier.synthesis.growing import GrowingFormula, verify_unsatisfiable

_CONFLICTS_PER_CLASS = 100


def search_cube(
    claim: Term,
    points: int,
    most: int,
    cube: int,
    conflicts: int,
    prove: bool,
    *,
    kind: str,
    keep: bool,
) -> Json:
    try:
        formula = SizeFormula(claim, kind, points, most, cube)
    except ClaimError as error:
        raise InputError(str(error)) from None
    return _search(claim, formula, conflicts, prove, keep)


def prove_cube(claim: Term, *, points: int, most: int, cube: int, kind: str) -> Json:
    return _prove(claim, SizeFormula(claim, kind, points, most, cube))


def search_box(
    claim: Term,
    kind: str,
    points: int,
    group: Generators,
    *,
    box: int,
    work: int,
    prove: bool,
    keep: bool,
) -> Json:
    """A conflict costs more in a larger formula."""
    formula = BoxFormula(claim, kind, points, group, box)
    cost = isqrt(max(formula.model.literals(), OneSize.SMALL_FORMULA))
    return _search(claim, formula, work // cost, prove, keep)


def prove_box(claim: Term, kind: str, points: int, group: Generators, *, box: int) -> Json:
    return _prove(claim, BoxFormula(claim, kind, points, group, box))


def _prove(claim: Term, formula: SizeFormula) -> Json:
    """For a formula in which the search found nothing."""
    if not formula.optimistic:
        return verify_unsatisfiable(formula.model, [], keep=False)
    # The classes that were ruled out on the way must be found again.
    outcome = _search(claim, formula, sys.maxsize, prove=True, keep=False)
    if outcome["status"] != "none":
        raise EngineError("the solver contradicts its own refutation")
    return outcome


def _search(claim: Term, formula: SizeFormula, conflicts: int, prove: bool, keep: bool) -> Json:
    solver = GrowingFormula(formula.model, conflicts)
    lemmas: list[object] = []
    while satisfiable := solver.solve():
        matrix = formula.unknown.decode(solver.true)
        if not formula.optimistic or breaks(claim, matrix):
            return {"status": "found", "matrix": matrix}
        known = len(lemmas)
        for (name, k), gate in formula.optimistic.items():
            if gate in solver.true and (result := measure(name, from_dense(matrix))).upper < k:
                formula.rule_out(name, k, matrix)
                lemmas.append([name, k, matrix, result.witness])
        if len(lemmas) == known:
            raise EngineError("the ordinary engines do not confirm the solver's counterexample")
        solver.charge(_CONFLICTS_PER_CLASS)
    if satisfiable is False and prove:
        return verify_unsatisfiable(formula.model, lemmas, keep)
    return {"status": "open" if satisfiable is None else "none"}
