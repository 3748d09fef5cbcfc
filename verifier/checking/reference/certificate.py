"""A certificate as a whole: what it is about, and whether both bounds follow."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .cells import FLAGS
from .clausal import check_proof, has_rat_step, require_conclusion
from .fields import RejectedError, integer, record, require
from .moves import OF_CELLS, MoveRules
from .rules import Rules, rules_of
from .table import Table

FORMAT = "verifier-certificate"
LATEST_VERSION = 3
# The questions, parameters and kinds of evidence that each earlier version added. All else needs
# the latest. A certificate is written with the least version that it can have.
_ADDED_IN = {
    1: "ldim vc halfgraph good excellent convention epsilon within "
    "size clausal strategy enumeration rank degrees rectangles good-sets",
    2: "teaching rtd nctd star eluder regularity distinct equitable rat-steps "
    "mapped-strategy symmetric-enumeration intersections ends biclique odd-rank "
    "hard-concept hard-subclass neighbours column-counts",
}

Value = Any  # an int, or a Fraction where the rules say so
Assurance = Literal["checked", "proof"]
# (question, encoding, its version, matrix, size, parameters) -> clauses that are satisfiable
# if the matrix has a witness of that size. The caller supplies this; the certificate never does.
Encoder = Callable[[str, str, int, Table, int, dict[str, Any]], Sequence[Sequence[int]]]


@dataclass(frozen=True)
class Verdict:
    question: str
    dual: bool
    parameters: dict[str, Any]
    lower: Value
    upper: Value
    witness: dict[str, Any]
    lower_assurance: Assurance
    upper_assurance: Assurance
    side_assurance: Assurance | None  # of what else the witness claims, if anything


def rules_for(question: object, parameters: object) -> type[Rules]:
    rules = rules_of(question)
    if type(parameters) is dict and parameters.keys() & FLAGS:
        require(question in OF_CELLS, "this question needs a 0/1 class")
        return OF_CELLS[str(question)]
    return rules.case_of(parameters)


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
        rules = rules_for(question, parameters)
        is_fitting = issubclass(rules, MoveRules) == bool(table.flags)
        require(is_fitting, "the parameters do not fit the flags that the matrix was read with")
        self.rules = rules(table, parameters, tick)
        self.question = str(question)
        self.parameters = parameters
        self.encoder = encoder

    def measure(self, witness: Any) -> tuple[Value, Assurance | None]:
        """The size of a witness, and its assurance unless that needs a refutation too."""
        size = self.rules.witness_size(witness)
        return size, None if self.rules.needs_refutation(witness) else "checked"

    def check_witness(self, bound: Value, witness: Any, evidence: object = None) -> Assurance:
        size, assurance = self.measure(witness)
        require(size == bound, f"the witness has size {size}, but its bound says {bound}")
        if evidence is not None:
            if self.rules.shows_witness(witness, evidence):
                return "checked"
            return self._refute(1, self.parameters | witness, evidence)
        if assurance is None:
            raise RejectedError("this witness does not count without a proof")
        return assurance

    def check_side_claims(self, witness: Any) -> Assurance | None:
        """The weakest assurance among them. The witness must have been measured."""
        levels, rules = set(), self.rules
        for question, parameters, size, its_witness, evidence in rules.side_claims(witness):
            rules.tick()
            other = Checker(rules.table, question, parameters, self.encoder, rules.tick)
            levels.add(other.check_witness(size, its_witness, evidence))
        return "proof" if "proof" in levels else "checked" if levels else None

    def check_refutation(self, bound: Value, evidence: Any) -> Assurance:
        """That no witness is better than `bound`."""
        rules, step = self.rules, -1 if self.rules.minimises else 1
        require(type(evidence) is dict and "kind" in evidence, "the evidence must have a kind")
        if evidence["kind"] == "clausal" and rules.has_one_formula:
            require(step * bound < step * rules.size_bound(), "no formula passes the size bound")
            return self._refute(bound + step, self.parameters, evidence)
        if reduction := rules.reduction(evidence):
            table, question, parameters, its_evidence = reduction
            other = Checker(table, question, parameters, self.encoder, rules.tick)
            return other.check_refutation(bound, its_evidence)
        rules.check_evidence(bound, evidence)
        return "checked"

    def _refute(self, size: int, parameters: dict[str, Any], evidence: object) -> Assurance:
        keys = ("kind", "encoding", "encoding_version", "steps")
        kind, encoding, version, steps = record(evidence, "clausal evidence", *keys)
        require(
            kind == "clausal" and type(encoding) is str,
            "the proof must be clausal and name its encoding",
        )
        integer(version, "the encoding's version")
        require_conclusion(steps)  # before the formula is built, which may take long
        formula = self.encoder(self.question, encoding, version, self.rules.table, size, parameters)
        return check_proof(formula, steps, self.rules.tick)


def least_version(
    question: object, parameters: dict[str, Any], witness: Any, *evidence: Any
) -> int:
    inner = [each.get("evidence") for each in evidence if type(each) is dict]
    if type(witness) is dict and type(witness.get("excellent")) is list:
        inner += witness["excellent"]
    kinds = [each["kind"] for each in (*evidence, *inner) if type(each) is dict and "kind" in each]
    used = [question, *parameters, *kinds, *["rat-steps"] * any(map(has_rat_step, evidence))]
    return max(
        next(
            (version for version in _ADDED_IN if each in _ADDED_IN[version].split()), LATEST_VERSION
        )
        for each in used
    )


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
    checker, dual, lower, upper, witness, for_lower, for_upper = read_certificate(
        table, certificate, encoder, tick
    )
    if checker.rules.minimises:
        below = checker.check_refutation(lower, for_lower)
        above = checker.check_witness(upper, witness, for_upper)
    else:
        below = checker.check_witness(lower, witness, for_lower)
        above = checker.check_refutation(upper, for_upper)
    levels = below, above, checker.check_side_claims(witness)
    return Verdict(checker.question, dual, checker.parameters, lower, upper, witness, *levels)


def read_certificate(
    table: Table, certificate: Any, encoder: Encoder, tick: Callable[[], None]
) -> tuple[Checker, bool, Value, Value, Any, Any, Any]:
    """What it claims about `table`, and its witness and evidence, which are not yet looked at."""
    is_ours = type(certificate) is dict and certificate.get("format") == FORMAT
    require(is_ours, f'it is not a certificate: "format" must be "{FORMAT}"')
    version = integer(certificate.get("version"), "the format version")
    require(1 <= version <= LATEST_VERSION, f"format version {version} is unknown to this release")
    keys = ("matrix", "question", "dual", "parameters", "lower", "upper", "witness")
    matrix, question, dual, parameters, lower, upper, witness, for_lower, for_upper, _, _ = record(
        certificate, "a certificate", *keys, "lower_evidence", "upper_evidence", "format", "version"
    )
    require(
        matrix == table.fingerprint(),
        "it is for another matrix (was the file read with the same flags?)",
    )
    require(type(dual) is bool, '"dual" must be true or false')
    checker = Checker(table.transposed() if dual else table, question, parameters, encoder, tick)
    lower = checker.rules.read_bound(lower, "the lower bound")
    upper = checker.rules.read_bound(upper, "the upper bound")
    require(lower <= upper, f"the lower bound {lower} exceeds the upper bound {upper}")
    require(
        version >= least_version(question, parameters, witness, for_lower, for_upper),
        f"version {version} has no kind of evidence like this; it needs a later version",
    )
    return checker, dual, lower, upper, witness, for_lower, for_upper
