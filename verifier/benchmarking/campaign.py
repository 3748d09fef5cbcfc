"""Running a suite: certify the answers, run what is not yet recorded, and write the results."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from concept_encodings import encodings_of
from verifier.arguments import require_seed
from verifier.benchmarking import plots, trial
from verifier.benchmarking.records import (
    RECORDS,
    VALUES,
    as_csv,
    environment,
    make_record,
)
from verifier.benchmarking.scores import Score, scores, times
from verifier.benchmarking.suite import Problem, load_suite
from verifier.benchmarking.true_values import DEFAULT_LIMIT, TrueValues
from verifier.engines import formulas
from verifier.engines.question import Question
from verifier.errors import InputError, Stop
from verifier.files import PathLike, make_folder, require_writable, write_atomically
from verifier.jobs.isolation import Job
from verifier.jobs.journal import open_journal
from verifier.jobs.runner import open_runner
from verifier.jobs.worker import leave_note
from verifier.plain import Json, public_fields
from verifier.questions import QUESTIONS
from verifier.render.plotting import save_figure
from verifier.render.text import Shown, table_lines
from verifier.solvers.registry import find_solver
from verifier.words import printable

_OUTPUTS = ("records.jsonl", "values.jsonl", "results.csv", "cactus.svg", "scatter.svg")
_Call = Callable[[], Json]


@dataclass(frozen=True)
class BenchResult(Shown):
    scores: tuple[Score, ...]
    records: tuple[Json, ...] = field(repr=False)
    resumed: int
    time_limit: float
    stopped: str | None
    notes: tuple[str, ...]

    @property
    def wrong(self) -> list[Json]:
        return [record for record in self.records if record["correct"] is False]

    def to_json(self) -> Json:
        return public_fields(self, "records") | {"records": len(self.records), "wrong": self.wrong}

    def _lines(self) -> Iterator[str]:
        rows = [("question", "solver", "solved", "WRONG", "PAR-2")]
        for s in self.scores:
            solved, wrong = f"{s.solved}/{s.instances}", str(s.wrong or "")
            rows.append((s.question, printable(s.entrant), solved, wrong, f"{s.par2:.3f}"))
        yield from table_lines(rows)
        failed = sum(record["stopped"] in ("crash", "garbled") for record in self.records)
        runs = f"{len(self.records)} runs of up to {self.time_limit:g} s"
        yield f"\n{runs} ({self.resumed} from before, {failed} crashed or garbled)"
        yield from self.notes


def bench(
    suite: PathLike,
    solvers: Sequence[str],
    out: PathLike,
    *,
    encodings: Sequence[str] = (),
    time_limit: float | None = None,
    memory_limit: float = 4096,
    value_limit: float | None = None,
    seed: int | Sequence[int] = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> BenchResult:
    """Run each solver on each instance, in seconds and megabytes per run, and resume from `out`.

    Each true value gets `value_limit` seconds: by default `time_limit` if it is given, up to 60.
    """
    loaded, show = load_suite(suite), progress or (lambda _: None)
    limit = float(loaded.time_limit if time_limit is None else time_limit)
    if value_limit is None:
        value_limit = DEFAULT_LIMIT if time_limit is None else min(limit, DEFAULT_LIMIT)
    if not all(0 < each < 1e9 for each in (limit, memory_limit, value_limit)):
        raise InputError("the limits on time and memory must be positive")
    settings: Json = {"time_limit": limit, "memory_limit": float(memory_limit)}
    given = seed if isinstance(seed, Sequence) else [seed]
    seeds = list(dict.fromkeys(map(require_seed, given or [0])))
    _require_names(solvers, encodings)
    make_folder(out)
    for name in _OUTPUTS:
        require_writable(
            Path(out, name), inputs=(suite, *(p.question.data for p in loaded.problems))
        )
    plans: dict[str, tuple[Json, _Call]] = {}
    stop = Stop()
    with (
        open_journal(Path(out, "records.jsonl"), RECORDS) as journal,
        open_journal(Path(out, "values.jsonl"), VALUES) as values,
        open_runner(jobs if jobs is not None or cluster else 1, cluster) as runner,
    ):
        truth = TrueValues(values, value_limit)
        for problem in loaded.problems:
            show(f"the true value of {problem.question.name}, for up to {value_limit:g} s")
            entrants = [
                entrant
                for each in seeds
                for entrant in _entrants(problem.question, solvers, encodings, settings, each)
            ]
            plans |= _plans(problem, truth, entrants) if entrants else {}
        if not plans:
            raise InputError("none of these solvers and encodings fits a question of the suite")
        pending = [
            Job(key, partial(_noting_machine, call), limit, memory_limit)
            for key, (_, call) in plans.items()
            if key not in journal.records
        ]
        done = resumed = len(plans) - len(pending)
        with (
            stop.catching(),
            closing(runner.run(pending, lambda: show(f"{done} of {len(plans)} runs"))) as reports,
        ):
            for report in reports:
                journal.append(
                    report.job.key,
                    make_record(plans[report.job.key][0] | environment(), report),
                )
                done += 1
    records = tuple(journal.records[key] for key in plans if key in journal.records)
    notes = _write_results(records, Path(out), limit) if records else ()
    return BenchResult(
        tuple(scores(records, limit)), records, resumed, limit, stop.reason, (truth.note, *notes)
    )


def _noting_machine(call: _Call) -> Json:
    leave_note(**environment())  # on a cluster it is not the machine that writes the record
    return call()


def _require_names(solvers: Sequence[str], encodings: Sequence[str]) -> None:
    if isinstance(solvers, str) or not solvers:
        raise InputError("give a list of one or more solvers")
    for solver in set(solvers) - {"search"}:
        find_solver(solver)
    known = dict.fromkeys(encoding.name for name in QUESTIONS for encoding in encodings_of(name))
    for name in encodings:
        if name not in known:
            raise InputError(f"the encoding {name!r} is unknown; choose from {', '.join(known)}")


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def _plans(
    problem: Problem, truth: TrueValues, entrants: Sequence[tuple[Json, Callable[..., Json]]]
) -> dict[str, tuple[Json, _Call]]:
    """Offsets count down from the certified lower bound, and up from the certified upper one."""
    question = problem.question
    matrix = question.data._table.fingerprint()["sha256"]
    lower, upper = truth.bounds(question, _digest(question.name, question.parameters, matrix))
    shown = "".join(f" {value}" for value in question.parameters.values() if value)
    plans: dict[str, tuple[Json, _Call]] = {}
    for size in (offset + (upper if offset > 0 else lower) for offset in problem.offsets):
        for entrant, call in entrants if size >= 1 else ():
            plan = {
                "instance": f"{question.name}{shown} >= {size}: {problem.name}",
                "question": question.name,
                "parameters": question.parameters,
                "matrix_sha256": matrix,
                "at_least": size,
                "expected": size <= lower,
                **entrant,
            }
            # Each seed gets a run, but a record holds one only if it reached the solver.
            seed = plan["seed"] if plan.pop("seeded", True) else None
            plans[_digest(plan)] = (plan | {"seed": seed}, partial(call, question, size))
    return plans


def _entrants(
    question: Question, solvers: Sequence[str], encodings: Sequence[str], settings: Json, seed: int
) -> Iterator[tuple[Json, Callable[..., Json]]]:
    named = [e for e in encodings_of(question.name) if e.name in encodings]
    if encodings and not named:
        return
    for name in solvers:
        if name == "search":
            if "search" in question.engines:
                memo_bytes = int(settings["memory_limit"] * 2**20) // 4
                call = partial(trial.run_search, seed=seed, memo_bytes=memo_bytes)
                yield (
                    {"entrant": name, "solver": name, "encoding": None, **settings, "seed": seed},
                    call,
                )
            continue
        solver = find_solver(name)
        program = solver.identify() if solver.identify else None
        for encoding in named or [formulas.find_encoding(question.name, solver.engine)]:
            if encoding.kind == "cnf" or solver.engine == "ilp":
                label = f"{name} / {encoding.name}" if named else name
                entrant = {
                    "entrant": label,
                    "solver": name,
                    "encoding": encoding.name,
                    "encoding_version": encoding.version,
                    **({"program_sha256": program} if program else {}),
                    **settings,
                    "seed": seed,
                    "seeded": solver.seeded,
                }
                yield (
                    entrant,
                    partial(
                        trial.run_formula,
                        solver=solver,
                        encoding=encoding,
                        seed=seed,
                        program=program,
                    ),
                )


def _write_results(records: Sequence[Json], out: Path, limit: float) -> tuple[str, ...]:
    write_atomically(out / "results.csv", as_csv(records))
    entrants = times(records)
    try:
        figures = {"cactus": plots.cactus(entrants, limit)}
    except InputError as error:
        return (f"no plots were drawn, as {error}",)
    if len(entrants) > 1:
        figures["scatter"] = plots.scatter(entrants, limit)
    for name, figure in figures.items():
        save_figure(figure, out / f"{name}.svg")
    return ()
