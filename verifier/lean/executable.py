"""Building the verified checker once, and running it."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Literal

from verifier.checker import RejectedError, Table
from verifier.clock import Deadline
from verifier.errors import InputError, ProgramError
from verifier.files import make_folder
from verifier.jobs.worker import in_worker
from verifier.lean import sources
from verifier.lean.statement import Statement


def verify(table: Table, statement: Statement) -> Literal["checked"]:
    """Returns only if the verified checker accepts just this claim."""
    job = partial(_run, _lake(), statement.numbers)
    printed = in_worker(job, Deadline.after(None).tick)
    if printed.startswith("rejected "):
        raise RejectedError(printed.removeprefix("rejected "))
    dual = str(statement.dual).lower()
    if printed != f"accepted {len(table.rows)} {table.points} {dual} {statement.claim}":
        raise ProgramError(f"the Lean checker failed: {printed[-300:]}")
    return "checked"


def _lake() -> str:
    if (lake := shutil.which("lake")) is None:
        raise InputError(
            "Lean 4 is not on the PATH; install it with `conda install -c conda-forge lean4`"
        )
    return lake


def _run(lake: str, numbers: str) -> str:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(numbers)
        file.flush()
        run = subprocess.run([_built(lake), file.name], capture_output=True, text=True, check=False)
    return (run.stdout if run.returncode == 0 else f"status {run.returncode} {run.stderr}").strip()


def _built(lake: str) -> Path:
    digest = hashlib.sha256(repr((lake, *sources())).encode()).hexdigest()[:16]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "verifier")
    executable = cache / f"lean-checker-{digest}"
    if executable.exists():
        return executable
    make_folder(cache)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in sources():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        build = subprocess.run(
            [lake, "build", "check"], cwd=folder, capture_output=True, text=True, check=False
        )
        if build.returncode != 0:
            raise ProgramError(
                f"Lean could not build the checker: {(build.stdout + build.stderr)[-500:]}"
            )
        # Renamed last, so that another run never finds a part of it.
        whole = shutil.copy(Path(folder, ".lake/build/bin/check"), f"{executable}.{os.getpid()}")
    return Path(whole).replace(executable)
