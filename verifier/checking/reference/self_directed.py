"""Self-directed mistake bound: a learner's tree from above, a value for each space from below."""

from .games import GameRules


class SelfDirectedRules(GameRules):
    """The *self-directed mistake bound* (`self_directed`) is the fewest mistakes that a learner
    can guarantee on a concept, if it chooses the order in which it predicts the points."""

    title = "self-directed mistake bound"
    minimises = True

    def combine(self, a: int, b: int, one: int) -> int:
        """The learner predicts the side that is worth more."""
        return max(a, b) + one * (a == b)

    def limit(self, space: int, one: int) -> int:
        return one * (space.bit_count() > 1)

    def unplayed(self, space: int) -> int:
        """Each mistake of the majority halves the concepts."""
        return space.bit_count().bit_length() - 1


RULES = SelfDirectedRules
