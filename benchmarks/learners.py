"""The private learner's accuracy and time, and the agnostic learner's time, on thresholds."""

import random
import tempfile
from pathlib import Path

import verifier
from common import print_header, print_row, run_verifier

_POINTS = 15
_PRIVACY = ("--epsilon", 1, "--delta", "1e-6")
_RUNS = range(10)


def _write_examples(path: Path, target: int, size: int, noise: float) -> Path:
    rng = random.Random(target)
    points = rng.choices(range(_POINTS), k=size)
    path.write_text("".join(f"{x},{int((x < target) != (rng.random() < noise))}\n" for x in points))
    return path


def _measure(folder: Path) -> None:
    (file := folder / "thresholds.txt").write_bytes(
        verifier.convert(verifier.generate("thresholds", _POINTS), "matrix")
    )
    examples = folder / "examples.csv"
    print_header("Examples", "Noise", "Runs of 10 that return the target", "Slowest")
    for size, exact in (
        (1000, False),
        (2000, False),
        (5000, False),
        (200_000, False),
        (200_000, True),
    ):
        hits, slowest = 0, 0.0
        for seed in _RUNS:
            # Concept 8 is left out, as it is the answer when nothing is learned.
            target = seed + 3 + (seed >= 5)
            source = (
                ("--examples", _write_examples(examples, target, size, 0))
                if exact
                else ("--target", target, "--size", size, "--seed", seed)
            )
            run = run_verifier("learn", "private", file, *_PRIVACY, *source)
            hits, slowest = (
                hits + (run.output["equals_concept"] == target),
                max(slowest, run.seconds),
            )
        print_row(size, "OpenDP" if exact else "seeded", hits, slowest)
    print()
    print_header("Examples, a fifth flipped", "Regret", "Bound", "Time")
    _write_examples(examples, 5, 1000, 0.2)
    run = run_verifier("learn", "agnostic", file, "--examples", examples)
    print_row(1000, f"{run.output['regret']:.1f}", f"{run.output['bound']:.1f}", run.seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        _measure(Path(scratch))
