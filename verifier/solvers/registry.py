"""Finding a solver by name."""

from verifier.errors import InputError
from verifier.solvers import cpsat_backend, mip_backend, pysat_backend
from verifier.solvers.backend import Solver

SOLVERS: dict[str, Solver] = {
    solver.name: solver
    for backend in (pysat_backend, cpsat_backend, mip_backend)
    for solver in backend.SOLVERS
}
DEFAULTS = {"sat": "cadical195", "ilp": "cpsat"}


def find_solver(name: str) -> Solver:
    if name not in SOLVERS:
        raise InputError(f"the solver {name!r} is unknown; choose from {', '.join(SOLVERS)}")
    return SOLVERS[name]
