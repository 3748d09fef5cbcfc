"""The `search` engine: the kernel, run in this process without the GIL."""

from functools import cached_property
from math import ceil

from verifier import _kernel
from verifier.engines import tuning
from verifier.engines.bounds import Bounds
from verifier.engines.descent import Descent, are_far_apart
from verifier.engines.findings import Found, Refuted
from verifier.engines.options import Options
from verifier.engines.question import KernelSearch, Question, Resources
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.model.labelled import stored_size
from verifier.runtime.errors import TooLargeError
from verifier.runtime.jobs.machine import available_bytes, cores


def memo_bytes() -> int:
    return min(available_bytes() // 4, tuning.MOST_MEMO_BYTES)


def kernel_matrix(data: ConceptClass) -> _kernel.Matrix:
    return _kernel.Matrix(storage_of(data).starts, storage_of(data).items, data.points)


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
        """Improve the witness step by step. Whenever that stalls, give some turns to the other
        bound, so that both are worth reporting if time runs out."""
        bounds, pace, ones = self._bounds, self._question.pace, stored_size(self._question.data)
        budget, share, owed = max(pace.first_turn, pace.work_per_one * ones), 0.0, 0.0
        if self._question.presolve_is_close and bounds.at_least is None:
            self._approach(budget + tuning.APPROACH_WORK_PER_ONE * ones)
        descent, worst = Descent(pace.patience * budget), bounds.reached

        def rising(size: int) -> int:
            """The descent takes a larger size for a better one. This is its own inverse."""
            return size if bounds.step > 0 else int(worst) - size

        while not bounds.settled:
            if owed >= 1 and bounds.is_better(bounds.limit, bounds.next_size):
                size = rising(descent.size(rising(bounds.next_size), rising(bounds.limit)))
                if not self._decides(size, turn := ceil(budget * pace.other_turn)):
                    descent.report(turn)
                    owed -= 1
            elif not self._decides(bounds.next_size, budget):
                is_far = are_far_apart(bounds.lower, bounds.upper)
                most = pace.share_when_far if is_far else pace.share_when_near
                owed += (share := min(share + pace.share_step, most))
                budget += int(budget * pace.growth) + 1

    def _approach(self, budget: int) -> None:
        """From the limit to the first size that is quickly found, which spares all the rest."""
        size, stride = self._bounds.limit, 1
        while self._bounds.is_better(size, self._bounds.reached):
            self._decides(size, budget)
            size -= self._bounds.step * stride
            stride *= 2 if self._question.minimises else 1  # a minimum may be far from its limit

    def decide(self, size: int) -> Found | Refuted | None:
        return self._search.decide(size, None, self._bounds.tick)

    def _decides(self, size: int, budget: int) -> bool:
        """A turn may also end with a better bound that leaves this size open."""
        bounds = self._bounds
        bounds.tick()
        bounds.record(self._search.decide(size, budget, bounds.tick), asked=size)
        return bounds.is_better(size, bounds.limit) or not bounds.is_better(size, bounds.reached)
