"""Stable regular partitions of a graph. A partition bounds the fewest parts from above."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Any

from .fields import RejectedError, array, indices, record, require
from .good import majority, read_epsilon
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
        for b, part in enumerate(parts):
            self.tick()
            try:
                joined = majority(self.table, part, self.epsilon)
            except RejectedError as error:
                raise RejectedError(f"part {b} is not good: {error}") from None
            ones = Counter(part_of[vertex] for vertex in joined)
            listed = set(indices(dense[b], "the parts that are dense to a part", len(parts)))
            for a in listed.union(ones):
                against = sizes[a] - ones[a] if a in listed else ones[a]
                if against * self.epsilon.denominator >= self.epsilon.numerator * sizes[a]:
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
        if kind != "degrees":
            return super().check_lower(kind, evidence, lower)
        record(evidence, "the evidence", "kind")
        most = self.table.points if self.equitable else 2
        require(lower <= most, f"degrees cannot show that more than {most} parts are needed")
        degrees = set(map(len, self.table.rows))
        for count in range(1, lower):
            self.tick()
            fits = all(self._fits(degree, count) for degree in degrees)
            require(not fits, f"the degrees allow {count} parts")
        return None

    def _fits(self, degree: int, count: int) -> bool:
        """Whether a vertex can be joined to almost none or almost all of each equitable part."""
        size, larger = divmod(self.table.points, count)
        spare, larger_spare = (ceil(self.epsilon * each) - 1 for each in (size, size + 1))
        # The most parts that it can almost fill, and the most neighbours that it then can have.
        filled = min(count, degree // (size - spare))
        all_spare = (count - larger) * spare + larger * larger_spare
        more_in_larger = min(filled, larger) * (1 + spare - larger_spare)
        return degree <= filled * (size - spare) + more_in_larger + all_spare
