"""Time `check --with lean` on the certificate of each file of DATA whose value the engine finds.

For `good` the cases are the exact rows of DATA/good.tsv. With --theorem, time `lake build` on the
exported theorem instead. With --classes, the files are classes from learning theory, which are
first written to DATA.
"""

import argparse
import csv
import resource
import subprocess
import tempfile
from pathlib import Path

import verifier
from classes import write_class
from common import expected_rows, parser_for, print_header, print_row, run_verifier
from ldim_classes import CLASSES


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("question", choices=["ldim", "vc", "halfgraph", "good"])
    parser.add_argument("--theorem", action="store_true")
    parser.add_argument("--classes", action="store_true")
    parser.add_argument("--search-limit", type=float, default=20)
    parser.add_argument("--time-limit", type=float, default=60)
    arguments = parser.parse_args()
    cases = _cases(arguments)
    verifier.check([[0]], verifier.ldim([[0]]).certificate or {}, checker="lean")  # builds it
    print_header("Case", "Accepted", "Processor seconds")
    accepted = []
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "certificate.json")
        for file, *flags in cases:
            path, name = arguments.data / file, " ".join([file, *flags])
            limit = ["--time-limit", arguments.search_limit]
            if run_verifier(arguments.question, path, *flags, *limit, "--certificate", saved).code:
                print_row(name, "no exact certificate", "")
                continue
            start = _processor_seconds()
            if arguments.theorem:
                holds = _builds(path, saved)
            else:
                limit = ["--time-limit", arguments.time_limit]
                holds = run_verifier("check", path, saved, "--with", "lean", *limit).code == 0
            seconds = _processor_seconds() - start
            accepted += [seconds] * holds
            print_row(name, holds, seconds if holds else "")
    print(f"\nAccepted: {len(accepted)} of {len(cases)}")
    print(f"Slowest: {max(accepted, default=0):.1f} s")


def _cases(arguments: argparse.Namespace) -> list[list[str]]:
    """Each is a file and its flags."""
    if arguments.classes:
        names = [name for name in CLASSES if any(part in name for part in arguments.only)]
        for name in names:
            write_class(name, arguments.data / f"{name}.txt")
        return [[f"{name}.txt"] for name in names]
    files = [row["file"] for row in expected_rows(arguments)]
    if arguments.question != "good":
        return [[file] for file in files]
    with (arguments.data / "good.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["value"].isdigit()]
    return [[row["file"], "--epsilon", row["epsilon"]] for row in rows if row["file"] in files]


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _builds(file: Path, certificate: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        verifier.bundle(file, certificate, folder, lean=True)
        build = subprocess.run(["lake", "build"], cwd=Path(folder, "lean"), capture_output=True)
    return build.returncode == 0


if __name__ == "__main__":
    main()
