"""How long after its limit a command ends that has much to print and to write."""

import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

COMMANDS = [
    ("table many.g6 --certificates ev", 10),
    ("table many.g6 --certificates ev", 10),  # it now replaces a bundle
    ("table million.g6", 30),
    ("table 'boxes 3..40 2' --of ldim,vc,halfgraph --plot p.svg", 10),
    ("refute 'ldim <= 2' --among many.g6 --all --certificates found", 5),
    ("regularity dense.npy --epsilon 1/10", 20),
]


def write_inputs(folder: Path) -> None:
    rng = np.random.default_rng(0)
    for name, count in (("many.g6", 30_000), ("million.g6", 1_000_000)):
        lines = rng.integers(0, 64, (count, 7), dtype=np.uint8)
        lines[:, 5] &= 0b111100  # 8 vertices have 28 pairs
        lines += 63
        lines[:, 0], lines[:, 6] = ord("G"), ord("\n")
        (folder / name).write_bytes(lines.tobytes())
    upper = np.triu(rng.integers(0, 2, (4000, 4000), dtype=np.uint8), 1)
    np.save(folder / "dense.npy", upper + upper.T)


def verifier(line: str, folder: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "verifier", *shlex.split(line)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        for line, limit in COMMANDS:
            start = time.perf_counter()
            run = verifier(f"{line} --time-limit {limit}", folder)
            late, lines = time.perf_counter() - start - limit, run.stdout.count("\n")
            bundle = line.partition("--certificates ")[2]
            checked = verifier(f"check {bundle}", folder).stdout if bundle else ""
            verdict = "".join(checked.splitlines()[-1:])
            print(f"{late:+5.1f} s  exit {run.returncode}  {lines:6,} lines  {line}  {verdict}")


if __name__ == "__main__":
    main()
