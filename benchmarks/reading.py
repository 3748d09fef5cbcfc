"""Seconds to read large text files, beside what NumPy and SciPy take for the same edges."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import scipy.sparse

import verifier

EDGES, VERTICES = 5_000_000, 1_000_000
TABLES = ((2_000, 2_000), (5_000, 5_000), (30, 200_000))
RUNS = 3


def least_seconds(work: Callable[[], object]) -> float:
    """Processor time, which other programs disturb less than the clock."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def with_numpy_and_scipy(path: Path) -> object:
    tails, heads = np.loadtxt(path, dtype=np.int64).T
    cells = (np.concatenate([tails, heads]), np.concatenate([heads, tails]))
    return scipy.sparse.csr_array((np.ones(2 * len(tails), dtype=bool), cells))


def main() -> None:
    chance = np.random.default_rng(0)
    print("| File | Seconds |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.txt"
        read = partial(verifier.read, path)
        np.savetxt(path, chance.integers(VERTICES, size=(EDGES, 2)), fmt="%d")
        print(f"| {EDGES:,} edges | {least_seconds(read):.2f} |")
        baseline = least_seconds(partial(with_numpy_and_scipy, path))
        print(f"| The same with `numpy.loadtxt` and a SciPy matrix | {baseline:.2f} |")
        for rows, points in TABLES:
            table = chance.integers(2, size=(rows, points), dtype=np.uint8)
            path.write_bytes(verifier.convert(table, "matrix"))
            print(f"| {rows:,} × {points:,} table | {least_seconds(read):.2f} |")
            path.write_bytes(verifier.convert(table, "csv"))
            print(f"| The same as CSV with names | {least_seconds(read):.2f} |")


if __name__ == "__main__":
    main()
