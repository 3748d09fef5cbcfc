"""The kernel's search for Ldim, and the strategy that a failed search leaves."""

from collections.abc import Iterator

import numpy as np

from verifier import _kernel
from verifier.concept_class import ConceptClass
from verifier.questions.kernel_adapter import KernelAdapter, Nodes, kernel_matrix
from verifier.questions.question import Ceiling, KernelSearch, Resources
from verifier.result import Json


def counting_bound(data: ConceptClass) -> Ceiling:
    # The root of a tree of depth d has 2^(d-1) distinct concepts on each side.
    ones = data._ones_per_point()
    upper = int(np.minimum(ones, data.concepts - ones).max()).bit_length()
    reason = "no point splits the concepts evenly enough for a deeper tree"
    return Ceiling(upper, reason, lambda: _strategy([([upper], [])]))


def search(data: ConceptClass, resources: Resources) -> KernelSearch:
    return KernelAdapter(
        _kernel.LdimSearch(
            kernel_matrix(data),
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
