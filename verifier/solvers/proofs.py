"""From the proof that a solver wrote to steps that the checker takes, and to a verdict."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from concept_encodings import Model
from verifier import _kernel
from verifier.checking.assurance import NOT_CHECKED, ProofStatus
from verifier.checking.reference import RejectedError
from verifier.checking.reference.clausal import check_steps
from verifier.runtime.errors import EngineError, TooLargeError
from verifier.runtime.jobs.machine import available_bytes
from verifier.solvers.backend import Settings, Solution, Solver

# How other formats begin. No DRAT or LRAT proof begins so.
_OTHER_FORMATS = {
    b"pseudo-Boolean proof": "VeriPB",
    b"o": "FRAT",
    b"i": "IDRUP",
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"\x28\xb5\x2f\xfd": "zstd",
}
_KERNEL_SHARE = 0.5  # of the memory; the checker keeps the lemmas too


class UnsupportedProofError(Exception):
    """The proof may be right, but we cannot check it."""


@dataclass(frozen=True)
class ProofReport:
    status: ProofStatus
    reason: str = ""
    size: int | None = None  # in bytes, as the solver wrote it
    seconds: float | None = None  # to find the hints and to check them


@dataclass(frozen=True)
class CheckedRun:
    solution: Solution
    solving_seconds: float
    proof: ProofReport | None  # only after a no


def solve_and_check(
    model: Model,
    solver: Solver,
    seed: int = 0,
    answered: Callable[[Solution, float, int | None], None] | None = None,
    check: bool = True,
) -> CheckedRun:
    """`answered` gets the solution, its time and the proof's size before the check begins."""
    start = time.perf_counter()
    solution = solver.solve(model, Settings(seed=seed, proof=check and solver.proofs))
    seconds, proof = time.perf_counter() - start, solution.proof
    solution = Solution(solution.status, solution.true, None, solution.bound)
    if answered is not None:
        answered(solution, seconds, None if proof is None else len(proof))
    if solution.status != "no":
        return CheckedRun(solution, seconds, None)
    if proof is None:
        reason = "no proof was asked for" if solver.proofs else "the solver writes no proof"
        return CheckedRun(solution, seconds, ProofReport(NOT_CHECKED, reason))
    return CheckedRun(solution, seconds, judge_proof(model.clauses, proof))


def judge_proof(clauses: list[list[int]], proof: str | memoryview) -> ProofReport:
    start = time.perf_counter()

    def report(status: ProofStatus, reason: str = "") -> ProofReport:
        return ProofReport(status, reason, len(proof), time.perf_counter() - start)

    try:
        hinted = with_hints(clauses, proof)
        if hinted.flaw:
            return report("bad", hinted.flaw)
        check_steps(clauses, map(hinted.step, range(len(hinted))))
    except UnsupportedProofError as error:
        return report(NOT_CHECKED, str(error))
    except MemoryError:
        return report(NOT_CHECKED, "memory ran out")
    except RejectedError as error:  # the kernel had passed it, so the solver is not to blame
        raise EngineError(f"the checker rejected the hints for a proof: {error}") from None
    return report("proved")


def with_hints(clauses: list[list[int]], proof: str | memoryview) -> _kernel.HintedProof:
    """A program is held to every step. Of a library's proof we take what follows."""
    data = memoryview(proof.encode()) if isinstance(proof, str) else proof
    for opening, name in _OTHER_FORMATS.items():
        if data[: len(opening)] == opening:
            raise UnsupportedProofError(f"it seems to be {name}, and only DRAT and LRAT are read")
    room = int(_KERNEL_SHARE * available_bytes())
    try:
        hinted = _kernel.HintedProof(clauses, data, not isinstance(proof, str), room)
    except MemoryError:
        raise TooLargeError("the proof is too large for the memory available") from None
    if hinted.unsupported:
        raise UnsupportedProofError(hinted.unsupported)
    return hinted
