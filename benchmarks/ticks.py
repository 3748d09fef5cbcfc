"""The longest time that each kernel search goes without looking at the clock, on awkward shapes."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

import verifier
from common import print_header, print_row
from verifier import _kernel
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import ConceptClass, from_dense, from_ones

_SECONDS = 3
_MEMO_BYTES = 1 << 30
Search = Callable[[Callable[[], None]], object]


def classes() -> dict[str, tuple[ConceptClass, int]]:
    """Each with a size that is hard to decide."""
    rng = np.random.default_rng(0)
    orders = np.array(list(itertools.permutations(range(8))))
    ends = rng.integers(3_000_000, size=(2, 15_000_000))
    return {
        "permutation matrices 8": (from_dense(np.eye(8)[orders].reshape(-1, 64)), 14),
        "thresholds 5000": (verifier.generate("thresholds", 5000), 1000),
        "random 30 × 1,000,000": (from_dense(rng.random((30, 1_000_000)) < 0.5), 4),
        "random 4000 × 4000": (from_dense(rng.random((4000, 4000)) < 0.5), 11),
        "sparse, 3 million square": (from_ones(ends[0], ends[1], (3_000_000, 3_000_000)), 4),
    }


def searches(data: ConceptClass, size: int) -> dict[str, Search]:
    def halfgraph(method: _kernel.Method) -> Search:
        search = _kernel.HalfgraphSearch(kernel_matrix(data), method, _MEMO_BYTES, 0)
        return partial(search.decide, 0, 2 * size, None)

    ldim = _kernel.LdimSearch(kernel_matrix(data), _MEMO_BYTES, 0, 1)
    hunt = _kernel.HalfgraphHunt(kernel_matrix(data), True, False, 0)
    return {
        "ldim": partial(ldim.decide, min(size, 12), None),
        "vc": partial(_kernel.VcSearch(kernel_matrix(data), 1).decide, min(size, 12), None),
        "hunt": partial(hunt.improve, data.points, 1 << 60),
        "ends": halfgraph(_kernel.Method.ENDS),
        "prefixes": halfgraph(_kernel.Method.PREFIXES),
    }


def longest_gap(search: Search) -> float:
    times = [time.process_time()]

    def tick() -> None:
        times.append(time.process_time())
        if times[-1] - times[0] > _SECONDS:
            raise TimeoutError

    with suppress(TimeoutError):
        search(tick)
    return float(np.diff([*times, time.process_time()]).max())


if __name__ == "__main__":
    print_header("Class", "ldim", "vc", "hunt", "ends", "prefixes")
    for name, (data, size) in classes().items():
        print_row(name, *map(longest_gap, searches(data, size).values()))
