"""What `bench` returns, and its tables, which the terminal and the page share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from verifier.benchmarking.comparison import CONFIDENCE, Comparison
from verifier.benchmarking.scores import Score, has_bad_proof
from verifier.checking.assurance import NOT_CHECKED
from verifier.render.text import Shown, table_lines
from verifier.runtime.plain import Json, public_fields
from verifier.runtime.words import ANSWERS, counted, printable

Rows = list[tuple[str, ...]]


@dataclass(frozen=True)
class BenchResult(Shown):
    scores: tuple[Score, ...]
    records: tuple[Json, ...] = field(repr=False)
    resumed: int
    time_limit: float
    stopped: str | None
    notes: tuple[str, ...]
    comparisons: tuple[Comparison, ...] = ()
    exported: tuple[Json, ...] = field(default=(), repr=False)  # the rows of the manifest

    @property
    def wrong(self) -> list[Json]:
        return [record for record in self.records if record["correct"] is False]

    @property
    def bad_proofs(self) -> list[Json]:
        return [record for record in self.records if has_bad_proof(record)]

    def to_json(self) -> Json:
        found = {"records": len(self.records), "wrong": self.wrong, "bad_proofs": self.bad_proofs}
        return public_fields(self, "records") | found

    def _lines(self) -> Iterator[str]:
        if self.records or not self.exported:
            for rows in (score_rows(self), comparison_rows(self), proof_rows(self)):
                if len(rows) > 1:
                    yield from (*table_lines(rows), "")
            yield summary(self)
        yield from self.notes


def score_rows(result: BenchResult) -> Rows:
    rows: Rows = [("question", "solver", "solved", "WRONG", "PAR-2")]
    for s in result.scores:
        solved, wrong = f"{s.solved}/{s.instances}", str(s.wrong or "")
        rows.append((s.question, printable(s.entrant), solved, wrong, f"{s.par2:.3f}"))
    return rows


def comparison_rows(result: BenchResult) -> Rows:
    interval = f"{CONFIDENCE:.0%} interval"
    rows: Rows = [("first", "second", "wins", "losses", "ties", "time ratio", interval, "verdict")]
    rows += [
        (
            printable(c.first),
            printable(c.second),
            *map(str, (c.wins, c.losses, c.ties)),
            "none" if c.ratio is None else _ratio(c.ratio),
            " to ".join(map(_ratio, c.interval)) if c.interval else "too few instances",
            c.verdict,
        )
        for c in result.comparisons
    ]
    return rows


def _ratio(ratio: float) -> str:
    return f"{ratio:#.3g}" if ratio < 99.95 else f"{ratio:.0f}"


def proof_rows(result: BenchResult) -> Rows:
    """For the entrants that were to write proofs, what became of their refutations."""
    rows: Rows = [("solver", "proved", NOT_CHECKED, "BAD", "MB of proofs", "seconds to check")]
    asked = [record for record in result.records if record.get("check_limit")]
    for entrant in dict.fromkeys(record["entrant"] for record in asked):
        own = [record for record in asked if record["entrant"] == entrant]
        verdicts = Counter(record.get("proof_status") for record in own)
        size, seconds = (
            sum(record.get(name) or 0 for record in own)
            for name in ("proof_bytes", "checking_seconds")
        )
        counts = map(str, (verdicts["proved"], verdicts[NOT_CHECKED], verdicts["bad"] or ""))
        rows.append((printable(entrant), *counts, f"{size / 2**20:.2f}", f"{seconds:.2f}"))
    return rows


def summary(result: BenchResult) -> str:
    failed = sum(record["stopped"] in ("crash", "garbled") for record in result.records)
    runs = f"{counted(len(result.records), 'run')} of up to {result.time_limit:g} s"
    return f"{runs} ({result.resumed} from before, {failed} crashed or garbled)"


def faults(result: BenchResult) -> list[str]:
    """What solvers did that no sound solver does."""
    return [
        f"WRONG ANSWER: {record['entrant']} said {ANSWERS[record['answer']]} to "
        f"{record['instance']}; {record['detail'] or 'the true value says otherwise'}"
        for record in result.wrong
    ] + [
        f"BAD PROOF: {record['entrant']} on {record['instance']}; {record.get('proof_detail')}"
        for record in result.bad_proofs
    ]
