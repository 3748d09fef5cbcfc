"""The `ilp` engine for good sets: fix the minority budget, and go down from the largest.

Goodness is not monotone in the size, but for a fixed budget it is closed under subsets.
So if no set of F points or more keeps the budget of size U, no size from F to U is good.
"""

from dataclasses import replace
from fractions import Fraction

from concept_encodings import PACKING
from concept_encodings.budgets import budget, least_size
from verifier.questions.formula_engine import FormulaEngine
from verifier.questions.formulas import Outcome
from verifier.questions.question import Ceiling, Found

# The solver is asked to stop this early, to hand over its best set before it is killed.
_SOLVER_SHARE = 0.85
_REACH_DIVISOR = 8


class PackingEngine(FormulaEngine):
    def close_bounds(self) -> None:
        bounds = self.bounds
        epsilon = Fraction(bounds.question.parameters["epsilon"])
        reach = 0  # how many budgets further down to try at once
        while not bounds.settled:
            top = budget(epsilon, bounds.upper)
            own = max(bounds.next_size, least_size(epsilon, top))
            floor = max(bounds.next_size, least_size(epsilon, top - reach))
            # One exact size is much easier to refute than a range, and subsets cover the rest.
            if self._pack(top, floor, floor).refuted:
                self._lower_ceiling(floor - 1)
                reach = min(2 * reach + 1, top // _REACH_DIVISOR)
            elif floor < own:
                reach //= 4
            elif not bounds.settled:
                floor = bounds.next_size
                outcome = self._pack(top, floor, bounds.upper)
                self._lower_ceiling(floor - 1 if outcome.refuted else outcome.bound)

    def _pack(self, fixed: int, smallest: int, largest: int) -> Outcome:
        """The largest set in this range that keeps the budget. It is recorded if it is good."""
        question = self.bounds.question
        parameters = question.parameters | {"budget": fixed, "largest": largest}
        seconds = self.bounds.deadline.share(_SOLVER_SHARE).seconds()
        outcome = self.solve(
            PACKING, replace(question.instance, parameters=parameters), smallest, seconds
        )
        if (
            outcome.witness is not None
            and budget(Fraction(parameters["epsilon"]), smallest) >= fixed
        ):
            self.bounds.record(Found(outcome.witness), asked=smallest)
        return outcome

    def _lower_ceiling(self, upper: int | None) -> None:
        if upper is not None:
            self.bounds.record(Ceiling(upper, f"{self.solver} found no larger set"))
