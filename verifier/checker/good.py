"""ε-good sets of points, and ε-excellent sets of concepts."""

import re
from collections import Counter
from fractions import Fraction
from itertools import chain
from math import ceil
from typing import Any

from .branches import BranchCheck
from .fields import RejectedError, array, indices, record, require, shown
from .rules import Rules
from .splitters import SplitterCheck
from .table import Table


def read_epsilon(text: object) -> Fraction:
    if type(text) is not str or not re.fullmatch(r"[0-9]{1,100}/[1-9][0-9]{0,99}", text):
        raise RejectedError(f'epsilon must be a string like "1/4", not {shown(text)}')
    require(0 < Fraction(text) <= Fraction(1, 2), "epsilon must be above 0 and at most 1/2")
    return Fraction(text)


def majority(table: Table, listed: object, epsilon: Fraction) -> tuple[int, ...]:
    """The concepts that hold most of the set, which is rejected unless it is good."""
    points = indices(listed, "a good set's points", table.points)
    require(bool(points), "a good set cannot be empty")
    held = Counter(chain.from_iterable(table.columns[point] for point in points))
    for row, count in held.items():
        if min(count, len(points) - count) * epsilon.denominator >= epsilon.numerator * len(points):
            raise RejectedError(f"concept {row} holds {count} of the {len(points)} points")
    return tuple(sorted(row for row, count in held.items() if 2 * count > len(points)))


class GoodRules(Rules):
    def read_parameters(self, parameters: object) -> None:
        epsilon, within = record(parameters, "the parameters", "epsilon", "within")
        self.epsilon = read_epsilon(epsilon)
        self.within: set[int] | range = range(self.table.points)
        if within is not None:
            self.within = set(indices(within, "the points of `within`", self.table.points))

    def size_bound(self) -> int:
        return len(self.within)

    def witness_size(self, witness: object) -> int:
        (points,) = record(witness, "a good set", "points")
        majority(self.table, points, self.epsilon)
        require(all(point in self.within for point in points), "the set leaves `within`")
        return len(points)

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        if kind != "branches":
            return super().check_upper(kind, evidence, upper)
        _, ranges = record(evidence, "the evidence", "kind", "ranges")
        check = BranchCheck(self.table, self.epsilon, self.within, self.tick)
        return check.rule_out(ranges, upper + 1, self.size_bound())


class ExcellentRules(Rules):
    """Excellence speaks of all good sets, so a witness counts only with evidence."""

    has_one_formula = False

    def read_parameters(self, parameters: object) -> None:
        self.epsilon = read_epsilon(record(parameters, "the parameters", "epsilon")[0])

    def size_bound(self) -> int:
        return len(self.table.rows)

    def witness_size(self, witness: object) -> int:
        (concepts,) = record(witness, "an excellent set", "concepts")
        require(concepts != [], "an excellent set cannot be empty")
        return len(indices(concepts, "an excellent set's concepts", len(self.table.rows)))

    def needs_refutation(self, witness: Any) -> bool:
        """No set of points splits equal concepts."""
        first, *others = witness["concepts"]
        return any(self.table.rows[row] != self.table.rows[first] for row in others)

    def shows_witness(self, witness: Any, evidence: object) -> bool:
        if type(evidence) is dict and evidence.get("kind") == "branches":
            _, ranges = record(evidence, "the evidence", "kind", "ranges")
            check = SplitterCheck(self.table, self.epsilon, witness["concepts"], self.tick)
            check.rule_out(ranges, 1, self.table.points)
            return True
        return self._passes_column_counts(witness, evidence)

    def _passes_column_counts(self, witness: Any, evidence: object) -> bool:
        """Each point puts none, or less than a share ε(1 - 2ε), of the concepts in the minority.

        On half or more of a good set, the concepts' majority is one label. A concept with the
        other opinion is in the minority on more than a share 1 - 2ε of those points. So fewer
        than a share ε of the concepts have that opinion.
        """
        if evidence != {"kind": "column-counts"}:
            return False
        if not self.needs_refutation(witness):
            return True
        size = len(witness["concepts"])
        limit = max(1, ceil(self.epsilon * (1 - 2 * self.epsilon) * size))
        held = Counter(chain.from_iterable(self.table.rows[row] for row in witness["concepts"]))
        for point, count in held.items():
            if min(count, size - count) >= limit:
                raise RejectedError(f"point {point} is in {count} of the {size} concepts")
        return True

    def reduction(self, evidence: dict[str, Any]) -> tuple[Table, str, object, object] | None:
        """One row for each point and each listed good set, over the concepts: who says 1.

        Single points are good sets too, so an excellent set is a good set of this table.
        """
        if evidence["kind"] != "good-sets":
            return None
        _, sets, inner = record(evidence, "the evidence", "kind", "sets", "evidence")
        rows = [majority(self.table, each, self.epsilon) for each in array(sets, "the good sets")]
        opinions = Table([*self.table.columns, *rows], len(self.table.rows))
        return opinions, "good", {"epsilon": str(self.epsilon), "within": None}, inner

    def check_split(self, points: object, concepts: list[int]) -> None:
        """Accept only a good set that shows these concepts not to be excellent."""
        ones = len(set(concepts).intersection(majority(self.table, points, self.epsilon)))
        split = min(ones, len(concepts) - ones) >= self.epsilon * len(concepts)
        require(split, "the good set does not split the concepts")
