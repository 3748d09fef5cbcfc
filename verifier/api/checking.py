"""Checking a certificate against a class."""

import os
from dataclasses import dataclass, field

from verifier.api.reading import read
from verifier.checker import Checker, RejectedError, check_certificate, parse
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, read_bytes
from verifier.questions.formulas import rebuild_clauses
from verifier.result import Assurance, Json


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    """True if accepted. A rejection has a `reason` and nothing else."""

    accepted: bool
    reason: str | None = None
    question: str | None = None
    dual: bool | None = None
    parameters: Json = field(default_factory=dict)
    lower: int | None = None
    upper: int | None = None
    assurance: Assurance | None = None
    witness: Json | None = field(default=None, repr=False)

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    def __bool__(self) -> bool:
        return self.accepted

    def to_json(self) -> Json:
        if self.assurance is None:
            return {"accepted": False, "reason": self.reason}
        return {
            "accepted": True,
            "question": self.question,
            "dual": self.dual,
            **self.parameters,
            "value": self.value,
            "lower": self.lower,
            "upper": self.upper,
            "assurance": {"lower": self.assurance.lower, "upper": self.assurance.upper},
        }


def check(data: object, certificate: PathLike | Json) -> CheckResult:
    """Check a certificate, given as a file or as `Result.certificate`. No solver runs."""
    matrix = read(data)
    try:
        content = (
            parse(read_bytes(certificate))
            if isinstance(certificate, str | os.PathLike)
            else certificate
        )
        verdict = check_certificate(matrix._table, content, rebuild_clauses)
    except RejectedError as error:
        return CheckResult(accepted=False, reason=str(error))
    return CheckResult(
        accepted=True,
        question=verdict.question,
        dual=verdict.dual,
        parameters=verdict.parameters,
        lower=verdict.lower,
        upper=verdict.upper,
        assurance=Assurance(verdict.lower_assurance, verdict.upper_assurance),
        witness=verdict.witness,
    )


def require_witness(data: ConceptClass, question: str, parameters: Json, witness: Json) -> None:
    try:
        Checker(data._table, question, parameters, rebuild_clauses).rules.witness_size(witness)
    except RejectedError as error:
        raise InputError(f"the witness is not one of this class: {error}") from None
