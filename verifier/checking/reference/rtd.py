"""Recursive teaching dimension: an order of teaching from above, a hard subclass from below."""

from .fields import array, require
from .teaching import SampleRules


class RtdRules(SampleRules):
    """The *recursive teaching dimension* (`rtd`) is the least k such that the concepts can be
    removed one by one, each with at most k points on which none that remains agrees with it."""

    title = "recursive teaching dimension"

    def check_samples(self, fitting: dict[int, int]) -> None:
        gone = 0
        for row, others in fitting.items():
            require(not others & ~gone, f"a later concept fits the sample of concept {row}")
            gone |= 1 << row

    def by_hard_subclass(self, lower: int, concepts: object) -> None:
        """In any order, one of these concepts goes first, and must be told from the others."""
        subclass = set(map(self.concept, array(concepts, "the subclass")))
        require(bool(subclass), "the subclass cannot be empty")
        self.require_hard(subclass, subclass, lower)


RULES = RtdRules
