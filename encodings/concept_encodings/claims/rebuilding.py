"""What the checker asks of the encodings. It is handed this module, and imports none of it."""

from collections.abc import Sequence
from typing import Any

from concept_encodings import Instance, clausal_encoding
from concept_encodings.claims import VERSION as VERSION
from concept_encodings.claims.boxes import BoxFormula as BoxFormula
from concept_encodings.claims.boxes import count_formulas as count_formulas
from concept_encodings.claims.boxes import require_size as require_size
from concept_encodings.claims.every_size import TreeFormula as TreeFormula
from concept_encodings.claims.every_size import tree_problems as tree_problems
from concept_encodings.claims.one_size import KINDS as KINDS
from concept_encodings.claims.one_size import MAX_POINTS as MAX_POINTS
from concept_encodings.claims.one_size import SizeFormula as SizeFormula
from concept_encodings.claims.one_size import split_depth as split_depth
from concept_encodings.claims.parser import parse_claim as parse_claim
from concept_encodings.claims.terms import substitute as substitute


def clauses(
    question: str, name: str, version: int, table: Any, size: int, parameters: dict[str, Any]
) -> Sequence[Sequence[int]]:
    instance = Instance(table.rows, table.points, parameters)
    return clausal_encoding(question, name, version, parameters).build(instance, size).model.clauses
