"""A certificate as a whole: what it is about, and whether both bounds follow."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .clausal import check_proof, require_conclusion
from .fields import RejectedError, integer, record, require, shown
from .good import ExcellentRules, GoodRules
from .halfgraph import HalfgraphRules
from .ldim import LdimRules
from .rules import Rules
from .table import Table
from .vc import VcRules

FORMAT = "verifier-certificate"
# The kinds of evidence that came after version 1. A certificate has the least version that it can.
_VERSION_OF_KIND: dict[str, int] = {}
_RULES: dict[str, type[Rules]] = {
    "ldim": LdimRules,
    "halfgraph": HalfgraphRules,
    "vc": VcRules,
    "good": GoodRules,
    "excellent": ExcellentRules,
}

Assurance = Literal["checked", "proof"]
# (question, encoding, its version, matrix, size, parameters) -> clauses that are satisfiable
# if the matrix has a witness of that size. The caller supplies this; the certificate never does.
Encoder = Callable[[str, str, int, Table, int, dict[str, Any]], Sequence[Sequence[int]]]


@dataclass(frozen=True)
class Verdict:
    question: str
    dual: bool
    parameters: dict[str, Any]
    lower: int
    upper: int
    witness: dict[str, Any]
    lower_assurance: Assurance
    upper_assurance: Assurance


class Checker:
    """Checks the bounds of one question about one matrix."""

    def __init__(
        self,
        table: Table,
        question: object,
        parameters: Any,
        encoder: Encoder,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        if type(question) is not str or question not in _RULES:
            raise RejectedError(f"the question {shown(question)} is unknown")
        self.rules = _RULES[question](table, parameters, tick)
        self.question = question
        self.parameters = parameters
        self.encoder = encoder

    def measure(self, witness: Any) -> tuple[int, Assurance | None]:
        """The size of a witness, and its assurance unless that needs a refutation too."""
        size = self.rules.witness_size(witness)
        if isinstance(self.rules, ExcellentRules):
            rows = self.rules.table.rows
            if size > 1 and len({rows[row] for row in witness["concepts"]}) > 1:
                return size, None
        return size, "checked"

    def check_lower(self, lower: int, witness: Any, evidence: object = None) -> Assurance:
        size, assurance = self.measure(witness)
        require(size == lower, f"the witness has size {size}, but the lower bound says {lower}")
        if evidence is None:
            if assurance is None:
                raise RejectedError("only equal concepts are excellent without a proof")
            return assurance
        require(
            isinstance(self.rules, ExcellentRules),
            "this question's witness needs no further evidence",
        )
        return self._refute("splitter", 1, self.parameters | witness, evidence)

    def check_upper(self, upper: int, evidence: Any) -> Assurance:
        require(type(evidence) is dict and "kind" in evidence, "the evidence must have a kind")
        if evidence["kind"] == "size":
            record(evidence, "the evidence", "kind")
            bound = self.rules.size_bound()
            require(bound <= upper, f"the size of the matrix gives {bound}, not {upper}")
        elif evidence["kind"] == "clausal":
            require(upper < self.rules.size_bound(), "no formula is defined above the size bound")
            return self._refute(self.question, upper + 1, self.parameters, evidence)
        elif evidence["kind"] == "good-sets" and isinstance(self.rules, ExcellentRules):
            _, sets, inner = record(evidence, "the evidence", "kind", "sets", "evidence")
            good = Checker(
                self.rules.opinions(sets),
                "good",
                self.parameters | {"within": None},
                self.encoder,
                self.rules.tick,
            )
            return good.check_upper(upper, inner)
        else:
            self.rules.check_upper(evidence["kind"], evidence, upper)
        return "checked"

    def _refute(
        self, question: str, size: int, parameters: dict[str, Any], evidence: object
    ) -> Assurance:
        keys = ("kind", "encoding", "encoding_version", "steps")
        kind, encoding, version, steps = record(evidence, "clausal evidence", *keys)
        require(
            kind == "clausal" and type(encoding) is str,
            "the proof must be clausal and name its encoding",
        )
        integer(version, "the encoding's version")
        require_conclusion(steps)  # before the formula is built, which may take long
        formula = self.encoder(question, encoding, version, self.rules.table, size, parameters)
        return check_proof(formula, steps, self.rules.tick)


def least_version(*evidence: Any) -> int:
    kinds = [each.get("kind") for each in evidence if type(each) is dict]
    return max((v for kind, v in _VERSION_OF_KIND.items() if kind in kinds), default=1)


def parse(text: bytes) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        # Readers disagree on which of two equal keys counts.
        require(len(dict(pairs)) == len(pairs), "an object repeats a key")
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise RejectedError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise RejectedError(f"it is not JSON ({error})") from None


def check_certificate(
    table: Table, certificate: Any, encoder: Encoder, tick: Callable[[], None] = lambda: None
) -> Verdict:
    """Return what the certificate establishes about `table`, or raise RejectedError."""
    is_ours = type(certificate) is dict and certificate.get("format") == FORMAT
    require(is_ours, f'it is not a certificate: "format" must be "{FORMAT}"')
    version = integer(certificate.get("version"), "the format version")
    require(
        1 <= version <= max(_VERSION_OF_KIND.values(), default=1),
        f"format version {version} is unknown to this release",
    )
    keys = ("matrix", "question", "dual", "parameters", "lower", "upper", "witness")
    matrix, question, dual, parameters, lower, upper, witness, for_lower, for_upper, _, _ = record(
        certificate, "a certificate", *keys, "lower_evidence", "upper_evidence", "format", "version"
    )
    require(version >= least_version(for_lower, for_upper), "the evidence needs a later version")
    require(
        matrix == table.fingerprint(),
        "it is for another matrix (was the file read with the same flags?)",
    )
    require(type(dual) is bool, '"dual" must be true or false')
    integer(lower, "the lower bound")
    integer(upper, "the upper bound")
    require(lower <= upper, f"the lower bound {lower} exceeds the upper bound {upper}")
    checker = Checker(table.transposed() if dual else table, question, parameters, encoder, tick)
    below = checker.check_lower(lower, witness, for_lower)
    above = checker.check_upper(upper, for_upper)
    return Verdict(question, dual, parameters, lower, upper, witness, below, above)
