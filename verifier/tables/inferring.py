"""One cell of a row can narrow another, by the inequalities that the manual proves.

The checker knows nothing of those, so a bound that rests on one is `unchecked`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from verifier.checking.assurance import UNCHECKED, Level
from verifier.checking.reference.statements import quantity_name
from verifier.engines.result import Result
from verifier.theorems.inequalities import narrowed


def with_inferences(cells: Mapping[str, Result]) -> dict[str, Result]:
    if all(cell.value is not None for cell in cells.values()):
        return dict(cells)
    names = {
        key: quantity_name(r.question, r.dual, r.parameters) or key for key, r in cells.items()
    }
    known, reasons = narrowed({names[key]: (r.lower, r.upper) for key, r in cells.items()})
    found = dict(cells)
    for key, name in names.items():
        for side, bound in zip(("lower", "upper"), known[name], strict=True):
            if bound != getattr(cell := found[key], side):
                reason = f"this row's other cells, as {reasons[name, side]}"
                levels: dict[str, Level] = {side: UNCHECKED}
                changes: dict[str, Any] = {side: type(cell.lower)(bound), f"{side}_reason": reason}
                found[key] = replace(cell, assurance=replace(cell.assurance, **levels), **changes)
    return found
