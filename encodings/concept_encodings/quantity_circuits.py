"""For each quantity, a circuit that is true exactly if it is k or more on the given points.

Required true, a circuit makes the solver pick a witness; required false, it forbids all of them.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, permutations

from concept_encodings.circuit import TRUE
from concept_encodings.unknown_class import UnknownClass


def _subsets(bits: Sequence[int], size: int) -> list[int]:
    return [sum(chosen) for chosen in combinations(bits, size)]


def ldim(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some point splits the concepts into two sides that each have a tree of depth k - 1."""
    circuit = unknown.circuit

    @cache
    def tree(zeros: int, ones: int, depth: int) -> int:
        if depth == 0:
            return unknown.shows(zeros, ones)
        return circuit.any_of(
            circuit.all_of([tree(zeros | x, ones, depth - 1), tree(zeros, ones | x, depth - 1)])
            for x in bits
            if not x & (zeros | ones)
        )

    return tree(0, 0, k)


def dual_ldim(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some 2^k points are halved by a concept, each half by another, and so on."""
    circuit = unknown.circuit

    @cache
    def halved(leaves: int) -> int:
        own = [x for x in bits if x & leaves]
        if len(own) == 1:
            return TRUE
        return circuit.any_of(
            circuit.all_of(
                [unknown.shows(leaves ^ half, half), halved(half), halved(leaves ^ half)]
            )
            for half in _subsets(own, len(own) // 2)
        )

    return circuit.any_of(map(halved, _subsets(bits, 1 << k)))


def vc(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some k points show every pattern."""
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            unknown.shows(sum(points) ^ ones, ones)
            for size in range(k + 1)
            for ones in _subsets(points, size)
        )
        for points in combinations(bits, k)
    )


def dual_vc(unknown: UnknownClass, bits: Sequence[int], k: int) -> int:
    """Some 2^k points, numbered somehow, have a concept for each binary digit of their numbers."""

    def digit(points: Sequence[int], i: int) -> int:
        ones = sum(x for number, x in enumerate(points) if number >> i & 1)
        return unknown.shows(sum(points) ^ ones, ones)

    return unknown.circuit.any_of(
        unknown.circuit.all_of(digit(points, i) for i in range(k))
        for points in permutations(bits, 1 << k)
    )


def staircase(
    unknown: UnknownClass, bits: Sequence[int], k: int, *, empty: bool, full: bool, extra: int = 0
) -> int:
    """Some k + extra points, in some order, show each initial segment; the empty and the full
    segment are needed or not, as the convention has it."""

    def segments(points: Sequence[int]) -> list[int]:
        return [0, *accumulate(points)][not empty : len(points) + full]

    return unknown.circuit.any_of(
        unknown.circuit.all_of(unknown.shows(sum(points) ^ ones, ones) for ones in segments(points))
        for points in permutations(bits, k + extra)
    )


def good(unknown: UnknownClass, bits: Sequence[int], k: int, *, epsilon: Fraction) -> int:
    """Some k or more points show no pattern with a minority of an ε share or more."""
    return unknown.circuit.any_of(
        unknown.circuit.all_of(
            -unknown.shows(sum(points) ^ ones, ones)
            for held in range(size + 1)
            if min(held, size - held) >= epsilon * size
            for ones in _subsets(points, held)
        )
        for size in range(k, len(bits) + 1)
        for points in combinations(bits, size)
    )
