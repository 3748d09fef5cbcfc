"""No-clash teaching dimension: samples from above, counts of pairs from below."""

from collections import defaultdict
from heapq import nlargest

from .fields import array, integer, require, switch
from .table import bitset
from .teaching import SampleRules


class NctdRules(SampleRules):
    """The *no-clash teaching dimension* (`nctd`) is the least k such that each concept can be given
    at most k points, so that any two concepts differ on a point of one of them. If it is
    *positive*, a concept holds all the points that it is given."""

    title = "no-clash teaching dimension"

    def read_parameters(self, parameters: object) -> None:
        self.is_positive = switch(parameters, "positive")

    def unlisted_size(self) -> int:
        """No two concepts each hold all points of the other."""
        return max(map(len, self.table.rows)) if self.is_positive else super().unlisted_size()

    def require_allowed(self, samples: dict[int, list[int]]) -> None:
        if self.is_positive:
            require(len(samples) == len(self.table.concepts), "a concept has no sample")
            for row, points in samples.items():
                require(set(points) <= set(self.table.rows[row]), f"sample {row} is not positive")

    def check_samples(self, fitting: dict[int, int]) -> None:
        for row, others in fitting.items():
            self.tick()
            while others:
                other = others.bit_length() - 1
                others ^= 1 << other
                require(not fitting.get(other, 0) >> row & 1, f"concepts {row} and {other} clash")

    def by_weighted_pairs(self, lower: int, pairs: object) -> None:
        """Each pair needs a point of difference in one of its samples. A point of a sample serves
        that concept's pairs that differ there, and two that serve the same pairs count once."""
        serves: defaultdict[int, defaultdict[int, list[int]]]
        serves, weights = defaultdict(lambda: defaultdict(list)), []
        for number, pair in enumerate(array(pairs, "the pairs")):
            self.tick()
            *rows, weight = array(pair, "a weighted pair", 3)
            h, g = map(self.concept, rows)
            require(h != g, "a pair must have two different concepts")
            weights.append(integer(weight, "a weight"))
            for point in set(self.table.rows[h]) ^ set(self.table.rows[g]):
                serves[h][point].append(number)
                serves[g][point].append(number)
        served = 0
        for by_point in serves.values():
            self.tick()
            loads = [sum(weights[i] for i in each) for each in set(map(tuple, by_point.values()))]
            served += sum(nlargest(lower - 1, loads))
        require(served < sum(weights), f"samples of {lower - 1} points may serve all the weight")

    def by_neighbours(self, lower: int, concepts: object) -> None:
        """Two concepts that differ at one point only need it in one of their samples, and a
        point of a sample serves one such pair at most."""
        rows = [self.table.rows[self.concept(row)] for row in array(concepts, "the subclass")]
        subclass = {bitset(row, self.table.points): row for row in rows}
        pairs = 0
        for held, row in subclass.items():
            self.tick()
            pairs += sum(held ^ 1 << point in subclass for point in row)
        require(pairs > (lower - 1) * len(subclass), f"{pairs} pairs of neighbours are too few")


RULES = NctdRules
