"""What the searches for counterexamples share: jobs whose outcomes are stored and used in order.

Every job has a budget of work, not of seconds, and results are used in the order of the jobs, not
of finishing. So an answer does not depend on the machine, on the number of processes, or on how
often the search was killed and resumed.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import astuple
from functools import partial

from concept_encodings.claims.every_size import TreeProblem
from verifier.checking.assurance import UNCHECKED
from verifier.runtime.errors import EngineError
from verifier.runtime.jobs.isolation import Job, JobReport
from verifier.runtime.jobs.journal import Layout
from verifier.runtime.jobs.runner import Runner
from verifier.runtime.jobs.store import Store
from verifier.runtime.plain import Json
from verifier.synthesis import walking
from verifier.theorems.small_classes import Matrix

Case = tuple[Json, Json]  # what was ruled out, with the outcome of its job


def _is_outcome(record: Json) -> bool:
    if record["status"] != "found":
        return record["status"] in ("none", "open", "time", "memory") and "matrix" not in record
    rows = record["matrix"]
    is_binary = all(type(cell) is int and cell in (0, 1) for row in rows for cell in row)
    return is_binary and len(rows[0]) > 0 and all(len(row) == len(rows[0]) for row in rows)


CHECKPOINT = Layout("verifier-checkpoint", 1, _is_outcome)


class Rounds:
    def __init__(self, runner: Runner, store: Store, tick: Callable[[], None]) -> None:
        self._runner, self._store, self._tick = runner, store, tick
        self.notes: list[str] = []  # on jobs that gave no answer

    def in_order(self, jobs: Sequence[Job], proved: bool = False) -> Generator[Json, None, None]:
        """Each job's outcome, from the store if it is there. All are stored as they finish."""
        self._tick()
        outcomes = {
            job.key: record | {"assurance": UNCHECKED}
            for job in jobs
            if (record := self._store.find(job.key, needs_proof=proved))
        }
        pending = [job for job in jobs if job.key not in outcomes]
        with closing(self._runner.run(pending, self._tick)) as reports:
            for job in jobs:
                while job.key not in outcomes:
                    report = next(reports)
                    outcomes[report.job.key] = {"assurance": UNCHECKED} | self._outcome(report)
                yield outcomes[job.key]

    def first_found(self, jobs: Sequence[Job]) -> Matrix | None:
        with closing(self.in_order(jobs)) as outcomes:
            return next((each["matrix"] for each in outcomes if each["status"] == "found"), None)

    def walk(self, runs: Iterable[tuple[TreeProblem, int]], seed: int, batch: int) -> Matrix | None:
        """One batch of local search. Each run has a problem and a number of points."""
        jobs = []
        for number, (problem, points) in enumerate(run for run in runs if walking.suits(*run)):
            arguments = (points, (seed << 20 | batch) << 12 | number, batch)
            key = f"walk {astuple(problem)} {arguments}"
            jobs.append(Job(key, partial(walking.walk, problem, *arguments)))
        return self.first_found(jobs)

    def prove(
        self, cases: Sequence[Case], prove: Callable[..., Json], tick: Callable[[], None]
    ) -> None:
        """Has a proof verified for each case that was ruled out without one."""
        jobs = [Job(str(number), partial(prove, **case)) for number, (case, _) in enumerate(cases)]
        with closing(self._runner.run(jobs, tick)) as reports:
            for report in reports:
                if report.ending == "crash":
                    raise EngineError(report.value)
                if report.ending == "finished":
                    cases[int(report.job.key)][1].update(report.value)

    def _outcome(self, report: JobReport) -> Json:
        if report.ending == "crash":
            raise EngineError(report.value)
        if report.ending in ("memory", "setback"):
            self.notes.append(
                f"the search is narrower, as a job gave no answer: {report.value}. "
                "Another run tries it again, even from a checkpoint"
            )
            return {"status": "memory"}
        outcome: Json = report.value if report.ending == "finished" else {"status": report.ending}
        recorded = {k: v for k, v in outcome.items() if k not in ("assurance", "kept")}
        self._store.save(report.job.key, recorded)
        return outcome
