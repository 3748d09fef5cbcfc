"""The Littlestone dimension: the depth of the deepest shattered tree."""

from collections.abc import Callable, Iterator

import numpy as np

from verifier import _kernel
from verifier.questions.kernel_adapter import KernelAdapter, Nodes, kernel_matrix
from verifier.questions.question import Ceiling, KernelSearch, Question, Resources
from verifier.result import Json


class Ldim(Question):
    name = "ldim"
    proved_by_default = True
    presolve_is_close = True

    def smallest_witness(self) -> Json:
        return {"concept": 0}

    def presolve(self, tick: Callable[[], None]) -> Iterator[Ceiling]:
        # The root of a tree of depth d has 2^(d-1) distinct concepts on each side.
        ones = self.data._ones_per_point()
        upper = int(np.minimum(ones, self.data.concepts - ones).max()).bit_length()
        reason = "no point splits the concepts evenly enough for a deeper tree"
        yield Ceiling(upper, reason, lambda: _strategy([([upper], [])]))

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return KernelAdapter(
            _kernel.LdimSearch(
                kernel_matrix(self.data),
                resources.memo_bytes,
                resources.proof_bytes,
                resources.threads,
            ),
            witness=lambda preorder: _tree(iter(preorder), len(preorder).bit_length() - 1),
            evidence=_strategy,
            reason="a learner's strategy that makes no more mistakes",
        )


def _tree(preorder: Iterator[int], depth: int) -> Json:
    if depth == 0:
        return {"concept": next(preorder)}
    return {
        "point": next(preorder),
        "0": _tree(preorder, depth - 1),
        "1": _tree(preorder, depth - 1),
    }


def _strategy(nodes: Nodes) -> Json:
    return {
        "kind": "strategy",
        "nodes": [
            [bound, [[choice >> 1, choice & 1, child] for choice, child in cases]]
            for (bound,), cases in nodes
        ],
    }
