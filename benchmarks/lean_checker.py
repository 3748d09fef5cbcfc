"""Seconds that the Lean checker takes on the Ldim certificate of each file given.

With --theorem, the seconds that `lake build` takes on the exported theorem instead.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import verifier


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--theorem", action="store_true")
    parser.add_argument("--time-limit", type=float, default=60)
    arguments = parser.parse_args()
    verifier.check([[0]], verifier.ldim([[0]]).certificate or {}, checker="lean")  # builds it
    for file in arguments.files:
        result = verifier.ldim(file, time_limit=20)
        if result.stopped or (certificate := result.certificate) is None:
            print(f"{file.name}\tno certificate", flush=True)
            continue
        start = time.perf_counter()
        if arguments.theorem:
            accepted = _builds(file, certificate)
        else:
            try:
                limit = arguments.time_limit
                accepted = bool(verifier.check(file, certificate, checker="lean", time_limit=limit))
            except TimeoutError:
                accepted = False
        print(f"{file.name}\t{accepted}\t{time.perf_counter() - start:.1f}", flush=True)


def _builds(file: Path, certificate: dict[str, object]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        verifier.bundle(file, certificate, folder, lean=True)
        build = subprocess.run(["lake", "build"], cwd=Path(folder, "lean"), capture_output=True)
    return build.returncode == 0


if __name__ == "__main__":
    main()
