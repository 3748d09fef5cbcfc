"""OR-Tools CP-SAT."""

import math

from concept_encodings import Model
from verifier.solvers.backend import Settings, Solution, Solver


def _solve(model: Model, settings: Settings) -> Solution:
    from ortools.sat.python import cp_model

    program = cp_model.CpModel()
    variables = [program.new_bool_var("") for _ in range(model.variables)]
    for clause in model.clauses:
        program.add_bool_or([variables[x - 1] if x > 0 else ~variables[-x - 1] for x in clause])
    for row in model.rows:
        total = cp_model.LinearExpr.weighted_sum(
            [variables[x - 1] for x in row.terms], list(row.terms.values())
        )
        low = cp_model.INT_MIN if row.relation == "<=" else row.bound
        high = cp_model.INT_MAX if row.relation == ">=" else row.bound
        program.add_linear_constraint(total, low, high)
    if model.maximise:
        program.maximize(cp_model.LinearExpr.sum([variables[x - 1] for x in model.maximise]))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = settings.threads
    solver.parameters.interleave_search = settings.threads > 1  # or runs would not repeat
    solver.parameters.random_seed = settings.seed
    # On these models, probing and symmetry detection cost more than the search that they save.
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 2 if model.maximise else 0
    if settings.seconds is not None:
        solver.parameters.max_time_in_seconds = settings.seconds
    status = solver.solve(program)
    if status == cp_model.INFEASIBLE:
        return Solution("no")
    if status == cp_model.UNKNOWN:
        return Solution("unknown")
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
    true = frozenset(x for x, variable in enumerate(variables, 1) if solver.value(variable))
    bound = math.floor(solver.best_objective_bound + 1e-6) if model.maximise else None
    return Solution("yes", true, bound=bound)


SOLVERS = [Solver("cpsat", "ilp", False, _solve)]
