"""Classes that are not 0/1."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product
from math import factorial, isqrt
from operator import mul

from verifier.families.building import BEYOND_ANY_LIMIT, NoMemberError, family
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import CellKind, from_cells, require_few_cells
from verifier.model.names import name_of

_LABELS = CellKind(labels=True, partial=False, margin=None)
_PARTIAL = CellKind(labels=False, partial=True, margin=None)


@family("linear-functions", "N", "P")
def linear_functions(variables: int, prime: int) -> ConceptClass:
    """The linear functions of N variables modulo a prime P. Read them with --labels."""
    return _modulo(variables, prime, ())


@family("affine-functions", "N", "P")
def affine_functions(variables: int, prime: int) -> ConceptClass:
    """The same with a constant term. Read them with --labels."""
    return _modulo(variables, prime, (1,))


@family("permutations", "N")
def all_permutations(items: int) -> ConceptClass:
    """The permutations of N items, as maps. Read them with --labels."""
    require_few_cells(factorial(min(items, BEYOND_ANY_LIMIT)), items)
    return from_cells(permutations(map(str, range(items))), _LABELS)


@family("gap-thresholds", "N", "GAP")
def gap_thresholds(points: int, gap: int) -> ConceptClass:
    """On N points: some ones, GAP undefined cells, and then zeros. Read them with --partial."""
    require_few_cells(points + 1, points)
    if gap > points:
        raise NoMemberError(f"a gap of {gap} does not fit in {points} points")
    rows = (["1"] * t + [None] * gap + ["0"] * (points - gap - t) for t in range(points - gap + 1))
    return from_cells(rows, _PARTIAL)


def _modulo(variables: int, prime: int, constant: Sequence[int]) -> ConceptClass:
    size = max(2, prime) ** min(variables, BEYOND_ANY_LIMIT)
    require_few_cells(size * max(2, prime) ** len(constant), size)
    if prime < 2 or any(prime % d == 0 for d in range(2, isqrt(prime) + 1)):
        raise NoMemberError(f"P must be a prime, not {prime}")
    points = list(product(range(prime), repeat=variables))
    factors = list(product(range(prime), repeat=variables + len(constant)))
    rows = ([str(sum(map(mul, a, (*x, *constant))) % prime) for x in points] for a in factors)
    return replace(
        from_cells(rows, _LABELS),
        concept_names=list(map(name_of, factors)),
        point_names=list(map(name_of, points)),
    )
