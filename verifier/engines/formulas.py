"""Choosing, sizing, building and solving a formula. These run inside the worker process."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from concept_encodings import Encoded, Encoding, Instance, clausal_encoding, formulas_of
from verifier.checking.reference import RejectedError, Table
from verifier.runtime.errors import EngineError, InputError, ProgramError, TooLargeError
from verifier.runtime.jobs.machine import available_bytes
from verifier.runtime.plain import Json
from verifier.solvers.backend import Settings, Solver
from verifier.solvers.proofs import UnsupportedProofError, with_hints

# Python's copy of a formula and the solver's together; CP-SAT is the hungriest.
_BYTES_PER_LITERAL = 400
_BYTES_PER_HINT = 100  # in Python's lists, which go from process to process


class Posed(Protocol):
    name: ClassVar[str]
    parameters: Json


def find_encoding(question: Posed, engine: str, name: str | None = None) -> Encoding:
    """Without a name, the engine's default. Clauses are also rows, so `ilp` takes either kind."""
    own = {
        encoding.name: encoding
        for encoding in formulas_of(question.name, question.parameters).encodings
    }
    if name is None:
        kind = "cnf" if engine == "sat" else "linear"
        name = next((e.name for e in own.values() if e.kind == kind), next(iter(own), None))
    if name not in own:
        others = f" {name!r}; it has {', '.join(own)}" if own else ""
        raise InputError(f"{question.name} has no encoding{others}")
    if engine == "sat" and own[name].kind != "cnf":
        raise InputError(f"the encoding {name} has linear rows, which SAT solvers and DIMACS lack")
    return own[name]


def require_room(encoding: Encoding, instance: Instance, size: int) -> None:
    literals, room = encoding.literals(instance, size), available_bytes()
    if literals * _BYTES_PER_LITERAL > room:
        raise TooLargeError(
            f"the {encoding.name} encoding at size {size} would hold up to {literals:,} literals, "
            f"too many for the {room / 2**30:.1f} GB of memory available"
        )


def build(encoding: Encoding, instance: Instance, size: int) -> Encoded:
    require_room(encoding, instance, size)
    return encoding.build(instance, size)


def decode(encoded: Encoded, true: Iterable[int]) -> Json:
    """The witness, not yet checked, in what a solver claims to be a model."""
    try:
        return encoded.decode(set(true))
    except IndexError:
        raise RejectedError("the model leaves a place of the witness empty") from None


def rebuild_clauses(
    question: str, name: str, version: int, table: Table, size: int, parameters: dict[str, Any]
) -> Sequence[Sequence[int]]:
    """The formula that a certificate's clausal proof must refute."""
    try:
        encoding = clausal_encoding(question, name, version, parameters)
    except ValueError as error:
        raise RejectedError(str(error)) from None
    return build(encoding, Instance(table.rows, table.points, parameters), size).model.clauses


@dataclass(frozen=True)
class Reply:
    witness: Json | None = None
    refuted: bool = False
    evidence: Json | None = None
    bound: int | None = None
    unchecked: str | None = None  # why the solver's proof gave no evidence


def solve(
    encoding: Encoding, instance: Instance, size: int, solver: Solver, settings: Settings
) -> Reply:
    encoded = build(encoding, instance, size)
    solution = solver.solve(encoded.model, settings)
    if solution.status == "yes":
        if solver.external and not encoded.model.is_satisfied_by(solution.true):
            raise ProgramError(
                f"{solver.name} answered yes, but its model does not satisfy the formula. "
                "The fault is the solver's"
            )
        return Reply(decode(encoded, solution.true), bound=solution.bound)
    if solution.proof is None:
        return Reply(refuted=solution.status == "no")
    try:
        steps = hinted_steps(encoded.model.clauses, solution.proof, solver.name)
    except (UnsupportedProofError, TooLargeError) as error:
        if not solver.external:
            raise
        return Reply(refuted=True, unchecked=str(error))
    evidence = {
        "kind": "clausal",
        "encoding": encoding.name,
        "encoding_version": encoding.version,
        "steps": steps,
    }
    return Reply(refuted=True, evidence=evidence)


def hinted_steps(
    clauses: list[list[int]], proof: str | memoryview, solver: str
) -> list[list[object]]:
    """The steps that the empty clause needs, not yet checked."""
    hinted = with_hints(clauses, proof)
    if hinted.flaw:
        complaint = f"{solver} answered no, but its proof does not hold: {hinted.flaw}"
        if isinstance(proof, str):
            raise EngineError(complaint)
        raise ProgramError(f"{complaint}. The fault is the solver's")
    if hinted.numbers * _BYTES_PER_HINT > available_bytes():
        raise TooLargeError("the proof is too large for the memory available")
    return [hinted.step(index) for index in range(len(hinted))]
