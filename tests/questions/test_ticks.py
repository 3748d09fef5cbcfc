"""The kernel looks at the clock while it sets up, and stops where it is told to."""

import itertools
from functools import partial

import numpy as np
import pytest

import verifier
from verifier import _kernel
from verifier.engines.search import kernel_matrix

SEARCHES = {
    "ldim": lambda matrix: partial(_kernel.LdimSearch(matrix, 1 << 20, 0, 2).decide, 9),
    "vc": lambda matrix: partial(_kernel.VcSearch(matrix, 2).decide, 2),
    "hunt": lambda matrix: partial(_kernel.HalfgraphHunt(matrix, True, False, 0).improve, 9),
    "bicliques": lambda matrix: partial(_kernel.Bicliques(matrix).decide, 9, 9),
    "distinct": lambda matrix: partial(_kernel.DistinctSearch(matrix).decide, 0, 30),
    **{
        method.name: lambda matrix, method=method: partial(
            _kernel.HalfgraphSearch(matrix, method, 1 << 20, 0).decide, 0, 30
        )
        for method in _kernel.Method
    },
}


@pytest.mark.parametrize("name", SEARCHES)
def test_setting_up_ticks(name):
    ticks = []
    search = SEARCHES[name](kernel_matrix(verifier.generate("thresholds", 2000)))
    search(0, lambda: ticks.append(1))
    assert len(ticks) >= 5


def test_one_long_node_ticks_throughout_and_stops():
    # No row of these is inside another, so the first node compares every pair.
    orders = np.array(list(itertools.permutations(range(8))))
    matrix = kernel_matrix(verifier.read(np.eye(8, dtype=int)[orders].reshape(-1, 64).T))
    ticks = itertools.count()

    def tick():
        if next(ticks) == 20:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        _kernel.HalfgraphSearch(matrix, _kernel.Method.ENDS, 1 << 20, 0).decide(0, 12, None, tick)
    assert next(ticks) == 21
