"""Hollow star number: the points and their concepts from below, a clausal proof from above."""

from .fields import array, indices, integer, record, require
from .rules import Rules


class HollowStarRules(Rules):
    """The *hollow star number* (`hollow_star`) is the most points with a pattern that no concept
    shows, while each pattern that is one flip away is shown. It is 0 if there is none."""

    title = "hollow star number"

    def size_bound(self) -> int:
        return min(len(self.table.concepts), self.table.points)

    def witness_size(self, witness: object) -> int:
        """Each point comes with a concept that leaves the pattern just there."""
        listed, concepts = record(witness, "the witness", "points", "concepts")
        points = indices(listed, "the witness's points", self.table.points)
        chosen, rows = set(points), self.table.rows
        patterns = {
            frozenset(chosen.intersection(rows[integer(row, "a concept", len(rows))]) ^ {point})
            for point, row in zip(points, array(concepts, "its concepts", len(points)), strict=True)
        }
        require(len(patterns) <= 1, "the concepts are not each one flip from the same pattern")
        for number, row in enumerate(rows if points else ()):
            self.tick()
            require(chosen.intersection(row) not in patterns, f"concept {number} shows the pattern")
        return len(points)


RULES = HollowStarRules
