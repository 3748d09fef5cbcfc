"""Filling a table: classes are taken a batch at a time, and their cells spread over the runner."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from verifier.engines.question import Question
from verifier.engines.stored import is_record, key_of, record_of
from verifier.model.concept_class import origin_of
from verifier.model.labelled import flags_of, stored_size
from verifier.questions import pose
from verifier.runtime.clock import TIME_IS_UP, Deadline, begin_delivery, signals_held
from verifier.runtime.errors import OutOfTimeError, Stop
from verifier.runtime.jobs.isolation import Job, JobReport
from verifier.runtime.jobs.journal import Layout
from verifier.runtime.jobs.runner import Runner
from verifier.runtime.jobs.store import Store
from verifier.sources import Member
from verifier.tables.cells import NOT_REACHED, Cell, Failure, Outcome, Settings, answer_cells
from verifier.tables.inferring import with_inferences
from verifier.tables.rows import TableRow

Progress = Callable[[int, int], None]  # the cells that are done, and those known so far

CHECKPOINT = Layout(
    "verifier-table-checkpoint", 1, lambda line: all(map(is_record, dict.values(line["cells"])))
)

# A batch ends at the first of these, so that a stream is never held whole.
_BATCH_SECONDS = 1.0
_BATCH_ONES = 1 << 24
_BATCH_CELLS = 4000
_BATCH_SHARE = 1 / 50  # of a time limit, so that small classes need not wait for a slow one
_SECONDS_TO_WIND_DOWN = 1.5  # after Ctrl-C, for the cells that run to give their bounds
# A job costs more than a question about a tiny class, so such cells share one.
_TINY_CELLS = 256
_MOST_CELLS_IN_A_JOB = 200
_LEAST_JOBS_FOR_EACH_PROCESS = 8
# Of the time that is left, so that a hard cell does not starve those after it.
_LEAST_SHARE = 1 / 3


class _Place(NamedTuple):
    row: TableRow
    quantity: str
    question: Question


@dataclass
class Filling:
    quantities: Sequence[str]
    settings: Settings
    runner: Runner
    processes: int
    checkpoint: Store | None
    deadline: Deadline
    progress: Progress
    stop: Stop = field(default_factory=Stop)  # of the whole table
    cell_stops: set[str] = field(default_factory=set)
    resumed: int = 0
    _done: int = 0
    _known: int = 0
    _signals: Sequence[int] = ()
    _is_winding_down: bool = False
    _waiting: deque[TableRow] = field(default_factory=deque)

    def fill(self, members: Iterator[Member], deliver: Callable[[TableRow], None]) -> None:
        """Delivers rows in order. After a limit or Ctrl-C, those that were begun have gaps."""
        with self.stop.catching_failed_writes(), self.stop.catching():
            is_last = False
            seconds = min(_BATCH_SECONDS, _BATCH_SHARE * self.deadline.remaining())
            while not (is_last or self.stop.reason):
                if time.time() >= self.settings.end:
                    raise OutOfTimeError(TIME_IS_UP)
                is_last = self._take_batch(members, seconds)
                with signals_held() as self._signals, self.stop.at_limits():
                    self._answer_batch(is_last, deliver)
        begin_delivery()
        if any(row.data and origin_of(row.data) for row in self._waiting):
            while self._waiting and self._waiting[-1].data and not self._waiting[-1].values:
                self._waiting.pop()  # the rest of a stream is missing anyway
        while self._waiting:
            with self.stop.catching_failed_writes():
                deliver(self._finished(self._waiting.popleft()))

    def _take_batch(self, members: Iterator[Member], seconds: float) -> bool:
        """Whether it is the last."""
        end, ones = time.monotonic() + seconds, 0
        for each in members:
            row = TableRow(each.name, each.data, each.error, each.parameter, _series=each.series)
            row.arguments.update(each.arguments)
            self._waiting.append(row)
            ones += 0 if each.data is None else stored_size(each.data)
            self._tick()
            is_full = ones > _BATCH_ONES or len(self._waiting) * len(self.quantities) > _BATCH_CELLS
            if is_full or time.monotonic() > end:
                return False
        return True

    def _answer_batch(self, is_last: bool, deliver: Callable[[TableRow], None]) -> None:
        places = [
            _Place(row, quantity, pose(quantity, row.data))
            for row in self._waiting
            if row.data is not None
            for quantity in self.quantities
        ]
        self._known += len(places)
        cells = self._cells(places, is_last)
        groups = {str(group): group for group in self._groups(cells)}
        jobs = [
            Job(key, partial(answer_cells, cells[group], self.settings))
            for key, group in groups.items()
        ]
        with closing(self.runner.run(jobs, self._tick)) as reports:
            for report in reports:
                self._record(places[groups[report.job.key]], report)
                self._deliver_finished(deliver)
        self._deliver_finished(deliver)

    def _cells(self, places: Sequence[_Place], is_last: bool) -> list[Cell]:
        cells, settings = [], self.settings
        for position, (_, quantity, question) in enumerate(places):
            if position % len(self.quantities) == 0:  # a worker needs no names
                data = replace(question.original, concept_names=None, point_names=None)
            fair = min(1, self.processes / (len(places) - position)) if is_last else 0
            stored = None
            if self.checkpoint is not None:
                prove = settings.options.prove
                needs_proof = question.proved_by_default if prove is None else prove
                stored = self.checkpoint.find(key_of(question), needs_proof, settings.cell_limit)
            cells.append(Cell(quantity, data, max(fair, _LEAST_SHARE), stored))
        return cells

    def _groups(self, cells: Sequence[Cell]) -> Iterator[slice]:
        least_jobs = _LEAST_JOBS_FOR_EACH_PROCESS * self.processes
        most = min(_MOST_CELLS_IN_A_JOB, len(cells) // least_jobs)
        is_tiny = [cell.data.rows * cell.data.points <= _TINY_CELLS for cell in cells]
        start = 0
        for end in range(1, len(cells) + 1):
            if end == len(cells) or end - start >= most or not (is_tiny[start] and is_tiny[end]):
                yield slice(start, end)
                start = end

    def _record(self, places: Sequence[_Place], report: JobReport) -> None:
        outcomes: Iterable[Outcome] = report.value
        if report.ending != "finished":
            if self._is_winding_down:  # it was caught starting
                return
            reason = {"crash": "error", "setback": "memory"}.get(report.ending, report.ending)
            outcomes = [Failure(reason, report.value)] * len(places)
        records = {}
        for (row, quantity, question), outcome in zip(places, outcomes, strict=True):
            if outcome == NOT_REACHED:
                continue
            self._done += 1
            if isinstance(outcome, Failure):
                row.errors[quantity] = outcome.message
                self.cell_stops.add(outcome.reason)
                continue
            result = question.result_type(**outcome.fields, _question=question)
            row.values[quantity] = result
            self.cell_stops.update(filter(None, [result.stopped]))
            self.resumed += outcome.is_restored
            if self.checkpoint is not None and not outcome.is_restored:
                records[key_of(question)] = record_of(result, outcome.limit)
        if self.checkpoint is not None:
            self.checkpoint.save_together(records)
        if NOT_REACHED in outcomes:
            self.stop.reason = "time"

    def _deliver_finished(self, deliver: Callable[[TableRow], None]) -> None:
        while self._waiting:
            row = self._waiting[0]
            if row.data is not None and len(row.values) + len(row.errors) < len(self.quantities):
                return
            deliver(self._finished(self._waiting.popleft()))

    def _finished(self, row: TableRow) -> TableRow:
        values = {name: row.values[name] for name in self.quantities if name in row.values}
        is_plain = row.data is None or not flags_of(row.data)  # as the inequalities assume
        return replace(row, values=with_inferences(values) if is_plain else values)

    def _tick(self) -> None:
        self.progress(self._done, self._known)
        if self._signals and not self._is_winding_down:
            self._is_winding_down = True
            self.deadline = Deadline.after(_SECONDS_TO_WIND_DOWN)
            self.runner.interrupt()
        self.deadline.tick()
