"""Running the verified checker."""

import subprocess
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

from verifier.checking.reference import RejectedError
from verifier.lean.compiling import Report, compiled_checker
from verifier.lean.statements import Request
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import ProgramError
from verifier.runtime.jobs.worker import in_worker


def verify(request: Request, report: Report = lambda _: None) -> Literal["checked"]:
    """Returns only if the verified checker accepts just this statement."""
    numbers = " ".join(map(str, chain(request.statement.numbers, request.backing))) + " "
    job = partial(_run, compiled_checker(report), numbers)
    printed = in_worker(job, Deadline.after(None).tick)
    if printed.startswith("rejected "):
        raise RejectedError(printed.removeprefix("rejected "))
    if printed != f"accepted {request.statement.text}":
        raise ProgramError(f"the Lean checker failed: {printed[-300:]}")
    return "checked"


def _run(checker: Path, numbers: str) -> str:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(numbers)
        file.flush()
        run = subprocess.run([checker, file.name], capture_output=True, text=True, check=False)
    return (run.stdout if run.returncode == 0 else f"status {run.returncode} {run.stderr}").strip()
