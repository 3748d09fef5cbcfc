"""Good sets with a named ILP solver: descent.py's ranges of sizes, one whole program for each."""

from dataclasses import replace
from fractions import Fraction

from concept_encodings.good import PACKING
from concept_encodings.good.budgets import budget, least_size
from verifier.engines import tuning
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.formulas import Reply


class PackingEngine(FormulaEngine):
    def close_bounds(self) -> None:
        if self.options.encoding is not None:
            return super().close_bounds()
        bounds = self.bounds
        epsilon = Fraction(self.question.parameters["epsilon"])
        reach = 0  # how many budgets further down to try at once
        while not bounds.settled:
            top = budget(epsilon, bounds.upper)
            own = max(bounds.next_size, least_size(epsilon, top))
            floor = max(bounds.next_size, least_size(epsilon, top - reach))
            # One exact size is much easier to refute than a range, and subsets cover the rest.
            if self._pack(top, floor, floor).refuted:
                self._lower_ceiling(floor - 1)
                reach = min(2 * reach + 1, top // tuning.Good.REACH_DIVISOR)
            elif floor < own:
                reach //= 4
            elif not bounds.settled:
                floor = bounds.next_size
                reply = self._pack(top, floor, bounds.upper)
                self._lower_ceiling(floor - 1 if reply.refuted else reply.bound)
        return None

    def _pack(self, fixed: int, smallest: int, largest: int) -> Reply:
        """The largest set in this range that keeps the budget. It is recorded if it is good."""
        question = self.question
        parameters = question.parameters | {"budget": fixed, "largest": largest}
        # The solver stops early, to hand over its best set before it is killed.
        seconds = self.bounds.deadline.for_search().seconds()
        reply = self.solve(
            PACKING, replace(question.instance, parameters=parameters), smallest, seconds
        )
        if reply.witness is not None and budget(Fraction(parameters["epsilon"]), smallest) >= fixed:
            self.bounds.record(Found(reply.witness), asked=smallest)
        return reply

    def _lower_ceiling(self, upper: int | None) -> None:
        if upper is not None:
            self.bounds.record(Refuted(upper, f"{self.solver.name} found no larger set"))
