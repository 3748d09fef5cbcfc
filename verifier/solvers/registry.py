"""Finding a solver by name."""

from verifier.runtime.errors import InputError
from verifier.solvers import cpsat_backend, mip_backend, pysat_backend
from verifier.solvers.backend import Solver

SOLVERS: dict[str, Solver] = {
    solver.name: solver
    for backend in (pysat_backend, cpsat_backend, mip_backend)
    for solver in backend.SOLVERS
}
DEFAULTS = {"sat": "cadical195", "ilp": "cpsat"}


def find_solver(name: str) -> Solver:
    """A built-in solver, or else a program."""
    if name in SOLVERS:
        return SOLVERS[name]
    from verifier.solvers.external_backend import external_solver

    if (solver := external_solver(name)) is None:
        raise InputError(f"{name!r} is neither a program nor one of {', '.join(SOLVERS)}")
    return solver
