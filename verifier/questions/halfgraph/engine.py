"""When to look for a larger half-graph, and when to lower the upper bound.

The gap is often wide, and both ends matter if time runs out. The searches resume where they
stopped, so they take short turns. Resuming has a cost, so the turns grow.
"""

from verifier.engines.search import SearchEngine
from verifier.questions.halfgraph.descent import Descent, are_far_apart

_FIRST_BUDGET, _WORK_PER_ONE = 1 << 27, 64
_GROWTH_DIVISOR = 64
_FIRST_PATIENCE = 3  # turns
# Many classes settle soon, so the upper bound's turns for each of the other's grow slowly.
# Once the bounds are near, it is better to go for the value.
_SHARE_GROWTH, _SHARE_WHEN_FAR, _SHARE_WHEN_NEAR = 1 / 8, 2, 1 / 8


class HalfgraphEngine(SearchEngine):
    def close_bounds(self) -> None:
        bounds, share, owed = self._bounds, 0.0, 0.0
        budget = max(_FIRST_BUDGET, _WORK_PER_ONE * len(self._question.data._items))
        descent = Descent(_FIRST_PATIENCE * budget)
        while not bounds.settled:
            if owed >= 1 and bounds.limit > bounds.next_size:
                if not self._decides(descent.size(bounds.next_size, bounds.limit), budget):
                    descent.report(budget)
                    owed -= 1
            elif not self._decides(bounds.next_size, budget):
                is_far = are_far_apart(bounds.reached, bounds.limit)
                share = min(share + _SHARE_GROWTH, _SHARE_WHEN_FAR if is_far else _SHARE_WHEN_NEAR)
                owed += share
                budget += budget // _GROWTH_DIVISOR + 1

    def _decides(self, size: int, budget: int) -> bool:
        """A turn may also end with a better bound that leaves this size open."""
        self._try(size, budget)
        return not self._bounds.reached < size <= self._bounds.limit
