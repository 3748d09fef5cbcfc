"""Branch and bound for a good set that splits some concepts, the voters.

It is the search for good sets, with two demands that a splitting set meets, and one more reason to
branch: too few voters have one of the opinions. Then a voter that has the other is made to change,
or to stay. A node is a leaf when so many stay that the rest are too few.
"""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.good.branching import Branching
from verifier.questions.good.cases import Agreement, Case, Opinion
from verifier.questions.good.descent import Descent
from verifier.questions.good.majorities import Points, gather
from verifier.questions.good.packings import Demand, Ground, Packings
from verifier.runtime.plain import Json
from verifier.solvers.linear_program import Reals


def find_splitter(
    data: ConceptClass, epsilon: Fraction, voters: list[int], tick: Callable[[], None]
) -> list[int] | Json:
    """The points of one, or the evidence that there is none."""
    ground, descent = _Voters(data, epsilon, voters), Descent(epsilon, data.points, tick)
    ones = ground.ones
    if len(single := np.flatnonzero(np.minimum(ones, len(voters) - ones) >= ground.needed)):
        return [int(single[0])]
    while descent.upper:
        for points in descent.lower(ground, 1, ground.search):
            return points
    return {"kind": "branches", "ranges": descent.ranges}


class _Voters(Ground):
    def __init__(self, data: ConceptClass, epsilon: Fraction, voters: list[int]) -> None:
        first = {storage_of(data).sets[row]: row for row in storage_of(data).distinct.tolist()}
        self.votes = Counter(first[storage_of(data).sets[row]] for row in voters)
        super().__init__(data, np.arange(data.points), kept=list(self.votes))
        self.count, self.needed = len(voters), math.ceil(epsilon * len(voters))
        self.ones = np.bincount(gather(data, np.array(voters)), minlength=data.points)

    def demands(self, budget: int) -> list[Demand]:
        """Each of the voters that are needed has all but a budget of the set on its side."""
        sides = self.ones, self.count - self.ones
        return [Demand(self.needed - side, self.needed * budget) for side in sides]

    def search(self, packings: Packings, target: int, tick: Callable[[], None]) -> Branching:
        return _Splitting(self, packings, target, tick)


class _Splitting(Branching):
    def __init__(
        self, voters: _Voters, packings: Packings, target: int, tick: Callable[[], None]
    ) -> None:
        super().__init__(packings, target, tick)
        self._voters = voters

    @cached_property
    def _votes(self) -> Points:
        return np.array([self._voters.votes[each] for each in self._packings.concepts.tolist()])

    def step(self) -> Reals | None:
        if agreement := self._agreement():
            self._close(agreement)
            return None
        counts = super().step()
        return None if counts is None or self._branch_on_voter(counts) else counts

    def _agreement(self) -> Agreement | None:
        """From the earliest cases, so that the search can go back furthest."""
        voters = self._voters
        agreed: tuple[set[Case], set[Case]] = set(), set()
        left = [voters.count, voters.count]
        for case, _ in self._path:
            if isinstance(case, Opinion) and case.concept in voters.votes:
                agreed[case.side].add(case)
                left[case.side] -= voters.votes[case.concept]
                if left[case.side] < voters.needed:
                    return Agreement(case.side, agreed[case.side])
        return None

    def _branch_on_voter(self, counts: Reals) -> bool:
        packings, votes = self._packings, self._votes
        says = (2 * (packings.matrix @ counts) > counts.sum()).astype(int)
        assumed = self._relaxation.opinions
        says[list(assumed.values())] = [opinion.side for opinion in assumed]
        rare = int(votes @ says < self._voters.needed)
        if votes @ (says == rare) >= self._voters.needed:
            return False
        is_open = (votes > 0) & (says != rare)
        is_open[list(assumed.values())] = False
        rows = np.flatnonzero(is_open)
        # The voter with the least room for its new majority is the soonest refuted.
        rows = rows[np.argsort(packings.sizes[rows] * (1 if rare else -1), kind="stable")]
        if not self._assume_forced(rows):
            self._push(Opinion(int(packings.concepts[rows[0]]), rare))
        return True
