"""The `sat` and `ilp` engines: one formula per size, built and solved in the worker."""

from dataclasses import replace
from functools import partial

from concept_encodings import Encoding, Instance
from verifier.checking.assurance import NOT_CHECKED
from verifier.engines import formulas
from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.runtime.errors import EngineError, GaveUpError, InputError
from verifier.runtime.jobs.worker import in_worker
from verifier.solvers.backend import Settings
from verifier.solvers.registry import DEFAULTS, find_solver


def with_engine(question: Question, options: Options) -> Options:
    """The options with the engine and the solver that they come to."""
    engine, solver = options.engine, options.solver
    if engine != "auto" and engine not in question.engines:
        choices = ", ".join(("auto", *question.engines))
        raise InputError(f"{question.label} has no engine {engine!r}; choose from {choices}")
    if options.encoding is not None:
        if engine == "search":
            raise InputError("--engine search has no encoding")
        question.require_formula()
        clausal = formulas.find_encoding(question, "ilp", options.encoding).kind == "cnf"
        engine = ("sat" if clausal else "ilp") if engine == "auto" and solver is None else engine
    if solver is None:
        engine = next(iter(question.engines)) if engine == "auto" else engine
        own = question.own_solver if engine == "ilp" and options.encoding is None else None
        return replace(options, engine=engine, solver=own or DEFAULTS.get(engine))
    if solver == question.own_solver:
        if engine not in ("auto", "ilp") or options.encoding is not None:
            raise InputError(f"the solver {solver} belongs to --engine ilp, and takes no encoding")
        return replace(options, engine="ilp")
    found = find_solver(solver)
    if found.engine not in question.engines:
        raise InputError(f"{question.label} has no engine that takes a solver")
    if engine not in ("auto", found.engine):
        raise InputError(f"the solver {solver} belongs to --engine {found.engine}, not {engine}")
    # Whoever gives a program {proof} wants that proof checked.
    prove = True if options.prove is None and found.external and found.proofs else options.prove
    return replace(options, engine=found.engine, prove=prove)


class FormulaEngine:
    def __init__(
        self, question: Question, bounds: Bounds, options: Options, must_prove: bool = False
    ) -> None:
        self.question = question
        self.bounds = bounds
        self.options = options
        self._must_prove = must_prove
        self.solver = find_solver(options.solver or DEFAULTS[options.engine])

    @staticmethod
    def for_proofs(question: Question, bounds: Bounds, options: Options) -> "FormulaEngine":
        """With the user's solver if we can check its proofs, and otherwise with the default."""
        named = options.solver if options.engine == "sat" else None
        solver = named if named and find_solver(named).proofs else None
        options = replace(options, engine="sat", solver=solver, prove=True, encoding=None)
        return FormulaEngine(question, bounds, options, must_prove=True)

    def close_bounds(self) -> None:
        bounds = self.bounds
        if not bounds.settled and bounds.at_least is None:
            # Refuse now if the climb may end at a formula that cannot be built.
            job = partial(
                formulas.require_room, self.encoding, self.question.instance, bounds.upper
            )
            in_worker(job, bounds.tick)
        while not bounds.settled:
            size = bounds.next_size
            bounds.record(self.decide(size), asked=size)

    def decide(self, size: int) -> Found | Refuted:
        reply = self.solve(self.encoding, self.question.instance, size)
        if reply.witness is not None:
            return Found(reply.witness)
        reason, evidence = f"{self.solver.name} found size {size} impossible", reply.evidence
        if reply.unchecked is not None:
            reason += f", but its proof was {NOT_CHECKED} ({reply.unchecked})"
        written = None if evidence is None else lambda: evidence
        return Refuted(size - self.bounds.step, reason, written, clausal=True)

    def solve(
        self, encoding: Encoding, instance: Instance, size: int, seconds: float | None = None
    ) -> formulas.Reply:
        """Only with `seconds` may the reply be neither a witness nor a refutation."""
        options, solver = self.options, self.solver
        proof = bool(options.prove) and solver.proofs
        settings = Settings(options.threads or 1, options.seed, proof, seconds)
        job = partial(formulas.solve, encoding, instance, size, solver, settings)
        reply = in_worker(job, self.bounds.tick)
        if reply.witness is None and not reply.refuted and seconds is None:
            if solver.external:
                raise GaveUpError(f"{solver.name} gave up at size {size}")
            raise EngineError(f"{solver.name} gave no answer")
        if reply.unchecked is not None and self._must_prove:
            self.solver = find_solver(DEFAULTS["sat"])
            return self.solve(encoding, instance, size, seconds)
        return reply

    @property
    def encoding(self) -> Encoding:
        return formulas.find_encoding(self.question, self.options.engine, self.options.encoding)
