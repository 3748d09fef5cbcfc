"""What is kept of each run. docs/benchmarking.md lists the fields."""

import csv
import io
import platform
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import get_args

import psutil

import verifier
from verifier.checking.assurance import ProofStatus
from verifier.runtime.files import spreadsheet_safe
from verifier.runtime.jobs.isolation import JobReport
from verifier.runtime.jobs.journal import Layout
from verifier.runtime.jobs.machine import cores
from verifier.runtime.plain import Json
from verifier.runtime.words import printable

_ASKED = ("expected", "at_least", "solver", "time_limit", "wall_seconds")
_MEASURED = (
    "answer",
    "correct",
    "stopped",
    "detail",
    "encoding_seconds",
    "solving_seconds",
    "variables",
    "constraints",
    "literals",
)
_OF_THE_PROOF = (
    "proof_status",
    "proof_detail",
    "proof_bytes",
    "checking_seconds",
)  # since version 2
_SETBACKS = ("the solver's process was killed", "the solver failed: OSError", "its Dask worker")


def _is_record(record: Json) -> bool:
    timed = ("encoding_seconds", "solving_seconds") if record["correct"] else ()
    return (
        record.keys() >= {*_MEASURED, *_ASKED}
        and all(
            type(record[name]) is str for name in ("question", "entrant", "instance", "stopped")
        )
        and type(record["expected"]) is bool
        and all(type(record[name]) is dict for name in ("versions", "machine"))
        and all(type(record[name]) in (int, float) for name in timed)
        and record.get("proof_status") in (None, *get_args(ProofStatus))
        and all(type(record.get(name) or 0) in (int, float) for name in _OF_THE_PROOF[2:])
        and (record["correct"] is None or type(record["correct"]) is bool)
    )


def is_answer(record: Json) -> bool:
    """Earlier releases also stored our own setbacks, as if they were the solver's."""
    return not str(record["detail"]).startswith(_SETBACKS)


RECORDS = Layout("verifier-benchmark", 2, _is_record, older=(1,))


@cache
def environment() -> Json:
    """The versions and the machine. It names no user, host or path."""
    processor = platform.processor() or platform.machine()
    if Path("/proc/cpuinfo").exists():
        names = (
            line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line
        )
        processor = next(names, f":{processor}").partition(":")[2].strip()
    libraries = {name: metadata.version(name) for name in ("python-sat", "ortools")}
    return {
        "versions": {
            "verifier": verifier.__version__,
            "python": platform.python_version(),
            **libraries,
        },
        "machine": {
            "processor": processor,
            "cores": cores(),
            "memory_gb": round(psutil.virtual_memory().total / 2**30),
            "system": f"{platform.system()} {platform.machine()}",
        },
    }


def make_record(plan: Json, report: JobReport) -> Json:
    """An answer is right if the true value agrees, and any witness passed the checker."""
    record = plan | dict.fromkeys(_MEASURED + _OF_THE_PROOF) | {"stopped": "finished"}
    record |= report.notes
    if report.ending == "finished":
        record |= report.value
    elif record["proof_status"] is None:
        record |= {"stopped": report.ending, "detail": report.value}
    else:  # the solver had answered, and it was our check that did not end
        out_of_time = report.ending == "time"
        record["proof_detail"] = "the check ran out of time" if out_of_time else report.value
    if record["answer"] is not None and record["answer"] != plan["expected"]:
        record["correct"] = False
        if record["proof_status"] == "proved":
            record["detail"] = "its proof was accepted, so this is a bug in verifier"
    spent = {
        "wall_seconds": report.seconds,
        "cpu_seconds": report.cpu_seconds,
        "peak_megabytes": report.peak_megabytes,
    }
    return record | {name: round(value, 3) for name, value in spent.items()}


def as_csv(records: Sequence[Json]) -> str:
    def flat(record: Json) -> Json:
        cells: Json = {}
        for name, value in record.items():
            inner = value if name in ("versions", "machine") else {name: value}
            cells |= {key: _as_text(cell) for key, cell in inner.items()}
        return cells

    rows = [flat(record) for record in records]
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return spreadsheet_safe(printable(cell)) if isinstance(cell, str) else cell
