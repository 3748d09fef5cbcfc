"""Stable regular partitions of a graph. A partition bounds the fewest parts from above."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Any

from .fields import RejectedError, array, indices, record, require
from .good import majority, read_epsilon
from .part_counts import PartCounts
from .rules import Rules, SideClaim


class RegularityRules(Rules):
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
        part_of = self._part_of(array(parts, "the parts"))
        array(dense, "the dense pairs", len(parts))
        if excellent is not None:
            array(excellent, "the evidence of excellence", len(parts))
        sizes = [len(part) for part in parts]
        require(not self.equitable or max(sizes) - min(sizes) <= 1, "sizes differ by more than 1")
        budgets, passed = [ceil(self.epsilon * size) - 1 for size in sizes], 0
        if self.table.stand_in:
            passed = self.table.stand_in.regular_parts(parts, budgets, dense, self.tick)
        for b in range(passed, len(parts)):
            self.tick()
            try:
                joined = majority(self.table, parts[b], self.epsilon)
            except RejectedError as error:
                raise RejectedError(f"part {b} is not good: {error}") from None
            ones = Counter(part_of[vertex] for vertex in joined)
            listed = set(indices(dense[b], "the parts that are dense to a part", len(parts)))
            for a in listed.union(ones):
                against = sizes[a] - ones[a] if a in listed else ones[a]
                if against > budgets[a]:
                    raise RejectedError(
                        f"{against} of the {sizes[a]} vertices of part {a} have another "
                        f"opinion of part {b} than is stated"
                    )
        return len(parts)

    def _part_of(self, parts: list[Any]) -> dict[int, int]:
        part_of: dict[int, int] = {}
        for number, part in enumerate(parts):
            for vertex in indices(part, "a part's vertices", self.table.points):
                require(part_of.setdefault(vertex, number) == number, "two parts share a vertex")
        require(len(part_of) == self.table.points, "some vertex is in no part")
        return part_of

    def shows_witness(self, witness: Any, evidence: object) -> bool:
        raise RejectedError("this witness needs no further evidence")

    def side_claims(self, witness: Any) -> Iterator[SideClaim]:
        """That each part is excellent, if the witness says so."""
        for part, evidence in zip(witness["parts"], witness["excellent"] or (), strict=False):
            parameters = {"epsilon": str(self.epsilon)}
            yield "excellent", parameters, len(part), {"concepts": part}, evidence

    def check_lower(self, kind: object, evidence: dict[str, Any], lower: int) -> None:
        if kind not in ("degrees", "heavy-part"):
            return super().check_lower(kind, evidence, lower)
        counts, weighed = PartCounts(self.table, self.epsilon, self.tick), set()
        if kind == "degrees":
            record(evidence, "the evidence", "kind")
        else:
            cases = array(record(evidence, "the evidence", "kind", "cases")[1], "the cases")
            weighed = {counts.ruled_out_by_weights(case, self.equitable) for case in cases}
            if not self.equitable:  # of fewer parts, one is heavier still
                is_covered = lower - 1 <= max(weighed, default=0)
                return require(is_covered, f"no case rules out {lower - 1} parts")
        most = self.table.points if self.equitable else 2
        require(lower <= most, f"degrees cannot show that more than {most} parts are needed")
        for count in range(1, lower):
            self.tick()
            if kind == "degrees" or (count not in weighed and counts.twins_allow(count)):
                require(not counts.degrees_allow(count), f"the degrees allow {count} parts")
        return None
