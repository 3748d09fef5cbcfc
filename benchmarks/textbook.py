"""The baseline: Ldim by its recursive definition, memoised, with version spaces as bitsets."""

import time
from functools import cache

import numpy as np

import verifier
from verifier.model.concept_class import storage_of


def textbook_ldim(path: str, seconds: float) -> tuple[int, float] | None:
    """The value and the time that it took, or None if it does not finish in time."""
    data = verifier.read(path)
    holders: list[list[int]] = [[] for _ in range(data.points)]
    for concept, row in enumerate(storage_of(data).distinct):
        for point in storage_of(data).sets[row]:
            holders[point].append(concept)
    start = time.perf_counter()
    columns = {_bitset(concepts, data.concepts) for concepts in holders}

    @cache
    def ldim(space: int) -> int:
        best = 0
        for column in columns:
            ones = space & column
            if ones not in (0, space):
                if time.perf_counter() - start > seconds:
                    raise TimeoutError
                best = max(best, 1 + min(ldim(ones), ldim(space ^ ones)))
        return best

    try:
        return ldim((1 << data.concepts) - 1), time.perf_counter() - start
    except (TimeoutError, RecursionError, MemoryError):
        return None


def _bitset(members: list[int], universe: int) -> int:
    bits = np.zeros(universe, dtype=np.uint8)
    bits[members] = 1
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
