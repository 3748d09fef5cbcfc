"""`nctd` on families whose samples are tight, which a SAT solver alone is slow to settle."""

import argparse
import tempfile
from pathlib import Path

import verifier
from common import print_header, print_row, run_verifier

_FAMILIES = ["paley 23", "powerset 8", "paley 19", "paley 31", "powerset 6", "powerset 10"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=_FAMILIES)
    parser.add_argument("--time-limit", type=float, default=30)
    arguments = parser.parse_args()
    print_header("Class", "nctd", "Lower bound", "Command")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "class.txt")
        for family in arguments.families:
            path.write_bytes(verifier.convert(verifier.generate(*family.split()), "matrix"))
            run = run_verifier("nctd", path, "--time-limit", arguments.time_limit)
            print_row(family, run.interval, run.output["assurance"]["lower"], run.seconds)


if __name__ == "__main__":
    main()
