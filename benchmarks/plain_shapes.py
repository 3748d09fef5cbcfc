"""Large classes whose answers are plain, on which time and memory must stay modest."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from classes import write_matrix
from common import print_header, print_row, run_verifier


def write_shapes(folder: Path) -> None:
    write_matrix(np.tri(5001, 5000, -1, dtype=bool), folder / "thresholds.txt")
    write_matrix(np.arange(1 << 20)[:, None] >> np.arange(20) & 1 == 1, folder / "power-set.txt")
    hub, *leaves = np.random.default_rng(0).permutation(100_000).tolist()
    (folder / "star.edges").write_text("".join(f"{hub} {leaf}\n" for leaf in leaves))


def main() -> None:
    print_header("Command", "Value", "Seconds", "MB")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as aside:
        aside.submit(write_shapes, Path(folder)).result()
        for line in (
            "halfgraph thresholds.txt",
            "halfgraph star.edges --closed",
            "vc power-set.txt",
        ):
            question, file, *flags = line.split()
            run = run_verifier(
                question, Path(folder, file), *flags, "--no-prove", "--time-limit", 30
            )
            print_row(f"`{line}`", run.interval, run.seconds, round(run.megabytes))


if __name__ == "__main__":
    main()
