"""Compare the CPU time of builds. Give the `verifier` command of each, the one to beat first."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from common import print_header, print_row

_CASES = [
    ("ldim", "interval-unions 28 2"),
    ("ldim", "halfplanes 16"),
    ("vc", "random 170 170"),
    ("vc", "random 2000 2000 0.05"),
    ("halfgraph", "random 58 58"),
    ("star", "random 56 56"),
    ("teaching", "random 300 64"),
]


def cpu_seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    builds, ratios = arguments.builds, []
    print_header("Question", "Class", *builds)
    for question, family in _CASES:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "class.npy")
            generate = [builds[0], "generate", *family.split(), "--to", "npy"]
            file.write_bytes(subprocess.check_output(generate))
            rounds = [
                [cpu_seconds(build, question, file, "--prove", "--threads", 1) for build in builds]
                for _ in range(arguments.repeats)
            ]
        least = [min(each) for each in zip(*rounds, strict=True)]
        ratios.append([seconds / least[0] for seconds in least])
        print_row(question, family, *least)
    for name, summary in (("Geometric mean", statistics.geometric_mean), ("Largest", max)):
        print_row(f"{name} of the ratios", "", *map(summary, zip(*ratios, strict=True)))


if __name__ == "__main__":
    main()
