"""The Littlestone dimension: the depth of the deepest shattered tree."""

from collections.abc import Callable, Iterator

from verifier.questions import ldim_search
from verifier.questions.question import Ceiling, KernelSearch, Question, Resources
from verifier.result import Json


class Ldim(Question):
    name = "ldim"
    proved_by_default = True
    presolve_is_close = True

    def smallest_witness(self) -> Json:
        return {"concept": 0}

    def presolve(self, tick: Callable[[], None]) -> Iterator[Ceiling]:
        yield ldim_search.counting_bound(self.data)

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return ldim_search.search(self.data, resources)
