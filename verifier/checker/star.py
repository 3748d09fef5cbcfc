"""Star number: a centre and its neighbours from below, an enumeration from above."""

from typing import Any

from .fields import array, indices, integer, record, require
from .rules import Rules
from .table import bitset


class StarRules(Rules):
    def size_bound(self) -> int:
        # The concepts of a witness are distinct, and so are its points.
        return min(len(self.table.concepts) - 1, self.table.points)

    def witness_size(self, witness: object) -> int:
        listed, concepts = record(witness, "the witness", "points", "concepts")
        points = indices(listed, "the witness's points", self.table.points)
        place = {point: i for i, point in enumerate(points)}
        centre, *others = (
            place.keys() & self.table.rows[integer(row, "a concept", len(self.table.rows))]
            for row in array(concepts, "the witness's concepts", len(points) + 1)
        )
        for i, held in enumerate(others):
            self.tick()
            flipped = sorted(place[point] for point in held ^ centre)
            require(
                self.allows(flipped, i), f"concept {concepts[i + 1]} differs at the wrong points"
            )
        return len(points)

    def allows(self, flipped: list[int], own: int) -> bool:
        """Whether the concept for the point at place `own` may differ at just these places."""
        return flipped == [own]

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """There is nothing to take from the certificate: the checker tries all sets itself."""
        if kind != "enumeration":
            return super().check_upper(kind, evidence, upper)
        record(evidence, "the evidence", "kind")
        found = upper < self.size_bound() and self.has_witness(upper + 1)
        return require(not found, f"there is a witness of size {upper + 1}")

    def has_witness(self, size: int) -> bool:
        if self.table.stand_in:
            return self.table.stand_in.has_star(size, self.tick)
        return self.reaches(*self.labelled_points(), size)

    def labelled_points(self) -> tuple[int, list[int]]:
        """All concepts, and those that have each label at each point."""
        height, sides = len(self.table.rows), set()
        everyone = bitset(self.table.concepts, height)
        for column in self.table.columns:
            self.tick()
            ones = bitset(column, height) & everyone
            sides |= {ones, everyone ^ ones}
        return everyone, sorted(sides, key=int.bit_count)

    def reaches(
        self, fitting: int, sides: list[int], more: int, near: tuple[int, ...] = ()
    ) -> bool:
        """Whether `more` labelled points can join. A labelled point is the side that fits it.

        `fitting` fit all points so far, and each set in `near` fits all but its own.
        """
        if more == 0:
            return True
        self.tick()
        sides = [
            side
            for side in sides
            if more <= (fitting & side).bit_count() < fitting.bit_count()
            and all(each & side for each in near)
        ]
        for i, side in enumerate(sides[: max(0, len(sides) - more + 1)]):
            nearer = (fitting & ~side, *(each & side for each in near))
            if self.reaches(fitting & side, sides[i + 1 :], more - 1, nearer):
                return True
        return False
