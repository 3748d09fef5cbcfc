"""A claim as a tree, and its value once the quantities are known."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb, floor

_MAX_BITS = 1 << 16


@dataclass(frozen=True)
class Undefined:
    why: str


@dataclass(frozen=True)
class Apply:
    operator: str
    operands: tuple["Term", ...]


Number = int | Fraction
Term = Number | str | Undefined | Apply  # a string names a quantity; truth values are 0 and 1

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
}
_TOO_LARGE = Undefined(f"a number has over {_MAX_BITS:,} bits")


def _bits(number: Number) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


def _power(base: Number, exponent: Number) -> Number | Undefined:
    if exponent < 0 or exponent.denominator > 1:
        return Undefined(f"an exponent is {'negative' if exponent < 0 else 'not whole'}")
    return (
        _TOO_LARGE if (_bits(base) - 1) * exponent > _MAX_BITS else Fraction(base) ** int(exponent)
    )


def _binom(n: Number, k: Number) -> int | Undefined:
    if n < 0 or n.denominator * k.denominator > 1:
        return Undefined(f"binom is taken of a {'negative number' if n < 0 else 'fraction'}")
    return (
        _TOO_LARGE
        if _bits(n) * min(k, n - k) > _MAX_BITS
        else comb(int(n), int(k))
        if k >= 0
        else 0
    )


def _lg(n: Number) -> int | Undefined:
    return floor(n).bit_length() - 1 if n >= 1 else Undefined("lg is taken of a number below 1")


_OPERATORS: dict[str, Callable[..., Number | Undefined]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: _TOO_LARGE if _bits(a) + _bits(b) > 2 * _MAX_BITS else a * b,
    "^": _power,
    "lg": _lg,
    "binom": _binom,
    "min": min,
    "max": max,
    "not": operator.not_,
    "and": min,
    "or": max,
}


def apply(name: str, *operands: Term) -> Term:
    """As simple as the operands allow. A side that decides `and` or `or` guards the other."""
    if name in ("and", "or") and (decisive := int(name == "or")) in operands:
        return decisive
    if all(isinstance(operand, int | Fraction) for operand in operands):
        value = _OPERATORS[name](*operands)
        return value if isinstance(value, Undefined) or value.denominator > 1 else int(value)
    undefined = [operand for operand in operands if isinstance(operand, Undefined)]
    still_open = any(isinstance(operand, str | Apply) for operand in operands)
    if undefined and not (name in ("and", "or") and still_open):
        return undefined[0]
    return Apply(name, operands)


def substitute(term: Term, values: Mapping[str, Number]) -> Term:
    if isinstance(term, Apply):
        return apply(term.operator, *(substitute(operand, values) for operand in term.operands))
    return values.get(term, term) if isinstance(term, str) else term


def names_in(term: Term) -> list[str]:
    """In order of first appearance."""
    if isinstance(term, Apply):
        return list(dict.fromkeys(name for operand in term.operands for name in names_in(operand)))
    return [term] if isinstance(term, str) else []


@dataclass(frozen=True)
class Claim:
    text: str
    term: Term
    names: tuple[str, ...]  # as written, even those that simplifying removed
