"""Functions of N bits. A point is the string of the bits x1 to xN."""

from collections.abc import Iterator
from itertools import chain, combinations, product
from math import comb, prod

import numpy as np

from verifier.families.building import (
    BEYOND_ANY_LIMIT,
    EMPTY,
    Concept,
    by_rule,
    family,
    from_masks,
    mask_of,
    require_at_most,
    require_size,
    two_to,
)
from verifier.families.geometry import halfspaces
from verifier.model.concept_class import ConceptClass

_FALSE: Concept = ("false", 0)
_WEIGHTS_NEEDED = (0, 1, 1, 2, 3, 5)  # for all threshold functions of 0, 1, 2, .. bits


class _Cube:
    def __init__(self, n: int) -> None:
        require_size(two_to(n), two_to(n))  # so that n is small enough to count with
        self.size = 1 << n
        self.points = [format(x, f"0{n}b") for x in range(self.size)]
        self.all = (1 << self.size) - 1
        self.true: Concept = ("true", self.all)
        self.variables = [
            (f"x{i + 1}", mask_of(p[i] == "1" for p in self.points)) for i in range(n)
        ]

    def literals(self, variable: Concept) -> list[Concept]:
        return [variable, (f"¬{variable[0]}", self.all ^ variable[1])]

    def both(self, left: Concept, right: Concept) -> Concept:
        return right if left is self.true else (f"{left[0]}∧{right[0]}", left[1] & right[1])


def parity(bits: np.ndarray) -> np.ndarray:
    return np.asarray(np.bitwise_count(bits) & 1)


@family("parities", "N")
def parities(n: int) -> ConceptClass:
    """The parity functions on N bits."""
    return by_rule(two_to(n), two_to(n), lambda h, x: parity(h & x))


@family("conjunctions", "N")
def conjunctions(n: int) -> ConceptClass:
    """The monotone conjunctions on N bits."""
    return by_rule(two_to(n), two_to(n), lambda h, x: h & x == h)


@family("disjunctions", "N")
def disjunctions(n: int) -> ConceptClass:
    """The monotone disjunctions on N bits."""
    return by_rule(two_to(n), two_to(n), lambda h, x: h & x != 0)


@family("literal-conjunctions", "N")
def literal_conjunctions(n: int) -> ConceptClass:
    """The conjunctions of literals on N bits, and false."""
    cube = _Cube(n)
    require_size(3**n + 1, cube.size)
    terms = [cube.true]
    for variable in cube.variables:
        terms += [cube.both(term, literal) for term in terms for literal in cube.literals(variable)]
    return from_masks(cube.points, [_FALSE, *terms])


@family("monotone", "N")
def monotone(n: int) -> ConceptClass:
    """The monotone functions of N bits."""
    require_at_most(n, 5)
    return monotone_dnf.build(n, 1 << n)


