"""Teaching dimension: a sample for each concept from above, a hard concept from below."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

from .fields import array, indices, integer, record, require
from .rules import Rules
from .table import bitset


class SampleRules(Rules):
    """What the three teaching dimensions share. Sets of concepts are integers, as bitsets."""

    minimises = True

    def size_bound(self) -> int:
        return int(len(self.table.concepts) > 1)

    def witness_size(self, witness: object) -> int:
        (listed,) = record(witness, "the witness", "samples")
        samples: dict[int, list[int]] = {}
        for entry in array(listed, "the samples"):
            row, points = array(entry, "a sample", 2)
            require(self.concept(row) not in samples, f"concept {row} has two samples")
            samples[self.concept(row)] = indices(points, "a sample's points", self.table.points)
        if samples:
            self.check_samples(dict(self._fitting(samples)))
        # One point of difference from each other concept teaches one that has no sample.
        count = len(self.table.concepts)
        unlisted = min(self.table.points, count - 1) if len(samples) < count else 0
        return max([unlisted, *map(len, samples.values())])

    def check_samples(self, fitting: dict[int, int]) -> None:
        """`fitting` has, in order, the other concepts that fit each sample."""
        raise NotImplementedError

    def concept(self, row: object) -> int:
        """The one row that stands for all rows equal to this one."""
        return self._concepts[self.table.rows[integer(row, "a concept", len(self.table.rows))]]

    @cached_property
    def _concepts(self) -> dict[tuple[int, ...], int]:
        return {self.table.rows[row]: row for row in self.table.concepts}

    def _fitting(self, samples: dict[int, list[int]]) -> Iterator[tuple[int, int]]:
        height = len(self.table.rows)
        everyone = bitset(self.table.concepts, height)
        column = cache(lambda point: bitset(self.table.columns[point], height))
        for row, points in samples.items():
            self.tick()
            others = everyone & ~(1 << row)
            for point in points:
                others &= column(point) if column(point) >> row & 1 else ~column(point)
            yield row, others

    def require_hard(self, targets: set[int], rivals: set[int], lower: int) -> None:
        """That fewer than `lower` points tell no target from the other rivals."""
        if lower > 0:
            asked = sorted(targets), sorted(rivals), min(lower - 1, self.table.points), self.tick
            easy = (self.table.stand_in or self).first_taught(*asked)
            require(easy is None, f"fewer than {lower} points teach concept {easy}")

    def first_taught(
        self, targets: list[int], rivals: list[int], count: int, tick: Callable[[], None]
    ) -> int | None:
        held = {row: bitset(self.table.rows[row], self.table.points) for row in rivals}
        for target in targets:
            tick()
            if self._can_hit([held[target] ^ held[row] for row in rivals if row != target], count):
                return target
        return None

    def _can_hit(self, sets: list[int], count: int) -> bool:
        """Whether `count` points meet every set. Some point of the smallest must be among them."""
        self.tick()
        if not sets or count == 0:
            return not sets
        sets, used, disjoint = sorted(sets, key=int.bit_count), 0, 0
        for each in sets:
            if not each & used:
                used, disjoint = used | each, disjoint + 1
        while disjoint <= count and sets[0]:
            point = sets[0] & -sets[0]
            if self._can_hit([each for each in sets if not each & point], count - 1):
                return True
            sets = [each & ~point for each in sets]
        return False


class TeachingRules(SampleRules):
    def check_samples(self, fitting: dict[int, int]) -> None:
        for row, others in fitting.items():
            require(not others, f"another concept fits the sample of concept {row}")

    def check_lower(self, kind: object, evidence: dict[str, Any], lower: int) -> None:
        if kind != "hard-concept":
            return super().check_lower(kind, evidence, lower)
        _, row = record(evidence, "the evidence", "kind", "concept")
        return self.require_hard({self.concept(row)}, set(self.table.concepts), lower)
