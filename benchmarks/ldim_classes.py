"""Certify Ldim on classes from learning theory. It needs no data from outside."""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from classes import write_class
from common import Run, print_header, print_row, run_process, run_verifier

_SIZES = {
    "balls": "8, 10",
    "boxes": "5 3, 6 3, 8 2, 12 2, 16 2",
    "conjunctions": "6, 8, 9, 10",
    "decision_lists": "5, 6",
    "flats": "5, 6, 7",
    "halfplanes": "8, 12, 16",
    "intervals": "20 3, 24 2, 40 2, 100, 300",
    "juntas": "7 3, 8 2",
    "ltf": "4, 5",
    "monotone": "4, 5",
    "monotone_dnf": "6 2, 6 3, 7 2",
    "orders": "6, 7, 8, 9",
    "paley": "257, 521, 1031",
    "partitions": "7, 8, 9, 10",
    "progressions": "40, 80",
    "sparse_random": "1000 1000 20, 1024 1024 50, 2000 2000 10, 5000 200 20",
}
_LARGER_SIZES = {
    "balls": "11",
    "boxes": "20 2, 24 2, 7 3, 8 3, 4 4",
    "halfplanes": "20",
    "intervals": "32 2, 40 2, 50 2, 24 3, 400, 500",
    "juntas": "8 3, 10 2",
    "monotone_dnf": "7 3, 8 2",
    "paley": "2053",
    "partitions": "11",
    "progressions": "160, 300",
    "sparse_random": "4000 4000 10, 20000 200 20",
}
CLASSES, LARGER = (
    [f"{family} {size}" for family, sizes in table.items() for size in sizes.split(", ")]
    for table in (_SIZES, _LARGER_SIZES)
)


def is_certified(run: Run, seconds: float) -> bool:
    is_checked = set(run.output["assurance"].values()) == {"checked"}
    return is_checked and run.output["value"] is not None and run.seconds <= seconds


def count_nodes(certificate: Path) -> int:
    return len(json.loads(certificate.read_bytes())["upper_evidence"].get("nodes", []))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", nargs="*", help='such as "flats 6"')
    parser.add_argument("--larger", action="store_true", help="the 23 larger classes, not the 50")
    parser.add_argument("--time-limit", type=float, default=20)
    parser.add_argument("--beside", metavar="COMMAND", help="another release's `verifier`")
    parser.add_argument("--reference", action="store_true", help="time `check --with python` too")
    arguments = parser.parse_args()
    limit = arguments.time_limit
    names = arguments.classes or (LARGER if arguments.larger else CLASSES)
    extra = ["Reference"] * arguments.reference + ["Beside"] * bool(arguments.beside)
    print_header(
        "Class", "Concepts × points", "Ldim", "Command", "CPU", "MB", "Nodes", "`check`", *extra
    )
    certified = certified_beside = 0
    # Large objects stay in another process, as a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as aside:
        matrix, certificate = Path(folder, "class.txt"), Path(folder, "certificate.json")
        for name in names:
            concepts, points = aside.submit(write_class, name, matrix).result()
            question = ("ldim", matrix, "--time-limit", limit)
            run = run_verifier(*question, "--certificate", certificate)
            certified += is_certified(run, limit)
            checks = [
                run_verifier("check", matrix, certificate, "--with", checker)
                for checker in ["native"] + ["python"] * arguments.reference
            ]
            if not all(check.output["accepted"] for check in checks):
                sys.exit(f"the certificate of {name} was rejected")
            nodes = aside.submit(count_nodes, certificate).result()
            cells = [run.seconds if is_certified(run, limit) else "no", run.cpu_seconds]
            cells += [round(run.megabytes), nodes, *(check.seconds for check in checks)]
            if arguments.beside:
                other = run_process(arguments.beside, *question, "--json")
                outputs = (run.output, other.output)
                if max(each["lower"] for each in outputs) > min(each["upper"] for each in outputs):
                    sys.exit(f"the two releases disagree on {name}")
                certified_beside += is_certified(other, limit)
                cells.append(other.seconds if is_certified(other, limit) else "no")
            print_row(name, f"{concepts} × {points}", run.interval, *cells)
    beside = f", and {certified_beside} by the other release" if arguments.beside else ""
    print(f"\nCertified within {limit:g} s: {certified} of {len(names)}{beside}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
