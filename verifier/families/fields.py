"""Finite abelian groups and finite fields, with their elements numbered from 0."""

from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from verifier.families.building import NoMemberError


class Group(NamedTuple):
    """A product of cyclic groups. Elements are numbered in the order of their tuples."""

    orders: tuple[int, ...]

    def elements(self) -> list[tuple[int, ...]]:
        return list(product(*map(range, self.orders)))

    def add(self, left: ArrayLike, right: ArrayLike, sign: int = 1) -> np.ndarray:
        total, place = np.zeros((), np.int32), 1
        for order in reversed(self.orders):
            digits = np.asarray(left) // place + sign * (np.asarray(right) // place)
            total, place = total + digits % order * place, place * order
        return total


class Field:
    """Polynomials in t modulo a prime and a primitive polynomial. A prime field is 0 to p - 1."""

    def __init__(self, order: int) -> None:
        prime = next((d for d in range(2, isqrt(order) + 1) if order % d == 0), order)
        self.degree = next((k for k in range(1, order) if prime**k >= order), 0)
        if order < 2 or prime**self.degree != order:
            raise NoMemberError(f"Q must be a prime or a power of one, not {order}")
        self.order, self.additive = order, Group((prime,) * self.degree)
        self._prime, self._elements = prime, self.additive.elements()
        # The powers of t, which are all the elements but 0.
        self.powers = next(p for p in map(self._powers, self._elements) if len(p) == order - 1)

    def _powers(self, top: tuple[int, ...]) -> list[int]:
        """Those of t until they return to 1, if t to the degree is `top`."""
        if top[-1] == 0:  # then t has no inverse
            return []
        number = {element: i for i, element in enumerate(self._elements)}
        powers = [1]
        while True:
            carry, *shifted = *self._elements[powers[-1]], 0
            power = tuple((a + carry * b) % self._prime for a, b in zip(shifted, top, strict=True))
            if number[power] == 1:
                return powers
            powers.append(number[power])

    def products(self) -> np.ndarray:
        exponents, table = np.arange(self.order - 1), np.zeros((self.order, self.order), int)
        sums = np.add.outer(exponents, exponents)
        table[np.ix_(self.powers, self.powers)] = np.take(self.powers, sums, mode="wrap")
        return table

    def names(self) -> list[str]:
        """Such as 2t^2+t+1."""
        monomials = [{0: "", 1: "t"}.get(k, f"t^{k}") for k in reversed(range(self.degree))]

        def name(element: tuple[int, ...]) -> str:
            terms = zip(element, monomials, strict=True)
            return "+".join(m if c == 1 and m else f"{c}{m}" for c, m in terms if c) or "0"

        return list(map(name, self._elements))
