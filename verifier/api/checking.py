"""Checking a certificate against a class."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from verifier.api.reading import read
from verifier.checking.assurance import MEANINGS, UNCHECKED, Assurance, Level
from verifier.checking.reference import RejectedError, check_certificate, parse
from verifier.checking.tables import reference_table_of, table_of
from verifier.engines.formulas import rebuild_clauses
from verifier.model.concept_class import ConceptClass
from verifier.questions.regularity.question import certified_question
from verifier.render.text import Shown, read_as
from verifier.runtime.clock import Deadline, time_limited
from verifier.runtime.errors import InputError, TooLargeError
from verifier.runtime.files import PathLike, read_bytes
from verifier.runtime.plain import Json, plain
from verifier.runtime.words import interval

# Parsed JSON takes some 30 times its length in memory, and real certificates compress far less.
_MAX_EXPANSION = 200


@dataclass(frozen=True, kw_only=True)
class CheckResult(Shown):
    """True if accepted. A rejection has a `reason` and nothing else.

    Evidence that the checker does not cover has a `reason` too, and its bound is `unchecked`.
    """

    accepted: bool
    reason: str | None = None
    question: str | None = None
    dual: bool | None = None
    parameters: Json = field(default_factory=dict)
    lower: int | None = None
    upper: int | None = None
    assurance: Assurance | None = None
    read_as: str = ""
    checker: str = "native"
    excellent: Level | None = None  # of the parts of a partition, if it claims that
    witness: Json | None = field(default=None, repr=False)
    _title: str = field(default="", repr=False)

    @property
    def value(self) -> int | None:
        return self.lower if self.accepted and self.lower == self.upper else None

    def __bool__(self) -> bool:
        return self.accepted

    def to_json(self) -> Json:
        how = {"read_as": self.read_as, "checker": self.checker}
        if self.assurance is None:
            return {"accepted": False, "reason": self.reason, **how}
        return {
            "accepted": self.accepted,
            **({} if self.accepted else {"reason": self.reason}),
            "question": self.question,
            "dual": self.dual,
            **self.parameters,
            "value": plain(self.value),
            "lower": plain(self.lower),
            "upper": plain(self.upper),
            "assurance": {"lower": self.assurance.lower, "upper": self.assurance.upper},
            **({"excellent": self.excellent} if self.question == "regularity" else {}),
            **how,
        }

    def _lines(self) -> Iterator[str]:
        if self.assurance is None:
            yield f"REJECTED: {self.reason}"
            return
        claim = f"{self._title}: {interval(self.lower or 0, self.upper or 0)}"
        yield (
            f"ACCEPTED. {claim}"
            if self.accepted
            else f"NOT COVERED: {self.reason}. It claims {claim}"
        )
        yield f"  at least {self.lower}  {MEANINGS[self.assurance.lower]}"
        yield f"  at most  {self.upper}  {MEANINGS[self.assurance.upper]}"
        if self.excellent:
            yield f"  each part is excellent: {MEANINGS[self.excellent]}"


@time_limited
def check(
    data: object,
    certificate: PathLike | Json,
    *,
    checker: str = "native",
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> CheckResult:
    """Check a certificate, given as a file or as `Result.certificate`. No solver runs.

    With `checker="python"`, no compiled code takes part in the verdict. With `"lean"`, the
    checker that is proved correct decides. Evidence that it does not cover is not `accepted`.
    `progress` is told of that at once, and of the steps of that checker's first compilation.
    """
    require_checker(checker)
    matrix = read(data)
    table = reference_table_of(matrix) if checker == "python" else table_of(matrix)
    try:
        content = load_certificate(certificate)
        if checker == "lean":
            return _check_in_lean(matrix, content, progress or (lambda _: None))
        verdict = check_certificate(
            table, content, rebuild_clauses, Deadline.after(time_limit).tick
        )
        title = _title(matrix, verdict.question, verdict.dual, verdict.parameters)
    except RecursionError:
        raise TooLargeError("the checker's own search goes too deep") from None
    except RejectedError as error:
        return CheckResult(
            accepted=False, reason=str(error), read_as=read_as(matrix), checker=checker
        )
    return CheckResult(
        accepted=True,
        question=verdict.question,
        dual=verdict.dual,
        parameters=verdict.parameters,
        lower=verdict.lower,
        upper=verdict.upper,
        assurance=Assurance(verdict.lower_assurance, verdict.upper_assurance),
        excellent=verdict.side_assurance,
        witness=verdict.witness,
        _title=title,
        read_as=read_as(matrix),
        checker=checker,
    )


def require_checker(checker: str) -> None:
    if checker not in ("native", "python", "lean"):
        raise InputError(f"the checker {checker!r} is unknown; choose native, python or lean")


def _title(matrix: ConceptClass, question: str, dual: bool, parameters: Json) -> str:
    try:
        return certified_question(question, matrix, dual, **parameters).title
    except InputError as error:
        raise RejectedError(f"its question cannot be asked: {error}") from None


def _check_in_lean(
    matrix: ConceptClass, certificate: object, report: Callable[[str], None]
) -> CheckResult:
    from verifier.lean.certificates import read_stated
    from verifier.lean.executable import verify

    stated = read_stated(table_of(matrix), certificate)
    title = _title(matrix, stated.question, stated.dual, stated.parameters)
    if stated.is_searched:  # Lean could accept true bounds whose evidence is damaged
        check_certificate(table_of(matrix), certificate, rebuild_clauses, Deadline.after(None).tick)
    request = stated.request()
    reason = stated.missing and f"{stated.missing} is not covered by the Lean checker"
    if reason and request:
        report(f"{reason}; Lean gets only the lower bound")
    level = UNCHECKED if request is None else verify(request, report)
    return CheckResult(
        accepted=reason is None,
        reason=reason,
        question=stated.question,
        dual=stated.dual,
        parameters=stated.parameters,
        lower=stated.lower,
        upper=stated.upper,
        assurance=Assurance(level, UNCHECKED if reason else level),
        witness=stated.witness if request else None,
        _title=title,
        read_as=read_as(matrix),
        checker="lean",
    )


def load_certificate(certificate: PathLike | Json) -> Any:
    if isinstance(certificate, str | os.PathLike):
        return parse(read_bytes(certificate, _MAX_EXPANSION))
    return certificate
