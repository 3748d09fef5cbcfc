"""VC dimension: a shattered set from below, an enumeration from above."""

from typing import Any

from .fields import indices, record, require
from .rules import Rules
from .table import bitset


class VcRules(Rules):
    def size_bound(self) -> int:
        return len(self.table.concepts).bit_length() - 1

    def witness_size(self, witness: object) -> int:
        (listed,) = record(witness, "a shattered set", "points")
        points = indices(listed, "the shattered set", self.table.points)
        require(len(points) <= self.size_bound(), "the concepts are too few to show every pattern")
        count = (self.table.stand_in or self).count_patterns(points)
        require(count == 1 << len(points), "the concepts do not show every pattern")
        return len(points)

    def count_patterns(self, points: list[int]) -> int:
        patterns = [0] * len(self.table.rows)
        for place, point in enumerate(points):
            for row in self.table.columns[point]:
                patterns[row] |= 1 << place
        return len(set(patterns))

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """There is nothing to take from the certificate: the checker tries all sets itself."""
        if kind != "enumeration":
            return super().check_upper(kind, evidence, upper)
        record(evidence, "the evidence", "kind")
        if upper < self.size_bound():
            rows = len(self.table.rows)
            columns = {
                bitset(column, rows) for column in self.table.columns if len(column) >> upper
            }
            cells = [bitset(self.table.concepts, rows)]
            found = self._extends(cells, sorted(columns, key=int.bit_count), upper + 1)
            require(not found, f"a set of {upper + 1} points is shattered")
        return None

    def _extends(self, cells: list[int], columns: list[int], more: int) -> bool:
        """Whether some `more` of the columns show every pattern within each cell of concepts."""
        if more == 0:
            return True
        self.tick()
        need = 1 << (more - 1)  # each of them has this many patterns on either side
        for cell in sorted(cells, key=int.bit_count):
            most = cell.bit_count() - need
            columns = [column for column in columns if need <= (cell & column).bit_count() <= most]
            if len(columns) < more:
                return False
        return any(
            self._extends(
                [cell & side for cell in cells for side in (column, ~column)],
                columns[i + 1 :],
                more - 1,
            )
            for i, column in enumerate(columns)
        )
