"""Run `good` on each row of DATA/good.tsv, and time the reference checker on its certificate."""

import csv
import sys
import tempfile
from pathlib import Path

from common import Run, parser_for, print_header, print_row, run_process, run_verifier

_QUICK_SECONDS = 2


def is_checked(run: Run) -> bool:
    return run.output["value"] is not None and {*run.output["assurance"].values()} == {"checked"}


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--epsilon", nargs="+", help="these for every file, in place of the rows")
    parser.add_argument("--excellent", action="store_true", help="ask for excellent sets")
    parser.add_argument("--time-limit", type=float, default=15)
    parser.add_argument("--beside", metavar="COMMAND", help="another release's `verifier`")
    arguments = parser.parse_args()
    with (arguments.data / "good.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    if arguments.epsilon:
        files = dict.fromkeys(row["file"] for row in rows)
        rows = [{"file": f, "epsilon": e, "value": ""} for e in arguments.epsilon for f in files]
    rows = [row for row in rows if any(part in row["file"] for part in arguments.only)]
    beside = ["Beside", "Its command"] if arguments.beside else []
    print_header("File", "ε", "Found", "Command", "MB", "Nodes", "Reference checker", *beside)
    exact, checks, wrong = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "good.json")
        for row in rows:
            path, name = arguments.data / row["file"], Path(row["file"]).name.split(".")[0]
            asked = [
                "excellent" if arguments.excellent else "good",
                path,
                "--epsilon",
                row["epsilon"],
            ]
            asked += ["--time-limit", arguments.time_limit]
            run = run_verifier(*asked)
            # The certificate of an open case is of no interest, and costs the whole limit again.
            brief = [] if run.output["value"] else ["--at-least", 1]
            run_verifier(*asked, *brief, "--certificate", saved)
            checks.append(run_verifier("check", path, saved, "--with", "python"))
            nodes = sum(map(saved.read_text().count, ('"scale"', '"concept"', '"most"')))
            others = [run_process(arguments.beside, *asked, "--json")] if beside else []
            cells = [run.interval, run.seconds, round(run.megabytes), nodes, checks[-1].seconds]
            cells += [cell for other in others for cell in (other.interval, other.seconds)]
            print_row(name, row["epsilon"], *cells)
            exact += [run] * is_checked(run)
            known = [int(end) for end in row["value"].split("..") if end and asked[0] == "good"]
            lower, upper = run.output["lower"], run.output["upper"]
            if checks[-1].code or (known and (lower > known[-1] or upper < known[0])):
                wrong.append(f"{name} at {row['epsilon']}")
    quick = sum(run.seconds <= _QUICK_SECONDS for run in exact)
    print(f"\nExact, with both bounds checked: {len(exact)} of {len(rows)}")
    print(f"Of those, within {_QUICK_SECONDS} s: {quick}")
    print(f"Slowest: {max((run.seconds for run in exact), default=0):.1f} s")
    print(f"Most memory: {max((run.megabytes for run in exact), default=0):.0f} MB")
    print(f"Slowest reference check: {max(check.seconds for check in checks):.1f} s")
    print(f"Not as expected: {', '.join(wrong) or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
