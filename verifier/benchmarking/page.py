"""A campaign as one HTML page that needs no other file."""

from collections.abc import Iterator, Sequence

from verifier.benchmarking.comparison import FEWEST_INSTANCES
from verifier.benchmarking.result import (
    BenchResult,
    Rows,
    comparison_rows,
    faults,
    proof_rows,
    score_rows,
    summary,
)
from verifier.benchmarking.scores import has_bad_proof, seconds_of
from verifier.checking.assurance import NOT_CHECKED
from verifier.render import html
from verifier.runtime.plain import Json
from verifier.runtime.words import ANSWERS, printable

_ABOUT_SCORES = (
    "PAR-2 is the mean time in seconds, where an unsolved run costs twice the limit. "
    "The virtual best solver takes the best time on each instance."
)
_ABOUT_COMPARISONS = (
    "Wins and losses are those of the first. The ratio is its time over the second's, as a "
    "geometric mean over the instances that either solved, with an unsolved run counted as the "
    f"limit. The interval comes from resampling instances, and needs {FEWEST_INSTANCES} of them."
)
_ABOUT_PROOFS = (
    "A bad proof is the solver's fault, and its run counts as unsolved. One that was "
    f"{NOT_CHECKED} may well be right. Checking is not part of the solver's time."
)


def page(suite: str, result: BenchResult, plots: Sequence[str]) -> str:
    """`plots` are SVG documents."""
    return html.page(f"Benchmark: {suite}", "\n".join(_parts(result, plots)))


def _parts(result: BenchResult, plots: Sequence[str]) -> Iterator[str]:
    yield html.element("p", f"{summary(result)}.")
    if result.stopped:
        yield html.element("p", "The campaign was stopped early, so some runs are missing.")
    if found := faults(result):
        yield html.element("h2", "Faults")
        yield from (html.element("p", printable(fault)) for fault in found)
    yield from _section("Scores", _ABOUT_SCORES, score_rows(result))
    yield from _section("Comparisons", _ABOUT_COMPARISONS, comparison_rows(result))
    yield from _section("Proofs", _ABOUT_PROOFS, proof_rows(result))
    if plots:
        yield html.element("h2", "Plots")
        yield from map(html.embedded, plots)
    about_runs = "The seconds of each run, or why it counts as unsolved."
    yield from _section("Instances", about_runs, _instance_rows(result.records))
    yield html.element("h2", "Setting")
    yield html.wide_table(_setting_rows(result.records))
    yield from (html.element("p", note) for note in result.notes)


def _section(title: str, about: str, rows: Rows) -> Iterator[str]:
    if len(rows) > 1:
        yield from (html.element("h2", title), html.element("p", about), html.wide_table(rows))


def _instance_rows(records: Sequence[Json]) -> Rows:
    entrants = list(dict.fromkeys(record["entrant"] for record in records))
    runs: dict[tuple[str, str], dict[str, list[str]]] = {}
    for record in records:
        instance = printable(record["instance"]), ANSWERS[record["expected"]]
        runs.setdefault(instance, {}).setdefault(record["entrant"], []).append(_outcome(record))
    return [
        ("instance", "answer", *map(printable, entrants)),
        *(
            (*instance, *(", ".join(own.get(entrant, ())) for entrant in entrants))
            for instance, own in runs.items()
        ),
    ]


def _outcome(record: Json) -> str:
    if (seconds := seconds_of(record)) is not None:
        return f"{seconds:.2f}"
    if record["correct"] is False:
        return "WRONG"
    return "BAD PROOF" if has_bad_proof(record) else printable(record["stopped"])


def _setting_rows(records: Sequence[Json]) -> Rows:
    """A campaign that was resumed, or ran on a cluster, may have several values of each."""
    values: dict[str, dict[str, None]] = {}
    for record in records:
        facts = {name: record.get(name) for name in ("seed", "memory_limit", "check_limit")}
        facts["shuffled"] = record.get("shuffled") if record.get("encoding") else None
        facts[f"SHA-256 of {record['entrant']}"] = record.get("program_sha256")
        for name, value in (facts | record["machine"] | record["versions"]).items():
            if value is not None:
                shown = ANSWERS[value] if isinstance(value, bool) else str(value)
                values.setdefault(name, {})[printable(shown)] = None
    return [("name", "value"), *((printable(name), ", ".join(own)) for name, own in values.items())]
