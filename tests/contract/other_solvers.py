"""Loading and solving an export with readers that are not ours."""

import re

import pyscipopt
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver


def solve_elsewhere(path):
    """The model as a solver would print it, or None."""
    if path.suffix == ".dimacs":
        with Solver(name="minisat22", bootstrap_with=CNF(from_file=str(path))) as solver:
            return (
                "v " + " ".join(map(str, solver.get_model())) + " 0\n" if solver.solve() else None
            )
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(path))
    scip.optimize()
    if scip.getStatus() == "infeasible":
        return None
    return "".join(f"{variable.name} {scip.getVal(variable)}\n" for variable in scip.getVars())


def optimise_elsewhere(formula, model):
    """Returns the optimum, and leaves in `model` what such a solver prints."""
    if formula.suffix == ".wcnf":
        with RC2(WCNF(from_file=str(formula))) as solver:
            bits = "".join("01"[literal > 0] for literal in solver.compute())
            model.write_text(f"o {solver.cost}\ns OPTIMUM FOUND\nv {bits}\n")
            return solver.cost
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(formula))
    for setting in (scip.setPresolve, scip.setSeparating, scip.setHeuristics):
        setting(pyscipopt.SCIP_PARAMSETTING.OFF)  # they take longer than these formulas do
    scip.optimize()
    assert scip.getStatus() == "optimal"
    scip.writeBestSol(str(model))
    return round(scip.getObjVal())


def value_from(optimum, formula):
    """As the formula's comments tell the reader to."""
    total, minus = re.search(r"The value is (\d*) ?(minus )?the", formula).groups()
    return int(total or 0) - optimum if minus else optimum
