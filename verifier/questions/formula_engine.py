"""The `sat` and `ilp` engines: one formula per size, built and solved in the worker."""

from functools import partial

from verifier.errors import EngineError
from verifier.questions import formulas
from verifier.questions.bounds import Bounds, Options
from verifier.questions.question import Ceiling, Found
from verifier.solvers.backend import Settings
from verifier.solvers.registry import DEFAULTS, find_solver
from verifier.solvers.worker import Worker


class FormulaEngine:
    def __init__(self, bounds: Bounds, options: Options, worker: Worker) -> None:
        self._bounds = bounds
        self._worker = worker
        self._solver = find_solver(options.solver or DEFAULTS[options.engine])
        self._encoding = formulas.default_encoding(bounds.question.name, options.engine)
        self._settings = Settings(
            options.threads or 1, options.seed, options.prove and self._solver.proofs
        )
        self.solver = self._solver.name

    def close_bounds(self) -> None:
        bounds = self._bounds
        if not bounds.settled and bounds.at_least is None:
            # Refuse now if the climb may end at a formula that cannot be built.
            instance = bounds.question.instance
            job = partial(formulas.require_room, self._encoding, instance, bounds.upper)
            self._worker.run(job, bounds.tick)
        while not bounds.settled:
            size = bounds.next_size
            bounds.record(self.decide(size), asked=size)

    def decide(self, size: int) -> Found | Ceiling:
        instance = self._bounds.question.instance
        job = partial(formulas.solve, self._encoding, instance, size, self._solver, self._settings)
        outcome = self._worker.run(job, self._bounds.tick)
        if outcome.witness is not None:
            return Found(outcome.witness)
        if not outcome.refuted:
            raise EngineError(f"{self.solver} gave no answer")
        evidence = outcome.evidence
        if evidence is None:
            return Ceiling(size - 1, f"{self.solver} found size {size} impossible")
        return Ceiling(size - 1, f"a clausal proof by {self.solver}", lambda: evidence)
