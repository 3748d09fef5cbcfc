"""Run one question on every file, and compare with the expected value."""

import math
import statistics
import sys

from common import expected_rows, parser_for, print_header, print_row, proving_seconds, run_verifier

_COMMANDS = {
    "ldim": ["ldim"],
    "halfgraph": ["halfgraph"],
    "vc": ["vc"],
    "good_1/4": ["good", "--epsilon", "1/4"],
    "good_1/10": ["good", "--epsilon", "1/10"],
}
_SLOW_REFERENCE_SECONDS = 0.2


def consistent(expected: str, lower: int, upper: int) -> bool:
    """`expected` is a value, `>=N`, `<=N`, or empty."""
    value = int(expected.lstrip("<>=") or 0)
    least = 0 if expected.startswith("<") else value
    most = value if expected[:1] not in ("", ">") else math.inf
    return lower <= most and least <= upper


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("question", choices=_COMMANDS)
    parser.add_argument("--rows", choices=["exact", "open", "unknown", "small"], default="exact")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--proving", action="store_true", help="time `--prove` too, where exact")
    arguments, flags = parser.parse_known_args()
    print_header("File", "Expected", "Found", "Upper bound", "Engine", "Command", "MB", "Proving")
    wrong, speedups = [], []
    for row in expected_rows(arguments):
        expected = row[arguments.question]
        kinds = {"exact" if expected.isdigit() else "open" if expected else "unknown"}
        kinds |= {"small"} if max(int(row["rows"]), int(row["points"])) <= 120 else set()
        if arguments.rows not in kinds:
            continue
        command = [*_COMMANDS[arguments.question], row["path"], *flags]
        run = run_verifier(*command, "--no-prove", "--time-limit", arguments.time_limit)
        result = run.output
        assurance, engine = result["assurance"]["upper"], f"{result['seconds']:.3f}"
        is_asked = arguments.proving and result["value"] is not None
        print_row(
            row["name"],
            expected,
            run.interval,
            assurance,
            engine,
            run.seconds,
            round(run.megabytes),
            proving_seconds(run, *command) if is_asked else "",
        )
        if not consistent(expected, result["lower"], result["upper"]):
            wrong.append(row["name"])
        reference = float(row.get(f"{arguments.question}_s") or 0)
        if reference >= _SLOW_REFERENCE_SECONDS:
            speedups.append(reference / result["seconds"])
    if speedups:
        mean = statistics.geometric_mean(speedups)
        print(f"\nGeometric mean of reference / engine time, on {len(speedups)} rows: {mean:.1f}")
    print(f"\nNot as expected: {', '.join(wrong) or 'none'}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
