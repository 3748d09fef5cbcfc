"""Load and certify sparse graphs with five edges per vertex, at two sizes."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from common import print_header, print_row, run_process, run_verifier

_READ = "import sys, verifier; print('{}'); verifier.read(sys.argv[1])"
_READ_WITH_NUMPY = """
import sys, numpy, scipy.sparse
print('{}')
tails, heads = numpy.loadtxt(sys.argv[1], dtype=int).T
ends = numpy.append(tails, heads), numpy.append(heads, tails)
scipy.sparse.csr_array((numpy.ones(len(ends[0]), dtype=bool), ends))
"""


def write_graph(path: Path, vertices: int, skew: float) -> None:
    """Each end is a uniform number to the power `skew`, so that above 1 there are hubs."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        for start in range(0, vertices, 10_000):
            ends = (rng.random((50_000, 2)) ** skew * vertices).astype(int)
            ends[:10_000, 0] = np.arange(start, start + 10_000)  # so that every vertex appears
            file.writelines(f"{tail} {head}\n" for tail, head in ends.tolist())


def main() -> None:
    print_header(
        "Degrees",
        "Vertices",
        "NumPy",
        "Load",
        "MB",
        "Ldim",
        "Upper bound",
        "Command",
        "CPU",
        "MB",
        "`check`",
    )
    with tempfile.TemporaryDirectory() as folder:
        graph, certificate = Path(folder, "graph.txt"), Path(folder, "certificate.json")
        for name, skew in (("even", 1), ("power law", 3)):
            for vertices in (100_000, 1_000_000):
                write_graph(graph, vertices, skew)
                plain = run_process(sys.executable, "-c", _READ_WITH_NUMPY, graph)
                load = run_process(sys.executable, "-c", _READ, graph)
                run = run_verifier("ldim", graph, "--certificate", certificate, "--time-limit", 120)
                check = run_verifier("check", graph, certificate)
                if load.code or not check.output["accepted"]:
                    sys.exit("the graph was not read, or its certificate was rejected")
                print_row(
                    *(
                        name,
                        f"{vertices:,}",
                        plain.seconds,
                        load.seconds,
                        round(load.megabytes),
                        run.interval,
                    ),
                    *(run.output["assurance"]["upper"], run.seconds, run.cpu_seconds),
                    *(round(run.megabytes), check.seconds),
                )


if __name__ == "__main__":
    main()
