"""What checking adds to `ldim` on each file, and how the time compares with another release's."""

import sys

from common import expected_rows, parser_for, print_header, print_row, run_process


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--beside", metavar="COMMAND", help="another release's `verifier`")
    parser.add_argument("--runs", type=int, default=3, help="of which the fastest counts")
    arguments = parser.parse_args()
    ours = (sys.executable, "-m", "verifier", "ldim")
    commands = [ours, (*ours, "--no-prove")]
    commands += [(arguments.beside, "ldim")] if arguments.beside else []
    beside = ["Beside", "Ratio"] if arguments.beside else []
    print_header("File", "Command", "`--no-prove`", "Ratio", *beside)
    for row in expected_rows(arguments):
        rounds = [
            [run_process(*command, row["path"], "--json") for command in commands]
            for _ in range(arguments.runs)
        ]
        if {run.interval for runs in rounds for run in runs} != {row["ldim"]}:
            sys.exit(f"{row['name']} is not as expected")
        proving, *others = (min(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
        cells = [cell for seconds in others for cell in (seconds, proving / seconds)]
        print_row(row["name"], proving, *cells)


if __name__ == "__main__":
    main()
