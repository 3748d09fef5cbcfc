"""Recursive teaching dimension: an order of teaching from above, a hard subclass from below."""

from typing import Any

from .fields import array, record, require
from .teaching import SampleRules


class RtdRules(SampleRules):
    def check_samples(self, fitting: dict[int, int]) -> None:
        gone = 0
        for row, others in fitting.items():
            require(not others & ~gone, f"a later concept fits the sample of concept {row}")
            gone |= 1 << row

    def check_lower(self, kind: object, evidence: dict[str, Any], lower: int) -> None:
        """In any order, one of these concepts goes first, and must be told from the others."""
        if kind != "hard-subclass":
            return super().check_lower(kind, evidence, lower)
        _, listed = record(evidence, "the evidence", "kind", "concepts")
        subclass = set(map(self.concept, array(listed, "the subclass")))
        require(bool(subclass), "the subclass cannot be empty")
        return self.require_hard(subclass, subclass, lower)
