"""Sample compression: a scheme from above, a count or a clausal proof from below."""

from collections.abc import Iterable
from itertools import combinations
from math import comb

from .fields import array, indices, integer, record, require, switch
from .rules import Rules

MOST_POINTS = 12  # of a scheme or a count, as the checker goes through all their subsets


class CompressionRules(Rules):
    """The *sample compression size* (`compression`) is the least k with a map from labelled samples
    of at most k points to labellings of all points, such that each sample of a concept has a part
    whose labelling fits the whole sample. If it is *unlabelled*, the map sees only the points."""

    title = "sample compression size"
    minimises = True

    def read_parameters(self, parameters: object) -> None:
        self.is_labelled = not switch(parameters, "unlabelled")

    def size_bound(self) -> int:
        # The empty sample has one labelling, which fits only one concept.
        return int(len(self.table.concepts) > 1)

    def witness_size(self, witness: object) -> int:
        """A rule has the points that are kept, their labels or null, and a labelling of `points`.
        With no rules, the scheme keeps the points that are labelled 1."""
        listed, rules = record(witness, "the witness", "points", "scheme")
        points = self._few_points(listed)
        if not array(rules, "the scheme"):
            return max(map(len, self.table.rows))
        self._require_all_follow_from(points)
        scheme = dict(self._read_rule(rule, points) for rule in rules)
        require(len(scheme) == len(rules), "two rules have the same sample")
        # A set of subsets of the points is an integer, with a bit for each subset.
        subsets = range(1 << len(points))
        having = [sum(1 << s for s in subsets if s >> i & 1) for i in range(len(points))]
        everything = (1 << len(subsets)) - 1
        for concept in self._patterns(points):
            served = 0
            for (kept, labels), labelling in scheme.items():
                self.tick()
                fitted = everything if all(concept[i] == y for i, y in labels) else 0
                for i in range(len(points) if fitted else 0):
                    fitted &= having[i] if i in kept else everything
                    fitted &= everything if labelling[i] == concept[i] else ~having[i]
                served |= fitted
            require(served == everything, "no rule serves some sample of a concept")
        return max(len(kept) for kept, _ in scheme)

    def by_counting(self, lower: int, points: object) -> None:
        """The patterns on these points all need different rules, which keep only these points."""
        patterns = self._patterns(chosen := self._few_points(points))
        rules = 0
        for size in range(min(lower, len(chosen) + 1)):
            for kept in combinations(range(len(chosen)), size) if self.is_labelled else ():
                self.tick()
                rules += len({tuple(pattern[i] for i in kept) for pattern in patterns})
            rules += 0 if self.is_labelled else comb(len(chosen), size)
        require(rules < len(patterns), f"{rules} rules may serve {len(patterns)} patterns")

    def _few_points(self, listed: object) -> list[int]:
        points = indices(listed, "the points", self.table.points)
        require(len(points) <= MOST_POINTS, f"there may be at most {MOST_POINTS} points")
        return points

    def _patterns(self, points: list[int]) -> set[tuple[int, ...]]:
        return {tuple(int(x in held) for x in points) for held in map(set, self.table.rows)}

    def _require_all_follow_from(self, points: list[int]) -> None:
        """A point that is constant, or equal or opposite to one of these, needs no rules. It is
        kept in that one's place, and labelled to match."""
        columns, rows = self.table.columns, frozenset(range(len(self.table.rows)))
        known = {frozenset(), *(frozenset(columns[x]) for x in points)}
        known |= {rows - column for column in known}
        require(known.issuperset(map(frozenset, columns)), "the scheme leaves out a point")

    def _read_rule(
        self, rule: object, points: list[int]
    ) -> tuple[tuple[frozenset[int], frozenset[tuple[int, int]]], list[int]]:
        listed, labels, labelling = array(rule, "a rule", 3)
        kept = indices(listed, "a rule's points", self.table.points)
        require(set(kept) <= set(points), "a rule keeps a point that the scheme does not list")
        places = list(map(points.index, kept))
        require(self.is_labelled or labels is None, "an unlabelled rule cannot see labels")
        seen: Iterable[tuple[int, int]] = ()
        if self.is_labelled:
            seen = zip(places, _labels(labels, len(kept)), strict=True)
        return (frozenset(places), frozenset(seen)), _labels(labelling, len(points))


def _labels(listed: object, count: int) -> list[int]:
    return [integer(label, "a label", 2) for label in array(listed, "the labels", count)]


RULES = CompressionRules
