"""The MIP solvers that OR-Tools bundles.

Their status is believed only where no clock or gap can have caused it: CBC may call a model
infeasible when its time runs out, and HiGHS calls a solution optimal within a gap that OR-Tools
cannot set. So every no and every bound comes from a run with no time limit and no objective.
"""

import math
from dataclasses import replace
from functools import partial

from concept_encodings import Model
from concept_encodings.model import Row, times
from verifier.solvers.backend import Settings, Solution, Solver


def _solve(name: str, model: Model, settings: Settings) -> Solution:
    found = _run(name, model, settings.seconds)
    if found.status == "no" and settings.seconds is not None:
        found = _run(name, replace(model, maximise=[]), None)
    if found.status != "yes" or not model.maximise or settings.seconds is not None:
        return found
    while True:
        value = len(found.true.intersection(model.maximise))
        more = Row(times(1, model.maximise), ">=", value + 1)
        better = _run(name, replace(model, rows=[*model.rows, more], maximise=[]), None)
        if better.status == "no":
            return replace(found, bound=value)
        if len(better.true.intersection(model.maximise)) <= value:
            raise RuntimeError(f"{name} met a row only within its tolerance")
        found = better


def _run(name: str, model: Model, seconds: float | None) -> Solution:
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
    if seconds is not None:
        solver.SetTimeLimit(max(1, int(1000 * seconds)))
    parameters = pywraplp.MPSolverParameters()
    parameters.SetDoubleParam(parameters.RELATIVE_MIP_GAP, 0)
    status = solver.Solve(parameters)
    if status == solver.INFEASIBLE:
        return Solution("no")
    if status not in (solver.OPTIMAL, solver.FEASIBLE):
        if seconds is None:
            raise RuntimeError(f"{name} ended with status {status}")
        return Solution("unknown")
    true = frozenset(
        x for x in range(1, model.variables + 1) if variables[x - 1].solution_value() > 0.5
    )
    return Solution("yes", true)


SOLVERS = [
    Solver(name, "ilp", False, partial(_solve, name), seeded=False)
    for name in ("scip", "highs", "cbc")
]
