"""Any program that follows the SAT competitions: a DIMACS file in, `s` and `v` lines out."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from concept_encodings import Model
from concept_encodings.writers import dimacs
from verifier.errors import EngineError
from verifier.solvers.backend import Settings, Solution, Solver
from verifier.solvers.worker import die_with

# Programs that `verifier solvers` looks for. Any other works too.
WELL_KNOWN = ("cadical", "kissat", "cryptominisat5", "picosat")
_EXIT_CODES = {"SATISFIABLE": 10, "UNSATISFIABLE": 20, "UNKNOWN": 0}


class GarbledError(EngineError):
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
    return Solver(
        command,
        "sat",
        False,
        partial(_solve, [str(Path(program).absolute()), *words[1:]]),
        external=True,
    )


def _solve(command: list[str], model: Model, _settings: Settings) -> Solution:
    name = Path(command[0]).name
    with tempfile.NamedTemporaryFile("w", suffix=".cnf") as formula:
        formula.writelines(line + "\n" for line in dimacs(model, ()))
        formula.flush()
        try:
            run = subprocess.run(
                [*command, formula.name],
                capture_output=True,
                check=False,
                preexec_fn=partial(die_with, os.getpid()),
            )
        except OSError as error:
            raise EngineError(f"{name} cannot be run: {error.strerror}") from None
    if run.returncode not in _EXIT_CODES.values():
        last_words = run.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise EngineError(f"{name} ended with status {run.returncode}: {last_words}")
    output = run.stdout.decode(errors="replace")
    statuses = set(re.findall(r"^s[ \t]+(\S+)\s*$", output, re.MULTILINE))
    status = statuses.pop() if len(statuses) == 1 else ""
    if status not in _EXIT_CODES or run.returncode not in (0, _EXIT_CODES[status]):
        raise GarbledError(
            f"{name} printed no s line that agrees with its exit status {run.returncode}"
        )
    if status != "SATISFIABLE":
        return Solution("no" if status == "UNSATISFIABLE" else "unknown")
    words = " ".join(re.findall(r"^v[ \t](.*)$", output, re.MULTILINE)).split()
    if words[-1:] != ["0"] or not all(re.fullmatch(r"-?[0-9]{1,18}", word) for word in words):
        raise GarbledError(f"{name} answered SATISFIABLE without complete v lines", said_yes=True)
    return Solution("yes", frozenset(literal for literal in map(int, words) if literal > 0))
