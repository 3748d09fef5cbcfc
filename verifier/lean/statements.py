"""Statements of `Verified/Definitions.lean`, as the numbers that `Statements.lean` reads and as the
text that it prints back."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from verifier.checking.reference import Table

CONVENTIONS = ("lt", "le", "chain")


class Phrase(NamedTuple):
    """A statement, or a part of one."""

    text: str
    numbers: Sequence[int]


LDIM = Phrase("ldim", [0])
VC = Phrase("vc", [1])


def listed(items: Sequence[int]) -> tuple[int, ...]:
    return (len(items), *items)


def nested(items: Iterable[Iterable[int]]) -> list[int]:
    """A list whose items each take several numbers."""
    each = list(items)
    return [len(each), *chain.from_iterable(each)]


def matrix(table: Table) -> list[int]:
    return [table.points, *nested(map(listed, table.rows))]


def halfgraph(convention: str) -> Phrase:
    return Phrase(f"halfgraph {convention}", [2, CONVENTIONS.index(convention)])


def good(epsilon: Fraction, within: Sequence[int] | None) -> Phrase:
    p, q = epsilon.as_integer_ratio()
    if within is None:
        return Phrase(f"good {p}/{q}", [3, p, q, 0])
    return Phrase(f"good {p}/{q} within {list(within)}", [3, p, q, 1, *listed(within)])


def at_least(quantity: Phrase, lower: int) -> Phrase:
    return Phrase(f"{quantity.text} >= {lower}", [0, *quantity.numbers, lower])


def at_most(quantity: Phrase, upper: int) -> Phrase:
    return Phrase(f"{quantity.text} <= {upper}", [1, *quantity.numbers, upper])


def about(table: Table, dual: bool, bounds: Sequence[Phrase]) -> Phrase:
    whose = f"{'dual of ' * dual}{len(table.rows)} x {table.points}"
    return Phrase(
        f"{whose}: {' and '.join(bound.text for bound in bounds)}",
        [0, *matrix(table), int(dual), *nested(bound.numbers for bound in bounds)],
    )


def every_size(limits: Sequence[tuple[Phrase, int]], ldim: int) -> Phrase:
    return Phrase(
        f"{' and '.join(at_most(*limit).text for limit in limits)} -> ldim <= {ldim}",
        [1, *nested([*quantity.numbers, most] for quantity, most in limits), ldim],
    )


class Request(NamedTuple):
    """One run of the checker. A fault in the `backing` can only cause a rejection."""

    statement: Phrase
    backing: Sequence[int]
