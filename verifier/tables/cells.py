"""Answering cells in a worker. Whatever goes wrong in one costs only that one."""

import time
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from typing import Any, NamedTuple

from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Interrupted
from verifier.engines.stored import restored
from verifier.model.concept_class import ConceptClass
from verifier.questions import pose
from verifier.runtime.clock import limited
from verifier.runtime.errors import EngineError, InputError, LimitError
from verifier.runtime.jobs.worker import shared_worker
from verifier.runtime.plain import Json


@dataclass(frozen=True)
class Settings:
    options: Options
    cell_limit: float
    end: float  # of the whole table, by the calendar, as a cluster shares no other clock
    keeps_certificates: bool


class Cell(NamedTuple):
    quantity: str
    data: ConceptClass
    share: float  # of the time that is left when it starts
    stored: Json | None  # its record in the checkpoint


class Answered(NamedTuple):
    fields: dict[str, Any]  # of its result, less the class, which need not travel back
    limit: float  # the seconds that it was given
    is_restored: bool


class Failure(NamedTuple):
    reason: str  # time, memory or error
    message: str


Outcome = Answered | Failure
NOT_REACHED = Failure("time", "the time limit was reached first")


def answer_cells(cells: Sequence[Cell], settings: Settings) -> list[Outcome]:
    # In a fresh context a solver gets a process of its own, which the cell's limit can kill.
    return Context().run(_answer_each, cells, settings)


def _answer_each(cells: Sequence[Cell], settings: Settings) -> list[Outcome]:
    outcomes: list[Outcome] = []
    with shared_worker(), suppress(KeyboardInterrupt):
        for cell in cells:
            outcomes.append(outcome := _outcome(cell, settings))
            if isinstance(outcome, Answered) and outcome.fields["stopped"] == "interrupt":
                break
    return outcomes + [NOT_REACHED] * (len(cells) - len(outcomes))


def _outcome(cell: Cell, settings: Settings) -> Outcome:
    left = settings.end - time.time()
    if left <= 0:
        return NOT_REACHED
    limit = min(settings.cell_limit, cell.share * left)
    try:
        question = pose(cell.quantity, cell.data)
        with limited(limit) as deadline:
            earlier = restored(question, cell.stored, deadline) if cell.stored else None
            try:
                result = earlier or answer(question, settings.options, deadline)
            except Interrupted as interruption:
                result = interruption.result
        certificate = result.certificate if settings.keeps_certificates else None
    except LimitError as error:
        return Failure(error.reason, str(error))
    except MemoryError:
        return Failure("memory", "memory ran out")
    except (InputError, EngineError) as error:
        return Failure("error", str(error))
    fields = vars(result) | {"certificate": certificate}
    del fields["_question"]
    return Answered(fields, limit, earlier is not None)
