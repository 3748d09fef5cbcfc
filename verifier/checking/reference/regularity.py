"""Stable regular partitions of a graph. A partition bounds the fewest parts from above."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from .fields import RejectedError, array, indices, record, require
from .good import majority, read_epsilon
from .part_counts import PartCounts
from .rules import Rules, SideClaim
from .table import Table, heavy


class RegularityRules(Rules):
    """A partition of a graph's vertices is *stable regular* for epsilon if each part is good and,
    for any parts A and B, equal or not, less than a share epsilon of A hold the less common opinion
    of B. It is *equitable* if the sizes of its parts differ by at most 1."""

    title = "fewest parts of a stable regular partition"
    rests_on = ("good", "excellent")
    minimises = True
    has_one_formula = False

    def read_parameters(self, parameters: object) -> None:
        epsilon, self.equitable = record(parameters, "the parameters", "epsilon", "equitable")
        self.epsilon = read_epsilon(epsilon)
        require(type(self.equitable) is bool, '"equitable" must be true or false')
        require(self.table.is_symmetric(), "the matrix is not symmetric, as that of a graph is")

    def size_bound(self) -> int:
        return 1

    def witness_size(self, witness: object) -> int:
        parts, dense, excellent = record(witness, "a partition", "parts", "dense", "excellent")
        self._require_partition(array(parts, "the parts"))
        array(dense, "the dense pairs", len(parts))
        if excellent is not None:
            array(excellent, "the evidence of excellence", len(parts))
        sizes = [len(part) for part in parts]
        require(not self.equitable or max(sizes) - min(sizes) <= 1, "sizes differ by more than 1")
        check_pairs(self.table, parts, dense, self.epsilon, range(len(parts)), self.tick)
        return len(parts)

    def _require_partition(self, parts: list[Any]) -> None:
        part_of: dict[int, int] = {}
        for number, part in enumerate(parts):
            for vertex in indices(part, "a part's vertices", self.table.points):
                require(part_of.setdefault(vertex, number) == number, "two parts share a vertex")
        require(len(part_of) == self.table.points, "some vertex is in no part")

    def side_claims(self, witness: Any) -> Iterator[SideClaim]:
        """That each part is excellent, if the witness says so."""
        for part, evidence in zip(witness["parts"], witness["excellent"] or (), strict=False):
            parameters = {"epsilon": str(self.epsilon)}
            yield "excellent", parameters, len(part), {"concepts": part}, evidence

    def by_degrees(self, lower: int) -> None:
        self._require_degrees(lower, lambda _: True)

    def by_heavy_part(self, lower: int, cases: object) -> None:
        listed = array(cases, "the cases")
        weighed = {self._counts.ruled_out_by_weights(case, self.equitable) for case in listed}
        if not self.equitable:  # of fewer parts, one is heavier still
            require(lower <= max(weighed, default=0) + 1, f"no case rules out {lower - 1} parts")
        else:
            self._require_degrees(lower, lambda n: n not in weighed and self._counts.twins_allow(n))

    def _require_degrees(self, lower: int, is_open: Callable[[int], bool]) -> None:
        """That they rule out each smaller number of parts that is still open."""
        most = self.table.points if self.equitable else 2
        require(lower <= most, f"degrees cannot show that more than {most} parts are needed")
        for count in filter(is_open, range(1, lower)):
            self.tick()
            require(not self._counts.degrees_allow(count), f"the degrees allow {count} parts")

    @cached_property
    def _counts(self) -> PartCounts:
        return PartCounts(self.table, self.epsilon, self.tick)

    @classmethod
    def statement(cls, certificate: dict[str, Any], matrix: str) -> str:
        parameters, lower, upper = (certificate[key] for key in ("parameters", "lower", "upper"))
        kind = "an equitable" if parameters["equitable"] else "a"
        parts = (
            "excellent " * bool(certificate["witness"]["excellent"]) + "part" + "s" * (upper != 1)
        )
        fewest = f", and none into fewer than {lower}" if lower > 1 else ""
        partition = f"{kind} stable regular partition (epsilon {parameters['epsilon']})"
        return f"The graph of {matrix} has {partition} into {upper} {parts}{fewest}."


@heavy
def check_pairs(
    table: Table,
    parts: list[list[int]],
    dense: list[Any],
    epsilon: Fraction,
    asked: range,
    tick: Callable[[], None],
) -> None:
    """That each part that is asked about is good, and that each has the stated opinion of it."""
    part_of = {vertex: number for number, part in enumerate(parts) for vertex in part}
    budgets = [ceil(epsilon * len(part)) - 1 for part in parts]
    for b in asked:
        tick()
        try:
            joined = majority(table, parts[b], epsilon)
        except RejectedError as error:
            raise RejectedError(f"part {b} is not good: {error}") from None
        ones = Counter(part_of[vertex] for vertex in joined)
        listed = set(indices(dense[b], "the parts that are dense to a part", len(parts)))
        for a in listed.union(ones):
            against = len(parts[a]) - ones[a] if a in listed else ones[a]
            if against > budgets[a]:
                raise RejectedError(
                    f"{against} of the {len(parts[a])} vertices of part {a} have another "
                    f"opinion of part {b} than is stated"
                )


RULES = RegularityRules
