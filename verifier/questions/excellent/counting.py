"""Excellence without a solver.

A set of concepts is ε-excellent if every point puts less than a share ε(1 - 2ε) of it in the
minority; docs/definitions.md has the proof. Such a set is a good set of the dual for that share.
"""

from fractions import Fraction

import numpy as np

from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.good.majorities import Majorities
from verifier.runtime.plain import Json


def share(epsilon: Fraction) -> Fraction:
    return epsilon * (1 - 2 * epsilon)


def judges(data: ConceptClass, epsilon: Fraction) -> Majorities:
    """Its good sets are the sets of concepts that the counts show to be excellent."""
    # Equal concepts always pass, even where the share is 0.
    return Majorities(data.dual(), max(share(epsilon), Fraction(1, data.rows + 1)))


def passes(judges: Majorities, concepts: list[int]) -> bool:
    return judges.splitter(np.array(concepts)) is None


def evidence() -> Json:
    return {"kind": "column-counts"}


def equal_concepts(data: ConceptClass) -> list[list[int]]:
    """The groups of equal rows. No set of points can split one."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for number, row in enumerate(storage_of(data).sets):
        groups.setdefault(row, []).append(number)
    return list(groups.values())
