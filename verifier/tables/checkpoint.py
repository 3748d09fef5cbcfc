"""Cells on disk. A record holds no word of assurance: its evidence is checked again."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from types import NoneType

from verifier.assurance import UNCHECKED, Assurance, Level
from verifier.checker import RejectedError, check_certificate
from verifier.clock import Deadline
from verifier.engines.formulas import rebuild_clauses
from verifier.engines.question import Question
from verifier.jobs.journal import Journal, Layout
from verifier.plain import Json
from verifier.render.text import read_as
from verifier.result import Result

_RESULT_FIELDS: dict[str, type | tuple[type, ...]] = {
    "lower": int,
    "upper": int,
    "witness": dict,
    "lower_reason": str,
    "upper_reason": str,
    "engine": str,
    "solver": (str, NoneType),
    "seconds": (int, float),
    "stopped": (str, NoneType),
    "certificate": (dict, NoneType),
}


def _fits(record: Json) -> bool:
    fields = _RESULT_FIELDS | {"limit": (int, float)}
    return isinstance(record["cells"], dict) and all(
        isinstance(cell[name], kind)
        for cell in record["cells"].values()
        for name, kind in fields.items()
    )


LAYOUT = Layout("verifier-table-checkpoint", 1, _fits)


def key_of(question: Question) -> str:
    """A cell is known by its matrix and its question, whatever they were called."""
    matrix = question.original._table.fingerprint()["sha256"]
    parameters = json.dumps(question.parameters, sort_keys=True)
    return f"{matrix} {'dual_' * question.dual}{question.name} {parameters}"


def record_of(result: Result, limit: float) -> Json:
    return {name: getattr(result, name) for name in _RESULT_FIELDS} | {"limit": limit}


def is_answer(stopped: str | None) -> bool:
    """A cell that a kill or Ctrl-C cut short may well get further next time."""
    return stopped in (None, "time")


class Checkpoint:
    """A line holds all the cells of one job, as each line waits for the disk."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._cells: dict[str, Json] = {}
        for record in journal.records.values():
            self._cells |= record["cells"]

    def find(self, question: Question, limit: float, needs_proof: bool) -> Json | None:
        """Nothing, if this run would get further than the one that is stored."""
        record = self._cells.get(key_of(question))
        if record is None or (needs_proof and record["certificate"] is None):
            return None
        has_had_its_time = record["stopped"] is None or record["limit"] >= limit
        return record if is_answer(record["stopped"]) and has_had_its_time else None

    def save(self, cells: Mapping[str, Json]) -> None:
        if cells:
            # With the count, no line takes the place of an earlier one.
            digest = hashlib.sha256(" ".join(cells).encode()).hexdigest()[:16]
            self._journal.append(f"{len(self._journal.records)}-{digest}", {"cells": cells})


def restored(question: Question, record: Json, deadline: Deadline) -> Result | None:
    """The stored result, with the assurance that it earns now. None if its evidence is rejected."""
    try:
        assurance = _checked_again(question, record, deadline)
    except RejectedError:
        return None
    question.annotate(deadline)
    data = question.data
    return question.result_type(
        question=question.name,
        dual=question.dual,
        parameters=question.parameters,
        assurance=assurance,
        rows=data.rows,
        concepts=data.concepts,
        points=data.points,
        at_least=None,
        notes=("taken from the checkpoint",),
        read_as=read_as(question.original),
        _question=question,
        **{name: record[name] for name in _RESULT_FIELDS},
        **question.extras,
    )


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
        table = question.original._table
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
