"""The SAT solvers that PySAT bundles."""

import random
from functools import partial

from concept_encodings import Model
from verifier.solvers.backend import Settings, Solution, Solver

# Name -> whether its proofs follow by unit propagation. The contract tests hold each to this.
_PROOFS = {
    "cadical195": True,
    "cadical153": True,
    "cadical103": True,
    "cadical300": False,
    "kissat404": False,
    "glucose3": True,
    "glucose4": True,
    "glucose42": True,
    "gluecard3": True,
    "gluecard4": True,
    "lingeling": False,
    "maplechrono": False,
    "maplecm": False,
    "maplesat": False,
    "mergesat3": False,
    "minicard": False,
    "minisat22": False,
}


def _solve(name: str, model: Model, settings: Settings) -> Solution:
    import pysat.solvers

    if [] in model.clauses:  # some solvers crash on it, and none writes a proof
        return Solution("no", proof="" if settings.proof else None)
    if not model.clauses:  # Maplesat crashes on this one
        return Solution("yes")
    clauses = model.clauses
    if settings.seed:  # few of them take a seed, but all are sensitive to order
        clauses = random.Random(settings.seed).sample(clauses, len(clauses))
    options = {"with_proof": True} if settings.proof else {}
    with pysat.solvers.Solver(name=name, **options) as solver:
        for clause in clauses:
            solver.add_clause(clause)
        if (satisfiable := solver.solve()) is None:
            return Solution("unknown")
        if satisfiable:
            return Solution("yes", frozenset(x for x in solver.get_model() if x > 0))
        return Solution("no", proof="\n".join(solver.get_proof()) if settings.proof else None)


SOLVERS = [Solver(name, "sat", proofs, partial(_solve, name)) for name, proofs in _PROOFS.items()]
