"""Compare the search's time on one thread and on two."""

import statistics
import sys

from common import expected_rows, parser_for, print_header, print_row, run_verifier


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("question", choices=["ldim", "vc", "halfgraph"])
    arguments, flags = parser.parse_known_args()
    print_header("Question", "File", "One thread", "Two threads", "Speed-up")
    differing = []
    for row in expected_rows(arguments):
        command = (arguments.question, row["path"], "--no-prove", *flags, "--threads")
        runs = [[run_verifier(*command, threads) for _ in range(3)] for threads in (1, 2)]
        if len({run.interval for group in runs for run in group}) > 1:
            differing.append(row["name"])
        one, two = (statistics.median(run.output["seconds"] for run in group) for group in runs)
        print_row(f"`{arguments.question}`", row["name"], one, two, one / two)
    print(f"\nValues that depend on the threads: {', '.join(differing) or 'none'}")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main())
