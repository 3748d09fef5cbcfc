"""Teaching dimension: a sample for each concept from above, a hard concept from below."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property

from .fields import array, indices, integer, record, require
from .rules import Rules
from .table import Table, bitset, heavy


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
            self.require_allowed(samples)
            self.check_samples(dict(self._fitting(samples)))
        unlisted = self.unlisted_size() if len(samples) < len(self.table.concepts) else 0
        return max([unlisted, *map(len, samples.values())])

    def unlisted_size(self) -> int:
        """One point of difference from each other concept teaches one that has no sample."""
        return min(self.table.points, len(self.table.concepts) - 1)

    def require_allowed(self, samples: dict[int, list[int]]) -> None:
        return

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
            count = min(lower - 1, self.table.points)
            easy = first_taught(self.table, sorted(targets), sorted(rivals), count, self.tick)
            require(easy is None, f"fewer than {lower} points teach concept {easy}")


@heavy
def first_taught(
    table: Table, targets: list[int], rivals: list[int], count: int, tick: Callable[[], None]
) -> int | None:
    def can_hit(sets: list[int], count: int) -> bool:
        """Whether `count` points meet every set. Some point of the smallest must be among them."""
        tick()
        if not sets or count == 0:
            return not sets
        sets, used, disjoint = sorted(sets, key=int.bit_count), 0, 0
        for each in sets:
            if not each & used:
                used, disjoint = used | each, disjoint + 1
        while disjoint <= count and sets[0]:
            point = sets[0] & -sets[0]
            if can_hit([each for each in sets if not each & point], count - 1):
                return True
            sets = [each & ~point for each in sets]
        return False

    held = {row: bitset(table.rows[row], table.points) for row in rivals}
    for target in targets:
        if can_hit([held[target] ^ held[row] for row in rivals if row != target], count):
            return target
    return None


class TeachingRules(SampleRules):
    """The *teaching dimension* (`teaching`) is the least k such that each concept has at most k
    points on which no other concept agrees with it."""

    title = "teaching dimension"

    def check_samples(self, fitting: dict[int, int]) -> None:
        for row, others in fitting.items():
            require(not others, f"another concept fits the sample of concept {row}")

    def by_hard_concept(self, lower: int, concept: object) -> None:
        self.require_hard({self.concept(concept)}, set(self.table.concepts), lower)


RULES = TeachingRules
