"""ε-excellent sets of concepts. A witness speaks of all good sets, so it needs evidence too."""

from collections import Counter
from itertools import chain
from math import ceil
from typing import Any

from .fields import RejectedError, array, indices, record, require
from .good import majority, read_epsilon
from .rules import Rules
from .splitters import SplitterCheck
from .table import Table


class ExcellentRules(Rules):
    """A nonempty set of concepts is *excellent* for epsilon if, for each good set, less than a
    share epsilon of them hold the less common opinion of it."""

    title = "size of the largest excellent set"
    rests_on = ("good",)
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


RULES = ExcellentRules
