"""The kernel's search for Ldim, and the strategy that a failed search leaves."""

from collections.abc import Iterator

import numpy as np

from verifier import _kernel
from verifier.checking.native import PackedNodes
from verifier.engines.findings import Found, Refuted
from verifier.engines.question import Resources, Tick
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json

_SYMMETRY = _kernel.Symmetry.WHERE_IT_PAYS


def counting_bound(data: ConceptClass) -> Refuted:
    # The root of a tree of depth d has 2^(d-1) distinct concepts on each side.
    ones = storage_of(data).ones_per_point()
    upper = int(np.minimum(ones, data.concepts - ones).max()).bit_length()
    reason = "no point splits the concepts evenly enough for a deeper tree"
    return Refuted(upper, reason, lambda: {"kind": "strategy", "nodes": [[upper, []]]})


class Search:
    def __init__(self, data: ConceptClass, resources: Resources) -> None:
        self._threads = resources.threads
        self._search = _kernel.LdimSearch(
            kernel_matrix(data),
            resources.memo_bytes,
            resources.proof_bytes,
            resources.threads,
            _SYMMETRY if resources.symmetry else _kernel.Symmetry.NEVER,
        )

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        preorder, root = self._search.decide(size, budget, tick)
        if preorder is not None:
            return Found(_tree(iter(preorder), size))
        if root is None:
            return None
        reason = "a learner's strategy that makes no more mistakes"
        return Refuted(size - 1, reason, lambda: self._evidence(root, tick))

    def _evidence(self, root: int, tick: Tick) -> Json:
        numbers, with_maps = self._search.strategy(root, tick)
        if len(numbers) == 0:
            raise TooLargeError("the evidence for the upper bound does not fit in memory")
        kind = "mapped-strategy" if with_maps else "strategy"
        return {"kind": kind, "nodes": PackedNodes(numbers, with_maps, self._threads)}


def _tree(preorder: Iterator[int], depth: int) -> Json:
    if depth == 0:
        return {"concept": next(preorder)}
    return {
        "point": next(preorder),
        "0": _tree(preorder, depth - 1),
        "1": _tree(preorder, depth - 1),
    }
