"""The `search` engine: the kernel, run in this process without the GIL."""

from functools import cached_property

from verifier import _kernel
from verifier.concept_class import ConceptClass
from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.engines.options import Options
from verifier.engines.question import KernelSearch, Question, Resources
from verifier.errors import TooLargeError
from verifier.jobs.machine import available_bytes, cores

_FIRST_BUDGET = 1 << 26
_WORK_PER_ONE = 256
_MAX_MEMO_BYTES = 1 << 31


def memo_bytes() -> int:
    return min(available_bytes() // 4, _MAX_MEMO_BYTES)


def kernel_matrix(data: ConceptClass) -> _kernel.Matrix:
    return _kernel.Matrix(data._starts, data._items, data.points)


def dense_kernel_matrix(data: ConceptClass, resources: Resources) -> _kernel.Matrix:
    """For a search that keeps a few bits for every cell."""
    if data.concepts * data.points // 2 > resources.memo_bytes:
        raise TooLargeError("the class is too large for this search, which needs it as bits")
    return kernel_matrix(data)


class SearchEngine:
    def __init__(self, question: Question, bounds: Bounds, options: Options) -> None:
        self._question = question
        self._bounds = bounds
        self._options = options

    @cached_property
    def _search(self) -> KernelSearch:
        options = self._options
        # Evidence grows about twentyfold on its way into Python objects.
        proof_bytes = 0 if options.prove is False else available_bytes() // 32
        threads = options.threads or cores()
        return self._question.kernel_search(
            Resources(memo_bytes(), proof_bytes, threads, options.seed, options.symmetry)
        )

    def close_bounds(self) -> None:
        """Improve the witness step by step. Whenever that stalls, spend a little on the other
        bound, so that both are worth reporting if time runs out."""
        bounds, step, budget = self._bounds, self._bounds.step, _FIRST_BUDGET
        if self._question.presolve_is_close and bounds.at_least is None:
            self._approach(budget + _WORK_PER_ONE * len(self._question.data._items))
        while not bounds.settled:
            if self._try(bounds.next_size, budget):
                continue
            stalled = bounds.next_size
            while bounds.is_better(bounds.limit, stalled):
                size = stalled + step * ((abs(bounds.limit - stalled) + 1) // 2)
                if not self._try(size, budget // 16):
                    stalled = size
                stalled = step * max(step * stalled, step * bounds.reached)
            budget *= 4

    def _approach(self, budget: int) -> None:
        """From the limit to the first size that is quickly found, which spares all the rest."""
        size, stride = self._bounds.limit, 1
        while self._bounds.is_better(size, self._bounds.reached):
            self._try(size, budget)
            size -= self._bounds.step * stride
            stride *= 2 if self._question.minimises else 1  # a minimum may be far from its limit

    def decide(self, size: int) -> Found | Refuted | None:
        return self._search.decide(size, None, self._bounds.tick)

    def _try(self, size: int, budget: int) -> bool:
        self._bounds.tick()
        finding = self._search.decide(size, budget, self._bounds.tick)
        self._bounds.record(finding, asked=size)
        return finding is not None
