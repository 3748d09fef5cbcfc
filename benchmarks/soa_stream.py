"""Time the SOA on 1,000 random examples, for the sparsest, a middling and the densest target."""

import random
import tempfile
from pathlib import Path

import numpy as np

import verifier
from common import expected_rows, parser_for, print_header, print_row, run_verifier

_EXAMPLES = 1000


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    print_header("File", "Ldim", "Most mistakes", "Slowest", "Slowest with `--eager`")
    for row in expected_rows(arguments):
        data = verifier.read(row["path"])
        matrix, names = data.to_array(), data.point_names or range(data.points)
        by_size = np.argsort(matrix.sum(axis=1), kind="stable")
        lazy, eager = [], []
        for target in by_size[[0, len(by_size) // 2, -1]]:
            points = random.Random(0).choices(range(data.points), k=_EXAMPLES)
            with tempfile.TemporaryDirectory() as folder:
                examples = Path(folder, "examples.csv")
                examples.write_text("".join(f"{names[x]},{matrix[target, x]}\n" for x in points))
                command = ("learn", "soa", row["path"], "--examples", examples)
                lazy.append(run_verifier(*command))
                eager.append(run_verifier(*command, "--eager"))
        mistakes = max(run.output["mistakes"] for run in lazy + eager)
        slowest = (max(run.seconds for run in runs) for runs in (lazy, eager))
        print_row(row["name"], lazy[0].output["ldim"], mistakes, *slowest)


if __name__ == "__main__":
    main()
