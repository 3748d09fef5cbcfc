"""Star number: a centre and its neighbours from below, an enumeration from above."""

from collections.abc import Callable

from .fields import array, indices, integer, record, require
from .rules import Rules
from .table import Table, bitset, heavy


class StarRules(Rules):
    """The *star number* (`star`) is the most points on which some concept's pattern also occurs
    with any one point flipped."""

    title = "star number"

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

    def by_enumeration(self, upper: int) -> None:
        """There is nothing to take from the certificate: the checker tries all sets itself."""
        found = upper < self.size_bound() and self.has_witness(upper + 1)
        require(not found, f"there is a witness of size {upper + 1}")

    def has_witness(self, size: int) -> bool:
        return has_star(self.table, size, self.tick)


def labelled_points(table: Table, tick: Callable[[], None]) -> tuple[int, list[int]]:
    """All concepts, and those that have each label at each point."""
    height, sides = len(table.rows), set()
    everyone = bitset(table.concepts, height)
    for column in table.columns:
        tick()
        ones = bitset(column, height) & everyone
        sides |= {ones, everyone ^ ones}
    return everyone, sorted(sides, key=int.bit_count)


@heavy
def has_star(table: Table, size: int, tick: Callable[[], None]) -> bool:
    def reaches(fitting: int, sides: list[int], more: int, near: tuple[int, ...]) -> bool:
        """Whether `more` labelled points can join. A labelled point is the side that fits it.

        `fitting` fit all points so far, and each set in `near` fits all but its own.
        """
        if more == 0:
            return True
        tick()
        sides = [
            side
            for side in sides
            if more <= (fitting & side).bit_count() < fitting.bit_count()
            and all(each & side for each in near)
        ]
        for i, side in enumerate(sides[: max(0, len(sides) - more + 1)]):
            nearer = (fitting & ~side, *(each & side for each in near))
            if reaches(fitting & side, sides[i + 1 :], more - 1, nearer):
                return True
        return False

    return reaches(*labelled_points(table, tick), size, ())


RULES = StarRules
