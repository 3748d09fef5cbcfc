"""The VC dimension: the size of the largest shattered set."""

from collections.abc import Callable
from dataclasses import dataclass

from verifier import _kernel
from verifier.questions.kernel_adapter import kernel_matrix
from verifier.questions.question import Ceiling, Found, KernelSearch, Question, Resources
from verifier.result import Json


class Vc(Question):
    name = "vc"

    def smallest_witness(self) -> Json:
        return {"points": []}

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return _Search(_kernel.VcSearch(kernel_matrix(self.data), resources.threads))


@dataclass(frozen=True)
class _Search:
    search: _kernel.VcSearch

    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> Found | Ceiling | None:
        points, refuted = self.search.decide(size, budget, tick)
        if points is not None:
            return Found({"points": sorted(points)})
        if refuted is None:
            return None
        return Ceiling(size - 1, "no larger set is shattered", lambda: {"kind": "enumeration"})
