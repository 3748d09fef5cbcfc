"""Time whole processes that have next to nothing to do."""

import statistics
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

from common import print_header, print_row


def main() -> None:
    program = Path(sys.executable).with_name("verifier")
    print_header("Command", "Median of 21 runs")
    with tempfile.TemporaryDirectory() as folder:
        karate = subprocess.check_output([program, "generate", "karate"])
        Path(folder, "karate.txt").write_bytes(karate)
        for arguments in (["--help"], ["ldim", "karate.txt"]):
            run = partial(subprocess.check_output, [program, *arguments], cwd=folder)
            seconds = statistics.median(timeit.repeat(run, number=1, repeat=21))
            print_row(f"`verifier {' '.join(arguments)}`", seconds)


if __name__ == "__main__":
    main()
