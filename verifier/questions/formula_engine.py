"""The `sat` and `ilp` engines: one formula per size, built and solved in the worker."""

from dataclasses import replace
from functools import partial

from concept_encodings import Encoding, Instance
from verifier.errors import EngineError, ProgramError
from verifier.questions import formulas
from verifier.questions.bounds import Bounds, Options
from verifier.questions.question import Ceiling, Found
from verifier.solvers.backend import Settings
from verifier.solvers.registry import DEFAULTS, find_solver
from verifier.solvers.worker import Worker


class FormulaEngine:
    def __init__(self, bounds: Bounds, options: Options, worker: Worker) -> None:
        self.bounds = bounds
        self.kind = options.engine
        self._worker = worker
        self._options = options
        self._solver = find_solver(options.solver or DEFAULTS[options.engine])
        self.solver = self._solver.name

    @staticmethod
    def for_proofs(bounds: Bounds, options: Options, worker: Worker) -> "FormulaEngine":
        """With the user's solver if that writes proofs, and otherwise the default."""
        solver = options.solver if options.solver and find_solver(options.solver).proofs else None
        return FormulaEngine(
            bounds, replace(options, engine="sat", solver=solver, prove=True, encoding=None), worker
        )

    def close_bounds(self) -> None:
        bounds = self.bounds
        if not bounds.settled and bounds.at_least is None:
            # Refuse now if the climb may end at a formula that cannot be built.
            job = partial(
                formulas.require_room, self._encoding, bounds.question.instance, bounds.upper
            )
            self._worker.run(job, bounds.tick)
        while not bounds.settled:
            size = bounds.next_size
            bounds.record(self.decide(size), asked=size)

    def decide(self, size: int) -> Found | Ceiling:
        outcome = self.solve(self._encoding, self.bounds.question.instance, size)
        if outcome.witness is not None:
            return Found(outcome.witness)
        evidence = outcome.evidence
        reason = f"{self.solver} found size {size} impossible"
        return Ceiling(size - 1, reason, None if evidence is None else lambda: evidence)

    def solve(
        self, encoding: Encoding, instance: Instance, size: int, seconds: float | None = None
    ) -> formulas.Outcome:
        """Only with `seconds` may the outcome be neither a witness nor a refutation."""
        options = self._options
        settings = Settings(
            options.threads or 1, options.seed, options.prove and self._solver.proofs, seconds
        )
        job = partial(formulas.solve, encoding, instance, size, self._solver, settings)
        outcome = self._worker.run(job, self.bounds.tick)
        if outcome.witness is None and not outcome.refuted and seconds is None:
            raise (ProgramError if self._solver.external else EngineError)(
                f"{self.solver} gave no answer"
            )
        return outcome

    @property
    def _encoding(self) -> Encoding:
        return formulas.find_encoding(self.bounds.question.name, self.kind, self._options.encoding)
