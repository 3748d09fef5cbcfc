"""A result as a record for the store, and back again."""

import json
from contextlib import suppress
from types import NoneType

from verifier.checking.assurance import UNCHECKED, Assurance, Level
from verifier.checking.reference import RejectedError, check_certificate
from verifier.checking.tables import table_of
from verifier.engines.formulas import rebuild_clauses
from verifier.engines.question import Question
from verifier.engines.result import Result
from verifier.runtime.clock import Deadline
from verifier.runtime.plain import Json, plain

_RESULT_FIELDS: dict[str, type | tuple[type, ...]] = {
    "lower": (int, str),
    "upper": (int, str),
    "witness": dict,
    "lower_reason": str,
    "upper_reason": str,
    "engine": str,
    "solver": (str, NoneType),
    "seconds": (int, float),
    "stopped": (str, NoneType),
    "certificate": (dict, NoneType),
}


def is_record(record: Json) -> bool:
    fields = _RESULT_FIELDS | {"limit": (int, float)}
    return all(isinstance(record[name], kind) for name, kind in fields.items())


def key_of(question: Question) -> str:
    """A result is known by its matrix and its question, whatever they were called."""
    matrix = table_of(question.original).fingerprint()["sha256"]
    parameters = json.dumps(question.parameters, sort_keys=True)
    return f"{matrix} {'dual_' * question.dual}{question.name} {parameters}"


def record_of(result: Result, limit: float) -> Json:
    bounds = {"lower": plain(result.lower), "upper": plain(result.upper)}
    return {name: getattr(result, name) for name in _RESULT_FIELDS} | bounds | {"limit": limit}


def restored(question: Question, record: Json, deadline: Deadline) -> Result | None:
    """The stored result, with the assurance that it earns now. None if its evidence is rejected."""
    fields = {name: record[name] for name in _RESULT_FIELDS}
    try:
        for side in ("lower", "upper"):
            fields[side] = question.checker().rules.read_bound(record[side], "a stored bound")
        assurance = _checked_again(question, fields, deadline)
    except RejectedError:
        return None
    question.annotate(deadline)
    notes = ("taken from the checkpoint",)
    return question.result(assurance=assurance, at_least=None, notes=notes, **fields)


def _checked_again(question: Question, record: Json, deadline: Deadline) -> Assurance:
    checker = question.checker(deadline.tick)
    size, level = checker.measure(record["witness"])
    witnessed, refuted = ("upper", "lower") if question.minimises else ("lower", "upper")
    if size != record[witnessed] or record["lower"] > record["upper"]:
        raise RejectedError("the bounds do not fit the witness")
    levels: dict[str, Level] = {"lower": UNCHECKED, "upper": UNCHECKED}
    levels[witnessed] = level or UNCHECKED
    with suppress(RejectedError):  # a bound by size needs no stored evidence
        levels[refuted] = checker.check_refutation(record[refuted], {"kind": "size"})
    if record["certificate"] is not None:
        table = table_of(question.original)
        verdict = check_certificate(table, record["certificate"], rebuild_clauses, deadline.tick)
        asked = (question.name, question.dual, question.parameters)
        is_inside = verdict.lower <= record["lower"] and record["upper"] <= verdict.upper
        if (verdict.question, verdict.dual, verdict.parameters) != asked or not is_inside:
            raise RejectedError("the certificate is for something else")
        # After a limit, a certificate may claim less than the search had reached.
        if verdict.lower == record["lower"]:
            levels["lower"] = verdict.lower_assurance
        if verdict.upper == record["upper"]:
            levels["upper"] = verdict.upper_assurance
    return Assurance(**levels)
