"""Building the verified checker, once for each version of it."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from verifier.lean import sources
from verifier.runtime.clock import limit_paused
from verifier.runtime.errors import InputError, ProgramError
from verifier.runtime.files import make_folder

Report = Callable[[str], None]

_STEP = re.compile(r"\[([0-9]+)/[0-9]+\]")
_STEPS_PER_REPORT = 10


def compiled_checker(report: Report) -> Path:
    lake, files = _lake(), dict(sources())
    digest = hashlib.sha256(repr((lake, files)).encode()).hexdigest()[:16]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "verifier")
    executable = cache / f"lean-checker-{digest}"
    if executable.exists():
        return executable
    make_folder(cache)
    report("compiling the Lean checker; this happens once, and no time limit counts it")
    with limit_paused(), tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        _build(lake, folder, report)
        # Renamed last, so that another run never finds a part of it.
        whole = shutil.copy(Path(folder, ".lake/build/bin/check"), f"{executable}.{os.getpid()}")
    return Path(whole).replace(executable)


def _lake() -> str:
    if (lake := shutil.which("lake")) is None:
        raise InputError(f"Lean 4 is not on the PATH; install it with {_installing()}")
    return lake


def _installing() -> str:
    release = dict(sources())["lean-toolchain"].decode().partition(":v")[2].rpartition(".")[0]
    return f"`conda install -c conda-forge lean4={release}`"


def _build(lake: str, folder: str, report: Report) -> None:
    # Lake's own total grows as it goes. It checks each file, and then compiles it.
    steps = 2 * sum(1 for _ in Path(folder).rglob("*.lean"))
    printed, reported = [], 0
    with subprocess.Popen(
        [lake, "build", "check"],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as build:
        try:
            for line in build.stdout or ():
                printed.append(line)
                if (step := _STEP.search(line)) and int(step[1]) >= reported + _STEPS_PER_REPORT:
                    reported = int(step[1])
                    report(f"compiling the Lean checker: step {reported} of about {steps}")
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(build.pid, signal.SIGKILL)  # with the compilers that it started
            raise
    if build.returncode != 0:
        raise ProgramError(
            f"Lean could not build the checker, which needs the version of {_installing()}: "
            + "".join(printed)[-500:]
        )
