"""How much of a certificate Lean covers, and the statement that says it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verifier.checking.reference import Table
from verifier.checking.reference.certificate import read_certificate
from verifier.checking.reference.fields import require
from verifier.engines.formulas import rebuild_clauses
from verifier.lean import statements, supports
from verifier.lean.statements import Phrase, Request
from verifier.runtime.clock import NEVER
from verifier.runtime.plain import Json

# For these Lean may search itself, and its rules ask less of the evidence than the others do.
_SEARCHED = ("vc", "halfgraph")


@dataclass(frozen=True)
class Stated:
    """What a certificate claims about `table`. Its witness and evidence are not yet checked."""

    table: Table
    asked: Table  # the table or its transpose
    question: str
    dual: bool
    parameters: Json
    lower: int
    upper: int
    witness: Any
    upper_evidence: Any
    quantity: Phrase | None  # None if Lean covers neither bound

    @property
    def missing(self) -> str | None:
        """What Lean does not cover."""
        if self.quantity is None:
            return "this question"
        is_covered = self.question in _SEARCHED or self.upper_evidence["kind"] != "clausal"
        return None if is_covered else "the upper bound's evidence"

    @property
    def is_searched(self) -> bool:
        return self.quantity is not None and self.question in _SEARCHED

    def witness_support(self) -> list[int]:
        return supports.of_witness(
            self.question, self.parameters, self.asked, self.lower, self.witness
        )

    def request(self) -> Request | None:
        """For as much as is covered."""
        if self.quantity is None:
            return None
        bounds, backed = [statements.at_least(self.quantity, self.lower)], [self.witness_support()]
        if self.missing is None:
            bounds.append(statements.at_most(self.quantity, self.upper))
            backed.append(
                supports.of_upper_bound(
                    self.question, self.parameters, self.asked, self.upper, self.upper_evidence
                )
            )
        return Request(statements.about(self.table, self.dual, bounds), supports.backing(backed))


def read_stated(table: Table, certificate: object) -> Stated:
    """It rejects a certificate that is for another matrix, or is not well formed."""
    checker, dual, lower, upper, witness, for_lower, for_upper = read_certificate(
        table, certificate, rebuild_clauses, NEVER.tick
    )
    question, parameters, asked = checker.question, checker.parameters, checker.rules.table
    if (quantity := _quantity(question, parameters)) is not None:
        require(for_lower is None, "this witness needs no further evidence")
        require(type(for_upper) is dict and "kind" in for_upper, "the evidence must have a kind")
    return Stated(
        table, asked, question, dual, parameters, lower, upper, witness, for_upper, quantity
    )


def _quantity(question: str, parameters: Json) -> Phrase | None:
    """A parameter that is not named here may change the meaning, so it is not covered."""
    match question, sorted(parameters):
        case "ldim", []:
            return statements.LDIM
        case "vc", []:
            return statements.VC
        case "halfgraph", ["convention"]:
            return statements.halfgraph(parameters["convention"])
        case "good", ["epsilon", "within"]:
            return statements.good(Fraction(parameters["epsilon"]), parameters["within"])
    return None
