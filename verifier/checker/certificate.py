"""A certificate as a whole: what it is about, and whether both bounds follow."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .clausal import check_proof
from .fields import RejectedError, integer, record, require, shown
from .halfgraph import HalfgraphRules
from .ldim import LdimRules
from .rules import Rules
from .table import Table
from .vc import VcRules

FORMAT = "verifier-certificate"
VERSION = 1
_RULES: dict[str, type[Rules]] = {"ldim": LdimRules, "halfgraph": HalfgraphRules, "vc": VcRules}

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

    def check_lower(self, lower: int, witness: object) -> Assurance:
        size = self.rules.witness_size(witness)
        require(size == lower, f"the witness has size {size}, but the lower bound says {lower}")
        return "checked"

    def check_upper(self, upper: int, evidence: Any) -> Assurance:
        require(type(evidence) is dict and "kind" in evidence, "the evidence must have a kind")
        if evidence["kind"] == "size":
            record(evidence, "the evidence", "kind")
            bound = self.rules.size_bound()
            require(bound <= upper, f"the size of the matrix gives {bound}, not {upper}")
        elif evidence["kind"] == "clausal":
            keys = ("kind", "encoding", "encoding_version", "steps")
            _, encoding, version, steps = record(evidence, "clausal evidence", *keys)
            require(type(encoding) is str, "the encoding must be named by a string")
            integer(version, "the encoding's version")
            require(upper < self.rules.size_bound(), "no formula is defined above the size bound")
            table, size = self.rules.table, upper + 1
            formula = self.encoder(self.question, encoding, version, table, size, self.parameters)
            check_proof(formula, steps)
            return "proof"
        else:
            self.rules.check_upper(evidence["kind"], evidence, upper)
        return "checked"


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


def check_certificate(table: Table, certificate: Any, encoder: Encoder) -> Verdict:
    """Return what the certificate establishes about `table`, or raise RejectedError."""
    is_ours = type(certificate) is dict and certificate.get("format") == FORMAT
    require(is_ours, f'it is not a certificate: "format" must be "{FORMAT}"')
    version = integer(certificate.get("version"), "the format version")
    require(version == VERSION, f"format version {version} is unknown to this release")
    keys = ("matrix", "question", "dual", "parameters", "lower", "upper", "witness")
    matrix, question, dual, parameters, lower, upper, witness, evidence, _, _ = record(
        certificate, "a certificate", *keys, "upper_evidence", "format", "version"
    )
    require(
        matrix == table.fingerprint(),
        "it is for another matrix (was the file read with the same flags?)",
    )
    require(type(dual) is bool, '"dual" must be true or false')
    integer(lower, "the lower bound")
    integer(upper, "the upper bound")
    require(lower <= upper, f"the lower bound {lower} exceeds the upper bound {upper}")
    checker = Checker(table.transposed() if dual else table, question, parameters, encoder)
    below = checker.check_lower(lower, witness)
    above = checker.check_upper(upper, evidence)
    return Verdict(question, dual, parameters, lower, upper, witness, below, above)
