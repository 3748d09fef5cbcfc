"""Any program that follows the SAT competitions: a DIMACS file in, `s` and `v` lines out."""

import hashlib
import mmap
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from concept_encodings import Model
from concept_encodings.writers import dimacs
from verifier.runtime.errors import ProgramError
from verifier.runtime.jobs.worker import KILLS, killed
from verifier.solvers.backend import Settings, Solution, Solver

# Programs that `verifier solvers` looks for. Any other works too.
WELL_KNOWN = ("cadical", "kissat", "cryptominisat5", "picosat")
_EXIT_CODES = {"SATISFIABLE": 10, "UNSATISFIABLE": 20, "UNKNOWN": 0}
# CaDiCaL gives up in a comment, MiniSat in a bare word, and CryptoMiniSat with a code of its own.
_GAVE_UP = re.compile(r"^([cs][ \t]+)?(UNKNOWN|INDETERMINATE)\s*$", re.MULTILINE)
_GAVE_UP_CODES = (0, 15)
_DECIDED = re.compile(r"^(s[ \t]+)?(UN)?SATISFIABLE", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{(formula|proof|seed)\}")


class GarbledError(ProgramError):
    """The program ran to its end, but its output breaks the conventions."""

    def __init__(self, message: str, said_yes: bool = False) -> None:
        super().__init__(message)
        self.said_yes = said_yes


def external_solver(command: str) -> Solver | None:
    """`command` is a program's path or name, or that followed by arguments. No shell sees it."""
    try:
        words = [command] if shutil.which(command) else shlex.split(command)
    except ValueError:
        return None
    program = shutil.which(words[0]) if words else None
    if program is None:
        return None
    line = [str(Path(program).absolute()), *words[1:]]
    return Solver(
        command,
        "sat",
        any("{proof}" in word for word in line[1:]),
        partial(_solve, line),
        external=True,
        seeded=any("{seed}" in word for word in line[1:]),
        identify=partial(_digest, line),
    )


def _digest(command: list[str]) -> str:
    """Of the program and of each argument that is a file, as a script often is."""
    digest = hashlib.sha256()
    for word in filter(os.path.isfile, command):
        with suppress(PermissionError), Path(word).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _filled_in(command: list[str], **values: object) -> list[str]:
    program, *words = command
    if not any("{formula}" in word for word in words):
        words.append("{formula}")
    return [program, *(_PLACEHOLDER.sub(lambda at: str(values[at[1]]), word) for word in words)]


def _solve(command: list[str], model: Model, settings: Settings) -> Solution:
    name = Path(command[0]).name
    with tempfile.TemporaryDirectory() as folder:
        formula, proof = Path(folder, "formula.cnf"), Path(folder, "formula.proof")
        with formula.open("w") as file:
            file.writelines(line + "\n" for line in dimacs(model, ()))
        try:
            run = subprocess.run(
                _filled_in(command, formula=formula, proof=proof, seed=settings.seed),
                capture_output=True,
                check=False,
            )
        except OSError as error:
            raise ProgramError(f"{name} cannot be run: {error.strerror}") from None
        solution = _answer(name, run, model)
        if solution.status == "no" and settings.proof:
            return Solution("no", proof=_mapped(proof))
        return solution


def _mapped(path: Path) -> memoryview:
    """A proof may be larger than memory. The mapping outlives the file's name."""
    if not path.is_file() or path.stat().st_size == 0:
        return memoryview(b"")
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _answer(name: str, run: subprocess.CompletedProcess[bytes], model: Model) -> Solution:
    output = run.stdout.decode(errors="replace")
    if -run.returncode in KILLS:
        raise killed(name, -run.returncode)
    if run.returncode in _GAVE_UP_CODES and _GAVE_UP.search(output) and not _DECIDED.search(output):
        return Solution("unknown")
    if run.returncode not in _EXIT_CODES.values():
        last_words = run.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise ProgramError(f"{name} ended with status {run.returncode}: {last_words}")
    statuses = set(re.findall(r"^s[ \t]+(\S+)\s*$", output, re.MULTILINE))
    status = statuses.pop() if len(statuses) == 1 else ""
    if not status and re.search(r"^(UN)?SATISFIABLE\s*$", output, re.MULTILINE):
        raise GarbledError(
            f"{name} answers as MiniSat does, without the s and v lines of the SAT competitions; "
            "use --solver minisat22, or give its result file to `verifier decode`"
        )
    if status not in _EXIT_CODES or run.returncode not in (0, _EXIT_CODES[status]):
        raise GarbledError(
            f"{name} printed no s line that agrees with its exit status {run.returncode}"
        )
    if status != "SATISFIABLE":
        return Solution("no" if status == "UNSATISFIABLE" else "unknown")
    words = " ".join(re.findall(r"^v[ \t](.*)$", output, re.MULTILINE)).split()
    if all(re.fullmatch(r"-?[0-9]{1,18}", word) for word in words):
        true = frozenset(literal for literal in map(int, words) if literal > 0)
        # Some programs write no closing 0. A model is plainly whole if it satisfies the formula.
        if words[-1:] == ["0"] or (words and model.is_satisfied_by(true)):
            return Solution("yes", true)
    raise GarbledError(f"{name} answered SATISFIABLE without complete v lines", said_yes=True)
