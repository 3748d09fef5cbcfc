"""Incremental SAT under a budget of conflicts, so that a job ends the same way on any machine.

This runs inside a job's own process, where it can be killed.
"""

from typing import Any

from concept_encodings import Model
from verifier.bundles.writing import compressed
from verifier.checking.reference import RejectedError, check_proof
from verifier.engines.formulas import hinted_steps
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json
from verifier.solvers.backend import Settings
from verifier.solvers.registry import DEFAULTS, find_solver


class GrowingFormula:
    """A solver that follows a model as clauses are added to it."""

    def __init__(self, model: Model, conflicts: int) -> None:
        import pysat.solvers

        self._solver = pysat.solvers.Solver(name=DEFAULTS["sat"])
        self._model = model
        self._given = 0
        self._conflicts = conflicts
        self.true: set[int] = set()

    def charge(self, conflicts: int) -> None:
        """Count other work against the budget."""
        self._conflicts -= conflicts

    def solve(self) -> bool | None:
        """None once the budget is spent."""
        for clause in self._model.clauses[self._given :]:
            self._solver.add_clause(clause)
        self._given = len(self._model.clauses)
        left = self._conflicts - self._solver.accum_stats()["conflicts"]
        if left <= 0:
            return None
        self._solver.conf_budget(min(left, 2**31 - 1))
        satisfiable: bool | None = self._solver.solve_limited()
        if satisfiable:
            self.true = {literal for literal in self._solver.get_model() if literal > 0}
        return satisfiable


def verify_unsatisfiable(model: Model, lemmas: list[Any], keep: bool) -> Json:
    """Solve afresh with a proof, and have it checked. If it is to be kept, it comes back as the
    content of a bundle's file, with the `lemmas` that were added to the model on the way."""
    solver = find_solver(DEFAULTS["sat"])
    proof = solver.solve(model, Settings(proof=True)).proof
    if proof is None:
        raise EngineError(f"{solver.name} contradicts its own refutation")
    steps = hinted_steps(model.clauses, proof, solver.name)
    try:
        level = check_proof(model.clauses, steps)
    except RejectedError as error:
        raise EngineError(f"the checker rejected a proof: {error}") from None
    kept = compressed({"lemmas": lemmas, "steps": steps}) if keep else None
    return {"status": "none", "proof_steps": len(steps), "assurance": level, "kept": kept}
