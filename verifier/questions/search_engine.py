"""The `search` engine: the kernel, run in this process without the GIL."""

from verifier.questions.bounds import Bounds, Options
from verifier.questions.question import Ceiling, Found, Resources
from verifier.solvers.machine import available_bytes, cores

_FIRST_BUDGET = 1 << 26
_WORK_PER_ONE = 256
_MAX_MEMO_BYTES = 1 << 31


def memo_bytes() -> int:
    return min(available_bytes() // 4, _MAX_MEMO_BYTES)


class SearchEngine:
    solver = None

    def __init__(self, bounds: Bounds, options: Options) -> None:
        self._bounds = bounds
        # Evidence grows about twentyfold on its way into Python objects.
        proof_bytes = available_bytes() // 32 if options.prove else 0
        resources = Resources(
            memo_bytes(), proof_bytes, options.threads or cores(), options.seed, options.symmetry
        )
        self._search = bounds.question.kernel_search(resources)

    def close_bounds(self) -> None:
        """Climb from below. Whenever that stalls, spend a little on lowering the upper bound,
        so that both are worth reporting if time runs out."""
        bounds, budget = self._bounds, _FIRST_BUDGET
        if bounds.question.presolve_is_close and bounds.at_least is None:
            self._descend(budget + _WORK_PER_ONE * len(bounds.question.data._items))
        while not bounds.settled:
            if self._try(bounds.next_size, budget):
                continue
            stalled = bounds.next_size
            while stalled < bounds.upper:
                size = (stalled + bounds.upper + 1) // 2
                if not self._try(size, budget // 16):
                    stalled = size
                stalled = max(stalled, bounds.lower)
            budget *= 4

    def _descend(self, budget: int) -> None:
        """Down to the first size that is quickly found, which spares finding all below it."""
        size = self._bounds.upper
        while size > self._bounds.lower:
            self._try(size, budget)
            size -= 1

    def decide(self, size: int) -> Found | Ceiling | None:
        return self._search.decide(size, None, self._bounds.tick)

    def _try(self, size: int, budget: int) -> bool:
        self._bounds.tick()
        finding = self._search.decide(size, budget, self._bounds.tick)
        self._bounds.record(finding, asked=size)
        return finding is not None
