"""Checking a certificate against a class."""

import os
from dataclasses import dataclass, field

from verifier.api.reading import read
from verifier.assurance import Assurance
from verifier.checker import Checker, RejectedError, check_certificate, parse
from verifier.clock import Deadline, time_limited
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, read_bytes
from verifier.questions.formulas import rebuild_clauses
from verifier.result import Json, read_as

# Parsed JSON takes some 30 times its length in memory, and real certificates compress far less.
_MAX_EXPANSION = 200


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
    read_as: str = ""
    witness: Json | None = field(default=None, repr=False)

    @property
    def value(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    def __bool__(self) -> bool:
        return self.accepted

    def to_json(self) -> Json:
        if self.assurance is None:
            return {"accepted": False, "reason": self.reason, "read_as": self.read_as}
        return {
            "accepted": True,
            "question": self.question,
            "dual": self.dual,
            **self.parameters,
            "value": self.value,
            "lower": self.lower,
            "upper": self.upper,
            "assurance": {"lower": self.assurance.lower, "upper": self.assurance.upper},
            "read_as": self.read_as,
        }


@time_limited
def check(
    data: object, certificate: PathLike | Json, *, time_limit: float | None = None
) -> CheckResult:
    """Check a certificate, given as a file or as `Result.certificate`. No solver runs."""
    matrix = read(data)
    try:
        content = (
            parse(read_bytes(certificate, _MAX_EXPANSION))
            if isinstance(certificate, str | os.PathLike)
            else certificate
        )
        verdict = check_certificate(
            matrix._table, content, rebuild_clauses, Deadline.after(time_limit).tick
        )
    except RejectedError as error:
        return CheckResult(accepted=False, reason=str(error), read_as=read_as(matrix))
    return CheckResult(
        accepted=True,
        question=verdict.question,
        dual=verdict.dual,
        parameters=verdict.parameters,
        lower=verdict.lower,
        upper=verdict.upper,
        assurance=Assurance(verdict.lower_assurance, verdict.upper_assurance),
        witness=verdict.witness,
        read_as=read_as(matrix),
    )


def require_witness(data: ConceptClass, question: str, parameters: Json, witness: Json) -> None:
    try:
        Checker(data._table, question, parameters, rebuild_clauses).rules.witness_size(witness)
    except RejectedError as error:
        raise InputError(f"the witness is not one of this class: {error}") from None
