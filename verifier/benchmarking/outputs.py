"""The table, the plots and the page that `bench --out` makes from its records."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from verifier.benchmarking import plots
from verifier.benchmarking.page import page
from verifier.benchmarking.records import as_csv
from verifier.benchmarking.result import BenchResult
from verifier.benchmarking.scores import times
from verifier.benchmarking.suite import Suite
from verifier.render.plotting import figure_bytes
from verifier.runtime.errors import InputError
from verifier.runtime.files import require_writable
from verifier.runtime.folders import OutputFolder

_MANIFEST, _FORMAT, _VERSION = "outputs.json", "verifier-benchmark-outputs", 1
_OUTPUTS = ("results.csv", "cactus.svg", "scatter.svg", "report.html")
_WITHOUT_MANIFEST = ("0.1.0", "0.2.0")


def require_results_folder(out: Path, inputs: tuple[object, ...]) -> None:
    with _folder(out, inputs):
        for name in ("records.jsonl", "values.jsonl"):
            require_writable(out / name, inputs=inputs)


def write_results(result: BenchResult, suite: Suite, out: Path) -> list[str]:
    """It returns a note if there are no plots."""
    entrants, figures, notes = times(result.records), {}, []
    try:
        figures["cactus.svg"] = plots.cactus(entrants, result.time_limit)
        if len(entrants) > 1:
            figures["scatter.svg"] = plots.scatter(entrants, result.time_limit)
    except InputError as error:
        notes.append(f"no plots were drawn, as {error}")
    drawn = {name: figure_bytes(figure, "svg") for name, figure in figures.items()}
    text = page(suite.name, result, [content.decode() for content in drawn.values()])
    with _folder(out, suite.inputs) as folder:
        folder.add("results.csv", as_csv(result.records).encode())
        folder.add("report.html", text.encode(errors="backslashreplace"))
        for name, content in drawn.items():
            folder.add(name, content)
        folder.put_in_place(version=_VERSION)
    return notes


def _folder(out: Path, inputs: tuple[object, ...]) -> OutputFolder:
    return OutputFolder(out, _MANIFEST, _FORMAT, _OUTPUTS, inputs, _of_an_early_release(out))


def _of_an_early_release(out: Path) -> Iterable[str]:
    """Those wrote the outputs beside their records, and listed them nowhere."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        with (out / "records.jsonl").open("rb") as records:
            first = json.loads(records.readline())
        if first["versions"]["verifier"] in _WITHOUT_MANIFEST:
            return _OUTPUTS
    return ()
