"""Turns a kernel search's lists of integers into witnesses and evidence."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from verifier import _kernel
from verifier.concept_class import ConceptClass
from verifier.errors import TooLargeError
from verifier.questions.question import Ceiling, Found
from verifier.result import Json

Nodes = list[tuple[list[int], list[tuple[int, int]]]]


class _Compiled(Protocol):
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...

    def refutation(self, root: int, tick: Callable[[], None]) -> Nodes: ...


def kernel_matrix(data: ConceptClass) -> _kernel.Matrix:
    return _kernel.Matrix(data._starts, data._items, data.points)


@dataclass(frozen=True)
class KernelAdapter:
    search: _Compiled
    witness: Callable[[list[int]], Json]
    evidence: Callable[[Nodes], Json]
    reason: str

    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> Found | Ceiling | None:
        found, root = self.search.decide(size, budget, tick)
        if found is not None:
            return Found(self.witness(found))
        if root is None:
            return None
        return Ceiling(size - 1, self.reason, lambda: self._evidence(root, tick))

    def _evidence(self, root: int, tick: Callable[[], None]) -> Json:
        nodes = self.search.refutation(root, tick)
        if not nodes:
            raise TooLargeError("the evidence for the upper bound does not fit in memory")
        return self.evidence(nodes)
