"""Conditions on a class, as quantities whose value is 1 or 0. Each is a circuit over its patterns.

A submatrix need not keep any of them, so none is hereditary.
"""

from collections.abc import Callable, Sequence
from functools import cache

from concept_encodings.quantity import Quantity, subsets
from concept_encodings.unknown_class import UnknownClass


def _has(unknown: UnknownClass, bits: Sequence[int], row: int) -> int:
    return unknown.shows(sum(bits) ^ row, row)


def _rows(bits: Sequence[int]) -> range:
    return range(1 << len(bits))


def uniform(unknown: UnknownClass, bits: Sequence[int], *, size: int) -> int:
    others = (row for row in _rows(bits) if row.bit_count() != size)
    return unknown.circuit.all_of(-_has(unknown, bits, row) for row in others)


def antichain(unknown: UnknownClass, bits: Sequence[int]) -> int:
    """No concept holds all the points of a concept and one more."""
    return unknown.circuit.all_of(
        unknown.circuit.any_of([-_has(unknown, bits, row), -unknown.shows(0, row | x)])
        for row in _rows(bits)
        for x in bits
        if not x & row
    )


def intersection_closed(unknown: UnknownClass, bits: Sequence[int]) -> int:
    """A set is an intersection of concepts if some hold it, and each other point is missing from
    one of those. Each such set must be a concept."""
    circuit = unknown.circuit
    return circuit.all_of(
        circuit.any_of(
            [_has(unknown, bits, row), *(-unknown.shows(x, row) for x in (0, *bits) if not x & row)]
        )
        for row in _rows(bits)
    )


def _shatters(unknown: UnknownClass, points: int) -> int:
    patterns = (ones for ones in range(points + 1) if ones & points == ones)
    return unknown.circuit.all_of(unknown.shows(points ^ ones, ones) for ones in patterns)


def ample(unknown: UnknownClass, bits: Sequence[int]) -> int:
    """Each shattered set is shattered by concepts that agree on all other points. Bollobás and
    Radcliffe showed that just then there are as many concepts as shattered sets."""
    circuit = unknown.circuit

    @cache
    def has_cube(free: int, ones: int) -> int:
        if not (x := free & -free):
            return _has(unknown, bits, ones)
        return circuit.all_of([has_cube(free ^ x, ones), has_cube(free ^ x, ones | x)])

    return circuit.all_of(
        circuit.any_of(
            [-_shatters(unknown, free), *(has_cube(free, r) for r in _rows(bits) if not r & free)]
        )
        for free in _rows(bits)
    )


def maximum(unknown: UnknownClass, bits: Sequence[int]) -> int:
    """It is ample, and of each size it shatters all sets or none."""
    circuit, all_or_none = unknown.circuit, []
    for size in range(1, len(bits)):
        shattered = [_shatters(unknown, points) for points in subsets(bits, size)]
        all_or_none.append(circuit.any_of([circuit.all_of(shattered), -circuit.any_of(shattered)]))
    return circuit.all_of([ample(unknown, bits), *all_or_none])


def _condition(holds: Callable[..., int]) -> Quantity:
    return Quantity(
        lambda unknown, bits, _k, **given: holds(unknown, bits, **given), False, lambda _: range(2)
    )


CONDITIONS = {
    each.__name__: _condition(each)
    for each in (uniform, maximum, ample, intersection_closed, antichain)
}
