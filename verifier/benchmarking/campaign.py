"""Running a suite: certify the answers, run what is not yet recorded, and write the results."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from concept_encodings import ENCODINGS
from verifier.api.asking import require_seed
from verifier.benchmarking import plots, trial
from verifier.benchmarking.records import (
    RECORD_FORMAT,
    RECORD_VERSION,
    as_csv,
    environment,
    make_record,
)
from verifier.benchmarking.scores import Score, scores, times
from verifier.benchmarking.suite import Problem, load_suite
from verifier.clock import Deadline
from verifier.errors import InputError
from verifier.files import PathLike, make_folder, write_atomically
from verifier.jobs.isolation import Job
from verifier.jobs.journal import Journal, open_journal
from verifier.jobs.runner import open_runner
from verifier.questions import formulas
from verifier.questions.bounds import Options
from verifier.questions.driver import answer
from verifier.questions.question import Question
from verifier.render.plotting import save_figure
from verifier.result import Json
from verifier.solvers.registry import find_solver
from verifier.solvers.worker import leave_note

_SECONDS_TO_CERTIFY = 60
_Call = Callable[[], Json]


@dataclass(frozen=True)
class BenchResult:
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
        return asdict(self) | {"records": len(self.records), "wrong": self.wrong}


def bench(
    suite: PathLike,
    solvers: Sequence[str],
    out: PathLike,
    *,
    encodings: Sequence[str] = (),
    time_limit: float | None = None,
    memory_limit: float = 4096,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> BenchResult:
    """Run each solver on each instance, in seconds and megabytes per run, and resume from `out`."""
    loaded, show = load_suite(suite), progress or (lambda _: None)
    limit = float(loaded.time_limit if time_limit is None else time_limit)
    if not (0 < limit < 1e9 and 0 < memory_limit < 1e9):
        raise InputError("the limits on time and memory must be positive")
    settings: Json = {
        "time_limit": limit,
        "memory_limit": float(memory_limit),
        "seed": require_seed(seed),
    }
    _require_names(solvers, encodings)
    make_folder(out)
    plans: dict[str, tuple[Json, _Call]] = {}
    stopped = None
    with (
        open_journal(Path(out, "records.jsonl"), RECORD_FORMAT, RECORD_VERSION) as journal,
        open_journal(Path(out, "values.jsonl"), "verifier-values", 1) as values,
        open_runner(jobs if jobs is not None or cluster else 1, cluster) as runner,
    ):
        for problem in loaded.problems:
            show(f"certifying {problem.question.name}")
            plans |= _plans(problem, values, solvers, encodings, settings)
        if not plans:
            raise InputError("none of these solvers and encodings fits a question of the suite")
        pending = [
            Job(key, partial(_noting_machine, call), limit, memory_limit)
            for key, (_, call) in plans.items()
            if key not in journal.records
        ]
        done = resumed = len(plans) - len(pending)
        try:
            with closing(
                runner.run(pending, lambda: show(f"{done} of {len(plans)} runs"))
            ) as reports:
                for report in reports:
                    journal.append(
                        report.job.key,
                        make_record(plans[report.job.key][0] | environment(), report),
                    )
                    done += 1
        except KeyboardInterrupt:
            stopped = "interrupt"
    records = tuple(journal.records[key] for key in plans if key in journal.records)
    notes = _write_results(records, Path(out), limit) if records else ()
    return BenchResult(tuple(scores(records, limit)), records, resumed, limit, stopped, notes)


def _noting_machine(call: _Call) -> Json:
    leave_note(**environment())  # on a cluster it is not the machine that writes the record
    return call()


def _require_names(solvers: Sequence[str], encodings: Sequence[str]) -> None:
    if isinstance(solvers, str) or not solvers:
        raise InputError("give a list of one or more solvers")
    for solver in set(solvers) - {"search"}:
        find_solver(solver)
    known = dict.fromkeys(encoding.name for encoding in ENCODINGS)
    for name in encodings:
        if name not in known:
            raise InputError(f"the encoding {name!r} is unknown; choose from {', '.join(known)}")


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def _certified_bounds(question: Question, key: str, values: Journal) -> tuple[int, int]:
    if key not in values.records:
        options = Options(question.engines[0], None, True, None, 0)
        deadline = Deadline.after(_SECONDS_TO_CERTIFY)
        result = answer(
            question,
            options,
            original=question.data,
            at_least=None,
            deadline=deadline,
            progress=None,
        )
        values.append(
            key, {bound: (result.certificate or {})[bound] for bound in ("lower", "upper")}
        )
    return values.records[key]["lower"], values.records[key]["upper"]


def _plans(
    problem: Problem,
    values: Journal,
    solvers: Sequence[str],
    encodings: Sequence[str],
    settings: Json,
) -> dict[str, tuple[Json, _Call]]:
    """Offsets count down from the certified lower bound, and up from the certified upper one."""
    question = problem.question
    entrants = list(_entrants(question, solvers, encodings, settings))
    if not entrants:
        return {}
    matrix = question.table.fingerprint()["sha256"]
    lower, upper = _certified_bounds(
        question, _digest(question.name, question.parameters, matrix), values
    )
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
                **settings,
            }
            plans[_digest(plan)] = (plan, partial(call, question, size))
    return plans


def _entrants(
    question: Question, solvers: Sequence[str], encodings: Sequence[str], settings: Json
) -> Iterator[tuple[Json, Callable[..., Json]]]:
    named = [e for e in ENCODINGS if e.question == question.name and e.name in encodings]
    if encodings and not named:
        return
    for name in solvers:
        if name == "search":
            if "search" in question.engines:
                memo_bytes = int(settings["memory_limit"] * 2**20) // 4
                call = partial(trial.run_search, seed=settings["seed"], memo_bytes=memo_bytes)
                yield {"entrant": name, "solver": name, "encoding": None}, call
            continue
        solver = find_solver(name)
        for encoding in named or [formulas.find_encoding(question.name, solver.engine)]:
            if encoding.kind == "cnf" or solver.engine == "ilp":
                label = f"{name} / {encoding.name}" if named else name
                entrant = {
                    "entrant": label,
                    "solver": name,
                    "encoding": encoding.name,
                    "encoding_version": encoding.version,
                }
                yield (
                    entrant,
                    partial(
                        trial.run_formula, solver=solver, encoding=encoding, seed=settings["seed"]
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
