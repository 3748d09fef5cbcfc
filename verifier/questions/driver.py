"""Answers one question: presolve, run an engine, then have the upper bound checked."""

import time
from dataclasses import replace
from functools import partial

from verifier.checker import FORMAT, VERSION, Checker, RejectedError, Table
from verifier.clock import NEVER, Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import EngineError, LimitError
from verifier.questions.bounds import Bounds, Options, Progress
from verifier.questions.formula_engine import FormulaEngine
from verifier.questions.formulas import rebuild_clauses
from verifier.questions.question import Ceiling, Question
from verifier.questions.search_engine import SearchEngine
from verifier.result import Assurance, Interrupted, Json, Level, Result
from verifier.solvers.worker import Worker, shared_worker

# The rest of a time limit is for checking and printing what was reached.
_ENGINE_SHARE = 0.9


def answer(
    question: Question,
    options: Options,
    *,
    original: ConceptClass,
    at_least: int | None,
    deadline: Deadline,
    progress: Progress | None,
) -> Result:
    """`original` is the class as it was read: `question.data`, unless that is its dual."""
    with shared_worker() as worker:
        run = _Run(
            Bounds(question, at_least, deadline.share(_ENGINE_SHARE), progress), options, worker
        )
        try:
            run.close_bounds()
            run.check_upper(deadline)
        except KeyboardInterrupt:
            run.stopped = "interrupt"
            raise Interrupted(run.result(original)) from None
    return run.result(original)


class _Run:
    def __init__(self, bounds: Bounds, options: Options, worker: Worker) -> None:
        self.bounds = bounds
        self.options = options
        self.worker = worker
        self.stopped: str | None = None
        self._notes: list[str] = []
        self._solver: str | None = None
        self._seconds = 0.0
        # The best upper bound that the checker has accepted.
        self._accepted: tuple[Ceiling, Json, Level]
        self._accept(bounds.ceilings[0])

    def close_bounds(self) -> None:
        start = time.perf_counter()
        try:
            for ceiling in self.bounds.question.presolve():
                self.bounds.record(ceiling)
            engine = self._engine(self.options)
            self._solver = engine.solver
            engine.close_bounds()
        except (LimitError, MemoryError) as error:
            self._stop(error)
            has_search = "search" in self.bounds.question.engines
            if self.stopped == "memory" and has_search and self.options.engine != "search":
                self._notes[-1] += "; --engine search needs no formula"
        finally:
            self._seconds = time.perf_counter() - start - self.bounds.checking_seconds

    def check_upper(self, deadline: Deadline) -> None:
        if not self.options.prove:
            return
        self.bounds.deadline = deadline
        # If the best bound cannot be checked in time, a weaker one may still be.
        for ceiling in reversed(self.bounds.ceilings[1:]):
            try:
                self._accept(ceiling)
                return
            except (LimitError, MemoryError) as error:
                self._stop(error)

    def _engine(self, options: Options) -> SearchEngine | FormulaEngine:
        if options.engine == "search":
            return SearchEngine(self.bounds, options)
        return FormulaEngine(self.bounds, options, self.worker)

    def _stop(self, error: LimitError | MemoryError) -> None:
        self.stopped = self.stopped or getattr(error, "reason", "memory")
        note = str(error) if isinstance(error, LimitError) else "memory ran out"
        if note not in self._notes:
            self._notes.append(note)

    def _accept(self, ceiling: Ceiling) -> None:
        question = self.bounds.question
        if ceiling.evidence is None:
            ceiling = self._prove_again(ceiling)
        if ceiling.evidence is None:
            raise EngineError(f"the {question.prover} engine wrote no evidence")
        evidence = ceiling.evidence()
        try:
            if evidence["kind"] == "clausal":  # building a formula cannot be interrupted
                table = Table(question.table.rows, question.table.points)
                checker = Checker(
                    table, question.name, question.parameters, rebuild_clauses, NEVER.tick
                )
                job = partial(checker.check_upper, ceiling.upper, evidence)
                level = self.worker.run(job, self.bounds.tick)
            else:
                level = self.bounds.checker.check_upper(ceiling.upper, evidence)
        except RejectedError as error:
            raise EngineError(f"the checker rejected an engine's evidence: {error}") from None
        self._accepted = (ceiling, evidence, level)

    def _prove_again(self, ceiling: Ceiling) -> Ceiling:
        """The engine has decided, but gives no proof: another repeats its last step for one."""
        prover = self.bounds.question.prover
        self.bounds.tick()
        finding = self._engine(replace(self.options, engine=prover, solver=None)).decide(
            ceiling.upper + 1
        )
        if not isinstance(finding, Ceiling):
            self.bounds.record(finding)
            raise EngineError(f"{prover} does not confirm that {ceiling.reason}")
        self._notes.append(f"{ceiling.reason} but gives no proof; {prover} wrote the evidence")
        return finding

    def result(self, original: ConceptClass) -> Result:
        bounds, question = self.bounds, self.bounds.question
        ceiling, _, level = self._accepted
        reason = ceiling.reason
        if ceiling.upper > bounds.upper:
            level, reason = "unchecked", f"the word of {self._solver or self.options.engine}"
        return Result(
            question=question.name,
            dual=question.data is not original,
            lower=bounds.lower,
            upper=bounds.upper,
            assurance=Assurance("checked", level),
            witness=bounds.witness,
            rows=question.data.rows,
            concepts=question.data.concepts,
            points=question.data.points,
            engine=self.options.engine,
            seconds=self._seconds,
            parameters=question.parameters,
            at_least=bounds.at_least,
            solver=self._solver,
            upper_reason=reason,
            stopped=self.stopped,
            notes=tuple(self._notes),
            certificate=self._certificate(original) if self.options.prove else None,
        )

    def _certificate(self, original: ConceptClass) -> Json:
        """It claims only what was checked, which after a limit may be less than was found."""
        question = self.bounds.question
        ceiling, evidence, _ = self._accepted
        return {
            "format": FORMAT,
            "version": VERSION,
            "matrix": Table(original._sets, original.points).fingerprint(),
            "question": question.name,
            "dual": question.data is not original,
            "parameters": question.parameters,
            "lower": self.bounds.lower,
            "upper": ceiling.upper,
            "witness": self.bounds.witness,
            "upper_evidence": evidence,
        }
