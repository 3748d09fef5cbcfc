"""By how many seconds commands overrun `--time-limit`, on inputs that are slow in some phase."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path

import networkx
import numpy as np

import verifier

_LIMITS = (1, 3)
_COMMANDS = (
    "report thresholds.npy",
    "hodges thresholds.npy",
    "ldim thresholds.txt",
    "ldim wide.txt",
    "ldim large.graphml",
    "ldim isolated.s6",
    "ldim -",
    "halfgraph permutations.npy --threads 1",
    "good thresholds.npy --epsilon 1/4",
    "excellent thresholds.npy --epsilon 1/4",
    "nctd thresholds.npy",
    "star thresholds.npy",
    "check random.txt enumeration.json",
    "draw random.txt enumeration.json -o picture.svg",
    "encode ldim random.txt --at-least 8",
    "generate random 11000 11000",
    "convert thresholds.npy --to latex",
    "learn define thresholds.npy",
    "refute nctd<=ldim",
    "extremal --halfgraph 4 --convention chain",
)


def _write_inputs(folder: Path) -> None:
    thresholds = verifier.generate("thresholds", 5000)
    (folder / "thresholds.npy").write_bytes(verifier.convert(thresholds, "npy"))
    (folder / "thresholds.txt").write_bytes(verifier.convert(thresholds, "matrix"))
    wide = np.random.default_rng(0).integers(0, 2, (30, 200_000))
    (folder / "wide.txt").write_bytes(verifier.convert(wide, "matrix"))
    networkx.write_graphml(networkx.gnm_random_graph(60_000, 300_000, 0), folder / "large.graphml")
    networkx.write_sparse6(networkx.empty_graph(2_000_000), folder / "isolated.s6")
    orders = np.array(list(permutations(range(8))))
    np.save(folder / "permutations.npy", np.eye(8, dtype=np.uint8)[orders].reshape(len(orders), -1))
    random = verifier.generate("random", 300, 300)
    (folder / "random.txt").write_bytes(verifier.convert(random, "matrix"))
    certificate = verifier.vc(random, time_limit=0, prove=True).certificate or {}
    certificate |= {"upper": 7, "upper_evidence": {"kind": "enumeration"}}
    (folder / "enumeration.json").write_text(json.dumps(certificate))


def main() -> None:
    silent, _ = os.pipe()
    with tempfile.TemporaryDirectory() as folder:
        _write_inputs(Path(folder))
        print("command", "limit", "overrun", "exit", "bytes printed", sep="\t")
        for command in _COMMANDS:
            for limit in _LIMITS:
                line = [sys.executable, "-m", "verifier", *command.split(), f"--time-limit={limit}"]
                start = time.perf_counter()
                run = subprocess.run(line, cwd=folder, stdin=silent, capture_output=True)
                overrun = time.perf_counter() - start - limit
                print(command, limit, f"{overrun:.2f}", run.returncode, len(run.stdout), sep="\t")


if __name__ == "__main__":
    main()
