"""Regular partitions of a blow-up and of the public graphs named, equitable and not."""

import tempfile
from pathlib import Path

import numpy as np

from common import expected_rows, parser_for, print_header, print_row, run_verifier

_KINDS = [41, 97, 139, 203, 262, 331, 418, 509]  # 2,000 vertices


def write_blow_up(path: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.integers(2, size=(len(_KINDS), len(_KINDS))), 1)
    kinds = rng.permutation(np.repeat(np.arange(len(_KINDS)), _KINDS))
    np.savetxt(path, (upper + upper.T)[np.ix_(kinds, kinds)], fmt="%d")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the blow-up")
    arguments, flags = parser.parse_known_args()
    print_header("Graph", "ε", "Equitable", "Parts", "Excellent", "Command")
    with tempfile.TemporaryDirectory() as folder:
        write_blow_up(blow_up := Path(folder, "blow-up.txt"), arguments.seed)
        graphs = [(row["name"], row["path"], "1/4") for row in expected_rows(arguments)]
        for name, path, epsilon in [("blow-up", str(blow_up), "1/10"), *graphs]:
            for equity in ("--equitable", "--no-equitable"):
                run = run_verifier("regularity", path, "--epsilon", epsilon, equity, *flags)
                result = run.output
                print_row(
                    name,
                    epsilon,
                    result["equitable"],
                    run.interval,
                    result["excellent"],
                    run.seconds,
                )


if __name__ == "__main__":
    main()