@family("monotone-dnf", "N", "K")
def monotone_dnf(n: int, k: int) -> ConceptClass:
    """The monotone DNFs of at most K terms on N bits."""
    cube = _Cube(n)
    terms = [cube.true]  # term i holds the variables that are the bits of i
    for variable in cube.variables:
        terms += [cube.both(term, variable) for term in terms]
    numbers = np.arange(cube.size)
    # A function has just one DNF in which no term implies another.
    may_follow = [mask_of(((numbers > i) & (numbers & i != i)).tolist()) for i in range(cube.size)]

    def count(allowed: int, most: int) -> int:
        if most <= 1:
            return 1 + most * allowed.bit_count()
        total = 1
        for i in _members(allowed):
            total += count(allowed & may_follow[i], most - 1)
            require_size(total, cube.size)
        return total

    def extensions(name: str, mask: int, allowed: int, most: int) -> Iterator[Concept]:
        for i in _members(allowed if most else 0):
            longer = f"{name}∨{terms[i][0]}".removeprefix("∨"), mask | terms[i][1]
            yield longer
            yield from extensions(*longer, allowed & may_follow[i], most - 1)

    # Terms of one length never imply each other, so this many is a quick lower bound.
    sizes = range(min(k, BEYOND_ANY_LIMIT) + 1)
    require_size(sum(comb(comb(n, n // 2), size) for size in sizes), cube.size)
    require_size(count(cube.all, k), cube.size)
    return from_masks(cube.points, chain([_FALSE], extensions("", 0, cube.all, k)))


def _members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


@family("juntas", "N", "K")
def juntas(n: int, k: int) -> ConceptClass:
    """The functions of N bits that depend on at most K of them."""
    cube, sizes = _Cube(n), range(min(n, k) + 1)
    require_at_most(sizes[-1], 4)

    def depending_on_all(size: int) -> int:
        return sum((-1) ** (size - i) * comb(size, i) << (1 << i) for i in range(size + 1))

    require_size(sum(comb(n, size) * depending_on_all(size) for size in sizes), cube.size)

    def functions_of(chosen: tuple[Concept, ...]) -> list[Concept]:
        """Each is named by its truth table."""
        cells = [cube.all]
        for _, mask in chosen:
            cells = [cell & side for cell in cells for side in (~mask, mask)]
        tables = [(f"f({','.join(name for name, _ in chosen)})=", 0)]
        for cell in cells:
            tables = [
                (f"{name}{bit}", mask | bit * cell) for name, mask in tables for bit in (0, 1)
            ]
        return tables

    choices = (chosen for size in sizes[1:] for chosen in combinations(cube.variables, size))
    return from_masks(cube.points, chain([_FALSE, cube.true], *map(functions_of, choices)))


@family("decision-lists", "N")
def decision_lists(n: int) -> ConceptClass:
    """The decision lists on N bits, with one literal in each test."""
    require_at_most(n, 6)
    cube = _Cube(n)
    tests = [literal for variable in cube.variables for literal in cube.literals(variable)]
    names = {0: "0", cube.all: "1"}
    lists = list(names)
    for _ in range(n):  # a second test of a variable is of no use
        known = len(names)
        for rest, (test, holds) in product(lists, tests):
            for bit, mask in enumerate((rest & ~holds, rest | holds)):
                if mask not in names:
                    names[mask] = f"{test}?{bit}:{names[rest]}"
        lists = list(names)[known:]
    return from_masks(cube.points, ((name, mask) for mask, name in names.items()))


@family("ltf", "N")
def ltf(n: int) -> ConceptClass:
    """The linear threshold functions of N bits."""
    require_at_most(n, 5)
    cube, most = _Cube(n), _WEIGHTS_NEEDED[n]
    corners = list(product((0, 1), repeat=n))
    weights = product(range(-most, most + 1), repeat=n)
    return from_masks(cube.points, halfspaces(corners, weights, [x for x, _ in cube.variables]))


@family("flats", "N")
def flats(n: int) -> ConceptClass:
    """The affine subspaces of GF(2)^N, with the empty set."""
    cube = _Cube(n)

    def of_dimension(d: int) -> int:
        bases = prod((1 << n) - (1 << i) for i in range(d))
        return bases // prod((1 << d) - (1 << i) for i in range(d)) << (n - d)

    require_size(1 + sum(map(of_dimension, range(n + 1))), cube.size)

    def inside(flat: Concept, forms: list[Concept], i: int) -> Iterator[Concept]:
        """Each variable in turn is free, or is an affine form in the free ones before it."""
        if i == n:
            yield flat
            return
        name, mask = cube.variables[i]
        with_it = [(name if f == "0" else f"{f}+{name}", holds ^ mask) for f, holds in forms]
        yield from inside(flat, forms + with_it, i + 1)
        for form, holds in forms:
            yield from inside(
                cube.both(flat, (f"{name}={form}", cube.all ^ holds ^ mask)), forms, i + 1
            )

    return from_masks(
        cube.points, chain([EMPTY], inside(cube.true, [("0", 0), ("1", cube.all)], 0))
    )


@family("balls", "N")
def balls(n: int) -> ConceptClass:
    """The Hamming balls in the N-cube, with the empty set."""
    cube = _Cube(n)
    require_size(n * cube.size + 2, cube.size)

    def around(centre: int) -> Iterator[Concept]:
        distances = np.bitwise_count(np.arange(cube.size) ^ centre)
        for radius in range(n + 1):
            yield f"B({cube.points[centre]},{radius})", mask_of((distances <= radius).tolist())

    return from_masks(cube.points, chain([EMPTY], *map(around, range(cube.size))))
