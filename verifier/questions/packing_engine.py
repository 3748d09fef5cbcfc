"""The `ilp` engine for good sets: fix the minority budget, and go down from the largest.

Goodness is not monotone in the size, but for a fixed budget it is closed under subsets.
So if no set of F points or more keeps the budget of size U, no size from F to U is good.
"""

from dataclasses import replace
from fractions import Fraction

from concept_encodings import PACKING
from concept_encodings.budgets import budget, least_size
from verifier.questions.formula_engine import FormulaEngine
from verifier.questions.question import Ceiling, Found

# The solver is asked to stop this early, to hand over its best set before it is killed.
_SOLVER_SHARE = 0.85


class PackingEngine(FormulaEngine):
    def close_bounds(self) -> None:
        bounds = self.bounds
        epsilon = Fraction(bounds.question.parameters["epsilon"])
        reach = 0  # how many budgets further down to try at once
        while not bounds.settled:
            own = least_size(epsilon, budget(epsilon, bounds.upper))
            floor = max(
                bounds.next_size, least_size(epsilon, budget(epsilon, bounds.upper) - reach)
            )
            instance = replace(
                bounds.question.instance,
                parameters=bounds.question.parameters | {"largest": bounds.upper},
            )
            outcome = self.solve(
                PACKING, instance, floor, bounds.deadline.share(_SOLVER_SHARE).seconds()
            )
            ceiling = floor - 1 if outcome.refuted else outcome.bound
            if outcome.witness is not None and len(outcome.witness["points"]) >= own:
                bounds.record(Found(outcome.witness))
            if ceiling is not None:
                bounds.record(Ceiling(ceiling, f"{self.solver} found no larger set"))
            reach = (
                2 * reach + 1
                if outcome.refuted and budget(epsilon, bounds.upper) > 16 * reach
                else 0
            )
