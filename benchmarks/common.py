"""What the measuring scripts share: the table of expected values, and timing a command."""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Run:
    code: int
    output: dict[str, Any]
    seconds: float
    megabytes: float
    cpu_seconds: float

    @property
    def interval(self) -> str:
        lower, upper = self.output["lower"], self.output["upper"]
        return str(lower) if lower == upper else f"{lower} to {upper}"


def run_verifier(*arguments: object) -> Run:
    return run_process(sys.executable, "-m", "verifier", *arguments, "--json")


def run_process(*command: object) -> Run:
    """Time a process that prints JSON. Memory is the peak of it or of its largest child."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = json.loads(output.read() or "{}", object_hook=_without_trees)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(process.returncode, printed, seconds, usage.ru_maxrss / 1024, cpu_seconds)


def proving_seconds(plain: Run, *arguments: object) -> float | str:
    """The time with `--prove`, if it is checked within 5 times the plain run's and 2 s."""
    allowed = 5 * plain.seconds + 2
    run = run_verifier(*arguments, "--prove", "--time-limit", 2 * allowed)
    if run.output["value"] is None or run.output["assurance"]["upper"] != "checked":
        return "not checked"
    return run.seconds if run.seconds <= allowed else f"{run.seconds:.2f}, too slow"


def _without_trees(record: dict[str, Any]) -> dict[str, Any] | None:
    """A child's peak memory starts from ours, so we keep nothing large."""
    return None if record.keys() & {"point", "concept"} else record


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder with the files and expected.tsv")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of file names")
    return parser


def expected_rows(arguments: argparse.Namespace) -> list[dict[str, str]]:
    """Each row has `file`, a `name` and `path` made from it, and a column per quantity."""
    with (arguments.data / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [
        row
        | {"path": str(arguments.data / row["file"]), "name": Path(row["file"]).name.split(".")[0]}
        for row in rows
        if any(part in row["file"] for part in arguments.only)
    ]


def print_row(*cells: object) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|" + "---|" * len(cells))
