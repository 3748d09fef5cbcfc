"""Certify Ldim and dual Ldim of every file, check each certificate, and time the baseline."""

import sys
import tempfile
from pathlib import Path

from common import expected_rows, parser_for, print_header, print_row, run_verifier
from textbook import textbook_ldim


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--baseline-seconds", type=float, default=5)
    arguments = parser.parse_args()
    print_header(
        "File", "Concepts × points", "Ldim", "Engine", "Command", "`check`",
        "Dual", "Command", "`check`", "Textbook",
    )  # fmt: skip
    wrong = []
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder, "certificate.json")
        for row in expected_rows(arguments):
            cells: list[object] = [row["name"], f"{row['concepts']} × {row['points']}"]
            for column, flags in (("ldim", []), ("dual_ldim", ["--dual"])):
                run = run_verifier(
                    "ldim", row["path"], *flags, "--certificate", certificate, "--time-limit", 60
                )
                check = run_verifier("check", row["path"], certificate)
                for output in (run.output, check.output):
                    assurances = set(output.get("assurance", {}).values())
                    if output.get("value") != int(row[column]) or assurances != {"checked"}:
                        wrong.append(f"{row['name']} {column}")
                engine = [] if flags else [f"{run.output['seconds']:.3f}"]
                cells += [run.interval, *engine, run.seconds, check.seconds]
            baseline = textbook_ldim(row["path"], arguments.baseline_seconds)
            if baseline and baseline[0] != int(row["ldim"]):
                wrong.append(f"{row['name']} baseline")
            print_row(*cells, baseline[1] if baseline else "no answer")
    print(f"\nNot as expected: {', '.join(wrong) or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
