"""The randomized Littlestone dimension: the fewest expected mistakes of a learner with coins."""

from fractions import Fraction
from math import floor

from verifier.engines.tuning import Games
from verifier.questions.games import ERRORS, Game, GameEngine


class BisectingEngine(GameEngine):
    """A looser upper bound is far cheaper to prove, so it comes down in steps. A step that goes
    below the value makes the search find the value exactly."""

    def narrow_bounds(self) -> None:
        bounds, budget, failures = self._bounds, Games.FIRST_TURN, 0
        while not bounds.settled:
            aim = bounds.upper - Fraction(bounds.upper - bounds.lower, 2 << failures)
            aim = max(bounds.lower, Fraction(floor(aim * Games.GRID), Games.GRID))
            _, limit = self.search.narrow(aim, budget, bounds.tick)
            self.take_best_tree(budget)
            bounds.record(self.search.refuted(limit, bounds.tick))
            failures = 0 if limit <= aim else failures + 1
            budget *= 2 if failures else 1


class Randomized(Game):
    name = "randomized"
    heading = "Randomized Littlestone dimension"
    witness_phrase = "a shattered tree whose expected depth is twice that"
    takes = (ERRORS,)
    engines = {"search": BisectingEngine}
    rules = "RANDOMIZED"
    tree_name = "A shattered tree"


QUESTION = Randomized
