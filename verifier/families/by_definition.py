"""A class from a rule in Python."""

from collections.abc import Callable, Iterable, Sized
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.families.building import from_sets, name_of, require_size
from verifier.words import shortened

Point = TypeVar("Point")
Parameter = TypeVar("Parameter")

_MOST_LISTED = 5_000_000  # an endless iterator must not fill the memory


def define(
    points: Iterable[Point],
    parameters: Iterable[Parameter],
    rule: Callable[[Parameter, Point], object],
) -> ConceptClass:
    """A concept for each parameter, holding the points where `rule(parameter, point)` is true."""
    columns, rows = _listed(points, "points"), _listed(parameters, "parameters")
    require_size(len(rows), len(columns))

    def members(parameter: Parameter) -> list[int]:
        found = []
        for number, point in enumerate(columns):
            try:
                if rule(parameter, point):
                    found.append(number)
            except Exception as error:
                raise InputError(
                    f"the rule raised {type(error).__name__} for the parameter "
                    f"{shortened(name_of(parameter))} and the point {shortened(name_of(point))}: "
                    f"{error}"
                ) from error
        return found

    return replace(
        from_sets(map(members, rows), len(rows), len(columns)),
        concept_names=list(map(name_of, rows)),
        point_names=list(map(name_of, columns)),
        description="defined class",
    )


def _listed(values: Iterable[Point], what: str) -> list[Point]:
    if not isinstance(values, Iterable):
        raise InputError(f"the {what} must be a list, a range or the like, not {values!r}")
    if not (isinstance(values, Sized) and len(values) > _MOST_LISTED):
        listed = list(islice(values, _MOST_LISTED + 1))
        if len(listed) <= _MOST_LISTED:
            return listed
    raise InputError(f"the {what} exceed the limit of {_MOST_LISTED:,}")
