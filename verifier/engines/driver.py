"""Answers one question: presolve, run an engine, then have the evidence checked."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from verifier.checking.assurance import UNCHECKED, Assurance, Level
from verifier.checking.reference import RejectedError, Value
from verifier.engines.bounds import Bounds, Progress
from verifier.engines.certificates import certificate_of
from verifier.engines.findings import Refuted
from verifier.engines.formula_engine import FormulaEngine, with_engine
from verifier.engines.options import Options
from verifier.engines.question import Prover, Question
from verifier.engines.result import Interrupted, Result
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import EngineError, ProgramError, Stop
from verifier.runtime.jobs.worker import in_worker, shared_worker
from verifier.runtime.plain import Json
from verifier.solvers.registry import find_solver

# Unless it is asked for or turned off, checking gets this multiple of the time so far, and a little
# more. With what it takes to stop, that keeps a run within three times its length and a second.
_CHECKING_FACTOR = 1.75
_CHECKING_SECONDS = 1.0
_UNFINISHED = "checking the {} bound ran out of its budget; --prove would go on"


def answer(
    question: Question,
    options: Options,
    deadline: Deadline,
    at_least: int | None = None,
    progress: Progress | None = None,
) -> Result:
    options = with_engine(question, options)
    if options.prove is None and question.proved_by_default:
        options = replace(options, prove=True)
    with shared_worker():
        bounds = question.bounds(at_least, deadline.for_search(), progress)
        try:
            run = _Run(question, bounds, options)
            with run.stop.catching():
                run.search()
                bounds.deadline = deadline
                run.check_witness()
                if options.prove:
                    run.check_refutation()
                elif options.prove is None:
                    run.check_refutation_within_budget()
            result = run.result()
        finally:
            # They hold the search's memo, which must not wait for the cycle collector.
            bounds.refutations.clear()
    if result.stopped == "interrupt":
        raise Interrupted(result)
    return result


@dataclass(frozen=True)
class _Bound:
    value: Value
    reason: str
    level: Level = UNCHECKED
    evidence: Json | None = None
    witness: Json | None = None


class _Run:
    def __init__(self, question: Question, bounds: Bounds, options: Options) -> None:
        self._question = question
        self._bounds = bounds
        self._options = options
        self._start = time.perf_counter()
        self._seconds = 0.0
        self.stop = Stop()
        # The best of each bound that the checker has accepted.
        self._witnessed = self._latest_witness()
        self._refuted = self._accepted(bounds.refutations[0])

    def search(self) -> None:
        question, bounds = self._question, self._bounds
        with self._until_limit():
            question.annotate(bounds.deadline)
            start = time.perf_counter()
            try:
                for finding in question.presolve(bounds.tick):
                    bounds.record(finding)
                question.engine(bounds, self._options).close_bounds()
            finally:
                self._seconds = time.perf_counter() - start - bounds.checking_seconds
        if self.stop.reason == "memory" and "search" in {*question.engines} - {
            self._options.engine
        }:
            self.stop.notes[-1] += "; --engine search needs no formula"

    def check_witness(self) -> None:
        """Witnesses were checked as they came, but some count only with evidence."""
        bounds = self._bounds
        if bounds.witness_level is None:
            with self._until_limit():
                evidence = self._question.witness_evidence(bounds, self._options)
                check = self._question.checker().check_witness
                job = partial(check, bounds.reached, bounds.witness, evidence)
                level = in_worker(job, bounds.tick) if evidence["kind"] == "clausal" else job()
                self._witnessed = replace(self._latest_witness(), level=level, evidence=evidence)

    def check_refutation(self) -> None:
        # If the best bound cannot be checked within the limits, a weaker one may still be.
        for refuted in reversed(self._bounds.refutations[1:]):
            may_redo = self._question.prover is not None and refuted.bound == self._bounds.limit
            if refuted.evidence is not None or may_redo:
                with self._until_limit():
                    self._refuted = self._accepted(refuted)
                    return

    def check_refutation_within_budget(self) -> None:
        """Nobody asked for this, so a limit that ends it does not count as stopping the run."""
        bounds, attempt = self._bounds, Stop()
        if len(bounds.refutations) == 1:
            return
        budget = _CHECKING_FACTOR * (time.perf_counter() - self._start) + _CHECKING_SECONDS
        bounds.deadline = Deadline(
            min(Deadline.after(budget).end, bounds.deadline.for_search().end)
        )
        with attempt.catching(), self._until_limit(attempt):
            self._refuted = self._accepted(bounds.refutations[-1])
        if attempt.reason == "interrupt":
            self.stop.reason = attempt.reason
        elif attempt.reason is not None and self.stop.reason != "time":
            self.stop.notes.append(_UNFINISHED.format("upper" if bounds.step > 0 else "lower"))

    @contextmanager
    def _until_limit(self, stop: Stop | None = None) -> Iterator[None]:
        try:
            with (stop or self.stop).at_limits():
                yield
        except RejectedError as error:
            raise EngineError(f"the checker rejected an engine's evidence: {error}") from None

    def _latest_witness(self) -> _Bound:
        bounds = self._bounds
        phrase = self._question.witness_phrase.format(bounds.reached)
        return _Bound(
            bounds.reached, phrase, bounds.witness_level or UNCHECKED, None, bounds.witness
        )

    def _accepted(self, refuted: Refuted) -> _Bound:
        proved = refuted if refuted.evidence else self._prove_again(refuted)
        if proved.evidence is None:
            raise EngineError(f"the {self._question.prover} engine wrote no evidence")
        evidence = proved.evidence()
        if proved.clausal:  # the formula may take more memory than this process can spare
            job = partial(self._question.checker().check_refutation, proved.bound, evidence)
            level = in_worker(job, self._bounds.tick)
        else:
            level = self._bounds.checker.check_refutation(proved.bound, evidence)
        if proved is not refuted:
            writer = self._question.own_solver or self._question.prover
            self.stop.notes.append(f"{refuted.reason}, and {writer} wrote the evidence")
        return _Bound(proved.bound, proved.reason, level, evidence)

    def _prove_again(self, refuted: Refuted) -> Refuted:
        """The engine has decided, but gives no proof: another repeats its last step for one."""
        question, bounds = self._question, self._bounds
        bounds.tick()
        finding = self._prover().decide(refuted.bound + bounds.step)
        if not isinstance(finding, Refuted):
            complaint = f"{refuted.reason}, but {question.prover} found a better witness"
            if self._options.solver and find_solver(self._options.solver).external:
                raise ProgramError(f"{complaint}. The fault is the solver's")
            raise EngineError(complaint)
        return finding

    def _prover(self) -> Prover:
        question, options = self._question, self._options
        if question.prover == "sat":
            return FormulaEngine.for_proofs(question, self._bounds, options)
        options = replace(options, engine=question.prover or "auto", solver=None, encoding=None)
        return cast(Prover, question.engine(self._bounds, with_engine(question, options)))

    def result(self) -> Result:
        question, bounds = self._question, self._bounds
        witnessed, refuted = self._latest_witness(), self._refuted
        if bounds.witness_level is not None:
            self._witnessed = witnessed
        elif self._witnessed.witness is bounds.witness:
            witnessed = self._witnessed
        if bounds.is_better(refuted.value, bounds.limit):
            refuted = _Bound(bounds.limit, bounds.refutations[-1].reason)
        lower, upper = (witnessed, refuted)[:: bounds.step]
        # A certificate claims only what was checked, which after a limit may be less.
        certificate = partial(
            _certificate, question, *(self._witnessed, self._refuted)[:: bounds.step]
        )
        return question.result(
            lower=question.number(lower.value),
            upper=question.number(upper.value),
            assurance=Assurance(lower.level, upper.level),
            witness=bounds.witness,
            engine=self._options.engine,
            seconds=self._seconds,
            at_least=bounds.at_least,
            solver=self._options.solver,
            lower_reason=lower.reason,
            upper_reason=upper.reason,
            stopped=self.stop.reason,
            notes=tuple(dict.fromkeys(self.stop.notes)),
            certificate=None if self._options.prove is False else certificate,
        )


def _certificate(question: Question, lower: _Bound, upper: _Bound) -> Json:
    witness = lower.witness or upper.witness
    return certificate_of(
        question, witness, (lower.value, lower.evidence), (upper.value, upper.evidence)
    )
