"""Half-graphs: a witness from below, and from above one of several ways to rule out a sequence."""

from typing import Any

from .bicliques import has_biclique
from .chains import longest_chain
from .ends import EndsCheck
from .fields import RejectedError, indices, integer, record, require, shown
from .ranks import ODD_PRIMES, rank_modulo, rank_modulo_two
from .rectangles import check_rectangles
from .rules import Rules
from .sequences import MAX_CELLS, MAX_ENUMERATED, Sequences, staircase_fits

# Convention -> the side of the first element, and how many more concepts than points.
_CONVENTIONS = {"lt": (0, 0), "le": (1, 0), "chain": (0, 1)}
_MAX_STEPS, _MAX_CELLS, _MAX_POINTS = 400, 1 << 28, 1 << 14  # for chains of intersections
_MAX_BICLIQUE = 400


class HalfgraphRules(Rules):
    def read_parameters(self, parameters: object) -> None:
        self.distinct = type(parameters) is dict and parameters.get("distinct") is True
        keys = ["convention"] + ["distinct"] * self.distinct
        convention = record(parameters, "the parameters", *keys)[0]
        known = type(convention) is str and convention in _CONVENTIONS
        require(known, f"the convention {shown(convention)} is unknown")
        self.first, self.extra = _CONVENTIONS[convention]
        self.is_strict = convention == "lt"
        self.matrix = Sequences(self.table, self.tick)
        is_apt = not self.distinct or self.table.is_symmetric()
        require(is_apt, "the matrix is not symmetric, as that of a graph is")

    def size_bound(self) -> int:
        points = (self.table.points - self.extra) // 2 if self.distinct else self.table.points
        return min(len(self.table.concepts) - self.extra, points)

    def witness_size(self, witness: object) -> int:
        points, concepts = record(witness, "a half-graph", "points", "concepts")
        chosen = set(indices(points, "the half-graph's points", self.table.points))
        indices(concepts, "the half-graph's concepts", len(self.table.rows))
        require(
            len(concepts) == len(points) + self.extra,
            "the numbers of concepts and points do not match",
        )
        is_apart = not self.distinct or chosen.isdisjoint(concepts)
        require(is_apart, "a vertex is both a point and a concept")
        for before, row in enumerate(concepts, self.first):
            if chosen.intersection(self.table.rows[row]) != set(points[:before]):
                raise RejectedError(
                    f"concept {row} does not hold exactly the first {before} points"
                )
        return len(points)

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """What rules out every half-graph also rules out those on distinct vertices."""
        table, matrix, first = self.table, self.matrix, self.first
        length = 2 * (upper + 1) + self.extra
        if kind == "degrees":
            record(evidence, "the evidence", "kind")
            ones = [[len(line) for line in lines] for lines in (table.rows, table.columns)]
            require(not staircase_fits(ones, first, length), "the degrees allow a larger one")
        elif kind in ("rank", "odd-rank"):
            # Size k holds a triangular submatrix of size k, or k - 1 in the strict convention.
            require(self._rank(evidence) + self.is_strict <= upper, "the rank allows a larger one")
        elif kind == "intersections":
            record(evidence, "the evidence", "kind")
            self._check_intersections(upper)
        elif kind == "biclique":
            self._check_biclique(evidence, upper + 1)
        elif kind == "enumeration":
            side = integer(record(evidence, "the evidence", "kind", "side")[1], "the side", 2)
            require(not self._exists(length, side), f"there is one of size {upper + 1}")
        elif kind == "rectangles":
            nodes = record(evidence, "the evidence", "kind", "nodes")[1]
            check_rectangles(matrix, nodes, first, length)
        elif kind == "ends":
            nodes = record(evidence, "the evidence", "kind", "nodes")[1]
            length = min(length, sum(matrix.sizes) + 1)  # there are no more lines
            if table.stand_in:
                table.stand_in.check_ends(nodes, first, length, self.tick)
            else:
                EndsCheck(matrix, nodes).run(first, length)
        else:
            super().check_upper(kind, evidence, upper)

    def _rank(self, evidence: dict[str, Any]) -> int:
        if evidence["kind"] == "rank":
            record(evidence, "the evidence", "kind")
            return rank_modulo_two(self.matrix)
        prime = integer(record(evidence, "the evidence", "kind", "prime")[1], "the prime")
        require(prime in ODD_PRIMES, f"the prime must be one of {ODD_PRIMES}")
        return rank_modulo(prime, self.matrix)

    def _exists(self, length: int, side: int) -> bool:
        table, matrix = self.table, self.matrix
        require(length <= MAX_ENUMERATED, "an enumeration cannot go beyond size 200")
        if table.stand_in and len(table.rows) * table.points <= MAX_CELLS:
            return table.stand_in.has_sequence(self.first, length, side, self.distinct, self.tick)
        return matrix.exists(matrix.whole, self.first, length, side, self.distinct)

    def _check_biclique(self, evidence: dict[str, Any], size: int) -> None:
        """Cut a sequence anywhere. The concepts after the cut hold the points before it, and
        those before it lack the points after it."""
        keys = ("kind", "label", "concepts", "points")
        _, label, concepts, points = record(evidence, "the evidence", *keys)
        integer(label, "the label", 2)
        sides = [integer(side, "a biclique's side", _MAX_BICLIQUE) for side in (concepts, points)]
        most = size + (not self.is_strict if label else self.first == 0)
        require(min(sides) > 0 and sum(sides) <= most, f"size {size} needs no such biclique")
        cells = len(self.table.rows) * self.table.points
        require(label == 1 or cells <= MAX_CELLS, "the matrix is too large")
        if self.table.stand_in:
            found = self.table.stand_in.has_biclique(label, concepts, points, self.tick)
        else:
            found = has_biclique(self.matrix, label, concepts, points)
        require(not found, "there is such a biclique")

    def _check_intersections(self, upper: int) -> None:
        """Each point of a half-graph is missing from the concept before it, so it is a step of a
        chain. In `le` the first has no such concept, and in `lt` the last may leave none."""
        table, (rows, points) = self.table, self.matrix.sizes
        require(rows * points <= _MAX_CELLS and points <= _MAX_POINTS, "the matrix is too large")
        free = self.first == 1 and any(len(column) == rows for column in table.columns)
        most, may_end_empty = min(upper - free, _MAX_STEPS), self.is_strict
        if table.stand_in:
            steps = table.stand_in.longest_chain(may_end_empty, most, self.tick)
        else:
            steps = longest_chain(table, may_end_empty, most, self.tick)
        require(steps <= most, f"a chain of intersections has more than {most} steps")
