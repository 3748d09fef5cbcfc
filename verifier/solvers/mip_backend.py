"""The MIP solvers that OR-Tools bundles."""

import math
from functools import partial

from concept_encodings import Model
from verifier.solvers.backend import Settings, Solution, Solver


def _solve(name: str, model: Model, settings: Settings) -> Solution:
    from ortools.linear_solver import pywraplp

    solver = pywraplp.Solver.CreateSolver(name.upper())
    variables = [solver.BoolVar("") for _ in range(max(1, model.variables))]
    for row in model.all_rows():
        low = -math.inf if row.relation == "<=" else row.bound
        high = math.inf if row.relation == ">=" else row.bound
        if not any(row.terms.values()) and not low <= 0 <= high:
            return Solution("no")  # solvers disagree on rows without terms
        constraint = solver.RowConstraint(low, high, "")
        for variable, coefficient in row.terms.items():
            constraint.SetCoefficient(variables[variable - 1], coefficient)
    for variable in model.maximise:
        solver.Objective().SetCoefficient(variables[variable - 1], 1)
    solver.Objective().SetMaximization()
    if settings.seconds is not None:
        solver.SetTimeLimit(max(1, int(1000 * settings.seconds)))
    parameters = pywraplp.MPSolverParameters()
    parameters.SetDoubleParam(parameters.RELATIVE_MIP_GAP, 0)
    status = solver.Solve(parameters)
    if status == solver.INFEASIBLE:
        return Solution("no")
    if status not in (solver.OPTIMAL, solver.FEASIBLE):
        if settings.seconds is None:
            raise RuntimeError(f"{name} ended with status {status}")
        return Solution("unknown")
    true = frozenset(
        x for x in range(1, model.variables + 1) if variables[x - 1].solution_value() > 0.5
    )
    # Only a finished run's bound is used: not every back end reports one otherwise.
    finished = status == solver.OPTIMAL and bool(model.maximise)
    return Solution("yes", true, bound=len(true.intersection(model.maximise)) if finished else None)


SOLVERS = [Solver(name, "ilp", False, partial(_solve, name)) for name in ("scip", "highs", "cbc")]
