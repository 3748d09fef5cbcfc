"""Classes from a rule in Python."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import replace
from functools import reduce
from itertools import compress, count, islice, product
from operator import and_, getitem
from typing import TypeVar

import numpy as np

from verifier.families.building import from_sets, require_size
from verifier.model.concept_class import ConceptClass, combination
from verifier.model.labelled import (
    UNDEFINED,
    Cell,
    CellKind,
    NoValueError,
    from_cells,
    require_few_cells,
    written,
)
from verifier.model.names import NOTATIONS, as_cell, name_of
from verifier.runtime.arguments import Epsilon
from verifier.runtime.errors import InputError
from verifier.runtime.signatures import require_kinds
from verifier.runtime.words import shortened

Point = TypeVar("Point")
Parameter = TypeVar("Parameter")
Value = TypeVar("Value")

_MOST_LISTED = 5_000_000  # an endless iterator must not fill the memory
_MOST_AGGREGATED = 12
_PLAIN_TYPES = frozenset([bool, int, float, str, np.bool_, np.int64])


def define(
    points: Iterable[Point],
    parameters: Iterable[Parameter],
    rule: Callable[[Parameter, Point], object],
    *,
    labels: bool = False,
    partial: bool = False,
    margin: Epsilon | None = None,
) -> ConceptClass:
    """A concept for each parameter, holding the points where `rule(parameter, point)` is true.

    The rule returns True and False, or the two values of any notation that a table may have. With
    `labels` it returns any label, with a `margin` any number, and with `partial` also None.
    """
    require_kinds({"labels": labels, "partial": partial}, {"labels": bool, "partial": bool})
    kind = CellKind.of(labels, partial, margin)
    columns, rows = _listed(points, "points"), _listed(parameters, "parameters")
    (require_few_cells if kind else require_size)(len(rows), len(columns))

    def answers(parameter: Parameter, read: Callable[[object], Value]) -> Iterator[Value]:
        for point in columns:
            try:
                answer = rule(parameter, point)
                yield read(answer)
            except NoValueError as expected:
                shown = shortened(repr(answer) if isinstance(answer, str) else as_cell(answer))
                place = _place(parameter, point)
                raise InputError(f"the rule returned {shown} for {place}{expected}") from None
            except Exception as error:
                place = _place(parameter, point)
                raise InputError(
                    f"the rule raised {type(error).__name__} for {place}: {error}"
                ) from error

    if kind:
        cell = _cell_reader(kind)
        data: ConceptClass = from_cells((answers(row, cell) for row in rows), kind)
    else:
        bit = _Answers().bit
        sets = (list(compress(count(), answers(row, bit))) for row in rows)
        data = from_sets(sets, len(rows), len(columns))
    return replace(
        data,
        concept_names=list(map(name_of, rows)),
        point_names=list(map(name_of, columns)),
        description="defined class",
    )


def _cell_reader(kind: CellKind) -> Callable[[object], Cell]:
    read, bits = kind.reader(Counter()), _Answers()

    def cell(answer: object) -> Cell:
        if not (kind.labels or kind.margin or written(answer) in UNDEFINED):
            return str(bits.bit(answer))
        try:
            return read(written(answer))
        except NoValueError as expected:
            raise NoValueError(f"; it must return {expected}, or with partial=True None") from None

    return cell


def aggregate(rule: Callable[..., object], *classes: ConceptClass) -> ConceptClass:
    """The concepts x ↦ rule(h1(x), .., hk(x)), for each choice of one concept from each class."""
    if not 1 <= len(classes) <= _MOST_AGGREGATED or not all(
        isinstance(c, ConceptClass) for c in classes
    ):
        raise InputError(f"give 1 to {_MOST_AGGREGATED} classes, as `verifier.read` returns them")
    votes = list(product((0, 1), repeat=len(classes)))
    (accepted,) = define(votes, ["of the rule"], lambda _, bits: rule(*bits)).to_array()
    winning, everything = list(compress(votes, accepted)), (1 << classes[0].points) - 1

    def combine(*concepts: int) -> int:
        sides = [(everything ^ each, each) for each in concepts]
        return sum(reduce(and_, map(getitem, sides, bits)) for bits in winning)

    called = getattr(rule, "__name__", "f").replace("<lambda>", "f")
    return combination(classes, combine, lambda names: f"{called}({','.join(names)})")


class _Answers:
    """The values of one rule, which must keep to one notation."""

    def __init__(self) -> None:
        self._of_cell: dict[str, int] = {}
        self._of_plain_value: dict[object, int] = {}  # spares most answers the way through text

    def bit(self, answer: object) -> int:
        is_plain = type(answer) in _PLAIN_TYPES
        if is_plain and answer in self._of_plain_value:
            return self._of_plain_value[answer]
        if (cell := as_cell(answer)) not in self._of_cell:
            cells = [*self._of_cell, cell]
            notation = next((each for each in NOTATIONS if None not in map(each.bit, cells)), None)
            if notation is None:
                raise self._refusal()
            self._of_cell[cell] = notation.bit(cell) or 0
        if is_plain:
            self._of_plain_value[answer] = self._of_cell[cell]
        return self._of_cell[cell]

    def _refusal(self) -> NoValueError:
        earlier = f", after {' and '.join(list(self._of_cell)[:2])}" if self._of_cell else ""
        return NoValueError(
            f"{earlier}; it must return True and False, 0 and 1, or -1 and 1. If Python's truth "
            "values are meant, return bool(...). For other values, pass labels, partial or margin"
        )


def _place(parameter: object, point: object) -> str:
    return (
        f"the parameter {shortened(name_of(parameter))} and the point {shortened(name_of(point))}"
    )


def _listed(values: Iterable[Point], what: str) -> list[Point]:
    if not isinstance(values, Iterable):
        raise InputError(f"the {what} must be a list, a range or the like, not {values!r}")
    if not (isinstance(values, Sized) and len(values) > _MOST_LISTED):
        listed = list(islice(values, _MOST_LISTED + 1))
        if len(listed) <= _MOST_LISTED:
            return listed
    raise InputError(f"the {what} exceed the limit of {_MOST_LISTED:,}")
