"""Half-graphs: a witness from below, and from above one of several ways to rule out a sequence."""

from . import chains
from .bicliques import has_biclique
from .ends import check_ends
from .fields import RejectedError, indices, integer, record, require, shown
from .ranks import ODD_PRIMES, rank_modulo, rank_modulo_two
from .rectangles import check_rectangles
from .rules import Rules
from .sequences import MAX_CELLS, MAX_ENUMERATED, Sequences, has_sequence, staircase_fits

# Convention -> the side of the first element, and how many more concepts than points.
_CONVENTIONS = {"lt": (0, 0), "le": (1, 0), "chain": (0, 1)}
_MAX_BICLIQUE = 400


class HalfgraphRules(Rules):
    """A *half-graph* of size k has points x_1..x_k and concepts h_1..h_k. In the convention `lt`
    (`halfgraph`), h_j holds x_i just if i < j. In `le` (`halfgraph_le`) it does just if i <= j, and
    `chain` (`halfgraph_chain`) adds a concept h_0 to that. With `distinct`, no vertex is on both
    sides."""

    title = "size of the largest half-graph"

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

    # What rules out every half-graph also rules out those on distinct vertices.

    def by_degrees(self, upper: int) -> None:
        ones = [[len(line) for line in lines] for lines in (self.table.rows, self.table.columns)]
        fits = staircase_fits(ones, self.first, self._length_beyond(upper))
        require(not fits, "the degrees allow a larger one")

    def by_rank(self, upper: int) -> None:
        self._require_rank(rank_modulo_two(self.matrix), upper)

    def by_odd_rank(self, upper: int, prime: object) -> None:
        modulus = integer(prime, "the prime")
        require(modulus in ODD_PRIMES, f"the prime must be one of {ODD_PRIMES}")
        self._require_rank(rank_modulo(modulus, self.matrix), upper)

    def by_enumeration(self, upper: int, side: object) -> None:
        length, tried = self._length_beyond(upper), integer(side, "the side", 2)
        require(length <= MAX_ENUMERATED, "an enumeration cannot go beyond size 200")
        found = has_sequence(self.table, self.first, length, tried, self.distinct, self.tick)
        require(not found, f"there is one of size {upper + 1}")

    def by_rectangles(self, upper: int, nodes: object) -> None:
        check_rectangles(self.matrix, nodes, self.first, self._length_beyond(upper))

    def by_ends(self, upper: int, nodes: object) -> None:
        length = min(self._length_beyond(upper), sum(self.matrix.sizes) + 1)  # no more lines
        check_ends(self.table, nodes, self.first, length, self.tick)

    def by_biclique(self, upper: int, label: int, concepts: int, points: int) -> None:
        """Cut a sequence anywhere. The concepts after the cut hold the points before it, and
        those before it lack the points after it."""
        integer(label, "the label", 2)
        sides = [integer(side, "a biclique's side", _MAX_BICLIQUE) for side in (concepts, points)]
        most = upper + 1 + (not self.is_strict if label else self.first == 0)
        require(min(sides) > 0 and sum(sides) <= most, f"size {upper + 1} needs no such biclique")
        cells = len(self.table.rows) * self.table.points
        require(label == 1 or cells <= MAX_CELLS, "the matrix is too large")
        found = has_biclique(self.table, label, concepts, points, self.tick)
        require(not found, "there is such a biclique")

    def by_intersections(self, upper: int) -> None:
        """Each point of a half-graph is missing from the concept before it, so it is a step of a
        chain. In `le` the first has no such concept, and in `lt` the last may leave none."""
        table, (rows, points) = self.table, self.matrix.sizes
        is_small = rows * points <= chains.MAX_CELLS and points <= chains.MAX_POINTS
        require(is_small, "the matrix is too large")
        free = self.first == 1 and any(len(column) == rows for column in table.columns)
        most = min(upper - free, chains.MAX_STEPS)
        steps = chains.longest_chain(table, self.is_strict, most, self.tick)
        require(steps <= most, f"a chain of intersections has more than {most} steps")

    def _length_beyond(self, size: int) -> int:
        """Of the sequence that a half-graph is, if it is larger by one."""
        return 2 * (size + 1) + self.extra

    def _require_rank(self, rank: int, upper: int) -> None:
        """Size k holds a triangular submatrix of size k, or k - 1 in the strict convention."""
        require(rank + self.is_strict <= upper, "the rank allows a larger one")


RULES = HalfgraphRules
