"""No-clash teaching dimension: samples from above, a count of neighbours from below."""

from typing import Any

from .fields import array, record, require
from .table import bitset
from .teaching import SampleRules


class NctdRules(SampleRules):
    def check_samples(self, fitting: dict[int, int]) -> None:
        for row, others in fitting.items():
            self.tick()
            while others:
                other = others.bit_length() - 1
                others ^= 1 << other
                require(not fitting.get(other, 0) >> row & 1, f"concepts {row} and {other} clash")

    def check_lower(self, kind: object, evidence: dict[str, Any], lower: int) -> None:
        """Two concepts that differ at one point only need it in one of their samples, and a
        point of a sample serves one such pair at most."""
        if kind != "neighbours":
            return super().check_lower(kind, evidence, lower)
        _, listed = record(evidence, "the evidence", "kind", "concepts")
        rows = [self.table.rows[self.concept(row)] for row in array(listed, "the subclass")]
        subclass = {bitset(row, self.table.points): row for row in rows}
        pairs = 0
        for held, row in subclass.items():
            self.tick()
            pairs += sum(held ^ 1 << point in subclass for point in row)
        return require(
            pairs > (lower - 1) * len(subclass), f"{pairs} pairs of neighbours are too few"
        )
