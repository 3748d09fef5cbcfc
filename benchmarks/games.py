"""The games on version spaces, with `--prove`, on families and on any files that are given."""

import argparse
import tempfile
from fractions import Fraction
from pathlib import Path

import verifier
from common import print_header, print_row, run_verifier

_FAMILIES = ["intervals 30", "boxes 5 2", "flats 4", "karate"]
_GAMES = ("self-directed", "membership", "randomized")


def _cell(game: str, path: Path, time_limit: float) -> str:
    run = run_verifier(game, path, "--prove", "--time-limit", time_limit)
    ends = dict.fromkeys(Fraction(run.output[end]) for end in ("lower", "upper"))
    shown = " to ".join(str(e) if e.denominator == 1 else f"{float(e):.4f}" for e in ends)
    is_checked = set(run.output["assurance"].values()) == {"checked"}
    return f"{shown} ({run.seconds:.1f} s{'' if is_checked else ', unchecked'})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--time-limit", type=float, default=30)
    arguments = parser.parse_args()
    print_header("Class", *(f"`{game}`" for game in _GAMES))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, family) for family in _FAMILIES]
        for path in paths:
            path.write_bytes(verifier.convert(verifier.generate(*path.name.split()), "matrix"))
        for path in (*paths, *arguments.files):
            print_row(path.stem, *(_cell(game, path, arguments.time_limit) for game in _GAMES))


if __name__ == "__main__":
    main()
