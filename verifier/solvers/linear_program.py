"""A linear program that changes a little between solves, in OR-Tools' GLOP.

Its answers are in floating point, so they are only ever advice.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verifier.runtime.errors import EngineError, TooLargeError
from verifier.runtime.jobs.machine import available_bytes

NAME = "glop"
Reals = NDArray[np.float64]

# Preprocessing would throw away the basis that the next solve starts from.
_PARAMETERS = "use_dual_simplex:true use_preprocessing:false use_scaling:false"
_SLICE = "max_deterministic_time:0.25"  # a count of work, so that runs repeat
_BYTES_PER_TERM = 200


@dataclass(frozen=True)
class Optimum:
    value: float
    primal: Reals
    dual: Reals


class LinearProgram:
    """Maximises. Each variable starts with the lower bound 0, and each row is an upper bound."""

    def __init__(self, gains: Sequence[float], most: Sequence[float]) -> None:
        from ortools.linear_solver import linear_solver_pb2, pywraplp

        model = linear_solver_pb2.MPModelProto(maximize=True)
        for gain, high in zip(gains, most, strict=True):
            model.variable.add(lower_bound=0, upper_bound=high, objective_coefficient=gain)
        self._solver = pywraplp.Solver.CreateSolver(NAME.upper())
        self._solver.LoadModelFromProto(model)
        self._solver.SetSolverSpecificParametersAsString(f"{_PARAMETERS} {_SLICE}")
        self._variables = self._solver.variables()
        self._rows: list[pywraplp.Constraint] = []
        self._response = linear_solver_pb2.MPSolutionResponse
        self._most_terms = available_bytes() // _BYTES_PER_TERM
        self.terms = len(gains)

    def add_row(self, most: float, *terms: tuple[float, Sequence[int]]) -> int:
        """Each term is a coefficient and the variables that have it. Returns the row's number."""
        self.terms += sum(len(variables) for _, variables in terms)
        if self.terms > self._most_terms:
            raise TooLargeError("the linear program is too large for the memory available")
        row = self._solver.Constraint(-math.inf, most)
        for coefficient, variables in terms:
            for variable in variables:
                row.SetCoefficient(self._variables[variable], coefficient)
        self._rows.append(row)
        return len(self._rows) - 1

    def bound_row(self, row: int, least: float, most: float) -> None:
        self._rows[row].SetBounds(least, most)

    def bound_variable(self, variable: int, least: float, most: float) -> None:
        self._variables[variable].SetBounds(least, most)

    def solve(self, tick: Callable[[], None]) -> Optimum:
        """The program must have a solution. GLOP cannot be interrupted, so it runs in slices,
        each of which goes on from the last."""
        solver = self._solver
        tick()
        while (status := solver.Solve()) != solver.OPTIMAL:
            if not solver.iterations():
                raise EngineError(f"GLOP ended with status {status}")
            tick()
        response = self._response()
        solver.FillSolutionResponseProto(response)
        primal, dual = np.array(response.variable_value), np.array(response.dual_value)
        return Optimum(response.objective_value, primal, dual)
