"""Run `vc` or `halfgraph` on the 50 classes of ldim_classes.py, with and without `--prove`."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from classes import write_class
from common import print_header, print_row, proving_seconds, run_verifier
from ldim_classes import CLASSES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", choices=["vc", "halfgraph"])
    parser.add_argument("classes", nargs="*", default=CLASSES, help='such as "flats 6"')
    parser.add_argument("--time-limit", type=float, default=10)
    arguments = parser.parse_args()
    print_header("Class", "Concepts × points", "Value", "Command", "MB", "With `--prove`")
    exact = proved = 0
    # Large objects stay in another process, as a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as aside:
        matrix = Path(folder, "class.txt")
        for name in arguments.classes:
            concepts, points = aside.submit(write_class, name, matrix).result()
            limit = ["--time-limit", arguments.time_limit]
            run = run_verifier(arguments.question, matrix, "--no-prove", *limit)
            is_exact = run.output["value"] is not None and run.seconds <= arguments.time_limit
            seconds = proving_seconds(run, arguments.question, matrix) if is_exact else ""
            exact, proved = exact + is_exact, proved + isinstance(seconds, float)
            size = f"{concepts} × {points}"
            print_row(name, size, run.interval, run.seconds, round(run.megabytes), seconds)
    print(f"\nExact within {arguments.time_limit:g} s: {exact} of {len(arguments.classes)}")
    print(f"Of those, checked within 5 times as long and 2 s: {proved}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
