"""The quantities that a claim may name: each question's, the matrix's sides, and the conditions."""

import pkgutil
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from importlib import import_module

import concept_encodings
from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.claims import ClaimError
from concept_encodings.claims.conditions import CONDITIONS
from concept_encodings.quantity import Quantity
from concept_encodings.unknown_class import OfOneSize

_NUMBER = re.compile(
    r"\+?([0-9]{1,40}/0*[1-9][0-9]{0,39}|[0-9]{0,20}\.?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?)"
)


def _concepts(unknown: OfOneSize, _bits: Sequence[int], k: int) -> int:
    return unknown.more_concepts_than[k - 1]


QUANTITIES: dict[str, Quantity] = {}
_others: list[str] = []
for _module in pkgutil.iter_modules(concept_encodings.__path__, "concept_encodings."):
    _formulas = getattr(import_module(_module.name), "FORMULAS", None)
    for _name, _each in _formulas.quantities.items() if _formulas else ():
        QUANTITIES |= {_name: _each} | ({f"dual_{_name}": _each.dual} if _each.dual else {})
        _others += [] if _each.dual or _each.takes_epsilon else [f"dual_{_name}"]
    for _name in _formulas.without_circuit if _formulas else ():
        _others += [_name, f"dual_{_name}"]
WITHOUT_CIRCUIT = [name for name in _others if not name.endswith("(K)")]
TAKE_ERRORS = [name.removesuffix("(K)") for name in _others if name.endswith("(K)")]
QUANTITIES["points"] = Quantity(
    lambda _, bits, k: TRUE if len(bits) >= k else FALSE, False, lambda n: range(n, n + 1)
)
QUANTITIES["concepts"] = Quantity(_concepts, False, lambda points: range(1, (1 << points) + 1))
QUANTITIES |= CONDITIONS


def has_circuit(name: str) -> bool:
    name, bracket, _ = name.partition("(")
    return name in QUANTITIES and not (bracket and name in TAKE_ERRORS)


def quantity(name: str) -> Quantity:
    if not has_circuit(name):
        raise ClaimError(f"no formula expresses {name}")
    name, bracket, argument = name.removesuffix(")").partition("(")
    found = QUANTITIES[name]
    if not bracket:
        return found
    if name in CONDITIONS:
        if not re.fullmatch("0|[1-9][0-9]{0,8}", argument):
            raise ClaimError(f"{name} takes a whole number, as in {name}(3)")
        return replace(found, circuit=partial(found.circuit, size=int(argument)))
    if not (_NUMBER.fullmatch(argument) and 0 < Fraction(argument) <= Fraction(1, 2)):
        raise ClaimError("epsilon must be like 1/4 or 0.28: above 0, and at most 1/2")
    return replace(found, circuit=partial(found.circuit, epsilon=Fraction(argument)))


def transposed(name: str) -> str:
    """The quantity that equals this one on the dual class."""
    return name.removeprefix("dual_") if name.startswith("dual_") else f"dual_{name}"
