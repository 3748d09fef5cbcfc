"""One solver on one instance. This runs in a process of its own."""

import time

from concept_encodings import Encoding, Model
from verifier.benchmarking.shuffling import shuffled
from verifier.checking.assurance import NOT_CHECKED
from verifier.checking.reference import RejectedError
from verifier.engines import formulas
from verifier.engines.findings import Refuted
from verifier.engines.question import Question, Resources
from verifier.runtime.clock import NEVER
from verifier.runtime.errors import InputError
from verifier.runtime.jobs.worker import allow, leave_note
from verifier.runtime.plain import Json
from verifier.solvers.backend import Settings, Solution, Solver
from verifier.solvers.external_backend import GarbledError
from verifier.solvers.proofs import ProofReport, solve_and_check

OFF_THE_CLOCK = 600  # seconds for our own work: to start, to shuffle, and to judge a witness


def run_formula(
    question: Question,
    size: int,
    solver: Solver,
    encoding: Encoding,
    seed: int,
    shuffle: bool,
    limit: float,
    check_limit: float | None,
    program: str | None,
) -> Json:
    """The fields of a record that only the run knows. Some are left as notes, in case of a kill.

    Without a `check_limit`, no proof is asked for.
    """
    if solver.identify is not None and solver.identify() != program:
        raise InputError(f"{solver.name} is not the program that it was when the benchmark began")
    if not solver.external:
        solver.solve(Model(1, [[1]]), Settings())  # loads its library off the clock
    allow(limit)
    start = time.perf_counter()
    encoded = formulas.build(encoding, question.instance, question.size_for(size))
    model, encoding_seconds = encoded.model, time.perf_counter() - start
    constraints = len(model.clauses) + len(model.rows)
    leave_note(
        encoding_seconds=encoding_seconds,
        variables=model.variables,
        constraints=constraints,
        literals=model.literals(),
    )
    if shuffle:
        allow(OFF_THE_CLOCK)
        encoded = shuffled(encoded, seed)
        model = encoded.model
        allow(limit - encoding_seconds)

    def before_checking(solution: Solution, seconds: float, proof_bytes: int | None) -> None:
        allow(OFF_THE_CLOCK)
        if check_limit and solution.status == "no":
            allow(check_limit)
            unchecked = ProofReport(NOT_CHECKED, size=proof_bytes)
            leave_note(solving_seconds=seconds, **_no_witness(question, unchecked))

    try:
        run = solve_and_check(model, solver, seed, before_checking, check=bool(check_limit))
    except GarbledError as error:
        said = not question.minimises if error.said_yes else None
        return {"stopped": "garbled", "detail": str(error), "answer": said}
    solution, timing = run.solution, {"solving_seconds": run.solving_seconds}
    if solution.status != "yes":
        return timing | (_no_witness(question, run.proof) if run.proof else {"stopped": "gave up"})
    try:
        return timing | _judge(question, size, formulas.decode(encoded, solution.true))
    except RejectedError as error:
        return timing | _wrong(question, str(error))


def run_search(question: Question, size: int, seed: int, limit: float, memo_bytes: int) -> Json:
    leave_note(encoding_seconds=0.0)
    allow(limit)
    start = time.perf_counter()
    finding = question.kernel_search(Resources(memo_bytes, 0, 1, seed)).decide(
        question.size_for(size), None, NEVER.tick
    )
    timing: Json = {"solving_seconds": time.perf_counter() - start}
    allow(OFF_THE_CLOCK)
    if finding is None or isinstance(finding, Refuted):
        return timing | _no_witness(question, ProofReport(NOT_CHECKED, "no proof was asked for"))
    return timing | _judge(question, size, finding.witness)


def _judge(question: Question, size: int, witness: Json) -> Json:
    try:
        found, _ = question.checker().measure(witness)
    except RejectedError as error:
        return _wrong(question, f"its witness is rejected: {error}")
    if (found >= size) == question.minimises:
        return _wrong(question, f"its witness has size {found}")
    return {"answer": not question.minimises, "correct": True}


def _wrong(question: Question, detail: str) -> Json:
    return {"answer": not question.minimises, "correct": False, "detail": detail}


def _no_witness(question: Question, proof: ProofReport) -> Json:
    """Right, unless the true value says otherwise."""
    return {
        "answer": question.minimises,
        "correct": True,
        "proof_status": proof.status,
        "proof_detail": proof.reason or None,
        "proof_bytes": proof.size,
        "checking_seconds": proof.seconds,
    }
