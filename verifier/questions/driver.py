"""Answers one question: presolve, run an engine, then have the evidence checked.

The solver engines are imported where they are used, so that a search starts without them.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from verifier.assurance import UNCHECKED, Assurance, Level
from verifier.checker import FORMAT, Checker, RejectedError, least_version
from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import EngineError, LimitError, Stop
from verifier.questions.bounds import Bounds, Options, Progress
from verifier.questions.formulas import rebuild_clauses
from verifier.questions.question import Ceiling, Question
from verifier.questions.search_engine import SearchEngine
from verifier.result import Interrupted, Json, Result, read_as
from verifier.solvers.worker import Worker, shared_worker

if TYPE_CHECKING:
    from verifier.questions.excellent_engine import ExcellentEngine
    from verifier.questions.formula_engine import FormulaEngine

# The rest of a time limit is for checking and printing what was reached.
_ENGINE_SHARE = 0.9

Work = Callable[["Run"], None]


def answer(
    question: Question,
    options: Options,
    *,
    original: ConceptClass,
    at_least: int | None,
    deadline: Deadline,
    progress: Progress | None,
    work: Work | None = None,
) -> Result:
    """`original` is the class as it was read: `question.data`, unless that is its dual.

    `work` takes the place of the search for the optimum.
    """
    with shared_worker() as worker:
        bounds = Bounds(question, at_least, deadline.share(_ENGINE_SHARE), progress)
        run = Run(bounds, options, worker)
        try:
            with run.stop.catching():
                run.search(work or Run.close_bounds)
                bounds.deadline = deadline
                run.check_lower()
                run.check_upper()
            result = run.result(original)
            if result.stopped == "interrupt":
                raise Interrupted(result)
            return result
        finally:
            # They hold the search's memo, which must not wait for the cycle collector.
            bounds.ceilings.clear()


class Run:
    def __init__(self, bounds: Bounds, options: Options, worker: Worker) -> None:
        self.bounds = bounds
        self.options = options
        self.worker = worker
        self.stop = Stop()
        self.solver: str | None = None
        self._notes: list[str] = []
        self._seconds = 0.0
        # The best of each bound that the checker has accepted, with its evidence.
        self._lower: tuple[int, Json, Json | None, Level]
        self._note_witness()
        self._upper: tuple[Ceiling, Json, Level]
        self._accept(bounds.ceilings[0])

    def search(self, work: Work) -> None:
        start = time.perf_counter()
        try:
            with self._until_limit():
                work(self)
        finally:
            self._seconds = time.perf_counter() - start - self.bounds.checking_seconds
        has_search = "search" in self.bounds.question.engines
        if self.stop.reason == "memory" and has_search and self.options.engine != "search":
            self._notes[-1] += "; --engine search needs no formula"

    def close_bounds(self) -> None:
        if self.options.engine != "search":
            from verifier.solvers.registry import DEFAULTS

            self.solver = self.options.solver or DEFAULTS[self.options.engine]
        for finding in self.bounds.question.presolve(self.bounds.tick):
            self.bounds.record(finding)
        if not self.bounds.settled:
            self.bounds.tick()
            self._engine(self.options).close_bounds()

    def _note_witness(self) -> None:
        if (level := self.bounds.witness_level) is not None:
            self._lower = (self.bounds.lower, self.bounds.witness, None, level)

    def check_lower(self) -> None:
        """Witnesses were checked as they came, except that excellence also needs a refutation."""
        lower, witness = self.bounds.lower, self.bounds.witness
        if self.bounds.witness_level is None:
            from verifier.questions.excellent_engine import ExcellentEngine

            with self._until_limit():
                engine = ExcellentEngine(self.bounds, self.options, self.worker)
                evidence = engine.refute_splitters(witness["concepts"])
                level = self._in_worker(
                    lambda checker: partial(checker.check_lower, lower, witness, evidence)
                )
                self._lower = (lower, witness, evidence, level)

    def check_upper(self) -> None:
        if not self.options.prove:
            return
        # If the best bound cannot be checked within the limits, a weaker one may still be.
        for ceiling in reversed(self.bounds.ceilings[1:]):
            if ceiling.evidence is not None or ceiling.upper == self.bounds.upper:
                with self._until_limit():
                    self._accept(ceiling)
                    return

    def _engine(self, options: Options) -> "SearchEngine | FormulaEngine | ExcellentEngine":
        if options.engine == "search":
            return SearchEngine(self.bounds, options)
        from verifier.questions.excellent_engine import ExcellentEngine
        from verifier.questions.formula_engine import FormulaEngine
        from verifier.questions.packing_engine import PackingEngine

        if self.bounds.question.name == "excellent":
            return ExcellentEngine(self.bounds, options, self.worker)
        if (self.bounds.question.name, options.engine) == ("good", "ilp") and not options.encoding:
            return PackingEngine(self.bounds, options, self.worker)
        return FormulaEngine(self.bounds, options, self.worker)

    @contextmanager
    def _until_limit(self) -> Iterator[None]:
        try:
            yield
        except (LimitError, MemoryError) as error:
            self.stop.reason = self.stop.reason or getattr(error, "reason", "memory")
            note = str(error) if isinstance(error, LimitError) else "memory ran out"
            if note not in self._notes:
                self._notes.append(note)
        except RejectedError as error:
            raise EngineError(f"the checker rejected an engine's evidence: {error}") from None

    def _in_worker(self, job_for: Callable[[Checker], Callable[[], Level]]) -> Level:
        """Checking a clausal proof builds a formula, which cannot be interrupted."""
        question = self.bounds.question
        checker = Checker(
            question.table, question.name, question.parameters, rebuild_clauses, Deadline().tick
        )
        return self.worker.run(job_for(checker), self.bounds.tick)

    def _accept(self, ceiling: Ceiling) -> None:
        proved = ceiling if ceiling.evidence else self._prove_again(ceiling)
        if proved.evidence is None:
            raise EngineError(f"the {self.bounds.question.prover} engine wrote no evidence")
        evidence = proved.evidence()
        if evidence["kind"] in ("clausal", "good-sets"):
            level = self._in_worker(
                lambda checker: partial(checker.check_upper, proved.upper, evidence)
            )
        else:
            level = self.bounds.checker.check_upper(proved.upper, evidence)
        self._upper = (proved, evidence, level)
        if proved is not ceiling:
            prover = self.bounds.question.prover
            self._notes.append(f"{ceiling.reason}, and {prover} wrote the evidence")

    def _prove_again(self, ceiling: Ceiling) -> Ceiling:
        """The engine has decided, but gives no proof: another repeats its last step for one."""
        from verifier.questions.formula_engine import FormulaEngine

        self.bounds.tick()
        prover: SearchEngine | FormulaEngine
        if self.bounds.question.prover == "search":
            prover = SearchEngine(self.bounds, replace(self.options, engine="search"))
        else:
            prover = FormulaEngine.for_proofs(self.bounds, self.options, self.worker)
        finding = prover.decide(ceiling.upper + 1)
        if not isinstance(finding, Ceiling):
            raise EngineError(
                f"{ceiling.reason}, but {self.bounds.question.prover} found a larger witness"
            )
        return finding

    def result(self, original: ConceptClass) -> Result:
        bounds, question = self.bounds, self.bounds.question
        self._note_witness()
        below: Level = self._lower[3] if self._lower[0] == bounds.lower else UNCHECKED
        ceiling, _, above = self._upper
        if ceiling.upper > bounds.upper:
            ceiling, above = bounds.ceilings[-1], UNCHECKED
        return Result(
            question=question.name,
            dual=question.data is not original,
            lower=bounds.lower,
            upper=bounds.upper,
            assurance=Assurance(below, above),
            witness=bounds.witness,
            rows=question.data.rows,
            concepts=question.data.concepts,
            points=question.data.points,
            engine=self.options.engine,
            seconds=self._seconds,
            parameters=question.parameters,
            at_least=bounds.at_least,
            solver=self.solver,
            upper_reason=ceiling.reason,
            stopped=self.stop.reason,
            notes=tuple(dict.fromkeys(filter(None, [*self._notes, self.stop.note]))),
            read_as=read_as(original),
            _data=question.data,
            certificate=self._certificate(original) if self.options.prove else None,
        )

    def _certificate(self, original: ConceptClass) -> Callable[[], Json]:
        """It claims only what was checked, which after a limit may be less than was found."""
        question = self.bounds.question
        lower, witness, for_lower, _ = self._lower
        ceiling, for_upper, _ = self._upper
        claim = {
            "question": question.name,
            "dual": question.data is not original,
            "parameters": question.parameters,
            "lower": lower,
            "upper": ceiling.upper,
            "witness": witness,
        }
        return partial(_written_out, original, claim, for_lower, for_upper)


def _written_out(data: ConceptClass, claim: Json, for_lower: Json | None, for_upper: Json) -> Json:
    """Evidence may keep its bulky parts in arrays until now."""
    plain = {k: v.to_json() if hasattr(v, "to_json") else v for k, v in for_upper.items()}
    return {
        "format": FORMAT,
        "version": least_version(for_lower, plain),
        "matrix": data._table.fingerprint(),
        **claim,
        "lower_evidence": for_lower,
        "upper_evidence": plain,
    }
