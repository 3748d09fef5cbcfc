"""`ldim` and `vc` of classes that are not 0/1. A 0/1 file that is given gets seeded holes."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import verifier
from common import print_header, print_row, run_verifier


def _classes(files: list[Path]) -> Iterator[tuple[str, str, verifier.ConceptClass]]:
    for family in ("affine-functions 3 5", "permutations 7"):
        yield family, "--labels", verifier.generate(*family.split())
    rng = np.random.default_rng(0)
    labels = verifier.read(rng.integers(4, size=(200, 20)), labels=True)
    yield "Random, with 4 labels", "--labels", labels
    numbers = verifier.read(rng.random((100, 10)).round(2), margin=1)
    yield "Random, in hundredths", "--margin 0.1", numbers
    for path in files:
        bits = verifier.read(path).to_array()
        holes = verifier.read(np.ma.array(bits, mask=rng.random(bits.shape) < 0.1), partial=True)
        yield f"{path.stem}, a tenth undefined", "--partial", holes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    print_header("Class", "Size", "Flag", "`ldim`", "Command", "`vc`", "Command")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "class.txt")
        for name, flag, data in _classes(parser.parse_args().files):
            path.write_bytes(verifier.convert(data, "matrix"))
            cells: list[object] = []
            for question in ("ldim", "vc"):
                run = run_verifier(question, path, *flag.split(), "--prove", "--time-limit", 30)
                cells += [run.interval if run.code == 0 else "not certified", run.seconds]
            print_row(name, f"{data.rows} × {data.points}", f"`{flag}`", *cells)


if __name__ == "__main__":
    main()
